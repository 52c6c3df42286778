package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
)

const (
	exe       = ".exe"
	hookShell = "" // Hooks run in Git Bash, which is Claude Code's to find.
	// Here a fatal error in the Go runtime exits 2, which would block the prompt.
	hookSuffix  = orExit1
	tildeIsHome = false // Git Bash's HOME need not be the profile that holds the Claude folder.
	noRinger    = "ringer_nudge does not run on Windows"
)

var (
	// Git Bash would turn a message such as /compact into a path.
	commandPrefix = map[string]string{"add_alert": "MSYS_NO_PATHCONV=1 "}

	managedDirs = []string{`C:\Program Files\ClaudeCode`}

	wantedTools = []tool{
		{"sqlite3", "Claude cannot list pending nudges; get it with: winget install SQLite.SQLite"},
		{"git", "Git Bash may be missing, and the hook is written for it; get it with: winget install Git.Git"},
	}

	msysDrive = regexp.MustCompile(`^/(\w)/`)
)

// programFile returns the file that Git Bash runs for path.
func programFile(path string) string {
	if filepath.Ext(path) == "" {
		path += exe
	}
	return msysDrive.ReplaceAllString(path, "$1:/")
}

func endChildrenToo(*exec.Cmd) {}
