//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

const (
	exe         = ""
	hookShell   = "/bin/sh"
	hookSuffix  = ""
	tildeIsHome = true
	noRinger    = "this copy has no ringer_nudge; install from the source or an archive"
)

var (
	commandPrefix map[string]string

	// An administrator's settings, on Linux and on macOS.
	managedDirs = []string{"/etc/claude-code", "/Library/Application Support/ClaudeCode"}

	wantedTools = []tool{{"sqlite3", "Claude cannot list pending nudges; install your system's sqlite3 or sqlite package"}}
)

// programFile returns the file that the shell runs for path.
func programFile(path string) string { return path }

// endChildrenToo makes the time limit of cmd hold for what it starts.
func endChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
