//go:build unix

package layout

import "errors"

const (
	Exe         = ""
	HookShell   = "/bin/sh"
	hookSuffix  = ""
	tildeIsHome = true
	ShellAdvice = ""
)

var (
	ErrNoRinger = errors.New("--with-ringer: this copy has no ringer_nudge; install from the source or an archive")

	commandPrefix map[string]string

	// ManagedDirs hold an administrator's settings, on Linux and on macOS.
	ManagedDirs = []string{"/etc/claude-code", "/Library/Application Support/ClaudeCode"}

	WantedTools = []Tool{{"sqlite3", "Claude cannot list pending nudges; install the sqlite3 or sqlite package"}}
)

// ProgramFile returns the file that the shell runs for path.
func ProgramFile(path string) string { return path }
