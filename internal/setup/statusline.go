package main

import (
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/survey"
)

// wireStatusLine adds ours only where there is none, since there can be only one. Wanted or
// not, it repairs or upgrades one that an earlier install added.
func (p *plan) wireStatusLine(wanted bool) {
	p.removeHiddenStatusLines()
	isOurs := p.s.StatusLine.Kind == survey.ThisInstalls
	switch awk := p.s.InUserSettings(layout.AwkStatusLine); {
	case isOurs && len(awk) > 0:
		p.replace(awk[0], layout.StatusLine)
	case isOurs, wanted && !p.s.StatusLine.IsSet:
		p.wire(layout.StatusLine)
	case wanted:
		p.say("kept", "the status line that is there already")
	}
}

// removeHiddenStatusLines takes out ours from under a repeated key, which the third release could write.
func (p *plan) removeHiddenStatusLines() {
	for _, e := range p.s.StatusLine.Hidden {
		p.settings.Remove(e.Entry)
		p.say("removed", "duplicate status line: %s", e.Command)
	}
}
