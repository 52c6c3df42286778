package e2e

import (
	"path/filepath"
	"testing"
)

// The /etc that these see is a stand-in, mounted over the real one.
func TestTheMachinesOwnSettingsDoNotReachTests(t *testing.T) {
	h := newHome(t)
	h.install()
	write(t, filepath.Join(h.dir, "machine/claude-code/managed-settings.json"), disable)
	write(t, filepath.Join(h.dir, "machine/gitconfig"), "not a git configuration [")
	write(t, filepath.Join(h.dir, "machine/passwd"), "root:x:0:0::"+h.dir+":/bin/sh\n")
	write(t, filepath.Join(h.dir, ".sqliterc"), ".headers on\n")
	h.withMounts(`mount --bind "$HOME/machine" /etc`)

	h.verifies(0)
	asForAUser := run(t, h.command("env", "-u", "NUDGE_TEST_ROOT", h.installer, "--verify"))
	contains(t, asForAUser.Stdout, "disableAllHooks is on in /etc/claude-code/managed-settings.json")

	need(t, "git")
	h.sh("git init -q repository")
	need(t, "sqlite3")
	equal(t, "a query", h.sh("sqlite3 :memory: 'SELECT 7'"), "7\n")
}
