package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/shell"
	"clayworks-lite-nudge/store"
)

const (
	ringer = "ringer_nudge"

	defaultClaudeDir = "~/.claude"
	defaultScripts   = defaultClaudeDir + "/skills/" + settings.Skill + "/scripts"
)

var (
	programs = []string{"add_alert", "ack_alert", "check_alerts"}

	promptHook  = settings.Hook{Program: "check_alerts", Event: "UserPromptSubmit"}
	ringerHooks = []settings.Hook{
		{Program: ringer, Arg: "pre-bash", Event: "PreToolUse", Matcher: "Bash", Standalone: true},
		{Program: ringer, Arg: "post-edit", Event: "PostToolUse", Matcher: "Edit|Write|NotebookEdit", Standalone: true},
	}
)

// selection returns the programs and hooks of an install with or without Ringer's.
func selection(withRinger bool) ([]string, []settings.Hook) {
	if withRinger {
		return append(slices.Clone(programs), ringer), append([]settings.Hook{promptHook}, ringerHooks...)
	}
	return programs, []settings.Hook{promptHook}
}

// A layout knows where things lie in a Claude folder.
type layout struct{ claudeDir string }

func (l layout) settingsFile() string       { return filepath.Join(l.claudeDir, "settings.json") }
func (l layout) skillDir() string           { return filepath.Join(l.claudeDir, "skills", settings.Skill) }
func (l layout) skillFile() string          { return filepath.Join(l.skillDir(), "SKILL.md") }
func (l layout) keptHelper() string         { return filepath.Join(l.skillDir(), ".setup") }
func (l layout) scripts() string            { return filepath.Join(l.skillDir(), "scripts") }
func (l layout) program(name string) string { return filepath.Join(l.scripts(), name) }
func (l layout) database() string           { return store.Path(l.scripts()) }

// python11Database is where version 1.1 of the Python skill keeps its alerts.
func (l layout) python11Database() string {
	return store.Path(filepath.Join(l.claudeDir, "clayworks-lite", "nudge"))
}

func (l layout) isDefault() bool {
	home, err := os.UserHomeDir()
	return err == nil && l.claudeDir == filepath.Join(home, ".claude")
}

// word returns a path in the Claude folder as a shell word.
func (l layout) word(path string) string {
	if l.isDefault() {
		return defaultClaudeDir + path[len(l.claudeDir):]
	}
	return shell.Quote(path)
}

// hookCommand returns the command that settings.json is to hold for h.
func (l layout) hookCommand(h settings.Hook) string {
	return h.Command(l.word(l.program(h.Program)))
}

// installCommand returns how to run install.sh on this folder with an option.
func (l layout) installCommand(option string) string {
	if l.isDefault() {
		return "./install.sh " + option
	}
	return "./install.sh --claude-dir " + l.word(l.claudeDir) + " " + option
}

// permissionRules has a rule for each spelling, since rules match by text.
func (l layout) permissionRules() (rules []string) {
	for _, name := range []string{"add_alert", "ack_alert"} {
		for _, word := range l.spellings(l.program(name)) {
			if rule := "Bash(" + word + " *)"; !slices.Contains(rules, rule) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// spellings returns, with repeats, the words for path that Claude will meet:
// SKILL.md's, the absolute one, and the dismiss line's, in which links are resolved.
func (l layout) spellings(path string) (words []string) {
	for _, word := range []string{l.word(path), shell.Quote(path), shell.Quote(safefile.Resolve(path))} {
		// Before matching a word with a $ in it, Claude Code respells its apostrophes.
		words = append(words, word, strings.ReplaceAll(word, `'"'"'`, `'\''`))
	}
	return words
}
