package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const (
	tempMark       = ".clayworks-lite-nudge.tmp-"
	leftByADeadRun = tempMark + "2147483000-1" // No system has a process with that id.
)

func (h *home) leftovers() string { return h.sh("find . -name '*" + tempMark + "*'") }

// killedBeforeRenaming kills an install as it is about to put a file in place.
func (h *home) killedBeforeRenaming(path string) {
	h.Helper()
	run(h.T, h.command("strace", "-f", "-P", path, "-e", "inject=/rename:error=EIO:signal=KILL", h.installer))
	contains(h.T, h.leftovers(), "/."+filepath.Base(path)+tempMark)
}

func TestTheSweepTakesOnlyOurLeftovers(t *testing.T) {
	spares := func(names ...string) setup {
		return func(t *testing.T, h *home) {
			for _, name := range names {
				write(t, filepath.Join(h.claudeDir, name), "keep")
			}
			contains(t, h.unchanged("--uninstall").Stdout, "not installed")
			h.install()
			h.install("--uninstall")
			for _, name := range names {
				equal(t, name, read(t, filepath.Join(h.claudeDir, name)), "keep")
			}
		}
	}
	const ours = ".settings.json" + tempMark
	trySetups(t, map[string]setup{
		"the user's file":           spares(".settings.json.new-20300601-0930"),
		"the user's folder":         spares(".settings.json.new-20300601-old/notes"),
		"a name without our prefix": spares("20300601-notes.md"),
		"a run that is still busy":  spares(fmt.Sprintf("%s%d-1", ours, os.Getpid())),
		"our name with a date": spares(ours+"20300601", ours+"20300601.old", ours+"20300601-", ours+"2030-06-01",
			ours+"20300601-09-30", ours+"203006010930-1", ours+"+20300601-1"),
	})
}

func TestTheNextInstallSweepsUpAfterAKilledOne(t *testing.T) {
	needStrace(t)
	killedAt := func(name string) setup {
		return func(t *testing.T, h *home) {
			write(t, h.settings(), "{}")
			h.killedBeforeRenaming(filepath.Join(h.claudeDir, name))
			h.install()
			equal(t, "leftovers", h.leftovers(), "")
			h.nudgeFires()
		}
	}
	trySetups(t, map[string]setup{
		"the settings":            killedAt("settings.json"),
		"a program":               killedAt(skillPath + "/scripts/add_alert"),
		"the backups' .gitignore": killedAt(backupsDir + "/.gitignore"),
		"half a backup": func(t *testing.T, h *home) {
			write(t, h.settings(), "{}")
			write(t, filepath.Join(h.claudeDir, backupsDir, ".settings.json"+leftByADeadRun), "half")
			h.install()
			equal(t, "leftovers", h.leftovers(), "")
		},
		"SKILL.md": killedAt(skillPath + "/SKILL.md"),
	})
}
