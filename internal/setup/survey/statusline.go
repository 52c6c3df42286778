package survey

import (
	"strconv"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/settings"
)

// A StatusLine describes the one in the user's settings, whether or not it calls a program of ours.
type StatusLine struct {
	IsSet          bool
	Kind           Kind
	Command        string
	RefreshSeconds float64 // 0 if that is missing, or no number
	DisplacedIn    string  // a file whose status line takes its place, and shows no nudges
	Hidden         []Entry // this install's, under an earlier key of the same name
}

func (r reader) statusLine(entries []Entry) StatusLine {
	value := r.user.Get(settings.StatusLine)
	line := StatusLine{IsSet: value != nil, Command: value.TextAt("command")}
	line.RefreshSeconds, _ = strconv.ParseFloat(value.TextAt("refreshInterval"), 64)
	if file, _ := inForce(r.files(), settings.StatusLine); file != r.user.Path {
		line.DisplacedIn = file
	}
	for _, e := range entries {
		if e.Event == settings.StatusLine && e.Scope == User {
			line.Kind = e.Kind
		}
		if e.Event == settings.StatusLine && e.File == line.DisplacedIn && e.Fault == "" {
			line.DisplacedIn = ""
		}
	}
	for _, found := range r.user.HiddenStatusLines {
		if e, ok := r.classify(found, layout.StatusScript); ok && e.Kind == ThisInstalls {
			line.Hidden = append(line.Hidden, e)
		}
	}
	return line
}
