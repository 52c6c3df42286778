package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
)

func install(s *survey, o options, from source) error {
	p := planInstall(s, o, from)
	err := p.check()
	if err == nil {
		err = selfTest(from.programs, s.claudeDir, nil)
	}
	if err != nil {
		return fmt.Errorf("%w; nothing was changed", err)
	}
	if err := p.carryOut(o.dryRun); err != nil {
		return err
	}
	if o.dryRun {
		live := s.database()
		if s.shouldLink() && !safefile.Exists(live) {
			live = s.sharedDatabase
		}
		r := &review{survey: s}
		r.alerts(live)
		r.surroundings()
		return nil
	}

	r := reviewAll(look(s.layout, s.databases...), o.noHook)
	fmt.Printf("\n%s\n", r.summary())
	verdict := "Installed; start a new Claude Code session to use it."
	if r.failures > 0 {
		verdict = "The files are in place, but do not count on a nudge until what FAILED above is put right."
	} else if !r.wired {
		verdict = "The files are in place, but no hook shows nudges yet."
	}
	installer := s.word(s.inSkill(keptInstaller))
	fmt.Printf("%s To check: %s --verify. To undo: %[2]s --uninstall\n", verdict, installer)
	return nil
}

func planInstall(s *survey, o options, from source) *plan {
	p := &plan{layout: s.layout}
	names, hooks := programs, []hook{promptHook}
	if available := safefile.Exists(from.program(ringer)); available && (o.withRinger || s.hasRinger) {
		names, hooks = append(slices.Clone(names), ringer), append(hooks, ringerHooks...)
	} else if o.withRinger {
		p.err = errors.New("--with-ringer: " + noRinger)
	}

	// The link comes first: once the programs are there, a prompt creates an empty database.
	if s.shouldLink() {
		p.steps = append(p.steps, step{outcome: "linked", subject: s.word(s.database()) + " to " + s.word(s.sharedDatabase),
			path: s.database(), do: func() error { return safefile.Link(s.database(), s.sharedDatabase) }, optional: true})
	}
	for _, name := range names {
		p.put(s.program(name), p.read(from.program(name)), 0o755)
	}
	p.put(s.inSkill(keptInstaller), p.read(from.self), 0o755)
	p.putSkillDoc(p.read(from.template))
	p.putGitignore()

	if o.noHook {
		p.note("skipped", "hooks (--no-hook); nudges fire only once a hook runs %s", s.hookCommand(promptHook))
		hooks = nil
	}
	if !o.noHook || o.allow || o.statusLine {
		p.editSettings(s, func() {
			for _, h := range hooks {
				p.wire(s, h)
			}
			p.wireStatusLine(s, o.statusLine)
			p.addRules(s, o.allow)
		})
	}
	return p
}

// wire leaves the user's settings with one sound entry for h, short of changing a command of the user's own.
func (p *plan) wire(s *survey, h hook) {
	command, entries := s.hookCommand(h), s.usersEntries(h)
	if len(entries) == 0 {
		s.user.Add(h.event, h.matcher, command)
		p.note("added", "%s: %s", h.title, shown(command))
		return
	}
	rank := func(e entry) int {
		return slices.Index([]bool{e.isSound() && !e.plain && e.Path != "", e.isSound() && e.plain, e.plain, true}, true)
	}
	keeper := slices.MinFunc(entries, func(a, b entry) int { return cmp.Compare(rank(a), rank(b)) })
	for _, e := range entries {
		switch {
		case !e.plain:
			p.note("kept", "your own %s: %s", h.title, shown(e.Command))
			if e.Python || !e.isSound() {
				p.note("to do", "in that command, change the call of %s, with any python before it, to: %s", h.program, command)
			}
		case e != keeper:
			s.user.Remove(e.Entry)
			p.note("removed", "duplicate %s: %s", h.title, shown(e.Command))
		case e.isSound():
			p.note("present", "%s: %s", h.title, shown(e.Command))
		default:
			command = withVariationsOf(e.Command, command)
			if covers(e.Matcher, h.matcher) {
				s.user.SetCommand(e.Entry, command)
			} else { // Other hooks may share the matcher.
				s.user.Add(h.event, h.matcher, command)
				s.user.Remove(e.Entry)
			}
			p.note("replaced", "%s: %s (was: %s; %s)", h.title, shown(command), shown(e.Command), e.fault)
		}
	}
}

// wireStatusLine also repairs one that an earlier install added. There can be only one.
func (p *plan) wireStatusLine(s *survey, wanted bool) {
	switch {
	case len(s.usersEntries(statusLine)) > 0, wanted && s.user.Get(settings.StatusLine) == nil:
		p.wire(s, statusLine)
	case wanted:
		p.note("kept", "your own status line")
		p.note("to do", `to show nudges in it, give it a "refreshInterval" such as 10, and have it end by running:`)
		p.note("", "%s", s.hookCommand(statusLine))
	}
}

func (p *plan) addRules(s *survey, allow bool) {
	rules := s.carriedRules()
	if allow {
		rules = append(s.allowRules(), rules...)
	}
	for i, r := range rules {
		if s.user.AddRule(r.list, r.text) {
			p.note("added", "%s", r)
		} else if !slices.Contains(rules[:i], r) {
			p.note("present", "%s", r)
		}
	}
	allowed := s.user.Strings("permissions", "allow")
	if !slices.ContainsFunc(s.allowRules(), func(r rule) bool { return slices.Contains(allowed, r.text) }) {
		p.note("skipped", "permission rules; with --allow, Claude sets and dismisses nudges without asking")
	}
}
