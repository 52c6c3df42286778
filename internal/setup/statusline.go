package main

import (
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/setup/survey"
)

// wireStatusLine also repairs or upgrades one that an earlier install added. There can be only one.
func (p *plan) wireStatusLine(wanted bool) {
	isOurs := func(e survey.Entry) bool { return e.Kind == survey.ThisInstalls }
	switch awk := p.s.UsersEntries(layout.AwkStatusLine); {
	case slices.ContainsFunc(awk, isOurs):
		p.replace(awk[0], layout.StatusLine, "it showed the oldest nudge")
	case slices.ContainsFunc(p.s.UsersEntries(layout.StatusLine), isOurs), p.s.Uses(layout.StatusLine):
		p.wire(layout.StatusLine)
	case !wanted:
		p.note("skipped", "status line; with --status-line, a due nudge shows under the prompt")
	case p.settings.Get(settings.StatusLine) == nil:
		p.wire(layout.StatusLine)
	default:
		p.adviseOnOwnStatusLine()
	}
}

func (p *plan) adviseOnOwnStatusLine() {
	p.note("kept", "your own status line")
	if p.s.Uses(layout.AwkStatusLine) {
		p.note("to do", "take check_alerts, and any awk after it, out of your status line, since status_line does that job")
	}
	if p.settings.Get(settings.StatusLine, "refreshInterval") == nil {
		p.note("to do", `give your status line "refreshInterval": 10, so that a nudge shows while you are idle`)
	}
	inJSON := strings.Trim(jsontree.Quote(p.s.HookCommand(layout.StatusLine)+"; "), `"`)
	advice := finding.New("to do", `to show nudges above your status line, put this in front of its "command" in %s:`, p.s.Word(p.s.SettingsFile()))
	p.add(step{Finding: advice.Listing(inJSON)})
}
