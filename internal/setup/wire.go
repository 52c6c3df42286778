package main

import (
	"slices"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/survey"
)

// wire leaves the user's settings with one working entry of ours for h. It adds none where a command of the user's may do that job.
func (p *plan) wire(h layout.Hook) {
	var ours, standIns []survey.Entry
	for _, e := range p.s.InUserSettings(h) {
		switch {
		case e.Kind == survey.ThisInstalls || e.Kind == survey.PythonScripts:
			ours = append(ours, e)
		case e.Kind == survey.UsersOwn && e.Fault == "":
			standIns = append(standIns, e)
		}
	}
	switch {
	case len(ours) > 0:
		p.keepOne(ours)
	case len(standIns) > 0:
		for _, e := range standIns {
			p.keepUsersOwn(e)
		}
	default:
		p.settings.Add(h.Event, h.Matcher, p.s.HookCommand(h))
		p.say("added", "%s: %s", h.Title, p.s.HookCommand(h))
	}
}

// keepOne keeps the first entry that works, or else repairs the first, and removes the rest.
func (p *plan) keepOne(ours []survey.Entry) {
	keeper := ours[0]
	if i := slices.IndexFunc(ours, func(e survey.Entry) bool { return e.Fault == "" }); i >= 0 {
		keeper = ours[i]
	}
	for _, e := range ours {
		switch {
		case e != keeper:
			p.settings.Remove(e.Entry)
			p.say("removed", "duplicate %s: %s", e.Hook.Title, e.Command)
		case e.Fault == "":
			p.say("present", "%s: %s", e.Hook.Title, e.Command)
		default:
			p.replace(e, e.Hook)
		}
	}
}

// replace turns e into the entry that an install writes for h.
func (p *plan) replace(e survey.Entry, h layout.Hook) {
	command := layout.WithVariationsOf(e.Command, p.s.HookCommand(h))
	if e.Covers(h.Matcher) {
		p.settings.SetCommand(e.Entry, command)
	} else { // Other hooks may share the matcher.
		p.settings.Add(h.Event, h.Matcher, command)
		p.settings.Remove(e.Entry)
	}
	was := layout.Abridged(e.Command)
	if e.Fault != "" && e.Kind != survey.PythonScripts {
		was += "; the fault, now mended: " + e.Fault
	}
	p.say("replaced", "%s: %s (was: %s)", h.Title, command, was)
}

func (p *plan) keepUsersOwn(e survey.Entry) {
	h, command := e.Hook, p.s.HookCommand(e.Hook)
	p.say("kept", "your own %s: %s", h.Title, layout.Abridged(e.Command))
	switch {
	case e.Python:
		p.say("to do", "in your own %s, change the call of %s, with any python before it, to: %s", h.Title, h.Program, command)
	case e.IsUnclear():
		p.say("to do", "unless your own %s prints what %s does, add one beside it that runs: %s", h.Title, h.Program, command)
	}
}
