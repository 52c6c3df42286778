package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/shell"
	"clayworks-lite-nudge/store"
)

const (
	skill  = "clayworks-lite-nudge"
	ringer = "ringer_nudge"
)

var programs = []string{"add_alert", "ack_alert", "check_alerts"}

// A layout knows where things lie in a Claude folder, and how to spell them for the shell.
type layout struct{ home, claudeDir string }

// chooseLayout takes the folder that was named, else the one that holds this installer, else the client's.
func chooseLayout(named string, from source) (l layout, err error) {
	if home, err := os.UserHomeDir(); err == nil {
		l.home = filepath.Clean(home)
	}
	l.claudeDir = l.withHome(cmp.Or(named, l.clientsDir()))
	if named == "" && from.name == keptInstaller {
		// The earlier a path comes, the more of the user's links it has kept.
		for _, dir := range []string{l.claudeDir, filepath.Join(os.Args[0], "../../.."), filepath.Join(from.self, "../../..")} {
			if l.claudeDir = dir; safefile.Same(l.inSkill(keptInstaller), from.self) {
				break
			}
		}
	}
	if l.claudeDir == "" {
		return l, errors.New("no Claude folder; set HOME or give --claude-dir DIR")
	}
	l.claudeDir, err = filepath.Abs(l.claudeDir)
	return l, err
}

// clientsDir returns the folder that Claude Code would use if it were started from here.
func (l layout) clientsDir() string {
	return l.withHome(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), "~/.claude"))
}

// withHome expands a tilde that no shell has seen. Without a home, it returns "" for one.
func (l layout) withHome(path string) string {
	if path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	} else if l.home == "" {
		return ""
	}
	return filepath.Join(l.home, path[1:])
}

func (l layout) settingsFile() string { return filepath.Join(l.claudeDir, "settings.json") }
func (l layout) inSkill(name string) string {
	return filepath.Join(l.claudeDir, "skills", skill, name)
}
func (l layout) scripts() string              { return l.inSkill("scripts") }
func (l layout) inScripts(name string) string { return filepath.Join(l.scripts(), name) }
func (l layout) program(name string) string   { return l.inScripts(name + exe) }
func (l layout) database() string             { return store.Path(l.scripts()) }

// word returns path as a shell word, with a tilde if it can, so that synced settings work in any home.
func (l layout) word(path string) string {
	if rest, ok := strings.CutPrefix(path, l.home+"/"); ok && l.home != "" && tildeIsHome {
		return "~/" + shell.Path(rest)
	}
	return shell.Path(path)
}

// command returns how to run one of the programs in the shell.
func (l layout) command(name string) string {
	return commandPrefix[name] + l.word(l.inScripts(name))
}
