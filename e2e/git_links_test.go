//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGitLeavesPython11sAlertsAlone(t *testing.T) {
	need(t, "git")
	after := func(prepare func(*home)) setup {
		return func(t *testing.T, h *home) {
			h.pythonFile(sharedDir+"/alerts.db", onePending)
			h.pythonFile(sharedDir+"/import/from-go.db", onePending)
			prepare(h)
			h.install()
			h.nudgeFires()
			h.keepsFiring()
			h.install()
			h.install("--uninstall")
			h.gitSpares(".claude", "*.db*")
		}
	}
	trySetups(t, map[string]setup{
		"this install links them":        after(func(*home) {}),
		"the second release linked them": after(func(h *home) { h.installRelease(secondRelease) }),
		"the third release linked them":  after(func(h *home) { h.installRelease(thirdRelease) }),
		"the Claude folder is a link":    after(func(h *home) { h.sh("mv .claude dotfiles && ln -s dotfiles .claude") }),
		"Python has made no file yet": func(t *testing.T, h *home) {
			write(t, h.settings(), plugin)
			h.install()
			h.nudgeFires()
			h.keepsFiring()
		},
	})
}

func TestAFolderThatIsNotLinkedOrWasChosenGetsNoFile(t *testing.T) {
	getsNone := func(dir string, prepare func(*home)) setup {
		return func(t *testing.T, h *home) {
			h.pythonFile(dir+"/alerts.db", onePending)
			prepare(h)
			h.install()
			h.nudgeFires()
			equal(t, dir, list(t, filepath.Join(h.dir, dir)), []string{"alerts.db"})
		}
	}
	trySetups(t, map[string]setup{
		"by the variable":      getsNone("sync", namingDatabase("sync/alerts.db")),
		"by a link to a file":  getsNone("sync", func(h *home) { h.linkDatabase(filepath.Join(h.dir, "sync/alerts.db")) }),
		"by a link to itself":  getsNone("sync", func(h *home) { h.sh("mkdir -p .claude/clayworks-lite && ln -s ~/sync " + sharedDir) }),
		"we have our own file": getsNone(sharedDir, func(h *home) { pythonDatabase(h.T, h.skill("scripts"), onePending) }),
		"it is gone, with the alerts": func(t *testing.T, h *home) {
			h.linkDatabase(relativeLink)
			contains(t, h.install(), "FAILED", "bring that back")
			equal(t, "it was made again", exists(filepath.Join(h.dir, sharedDir)), false)
		},
	})
}

func TestPython11sFolderDoesNotStopAnInstall(t *testing.T) {
	const warning = "permission denied; git may stage or delete the alerts"
	goesOn := func(h *home) {
		contains(h.T, h.unchanged("--dry-run").Stdout, warning)
		contains(h.T, h.install(), "Installed", sharedDir+"/.gitignore: "+warning)
		contains(h.T, h.sh(ourHook), "it's old")
	}
	trySetups(t, map[string]setup{
		"it is read-only": func(t *testing.T, h *home) {
			dir := filepath.Dir(h.pythonFile(sharedDir+"/alerts.db", onePending))
			h.asOrdinaryUser()
			folder{t, dir}.makeReadOnly()
			goesOn(h)
		},
		"its .gitignore cannot be read": func(t *testing.T, h *home) {
			h.pythonFile(sharedDir+"/alerts.db", onePending)
			theirs := filepath.Join(h.dir, sharedDir, ".gitignore")
			write(t, theirs, "notes\n")
			h.whileUnreadable(theirs, func() { goesOn(h) })
		},
		"the write fails unforeseen": func(t *testing.T, h *home) {
			needStrace(t)
			h.pythonFile(sharedDir+"/alerts.db", onePending)
			path := filepath.Join(h.dir, sharedDir, ".gitignore")
			h.launcher = []string{"strace", "-f", "-o", os.DevNull, "-P", path, "-e", "inject=/rename:error=ENOSPC"}
			contains(t, h.install(), "Installed", "warning    cannot change "+path)
		},
	})
}
