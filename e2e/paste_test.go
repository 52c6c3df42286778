//go:build unix

package e2e

import (
	"strings"
	"syscall"
	"testing"
)

// commandBlock returns the block of commands in a page of the manual that has this part.
func commandBlock(t *testing.T, page, part string) string {
	t.Helper()
	for _, block := range commandBlocks(t, "../"+page) {
		if strings.Contains(block, part) {
			return block
		}
	}
	t.Fatalf("no block in %s has %q", page, part)
	return ""
}

func commandBlocks(t *testing.T, path string) []string {
	return submatches("(?s)```sh\n(.*?)```", read(t, path))
}

// paste gives commands to a shell as a person does, so that a failure stops nothing.
func (h *home) paste(shell, commands string) result {
	h.Helper()
	cmd := h.command(shell)
	if shell == "zsh" {
		need(h.T, "zsh")
		cmd = h.command("zsh", "-f", "-i")
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Else it reads from the terminal of whoever runs the tests.
	}
	cmd.Stdin = strings.NewReader(commands)
	return run(h.T, cmd)
}

func inEachShell(t *testing.T, try func(t *testing.T, h *home, shell string)) {
	for _, shell := range []string{"sh", "bash", "zsh"} {
		t.Run(shell, func(t *testing.T) { try(t, newHome(t), shell) })
	}
}
