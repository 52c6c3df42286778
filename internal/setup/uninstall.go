package main

import (
	"fmt"
	"os"
	"syscall"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/shell"
)

func (j job) uninstall() error {
	// Settings go first, so that no hook is left naming a missing file.
	if err := j.editSettings(j.removeEntries); err != nil {
		return fmt.Errorf("%w; nothing was removed", err)
	}
	names, _ := selection(true)
	for _, name := range names {
		if err := j.remove(j.program(name)); err != nil {
			return err
		}
	}
	if err := j.removeSkillDoc(); err != nil {
		return err
	}
	if err := j.remove(j.keptHelper()); err != nil {
		return err
	}
	if safefile.Exists(j.database()) {
		say("kept", "your alerts, in %s", shell.Quote(safefile.Resolve(j.database())))
	}
	if safefile.Exists(j.program("check_alerts.py")) {
		say("kept", "the Python scripts; docs/install.md says how to go back to them")
	}
	if !j.dryRun {
		// Unlike os.Remove, this spares a link to a folder as well as a folder in use.
		syscall.Rmdir(j.scripts())
		syscall.Rmdir(j.skillDir())
		fmt.Println("\nUninstalled.")
	}
	return nil
}

func (j job) removeEntries(file *settings.File) {
	_, hooks := selection(true)
	for _, hook := range hooks {
		for _, entry := range file.Unwire(hook) {
			say("removed", "%s hook: %s", hook.Event, entry.Command)
		}
	}
	for _, hook := range []settings.Hook{promptHook, {Program: ringer}} {
		for _, entry := range file.Mentions(hook) {
			if entry.Names(hook.Program) {
				say("to do", "take %s out of your own hook: %s", hook.Program, entry.Command)
			}
		}
	}
	for _, rule := range j.permissionRules() {
		if file.Disallow(rule) {
			say("removed", "permission rule %s", rule)
		}
	}
}

func (j job) remove(path string) error {
	if !safefile.Exists(path) {
		return nil
	}
	return j.change("removed", j.word(path), func() error { return os.Remove(path) })
}
