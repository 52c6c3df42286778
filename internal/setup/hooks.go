package main

import (
	"strings"

	"clayworks-lite-nudge/internal/setup/settings"
)

// A hook is one of our programs, and when Claude Code is to run it.
type hook struct{ title, event, matcher, program, arg, suffix string }

var (
	promptHook  = hook{"UserPromptSubmit hook", "UserPromptSubmit", "", "check_alerts", "", hookSuffix}
	statusLine  = hook{"status line", settings.StatusLine, "", "check_alerts", "", oldestOnOneLine}
	ringerHooks = []hook{
		{"PreToolUse hook", "PreToolUse", "Bash", ringer, "pre-bash", ""},
		{"PostToolUse hook", "PostToolUse", "Edit|Write|NotebookEdit", ringer, "post-edit", ""},
	}
	everyHook = append([]hook{promptHook, statusLine}, ringerHooks...)
)

// The manual's two variations of a hook's command.
const (
	unlessScripted = `[ "$CLAUDE_CODE_ENTRYPOINT" = sdk-cli ] || `
	orExit1        = " || exit 1"
)

func withVariationsOf(old, command string) string {
	if strings.HasPrefix(old, unlessScripted) {
		command = unlessScripted + command
	}
	if strings.HasSuffix(old, orExit1) {
		command = strings.TrimSuffix(command, orExit1) + orExit1
	}
	return command
}

// This counts the alerts that check_alerts reports and joins the lines of the first. Each run
// of blanks, control characters, line separators and direction overrides becomes one space.
const oldestOnOneLine = ` | LC_ALL=C awk '` +
	`/^  \[-?[0-9]+\] /{n++} /^  \.\.\. and [0-9]+ more due/{n+=$3} n==1&&!/^\(Dismiss with: /{s=s " " $0} ` +
	`END{gsub(/([^!-~\200-\377]|\302[\200-\237]|\342\200[\250-\256])+/," ",s); ` +
	`if(n)print "Nudge due" (n>1?" (+" (n-1) " more)":"") ":" s}'`

func (l layout) hookCommand(h hook) string {
	return strings.TrimSpace(l.command(h.program)+" "+h.arg) + h.suffix
}

// shown shortens the status line's command for a report.
func shown(command string) string {
	return strings.ReplaceAll(command, oldestOnOneLine, " | awk ...")
}
