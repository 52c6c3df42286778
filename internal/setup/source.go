package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// A source is where this installer finds what it installs.
type source struct {
	name     string // what the user ran
	self     string
	top      string // the folder of SKILL.md
	programs string // a folder
}

func findSource() source {
	self, _ := os.Executable()
	dir, name := filepath.Split(self)
	switch name {
	case layout.KeptInstaller:
		return source{name, self, dir, filepath.Join(dir, "scripts")}
	case "setup" + layout.Exe:
		return source{"install.sh", self, filepath.Join(dir, ".."), dir}
	}
	// Windows has no install.sh, so there this lies at the top of the archive.
	return source{name, self, dir, filepath.Join(dir, "bin")}
}

func (s source) program(name string) string {
	return layout.ProgramFile(filepath.Join(s.programs, name))
}

// chooseLayout takes the folder that was named, else the one that holds this installer, else the client's.
func chooseLayout(named string, from source) (l layout.Layout, err error) {
	if home, err := os.UserHomeDir(); err == nil {
		l.Home = filepath.Clean(home)
	}
	l.ClaudeDir = l.WithHome(cmp.Or(named, l.ClientsDir()))
	if named == "" && from.name == layout.KeptInstaller {
		// The earlier a path comes, the more of the user's links it has kept.
		for _, dir := range []string{l.ClaudeDir, filepath.Join(os.Args[0], "../../.."), filepath.Join(from.self, "../../..")} {
			if l.ClaudeDir = dir; safefile.Same(l.InSkill(layout.KeptInstaller), from.self) {
				break
			}
		}
	}
	if l.ClaudeDir == "" {
		return l, errors.New("no Claude folder; set HOME or give --claude-dir DIR")
	}
	l.ClaudeDir, err = filepath.Abs(l.ClaudeDir)
	return l, err
}
