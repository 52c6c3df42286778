package main

import (
	"fmt"
	"slices"
	"syscall"

	"clayworks-lite-nudge/internal/setup/hookcmd"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/shell"
)

func uninstall(s *survey, o options) error {
	p := &plan{layout: s.layout}
	if o.withRinger {
		p.note("note", "--with-ringer makes no difference here: everything is removed, not only ringer_nudge")
	}
	// Settings go first, so that no hook is left naming a missing file.
	p.editSettings(s, func() { p.removeEntries(s) })
	for _, name := range append(slices.Clone(programs), ringer) {
		p.remove(s.program(name))
	}
	p.removeSkillDoc()
	p.removeGitignore()
	p.remove(s.inSkill(keptInstaller))
	// Unlike os.Remove, this spares a link to a folder as well as a folder in use.
	p.steps = append(p.steps, step{optional: true, do: func() error {
		syscall.Rmdir(s.scripts())
		syscall.Rmdir(s.inSkill(""))
		return nil
	}})
	if s.databaseAt(s.database()) != nil {
		p.note("kept", "your alerts, in %s", shell.Path(safefile.Resolve(s.database())))
	}
	if safefile.Exists(s.inScripts("check_alerts.py")) {
		p.note("kept", "the Python scripts; docs/install.md says how to go back to them")
	}

	if err := p.check(); err != nil {
		return fmt.Errorf("%w; nothing was removed", err)
	}
	err := p.carryOut(o.dryRun)
	if err == nil && !o.dryRun {
		fmt.Println("\nUninstalled.")
	}
	return err
}

func (p *plan) removeEntries(s *survey) {
	for _, h := range everyHook {
		for _, e := range s.usersEntries(h) {
			if e.isOurs() {
				s.user.Remove(e.Entry)
				p.note("removed", "%s: %s", h.title, shown(e.Command))
			}
		}
	}
	for _, r := range append(s.allowRules(), s.carriedRules()...) {
		if s.user.RemoveRule(r.list, r.text) {
			p.note("removed", "%s", r)
		}
	}
	for _, file := range s.files() {
		for _, left := range file.Entries() {
			for _, name := range []string{promptHook.program, ringer} {
				if hookcmd.Mentions(left.Command, skill) && hookcmd.Mentions(left.Command, name) {
					p.note("to do", "take %s out of your own hook: %s (%s in %s)", name, shown(left.Command), left.Event, s.word(file.Path))
				}
			}
		}
	}
}
