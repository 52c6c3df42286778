package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
)

func (j job) install() error {
	editsSettings := !j.noHook || j.allow
	if editsSettings {
		if _, err := settings.Load(j.settingsFile()); err != nil {
			return fmt.Errorf("%w; nothing was changed", err)
		}
	}
	if err := selfTest(j.binaries); err != nil {
		return fmt.Errorf("%w; nothing was changed", err)
	}

	// The link comes first: once the programs are there, a prompt creates an empty database.
	if err := j.adoptPython11Database(); err != nil {
		return err
	}
	names, hooks := selection(j.withRinger || safefile.Exists(j.program(ringer)))
	for _, name := range names {
		if err := j.installProgram(name, j.program(name)); err != nil {
			return err
		}
	}
	if err := j.installProgram("setup", j.keptHelper()); err != nil {
		return err
	}
	if err := j.installSkillDoc(); err != nil {
		return err
	}
	if j.noHook {
		say("skipped", "hooks (--no-hook); nudges fire only once a hook runs %s", j.hookCommand(promptHook))
		hooks = nil
	}
	if editsSettings {
		if err := j.editSettings(func(file *settings.File) { j.addEntries(file, hooks) }); err != nil {
			return fmt.Errorf("the programs are installed, but settings.json is unchanged: %w", err)
		}
	}
	if err := j.reportAlerts(); err != nil {
		say("warning", "%v", err)
	}
	if !j.dryRun {
		fmt.Printf("\nInstalled; start a new Claude Code session to use it. To undo: %s\n", j.installCommand("--uninstall"))
	}
	return nil
}

func (j job) installProgram(name, path string) error {
	content, err := os.ReadFile(filepath.Join(j.binaries, name))
	if err != nil {
		return err
	}
	return j.put(path, content, 0o755)
}

func (j job) put(path string, content []byte, mode fs.FileMode) error {
	outcome := "added"
	if info, err := os.Stat(path); err == nil {
		outcome = "replaced"
		const ownerExec = 0o100
		if old, _ := os.ReadFile(path); bytes.Equal(old, content) && info.Mode()&ownerExec >= mode&ownerExec {
			say("present", "%s", j.word(path))
			return nil
		}
	}
	return j.change(outcome, j.word(path), func() error { return safefile.Write(path, content, mode) })
}

// editSettings reads the file afresh, because other tools edit it too.
func (j job) editSettings(edit func(*settings.File)) error {
	file, err := settings.Load(j.settingsFile())
	if err != nil {
		return err
	}
	if edit(file); !file.Edited() {
		return nil
	}
	subject, backup := j.word(j.settingsFile()), safefile.BackupName(j.settingsFile())
	if _, err := os.Stat(j.settingsFile()); err == nil {
		subject += " (backup: " + filepath.Base(backup) + ")"
	}
	return j.change("saved", subject, func() error { return file.Save(backup) })
}

func (j job) addEntries(file *settings.File, hooks []settings.Hook) {
	for _, hook := range hooks {
		j.wire(file, hook)
	}
	if err := hooksEnabled(j.settingsFile(), file); err != nil {
		say("warning", "%v", err)
	}
	rules := j.permissionRules()
	if !j.allow {
		if !slices.ContainsFunc(rules, file.Allows) {
			say("skipped", "permission rules; with --allow, Claude sets and dismisses nudges without asking")
		}
		return
	}
	for _, rule := range rules {
		if file.Allow(rule) {
			say("added", "permission rule %s", rule)
		} else {
			say("present", "permission rule %s", rule)
		}
	}
}

func (j job) wire(file *settings.File, hook settings.Hook) {
	command, entries := j.hookCommand(hook), file.Entries(hook)
	file.Wire(hook, command)
	if len(entries) == 0 {
		say("added", "%s hook: %s", hook.Event, command)
	}
	kept := false
	for _, entry := range entries {
		switch {
		case entry.Form == settings.Custom:
			say("kept", "your own %s hook: %s", hook.Event, entry.Command)
			if entry.Names(hook.Program+".py") || !safefile.Same(expand(entry.Path), j.program(hook.Program)) {
				say("to do", "in that command, change the call of %s, with any python before it, to: %s", hook.Program, command)
			}
			continue
		case kept:
			say("removed", "duplicate %s hook: %s", hook.Event, entry.Command)
		case entry.Command == command:
			say("present", "%s hook: %s", hook.Event, command)
		default:
			say("replaced", "%s hook: %s (was: %s)", hook.Event, command, entry.Command)
		}
		kept = true
		if script := expand(entry.Path); hook == promptHook && filepath.IsAbs(script) {
			j.warnOfOtherDatabase(filepath.Dir(script))
		}
	}
}
