// Package layout knows where things lie in a Claude folder, and how to spell them for Claude Code.
package layout

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/shell"
	"clayworks-lite-nudge/store"
)

const (
	Skill        = "clayworks-lite-nudge"
	Ringer       = "ringer_nudge"
	StatusScript = "status_line"

	// An install keeps these beside SKILL.md, so that it needs its source no longer.
	KeptInstaller = ".setup" + Exe
	KeptTemplate  = ".SKILL.template"
)

var (
	// Programs are the three that every install has.
	Programs = []string{"add_alert", "ack_alert", "check_alerts"}
	// EveryProgram is all that an install can put in scripts.
	EveryProgram = append(slices.Clone(Programs), StatusScript, Ringer)
)

// A Layout is a Claude folder, and its user's home or "".
type Layout struct{ Home, ClaudeDir string }

// ClientsDir returns the folder that Claude Code would use if it were started from here.
func (l Layout) ClientsDir() string {
	return l.WithHome(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), "~/.claude"))
}

// WithHome expands a tilde that no shell has seen. Without a home, it returns "" for one.
func (l Layout) WithHome(path string) string {
	if path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	} else if l.Home == "" {
		return ""
	}
	return filepath.Join(l.Home, path[1:])
}

func (l Layout) SettingsFile() string { return filepath.Join(l.ClaudeDir, "settings.json") }
func (l Layout) Backups() string      { return filepath.Join(l.ClaudeDir, Skill+"-backups") }
func (l Layout) InSkill(name string) string {
	return filepath.Join(l.ClaudeDir, "skills", Skill, name)
}
func (l Layout) Scripts() string              { return l.InSkill("scripts") }
func (l Layout) InScripts(name string) string { return filepath.Join(l.Scripts(), name) }
func (l Layout) Program(name string) string   { return ProgramFile(l.InScripts(name)) }
func (l Layout) Database() string             { return store.Path(l.Scripts()) }

// IsProgram reports whether path leads to this folder's program of that name.
func (l Layout) IsProgram(path, name string) bool {
	return path != "" && safefile.Same(path, l.Program(name))
}

// ShellWord returns path as a shell word, with a tilde if it can, so that synced settings work in any home.
func (l Layout) ShellWord(path string) string {
	if rest, ok := strings.CutPrefix(path, l.Home+"/"); ok && l.Home != "" && tildeIsHome {
		return "~/" + shell.Path(rest)
	}
	return shell.Path(path)
}

// Command returns how to run one of the programs in the shell.
func (l Layout) Command(name string) string {
	return commandPrefix[name] + l.ShellWord(l.InScripts(name))
}

// SetupCommand returns how to run the kept installer, which acts on this folder whatever the environment names.
func (l Layout) SetupCommand() string { return l.ShellWord(l.InSkill(KeptInstaller)) }

// A Tool is a program that the user should have, with what follows if not.
type Tool struct{ Name, Without string }
