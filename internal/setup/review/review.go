// Package review says what a survey means for nudges. It goes on past a failed check,
// so that one run shows all that is wrong, and returns its findings unprinted.
package review

import (
	"errors"
	"os"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
)

// Options say what kind of run is reviewed.
type Options struct {
	SelfTestErr     error // what SelfTest returned, which an install must know before it changes anything
	DryRun          bool  // the survey is foreseen, so the files may not be there yet
	HookIsOptional  bool
	WantsStatusLine bool
}

// A Result is what a review found.
type Result struct {
	Findings           []finding.Finding
	Failures           int
	Stranded           int  // pending alerts that will not fire as they were meant to
	Wired              bool // some hook is seen to hand this install's nudges to Claude
	Checked, Unchecked []string
}

type review struct {
	Options
	Result
	s survey.Survey
}

// Of reviews a survey.
func Of(s survey.Survey, o Options) Result {
	r := &review{Options: o, s: s}
	if o.DryRun {
		r.selfTest()
	} else {
		r.installedFiles()
	}
	r.alerts()
	r.writable()
	if s.SettingsErr != nil {
		r.fail("%v", s.SettingsErr)
	} else {
		r.hooks()
		r.statusLine()
	}
	r.surroundings()
	r.askClient()
	return r.Result
}

func (r *review) say(outcome, format string, args ...any) {
	r.Findings = append(r.Findings, finding.New(outcome, format, args...))
}

// list puts lines under the last finding.
func (r *review) list(lines ...string) {
	last := &r.Findings[len(r.Findings)-1]
	last.Listed = append(last.Listed, lines...)
}

func (r *review) fail(format string, args ...any) {
	r.Failures++
	r.say("FAILED", format, args...)
}

// cutShort reports whether a signal ended a check, and if so lists its subject as not checked.
func (r *review) cutShort(subject string, err error) bool {
	if !errors.Is(err, safefile.ErrCutShort) {
		return false
	}
	r.Unchecked = append(r.Unchecked, subject+" ("+err.Error()+")")
	return true
}

func (r *review) installedFiles() {
	names := slices.Clone(layout.Programs)
	if r.s.HasRinger {
		names = append(names, layout.Ringer)
	}
	if script := r.s.Program(layout.StatusScript); r.s.HasWorking(layout.StatusLine) {
		names = append(names, layout.StatusScript)
	} else if err := safefile.CanRun(script); err != nil { // The first two releases had none.
		r.say("note", "cannot run %s: %v; no status line calls it, and installing again brings it", r.s.ShellWord(script), err)
	}
	for _, name := range names {
		if err := safefile.CanRun(r.s.Program(name)); err != nil {
			cure := "install again"
			if os.IsPermission(err) {
				cure += ", in a folder that is not mounted noexec"
			}
			r.fail("cannot run %s: %v; %s", r.s.ShellWord(r.s.Program(name)), err, cure)
			return
		}
	}
	if installed, err := output(nil, r.s.InSkill(layout.KeptInstaller), "--version"); err == nil {
		r.say("version", "%s", strings.TrimSpace(installed))
	} else if !r.cutShort("the version", err) {
		r.say("version", "unknown: the install does not record it")
	}
	if _, err := os.Stat(r.s.InSkill("SKILL.md")); err != nil {
		r.say("warning", "%s is missing, so Claude does not know how to set a nudge; install again", r.s.ShellWord(r.s.InSkill("SKILL.md")))
	}
	r.selfTest()
}

func (r *review) selfTest() {
	switch err := r.SelfTestErr; {
	case r.cutShort("that the programs run", err):
		return
	case errors.Is(err, errNoScratch):
		r.say("warning", "no self-test: %v", err)
		r.Unchecked = append(r.Unchecked, "that the programs run")
		return
	case err != nil:
		r.fail("%v", err)
	default:
		r.say("ok", SelfTestPassed)
	}
	r.Checked = append(r.Checked, "the programs")
}
