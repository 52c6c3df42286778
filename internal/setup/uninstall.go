package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
	"clayworks-lite-nudge/internal/shell"
)

func uninstall(s survey.Survey, o options) error {
	p := planUninstall(s)
	if isAbsent(s) {
		fmt.Println(notInstalled(s.Layout))
		_, err := p.carryOut(o.dryRun) // All that it has left to do is to sweep up after an interrupted install.
		return err
	}
	if advice, err := p.check(); err != nil {
		printFindings(advice...)
		return fmt.Errorf("%w; nothing was removed", err)
	}
	done, err := p.carryOut(o.dryRun)
	switch {
	case err != nil:
		printFindings(done...)
	case o.dryRun:
		fmt.Println(dryRunHeading)
		printFindings(done...)
	default:
		printAround(shortened(done), "Uninstalled.")
	}
	return err
}

// isAbsent reports whether an uninstall, having read all that it must, would have nothing to remove and nothing to tell.
func isAbsent(s survey.Survey) bool {
	if s.SettingsErr != nil && s.Settings != "" && !strings.Contains(s.Settings, layout.Skill) {
		s.Settings, s.SettingsErr = "", nil // They are invalid, but were read, and hold nothing of ours.
	}
	p := planUninstall(s)
	return p.err == nil && !slices.ContainsFunc(p.steps, func(s step) bool { return s.Outcome == "removed" || s.Outcome == "to do" })
}

func planUninstall(s survey.Survey) *plan {
	p := newPlan(s)
	// Settings go first, so that no hook is left naming a missing file.
	p.editSettings(p.removeEntries)
	for _, name := range layout.EveryProgram {
		p.remove(s.Program(name))
	}
	p.removeSkillDoc()
	p.removeGitignore(s.Scripts(), ignoredBesideAlerts)
	p.removeGitignore(s.InSkill(""), ignoredInSkill)
	p.remove(s.InSkill(layout.KeptInstaller))
	for _, mayStay := range []string{s.InSkill("SKILL.md"), s.InSkill(".gitignore"), s.InScripts(".gitignore"), s.Database()} {
		p.add(step{path: mayStay}) // Leftovers beside it are swept all the same.
	}
	p.add(step{optional: true, do: func() error {
		safefile.Sweep(os.TempDir(), safefile.ScratchPrefix)
		// Unlike os.Remove, Rmdir spares a link to a folder as well as a folder in use.
		syscall.Rmdir(s.Scripts())
		syscall.Rmdir(s.InSkill(""))
		return nil
	}})
	if s.DatabaseAt(s.Database()) != nil {
		p.say("kept", "your alerts, in %s", shell.Path(safefile.Resolve(s.Database())))
	}
	if safefile.Exists(s.InScripts("check_alerts.py")) {
		p.say("kept", "the Python scripts; docs/install.md says how to go back to them")
	}
	return p
}

func (p *plan) removeEntries() {
	p.removeHiddenStatusLines()
	for _, e := range p.s.Entries {
		mayCallOurs := e.Path == "" || p.s.IsProgram(e.Path, e.Program)
		switch {
		case e.IsOursToRemove():
			p.settings.Remove(e.Entry)
			p.say("removed", "%s: %s", e.Hook.Title, layout.Abridged(e.Command))
		case mayCallOurs && !e.Python:
			p.say("to do", "take %s out of your own command: %s (%s in %s)", e.Program, layout.Abridged(e.Command), e.Event, p.s.ShellWord(e.File))
		}
	}
	for _, rule := range append(p.s.AllowRules(), pythonEquivalents(p.s)...) {
		if p.settings.RemoveRule(rule) {
			p.sayOfRule("removed", rule)
		}
	}
}
