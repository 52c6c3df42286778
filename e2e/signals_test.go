//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// signalledAt has the installer get a signal at the system calls that these options of strace name, until undo is called.
func (h *home) signalledAt(options ...string) (undo func()) {
	script := h.installer
	h.installer = filepath.Join(filepath.Dir(script), "bin/setup") // Tracing ends at an exec, which spares the self-test.
	h.launcher = append([]string{"strace", "-f", "-b", "execve", "-qq", "-o", os.DevNull}, options...)
	return func() { h.installer, h.launcher = script, nil }
}

func (h *home) signalledWhileWriting(signal string) (undo func()) {
	return h.signalledAt("-e", "inject=fsync:signal="+signal)
}

// stopped wants a run to have ended as a signal should end it, and returns what it listed.
func (h *home) stopped(got result) (stdout string) {
	h.Helper()
	equal(h.T, "status", got.Status, 1)
	contains(h.T, got.Stderr, "interrupted, so run this again", "only what is listed above was done")
	lacks(h.T, got.Stdout, "Installed", "Uninstalled")
	equal(h.T, "leftovers", h.leftovers(), "")
	return got.Stdout
}

func TestASignalEndsARunBetweenChanges(t *testing.T) {
	needStrace(t)
	whileSaving := func(signal string) setup {
		return func(t *testing.T, h *home) {
			write(t, h.settings(), withToken)
			h.install()
			undo := h.signalledWhileWriting(signal)
			contains(t, h.stopped(h.try("--status-line")), "saved      ~/.claude/settings.json", "added      status line")
			contains(t, read(t, h.settings()), "not-a-token", statusScript)
			undo()
			contains(t, h.install("--status-line"), "Installed")
		}
	}
	trySetups(t, map[string]setup{
		"Ctrl-C while the settings are saved":            whileSaving("INT"),
		"a kill while the settings are saved":            whileSaving("TERM"),
		"a closed terminal while the settings are saved": whileSaving("HUP"),
		"an install starts no other step": func(t *testing.T, h *home) {
			undo := h.signalledWhileWriting("INT")
			equal(t, "listed", h.stopped(h.try()), "added      ~/.claude/"+skillPath+"/.gitignore\n")
			equal(t, "the skill's folder", list(t, h.skill("")), []string{".gitignore"})
			undo()
			h.install()
			h.nudgeFires()
		},
		"an uninstall starts no other step": func(t *testing.T, h *home) {
			write(t, h.settings(), withToken)
			h.install()
			undo := h.signalledWhileWriting("INT")
			contains(t, h.stopped(h.try("--uninstall")), "removed    UserPromptSubmit hook")
			equal(t, "the programs are left", exists(h.skill("scripts/add_alert")), true)
			undo()
			h.install("--uninstall")
			equal(t, "settings", read(t, h.settings()), withToken)
			equal(t, "the skill's folder is left", exists(h.skill("")), false)
		},
		"an uninstall stops after whichever file it is removing": func(t *testing.T, h *home) {
			for _, name := range []string{"scripts/add_alert", "scripts/ack_alert", "SKILL.md", ".SKILL.template", "scripts/.gitignore", ".setup"} {
				h.install()
				undo := h.signalledAt("-P", h.skill(name), "-e", "inject=/unlink:signal=INT")
				equal(t, "the last line", lastLine(h.stopped(h.try("--uninstall"))), "removed    ~/.claude/"+skillPath+"/"+name)
				undo()
			}
			equal(t, "the skill's folder outlasts .setup", exists(h.skill("")), false)
		},
		"it does not start over for another writer": func(t *testing.T, h *home) {
			write(t, h.settings(), withToken)
			h.install()
			h.signalledWhileWriting("INT")
			lacks(t, h.stopped(h.disturbed(1, "--uninstall")), "starts over")
			contains(t, read(t, h.settings()), "theirs1", ourHook)
		},
	})
}
