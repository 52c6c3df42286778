package layout

import (
	"errors"
	"path/filepath"
	"regexp"
)

const (
	Exe       = ".exe"
	HookShell = "" // Hooks run in Git Bash, which is Claude Code's to find.
	// Here a fatal error in the Go runtime exits 2, which would block the prompt.
	hookSuffix  = orExit1
	tildeIsHome = false // Git Bash's HOME need not be the profile that holds the Claude folder.
	// ShellAdvice goes into SKILL.md, whose commands and permission rules are written for Bash.
	ShellAdvice = " Run its commands with the Bash tool, never with PowerShell."
)

var (
	ErrNoRinger = errors.New("--with-ringer: ringer_nudge does not run on Windows")

	// Git Bash would turn a message such as /compact into a path.
	commandPrefix = map[string]string{"add_alert": "MSYS_NO_PATHCONV=1 "}

	ManagedDirs = []string{`C:\Program Files\ClaudeCode`}

	WantedTools = []Tool{
		{"sqlite3", "Claude cannot list pending nudges; run: winget install SQLite.SQLite"},
		{"git", "Git Bash, which the hook needs, may be missing; run: winget install Git.Git"},
	}

	msysDrive = regexp.MustCompile(`^/(\w)/`)
)

// ProgramFile returns the file that Git Bash runs for path.
func ProgramFile(path string) string {
	if filepath.Ext(path) == "" && filepath.Base(path) != StatusScript {
		path += Exe
	}
	return msysDrive.ReplaceAllString(path, "$1:/")
}
