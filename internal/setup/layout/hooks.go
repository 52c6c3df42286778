package layout

import (
	"strings"

	"clayworks-lite-nudge/internal/setup/settings"
)

// A Hook is one of our programs, and when Claude Code is to run it.
type Hook struct{ Title, Event, Matcher, Program, Arg, Suffix string }

var (
	PromptHook = Hook{"UserPromptSubmit hook", "UserPromptSubmit", "", "check_alerts", "", hookSuffix}
	StatusLine = Hook{"status line", settings.StatusLine, "", StatusScript, "", ""}
	// AwkStatusLine is what the second release installed. It works, and an upgrade replaces it.
	AwkStatusLine = Hook{"status line", settings.StatusLine, "", "check_alerts", "", awkProgram}
	RingerHooks   = []Hook{
		{"PreToolUse hook", "PreToolUse", "Bash", Ringer, "pre-bash", ""},
		{"PostToolUse hook", "PostToolUse", "Edit|Write|NotebookEdit", Ringer, "post-edit", ""},
	}
	EveryHook = append([]Hook{PromptHook, StatusLine, AwkStatusLine}, RingerHooks...)
)

// HookCommand returns the command that an install writes for h.
func (l Layout) HookCommand(h Hook) string {
	return strings.TrimSpace(l.Command(h.Program)+" "+h.Arg) + h.Suffix
}

// The manual's two variations of a hook's command.
const (
	unlessScripted = `[ "$CLAUDE_CODE_ENTRYPOINT" = sdk-cli ] || `
	orExit1        = " || exit 1"
)

// WithoutVariations returns command without what the manual lets a user put around it.
func WithoutVariations(command string) string {
	command = strings.TrimPrefix(command, unlessScripted)
	return strings.TrimSuffix(command, orExit1)
}

// WithVariationsOf gives command the variations that old has.
func WithVariationsOf(old, command string) string {
	if strings.HasPrefix(old, unlessScripted) {
		command = unlessScripted + command
	}
	if strings.HasSuffix(old, orExit1) {
		command = strings.TrimSuffix(command, orExit1) + orExit1
	}
	return command
}

// Only this exact text shows an entry to be AwkStatusLine.
const awkProgram = ` | LC_ALL=C awk '` +
	`/^  \[-?[0-9]+\] /{n++} /^  \.\.\. and [0-9]+ more due/{n+=$3} n==1&&!/^\(Dismiss with: /{s=s " " $0} ` +
	`END{gsub(/([^!-~\200-\377]|\302[\200-\237]|\342\200[\250-\256])+/," ",s); ` +
	`if(n)print "Nudge due" (n>1?" (+" (n-1) " more)":"") ":" s}'`

// Abridged shortens the command of AwkStatusLine for a report.
func Abridged(command string) string {
	return strings.ReplaceAll(command, awkProgram, " | awk ...")
}
