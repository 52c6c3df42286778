package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/review"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
)

func install(s survey.Survey, o options, from source) error {
	p := planInstall(s, o, from)
	if advice, err := p.check(); err != nil {
		printFindings(advice...)
		return fmt.Errorf("%w; nothing was changed", err)
	}
	foreseen := s.Foresee(p.settings.String())
	selfTestErr := review.SelfTest(from.programs, foreseen)
	if selfTestErr != nil {
		// Broken programs must not replace working ones. If the cause lies elsewhere, the review reports it.
		// A test is cut short only after a start over, so the programs have passed one already.
		if err := review.SelfTestAlone(from.programs, s.ClaudeDir); err != nil && !errors.Is(err, safefile.ErrCutShort) {
			return fmt.Errorf("%w; nothing was changed", err)
		}
	}

	thisRun := review.Options{SelfTestErr: selfTestErr, DryRun: o.dryRun, HookIsOptional: o.noHook, WantsStatusLine: o.statusLine}
	done, err := p.carryOut(o.dryRun)
	switch {
	case err != nil:
		printFindings(done...)
	case o.dryRun:
		reportDryRun(done, review.Of(foreseen, thisRun))
	default:
		reportInstall(s.Layout, done, review.Of(s.AfterInstall(), thisRun))
	}
	return err
}

func planInstall(s survey.Survey, o options, from source) *plan {
	p := newPlan(s)
	names, hooks := append(slices.Clone(layout.Programs), layout.StatusScript), []layout.Hook{layout.PromptHook}
	if available := safefile.Exists(from.program(layout.Ringer)); available && (o.withRinger || s.HasRinger) {
		names, hooks = append(names, layout.Ringer), append(hooks, layout.RingerHooks...)
	} else if o.withRinger {
		p.err = layout.ErrNoRinger
	}

	// The .gitignore files and the link come first: once the programs are there, a prompt creates a database.
	p.add(p.stepToIgnore(s.InSkill(""), ignoredInSkill))
	p.add(p.stepToIgnore(s.Scripts(), ignoredBesideAlerts))
	if s.SharedDir != "" {
		p.ignoreSharedAlerts()
	}
	if s.Link.Target != "" {
		p.link(s.Link)
	}
	for _, name := range names {
		p.put(s.Program(name), p.read(from.program(name)), 0o755)
	}
	p.put(s.InSkill(layout.KeptInstaller), p.read(from.self), 0o755)
	p.putSkillDoc(p.readTemplate(from))

	if o.noHook {
		p.say("skipped", "hooks (--no-hook); nudges fire only once a hook runs %s", s.HookCommand(layout.PromptHook))
		hooks = nil
	}
	if !o.noHook || o.allow || o.statusLine {
		p.editSettings(func() {
			for _, h := range hooks {
				p.wire(h)
			}
			p.wireStatusLine(o.statusLine)
			p.addRules(o.allow)
		})
	}
	return p
}

func (p *plan) link(link survey.Link) {
	path := p.s.Database()
	linked := finding.New("linked", "%s to %s", p.s.ShellWord(path), p.s.ShellWord(link.Target))
	if link.Was != "" {
		linked.Text += " (was: " + link.Was + ")"
	}
	p.add(step{Finding: linked, path: path, optional: true, do: func() error {
		if err := safefile.MakeDir(filepath.Dir(link.Target)); err != nil {
			return err
		}
		return safefile.Link(path, link.Was, link.Text)
	}})
}
