//go:build unix

package e2e

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// paste gives commands to a shell as a person does, so that a failure stops nothing.
func (h *home) paste(shell, commands string) result {
	h.Helper()
	need(h.T, shell)
	cmd := h.command(shell)
	if shell == "zsh" {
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

// In a plain interactive zsh, a comment becomes arguments.
func TestNoBlockOfCommandsHoldsAComment(t *testing.T) {
	comment := regexp.MustCompile(`(^|[\s;&|(])#`)
	for _, page := range append(manual(t), "../SKILL.md") {
		for _, block := range commandBlocks(t, page) {
			if comment.MatchString(block) {
				t.Errorf("%s has a comment in:\n%s", page, block)
			}
		}
	}
}

func TestTheReadmesInstallRunsAsPasted(t *testing.T) {
	commands := commandBlock(t, "README.md", "install.sh")
	if strings.Contains(commands, "go test") {
		t.Fatal("copying the install would start the tests")
	}
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		h.workingDir = built(t).unpacked
		contains(t, h.paste(shell, commands).Stdout, "Installed")
		h.nudgeFires()
		contains(t, h.sh(h.statusLine()), "it fires")
	})
}

func TestTheManualInstallsOnlyAnArchiveThatMatchesItsChecksum(t *testing.T) {
	commands := commandBlock(t, "docs/systems.md", "sha256sum")
	if runtime.GOOS == "darwin" {
		commands = strings.Replace(commands, "sha256sum", "shasum -a 256", 1)
	}
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		archive, name := built(t).archive, filepath.Base(built(t).unpacked)
		commands := strings.ReplaceAll(commands, "clayworks-lite-nudge-linux-x86_64", name)
		download := filepath.Join(h.dir, filepath.Base(archive))
		write(t, download, read(t, archive))
		write(t, download+".sha256", strings.Repeat("0", 64)+read(t, archive+".sha256")[64:])
		contains(t, h.paste(shell, commands).Stdout, "FAILED")
		equal(t, "it was installed", exists(h.claudeDir), false)

		write(t, download+".sha256", read(t, archive+".sha256"))
		contains(t, h.paste(shell, commands).Stdout, "Installed")
	})
}

func TestTheReportsCuresRunAsPasted(t *testing.T) {
	need(t, "sqlite3")
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		h.install()
		f := h.scripts()
		pasteTwice := func(report string) {
			h.paste(shell, asPrinted(report)+asPrinted(report))
		}
		messages := []string{"=ls", `it's #1! "$HOME" *`}
		for _, message := range messages {
			f.add(past, message)
		}
		f.reimport()
		pasteTwice(h.verifies(1, "lost its key"))
		equal(t, "after the table's cure", f.column(`SELECT message FROM alerts ORDER BY id`), messages)

		f.exec(`UPDATE alerts SET acknowledged = NULL`)
		pasteTwice(h.verifies(0, "re-adding: 2"))
		equal(t, "re-added", f.column(`SELECT message FROM alerts WHERE acknowledged = 0 ORDER BY id`), append(messages, messages...))
	})
}
