package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
)

// A review prints what a survey means for nudges. It makes every check, so that one run shows all that is wrong.
type review struct {
	*survey
	failures           int
	stranded           int  // pending alerts that will not fire as they were meant to
	wired              bool // some hook calls check_alerts
	checked, unchecked []string
}

func verify(s *survey) error {
	r := reviewAll(s, false)
	if r.failures > 0 {
		fmt.Printf("\n%s\n", r.summary())
		return fmt.Errorf("%d of the checks failed", r.failures)
	}
	fmt.Printf("\nNo check failed. %s To see a nudge end to end, run %s +0m 'Test - say that this arrived' and send Claude a prompt.\n",
		r.summary(), s.command("add_alert"))
	return nil
}

func reviewAll(s *survey, hookIsOptional bool) *review {
	r := &review{survey: s}
	r.programs()
	r.alerts(s.database())
	r.writable()
	if s.user.Err != nil {
		r.fail("%v", s.user.Err)
	} else if !hookIsOptional || len(s.usersEntries(promptHook)) > 0 {
		r.hooks()
	}
	r.surroundings()
	r.askClient()
	return r
}

func (r *review) fail(format string, args ...any) {
	r.failures++
	say("FAILED", format, args...)
}

func (r *review) summary() string {
	text := "Checked: " + strings.Join(r.checked, ", ") + "."
	if len(r.unchecked) > 0 {
		text += " Not checked: " + strings.Join(r.unchecked, ", ") + "."
	}
	if r.stranded > 0 {
		text += fmt.Sprintf(" Alerts listed above that need re-adding: %d.", r.stranded)
	}
	return text
}

func (r *review) programs() {
	names := programs
	if r.hasRinger {
		names = append(slices.Clone(names), ringer)
	}
	for _, name := range names {
		if err := safefile.CanRun(r.program(name)); err != nil {
			r.fail("cannot run %s: %v; install again, in a folder that is not mounted noexec", r.word(r.program(name)), err)
			return
		}
	}
	if installed, err := output(nil, r.inSkill(keptInstaller), "--version"); err == nil {
		say("version", "%s", strings.TrimSpace(installed))
	} else {
		say("version", "unknown: the install does not record it; this installer is %s", version)
	}
	if _, err := os.Stat(r.inSkill("SKILL.md")); err != nil {
		say("warning", "%s is missing, so Claude does not know how to set a nudge; install again", r.word(r.inSkill("SKILL.md")))
	}
	switch err := selfTest(r.scripts(), r.claudeDir, r.hookEnv()); {
	case errors.Is(err, errNoScratch):
		say("warning", "no self-test: %v", err)
		r.unchecked = append(r.unchecked, "that the programs run")
		return
	case err != nil:
		r.fail("%v", err)
	default:
		say("ok", selfTestPassed)
	}
	r.checked = append(r.checked, "the programs")
}

func (r *review) hooks() {
	r.hook(promptHook)
	if len(r.usersEntries(statusLine)) > 0 {
		r.hook(statusLine)
	}
	if r.hasRinger {
		for _, h := range ringerHooks {
			r.hook(h)
		}
	}
	r.checked = append(r.checked, "the hook entries")
}

func (r *review) hook(h hook) {
	var commands []string
	for _, e := range r.entries[h] {
		switch {
		case e.isSound() && slices.Contains(commands, e.Command): // Claude Code runs equal commands once.
			continue
		case e.file != r.user && (len(commands) > 0 || !r.isManaged(e)):
			r.entryElsewhere(h, e)
			continue
		case e.isSound():
			r.try(h, e)
		case e.plain:
			r.fail("%s %s: %s; install again", h.title, shown(e.Command), e.fault)
		default:
			r.fail("%s %s: %s; make it call %s", h.title, shown(e.Command), e.fault, r.command(h.program))
		}
		commands = append(commands, e.Command)
	}
	if r.wired = r.wired || len(commands) > 0; len(commands) == 0 {
		r.fail("no %s in %s runs %s; install again", h.title, r.word(r.user.Path), h.program)
	} else if len(commands) > 1 {
		r.fail("%d %ss run %s; keep one of: %s", len(commands), h.title, h.program, strings.Join(commands, ", "))
	}
}

// entryElsewhere names an entry in settings that are not ours to edit.
func (r *review) entryElsewhere(h hook, e entry) {
	switch {
	case h == statusLine: // surroundings names any that overrides ours.
	case e.Python && e.Path != "" && !safefile.Exists(e.Path):
		r.fail("%s has a %s on a deleted script, which blocks Claude; remove it: %s", e.file.Path, h.title, e.Command)
	default:
		say("warning", "%s also has a %s for %s, so a nudge may arrive twice; remove it: %s", e.file.Path, h.title, h.program, e.Command)
	}
}

// try runs a command only if that changes nothing: never the user's own, nor before the database is settled.
func (r *review) try(h hook, e entry) {
	db := r.databaseAt(r.database())
	switch {
	case e.Path == "":
		say("warning", "%s %s: this is your own command, so it was not run, and only running it could tell what it calls", h.title, shown(e.Command))
		r.unchecked = append(r.unchecked, "your own "+h.title)
	case !safefile.Exists(e.Path):
		r.fail("%s %s: there is no file %s; install again", h.title, shown(e.Command), e.Path)
	case !e.plain:
		say("ok", "%s: %s (your own command, so read but not run)", h.title, shown(e.Command))
		r.unchecked = append(r.unchecked, "that your own "+h.title+" runs")
	case hookShell == "" || db == nil || db.err != nil:
		say("ok", "%s: %s (read but not run)", h.title, shown(e.Command))
	default:
		if _, err := output(r.hookEnv(), hookShell, "-c", e.Command); err != nil {
			r.fail("%s %s: %v", h.title, shown(e.Command), err)
		} else {
			say("ok", "%s: %s", h.title, shown(e.Command))
		}
	}
}
