//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sharingSection = "Upgrading from Python"

// sharingBlock returns the manual's commands that share Python 1.1's database.
func sharingBlock(t *testing.T) string { return commandBlock(t, "docs/install.md", "from-go") }

// listingIn returns the first warning that lists another file's alerts.
func listingIn(t *testing.T, report string) string {
	t.Helper()
	return found(t, `(?m)^warning +(alerts in .*)`, report)
}

func TestTheReportFirstSaysToSharePythonsDatabase(t *testing.T) {
	contains(t, read(t, "../docs/install.md"), "\n## "+sharingSection+"\n")
	saysToShare := func(name string, prepare func(*home)) setup {
		return func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			// Python 1.1 has copied our alert, and stored one more.
			h.pythonFile(name, `('`+past+`', 'it fires', 0), ('`+past+`', 'theirs', 0)`)
			prepare(h)
			for _, report := range []string{h.verifies(0), h.unchanged("--dry-run").Stdout, h.install()} {
				first, _, _ := strings.Cut(listingIn(t, report), "re-add")
				contains(t, first, "1.1 still runs", "share", `"`+sharingSection+`" in docs/install.md`)
				contains(t, asPrinted(report), tildeScripts+"/add_alert '"+past+"' theirs\n")
			}
			lacks(t, h.paste("sh", sharingBlock(t)).Stdout+h.verifies(0), "re-add", sharingSection)
			equal(t, "alerts shown", submatches(past+`: (.*)`, h.sh(ourHook)), []string{"it fires", "theirs"})
		}
	}
	trySetups(t, map[string]setup{
		"the plugin":       saysToShare(sharedDir+"/alerts.db", func(h *home) { h.inProject("settings.json", plugin) }),
		"a named database": saysToShare("sync/mine.db", namingDatabase("sync/mine.db")),
		"the default, named through a link": saysToShare(sharedDir+"/alerts.db", func(h *home) {
			h.sh("ln -s " + sharedDir + " sync")
			namingDatabase("sync/alerts.db")(h)
		}),
		"1.1's scripts, which have renamed our file": saysToShare(sharedDir+"/alerts.db", func(h *home) {
			write(h.T, h.skill("scripts/nudge_db.py"), "")
			check(h.T, os.Rename(h.scripts().db(), h.scripts().db()+".merged"))
			h.sh(ourHook) // The next prompt makes a new one.
		}),
	})
}

func TestTheReportOffersNoSharingWhereThatIsNoCure(t *testing.T) {
	saysToReadd := func(h *home, path string) {
		report := h.verifies(0, "re-adding: 1.")
		contains(h.T, listingIn(h.T, report), path, ". Check each time, and re-add them:")
		lacks(h.T, report, sharingSection)
		h.runListed(report, tildeScripts)
		lacks(h.T, h.verifies(0), "re-add")
	}
	trySetups(t, map[string]setup{
		"ours is a link to another file": func(t *testing.T, h *home) {
			theirs := h.pythonFile(sharedDir+"/alerts.db", onePending)
			h.linkDatabase(h.pythonFile("sync/mine.db", `('`+past+`', 'done', 1)`))
			h.install()
			saysToReadd(h, theirs)
		},
		"the file that the sharing block put aside": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			h.pythonFile(sharedDir+"/alerts.db", onePending)
			h.withScript("date", "echo 1")
			lacks(t, h.paste("sh", sharingBlock(t)).Stdout, sharingSection)
			saysToReadd(h, filepath.Join(h.dir, sharedDir, "import/from-go-1.db"))
		},
		"the default, while 1.1 uses another": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			namingDatabase("sync/mine.db")(h)
			saysToReadd(h, h.pythonFile(sharedDir+"/alerts.db", onePending))
		},
	})
}

func TestTheManualsWayToShareAfterAllCanBeRepeated(t *testing.T) {
	commands := sharingBlock(t)
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		pythonDatabase(t, h.skill("scripts"), `('`+past+`', 'was ours', 0)`)
		h.pythonFile(sharedDir+"/alerts.db", onePending)
		h.pythonFile(sharedDir+"/import/from-go.db", `('`+past+`', 'from an earlier try', 0)`)
		h.install()
		h.withScript("date", "echo 1")
		h.paste(shell, commands)
		h.withScript("date", "echo 2")
		h.runListed(h.paste(shell, commands).Stdout, tildeScripts)
		equal(t, "moved aside", list(t, filepath.Join(h.dir, sharedDir, "import")), []string{".gitignore", "from-go-1.db", "from-go.db"})
		equal(t, "link", h.linkText(), relativeLink)
		contains(t, h.sh(ourHook), "it's old", "was ours", "from an earlier try")
	})
}

func TestTheManualsWayToShareAfterAllBringsBackMergedAlerts(t *testing.T) {
	h := newHome(t)
	pythonDatabase(t, h.skill("scripts"), onePending)
	h.install()
	// As Python 1.1 does when it is run beside our database.
	h.pythonFile(sharedDir+"/alerts.db", onePending)
	check(t, os.Rename(h.scripts().db(), h.scripts().db()+".merged"))
	equal(t, "the hook's output", h.sh(ourHook), "")

	lacks(t, h.paste("sh", sharingBlock(t)).Stdout, "re-add")
	equal(t, "how often it is shown", strings.Count(h.sh(ourHook), "it's old"), 1)
}

func TestTheManualsWayToShareAfterAllHidesTheAlertsFromGit(t *testing.T) {
	need(t, "git")
	commands := sharingBlock(t)
	hides := func(prepare func(*home)) setup {
		return func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			prepare(h)
			h.paste("sh", commands)
			h.gitSpares(".claude", "from-go-*")
		}
	}
	trySetups(t, map[string]setup{
		"no link is made":           hides(func(*home) {}),
		"the user chose the folder": hides(namingDatabase("sync/mine.db")),
		"their .gitignore has no last line break": hides(func(h *home) {
			write(h.T, filepath.Join(h.dir, sharedDir, "import/.gitignore"), "notes")
		}),
		"the .gitignore cannot be written": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			h.sh("mkdir -p " + sharedDir + "/import/.gitignore")
			h.paste("sh", commands)
			h.keepsFiring()
		},
	})
}
