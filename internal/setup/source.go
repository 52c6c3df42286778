package main

import (
	"os"
	"path/filepath"
)

// An install keeps these beside SKILL.md, so that it needs its source no longer.
const (
	keptInstaller = ".setup" + exe
	keptTemplate  = ".SKILL.template"
)

// A source is where this installer finds what it installs.
type source struct {
	name     string // what the user ran
	self     string
	programs string // a folder
	template string // SKILL.md with the default paths
}

func findSource() source {
	self, _ := os.Executable()
	dir, name := filepath.Split(self)
	switch name {
	case keptInstaller:
		return source{name, self, filepath.Join(dir, "scripts"), filepath.Join(dir, keptTemplate)}
	case "setup" + exe:
		return source{"install.sh", self, dir, filepath.Join(dir, "..", "SKILL.md")}
	}
	// Windows has no install.sh, so there this lies at the top of the archive.
	return source{name, self, filepath.Join(dir, "bin"), filepath.Join(dir, "SKILL.md")}
}

func (s source) program(name string) string { return filepath.Join(s.programs, name+exe) }
