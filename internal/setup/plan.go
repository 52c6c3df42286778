package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"clayworks-lite-nudge/internal/setup/safefile"
)

// A step is a line to print, once any change that it tells of is on disk.
type step struct {
	outcome, subject string

	path     string // the file that it is about, beside which leftovers are swept
	do       func() error
	optional bool     // its failure is only a warning
	byHand   []string // what the user can do if path cannot be changed
}

// A plan is all that a run will do, decided before it does any of it.
type plan struct {
	layout
	steps []step
	err   error // why it cannot be carried out
}

func (p *plan) note(outcome, format string, args ...any) {
	p.steps = append(p.steps, step{outcome: outcome, subject: fmt.Sprintf(format, args...)})
}

func (p *plan) read(path string) []byte {
	content, err := os.ReadFile(path)
	p.err = cmp.Or(p.err, err)
	return content
}

func (p *plan) put(path string, content []byte, mode fs.FileMode) {
	s := step{outcome: "added", subject: p.word(path), path: path, do: func() error { return safefile.Write(path, content, mode) }}
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) && (mode&0o100 == 0 || safefile.CanRun(path) == nil) {
		s.outcome, s.do = "present", nil
	} else if safefile.Exists(path) {
		s.outcome = "replaced"
	}
	p.steps = append(p.steps, s)
}

func (p *plan) remove(path string) {
	s := step{path: path}
	if safefile.Exists(path) {
		s.outcome, s.subject, s.do = "removed", p.word(path), func() error { return safefile.Remove(path) }
	}
	p.steps = append(p.steps, s)
}

// editSettings saves the user's settings ahead of the notes that edit makes.
func (p *plan) editSettings(s *survey, edit func()) {
	first := len(p.steps)
	edit()
	p.err = cmp.Or(p.err, s.user.Err)
	save := step{path: safefile.Resolve(s.user.Path), byHand: s.user.Edits}
	if backup := safefile.BackupName(s.user.Path); len(s.user.Edits) > 0 {
		save.outcome, save.subject, save.do = "saved", p.word(s.user.Path), func() error { return s.user.Save(backup) }
		if _, err := os.Stat(s.user.Path); err == nil {
			save.subject += " (backup: " + filepath.Base(backup) + ")"
		}
	}
	p.steps = slices.Insert(p.steps, first, step{path: s.user.Path}, save) // Backups lie beside a link, not its target.
}

// check returns what is known to stand in the plan's way.
func (p *plan) check() error {
	for _, s := range p.steps {
		if p.err == nil && s.do != nil && !s.optional {
			if p.err = safefile.CanReplace(s.path); p.err != nil && s.byHand != nil {
				say("to do", "make these changes wherever %s comes from, and run this again:", p.word(p.settingsFile()))
				for _, edit := range s.byHand {
					say("", "%s", edit)
				}
			}
		}
	}
	return p.err
}

// carryOut is the only way to the Claude folder, which is what makes a dry run dry.
func (p *plan) carryOut(dryRun bool) error {
	for _, s := range p.steps {
		var err error
		if !dryRun && s.path != "" {
			safefile.SweepBeside(s.path)
		}
		if !dryRun && s.do != nil {
			err = s.do()
		}
		switch {
		case err != nil && s.optional:
			say("warning", "%v", err)
		case err != nil:
			return fmt.Errorf("%w; only what is listed above was done", err)
		case s.subject != "":
			say(s.outcome, "%s", s.subject)
		}
	}
	return nil
}
