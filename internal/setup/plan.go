package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/setup/survey"
)

// A step is a finding to report, once any change that it tells of is on disk.
type step struct {
	finding.Finding

	path     string // the file that it is about, beside which leftovers are swept
	do       func() error
	optional bool     // its failure is only a warning
	byHand   []string // for the settings, which the user may have made read-only: the edits to make instead
}

// A plan is all that a run will do, decided before it does any of it.
type plan struct {
	s        survey.Survey
	settings *settings.File // the user's, as the plan leaves them
	steps    []step
	err      error // why it cannot be carried out
}

func newPlan(s survey.Survey) *plan {
	return &plan{s: s, settings: settings.Parse(s.SettingsFile(), s.Settings)}
}

func (p *plan) add(s step) { p.steps = append(p.steps, s) }

func (p *plan) say(outcome, format string, args ...any) {
	p.add(step{Finding: finding.New(outcome, format, args...)})
}

// read stops the plan if it fails, since the file would otherwise pass for empty.
func (p *plan) read(path string) []byte {
	content, err := os.ReadFile(path)
	p.err = cmp.Or(p.err, err)
	return content
}

func (p *plan) readIfThere(path string) string {
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return ""
	}
	return string(p.read(path))
}

func (p *plan) aboutFile(outcome, path string) finding.Finding {
	f := finding.New(outcome, "%s", p.s.ShellWord(path))
	if strings.HasPrefix(path, p.s.InSkill("")) {
		f.Plural = "files in " + p.s.ShellWord(p.s.InSkill(""))
	}
	return f
}

// stepToPut returns the step that leaves content at path.
func (p *plan) stepToPut(path string, content []byte, mode fs.FileMode) step {
	old, err := os.ReadFile(path)
	s := step{Finding: p.aboutFile("added", path), path: path}
	s.do = func() error { return safefile.Replace(path, old, content, mode) }
	lostExecuteBit := mode&0o100 != 0 && safefile.CanRun(path) != nil
	if err == nil && bytes.Equal(old, content) && !lostExecuteBit {
		s.Outcome, s.do = "present", nil
	} else if safefile.Exists(path) {
		s.Outcome = "replaced"
	}
	return s
}

func (p *plan) put(path string, content []byte, mode fs.FileMode) {
	p.add(p.stepToPut(path, content, mode))
}

func (p *plan) remove(path string) {
	s := step{path: path}
	if _, err := os.Lstat(path); err == nil {
		s.Finding = p.aboutFile("removed", path)
		s.do = func() error { return safefile.Remove(path) }
	} else if !os.IsNotExist(err) {
		p.err = cmp.Or(p.err, err)
	}
	p.add(s)
}

// editSettings puts the steps that save the user's settings ahead of what edit
// says of its changes, so that none is reported unless it is on disk.
func (p *plan) editSettings(edit func()) {
	first := len(p.steps)
	edit()
	p.err = cmp.Or(p.err, p.s.SettingsErr, p.settings.Err) // A file that could not be read was parsed as empty.
	p.steps = slices.Insert(p.steps, first, p.stepsToSave()...)
}

func (p *plan) stepsToSave() []step {
	file := p.settings
	// This is checked before the backup is, so that a read-only Claude folder gets the edits listed.
	inspect := step{path: safefile.Resolve(file.Path), byHand: file.Edits}
	if len(file.Edits) == 0 {
		return []step{inspect}
	}
	backup := safefile.BackupName(filepath.Join(p.s.Backups(), filepath.Base(file.Path)))
	save := step{Finding: finding.New("saved", "%s", p.s.ShellWord(file.Path)), path: inspect.path}
	save.do = func() error { return file.Save(backup) }
	if _, err := os.Stat(file.Path); err != nil {
		return []step{inspect, save}
	}
	save.Text += " (backup: " + p.s.ShellWord(backup) + ")"
	save.path = backup
	return []step{inspect, p.stepToIgnore(p.s.Backups(), ignoredInBackups), save}
}

// check returns what is known to stand in the plan's way, with any advice for getting round it.
func (p *plan) check() (advice []finding.Finding, err error) {
	if p.err != nil {
		return nil, p.err
	}
	for _, s := range p.steps {
		if s.byHand != nil {
			if err := safefile.CanEdit(s.path); err != nil {
				toDo := finding.New("to do", "make these changes wherever %s comes from, and run this again:", p.s.ShellWord(p.s.SettingsFile()))
				return []finding.Finding{toDo.Listing(s.byHand...)}, err
			}
		} else if s.do != nil && !s.optional {
			if err := safefile.CanReplace(s.path); err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

// carryOut makes every lasting change to the Claude folder, so a dry run makes none. Checks
// write there too, but only a scratch folder that they remove, and only if TMPDIR will not do.
func (p *plan) carryOut(dryRun bool) (done []finding.Finding, err error) {
	for _, s := range p.steps {
		var err error
		if !dryRun && s.path != "" {
			safefile.SweepBeside(s.path)
		}
		if !dryRun && s.do != nil {
			safefile.OutlastSignals() // Only the report names the alerts that a replaced hook led to.
			err = s.do()
		}
		switch {
		case err != nil && s.optional:
			done = append(done, finding.New("warning", "%v", err))
		case err != nil:
			return done, fmt.Errorf("%w; only what is listed above was done", err)
		case s.Text != "":
			done = append(done, s.Finding)
		}
	}
	return done, nil
}
