package review

import (
	"regexp"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
)

// statusLine says what keeps a due nudge from showing under the prompt. The hook
// delivers it all the same, so none of this is a failure.
func (r *review) statusLine() {
	line := r.s.StatusLine
	switch {
	case !line.IsSet:
		r.say("skipped", "status line; with --status-line, a due nudge shows under the prompt")
	case r.s.HasWorking(layout.StatusLine), r.s.HasWorking(layout.AwkStatusLine) && !r.WantsStatusLine:
		r.statusLineWithNudges(line)
	case line.Kind == survey.ThisInstalls, line.Kind == survey.AnotherInstalls: // Its fault is reported with the hooks.
	case r.WantsStatusLine:
		r.statusLineWithoutNudges(line, "to do")
	default:
		r.statusLineWithoutNudges(line, "note")
	}
}

func (r *review) statusLineWithNudges(line survey.StatusLine) {
	switch {
	case line.DisplacedIn == "":
	case safefile.Same(line.DisplacedIn, r.s.WithHome("~/.claude/settings.json")): // That folder needs its own line.
		r.say("note", "in a session that starts in the home, the status line of ~/.claude takes the place of this folder's")
	default:
		r.say("warning", "the status line in %s takes the place of the one that shows nudges", line.DisplacedIn)
		r.advisePrefix("warning")
	}
	if !refreshesInTime(line) { // A line that takes its place inherits the interval.
		r.say("warning", "%s", refreshAdvice)
	}
	if line.Kind == survey.UsersOwn && !cannotFail.MatchString(line.Command) {
		r.say("note", "%s", failureAdvice)
	}
}

func (r *review) statusLineWithoutNudges(line survey.StatusLine, outcome string) {
	if r.s.HasWorking(layout.AwkStatusLine) {
		r.say(outcome, "take check_alerts, and any awk after it, out of your status line, since status_line does that job")
	} else {
		r.say(outcome, "the status line in %s shows no nudges, as far as can be seen", r.s.ShellWord(r.s.SettingsFile()))
	}
	if !refreshesInTime(line) {
		r.say(outcome, "%s", refreshAdvice)
	}
	r.advisePrefix(outcome)
}

func (r *review) advisePrefix(outcome string) {
	r.say(outcome, "%s", failureAdvice)
	r.say(outcome, `to show nudges above the status line, put this in front of its "command":`)
	r.list(strings.Trim(jsontree.Quote(r.s.HookCommand(layout.StatusLine)+"; "), `"`))
}

const (
	refreshAdvice = `give the status line "refreshInterval": 10; with none, or over 60 seconds, nudges show late or not at all`
	failureAdvice = `if the status line's command can fail, end it with "; true", since a failure blanks the whole line`
)

var cannotFail = regexp.MustCompile(`(;|\n|\|\|)\s*true[;\s]*$`)

func refreshesInTime(line survey.StatusLine) bool {
	return 1 <= line.RefreshSeconds && line.RefreshSeconds <= 60
}
