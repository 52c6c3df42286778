//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestEachProgramMakesTheDatabasePrivate(t *testing.T) {
	for _, argv := range everyProgram {
		f := newFolder(t, "scripts")
		f.add(past, "m")
		for before, after := range map[os.FileMode]os.FileMode{0o644: 0o600, 0o620: 0o600, 0o604: 0o600, 0o777: 0o700, 0o444: 0o400} {
			check(t, os.Chmod(f.db(), before))
			f.run(argv[0], argv[1:]...)
			equal(t, fmt.Sprintf("%o after %s", before, argv[0]), mode(t, f.db()), after)
		}
	}
}

func TestWhatALinkLeadsToIsMadePrivate(t *testing.T) {
	linkTo := func(t *testing.T, target string) folder {
		f := newFolder(t, "scripts")
		check(t, os.Symlink(target, f.db()))
		return f
	}
	t.Run("even a damaged file", func(t *testing.T) {
		target := filepath.Join(tempDir(t), "shared.db")
		write(t, target, "my notes")
		check(t, os.Chmod(target, 0o644))
		failsWith(t, linkTo(t, target).run("check_alerts"), "not a database")
		equal(t, "mode", mode(t, target), 0o600)
	})
	t.Run("but not a folder", func(t *testing.T) {
		target := tempDir(t)
		f := linkTo(t, target)
		for _, argv := range everyProgram {
			failsWith(t, f.run(argv[0], argv[1:]...), f.db())
			equal(t, "mode after "+argv[0], mode(t, target), 0o755)
		}
	})
}

func TestAFileThatTheListingMadeBecomesPrivate(t *testing.T) {
	need(t, "sqlite3")
	pending, _, _ := manualsQueries(t)
	h := newHome(t)
	h.install()
	h.sh("umask 022; " + pending + " || true")
	equal(t, "mode from the shell", mode(t, h.scripts().db()), 0o644)
	h.nudgeFires()
	equal(t, "mode", mode(t, h.scripts().db()), 0o600)
}

func TestTheModeIsChangedFirstAndOnlyOnce(t *testing.T) {
	h := newHome(t)
	f := newFolder(t, "scripts")
	f.add(past, "m")
	check(t, os.Chmod(f.db(), 0o644))
	calls := h.traced("/chmod|open", f.path("check_alerts"))
	contains(t, found(t, `(.*alerts\.db.*)`, calls), "chmod")
	lacks(t, h.traced("/chmod", f.path("check_alerts")), "chmod")
}

func TestAFileThatCannotBeMadePrivateStillWorks(t *testing.T) {
	needRoot(t)
	f := newFolder(t, "scripts")
	f.add(past, "m")
	check(t, os.Chmod(f.db(), 0o666))
	check(t, os.Chown(f.dir, nobody, nobody))
	equal(t, "add", f.unprivileged("add_alert", "2099-01-01 09:00", "n"), result{Stdout: "Alert 2 set for 2099-01-01 09:00: n\n"})
	equal(t, "check", f.unprivileged("check_alerts"), f.due("[1] "+past+": m"))
	equal(t, "ack", f.unprivileged("ack_alert", "1"), result{Stdout: "Alert 1 acknowledged\n"})
	equal(t, "mode", mode(t, f.db()), 0o666)
}

func TestTheInstallerLeavesTheDatabasesModeToTheHook(t *testing.T) {
	h := newHome(t)
	h.install("--no-hook")
	h.scripts().add(past, "m")
	check(t, os.Chmod(h.scripts().db(), 0o644))
	h.verifies(1, "is sound, with 1 pending", "no UserPromptSubmit hook")
	h.writeHooks(ourHook)
	contains(t, h.unchanged("--dry-run").Stdout, "is sound, with 1 pending")
	h.install("--verify")
	equal(t, "mode once verify has run the hook", mode(t, h.scripts().db()), 0o600)
}
