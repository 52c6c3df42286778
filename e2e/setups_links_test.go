package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const relativeLink = "../../../clayworks-lite/nudge/alerts.db"

func (h *home) linkText() string {
	text, _ := os.Readlink(h.scripts().db())
	return text
}

func (h *home) linkDatabase(text string) {
	check(h.T, os.MkdirAll(h.skill("scripts"), 0o755))
	check(h.T, os.Symlink(text, h.scripts().db()))
}

// move renames the home, as a restored backup or a new user name does.
func (h *home) move() {
	old := h.dir
	h.dir = filepath.Join(filepath.Dir(old), "new")
	check(h.T, os.Rename(old, h.dir))
	h.claudeDir, h.workingDir = strings.Replace(h.claudeDir, old, h.dir, 1), h.dir
}

// staysAFile wants our database left where it is, once Python 1.1 is in use.
func staysAFile(prepare func(*home), says ...string) setup {
	return func(t *testing.T, h *home) {
		before := read(t, pythonDatabase(t, h.skill("scripts"), onePending).db())
		prepare(h)
		lacks(t, h.unchanged("--dry-run").Stdout, "linked")
		contains(t, h.install(), says...)
		equal(t, "it is the same file", h.linkText() == "" && read(t, h.scripts().db()) == before, true)
		equal(t, "databases", h.sh(`find "$HOME" -name '*.db' | wc -l | tr -d " "`), "1\n")
	}
}

// inDoubt wants one warning and no link, though 1.1's default database is there.
func inDoubt(value, why string) setup {
	return func(t *testing.T, h *home) {
		need(t, "sqlite3") // Its absence is a warning too.
		h.pythonFile(sharedDir+"/alerts.db", `('`+past+`', 'done', 1)`)
		h.sh("mkdir sync")
		write(t, h.settings(), `{"env": {"CLAYWORKS_NUDGE_DB": "`+value+`"}}`)
		warnings := submatches(`(?m)^warning +(.*)`, h.install())
		equal(t, "number of warnings", len(warnings), 1)
		contains(t, strings.Join(warnings, ""), value, why)
		h.nudgeFires()
		equal(t, "link", h.linkText(), "")
		equal(t, "the home", list(t, h.dir), []string{".claude", "sync"})
	}
}

func TestNoDatabaseIsMovedOrCutOff(t *testing.T) {
	const advice = "claude plugin disable clayworks-lite@clayworks-lite"
	trySetups(t, map[string]setup{
		"the plugin is enabled":  staysAFile(func(h *home) { write(h.T, h.settings(), plugin) }, advice, "its other skills"),
		"a project enables it":   staysAFile(func(h *home) { h.inProject("settings.json", plugin) }, advice, "project/.claude/settings.json"),
		"1.1's scripts are here": staysAFile(func(h *home) { write(h.T, h.skill("scripts/nudge_db.py"), "") }),
		"another place is named": staysAFile(namingDatabase("sync/mine.db")),
		"a relative place":       inDoubt("nudges.db", "relative"),
		"an unexpanded HOME":     inDoubt("$HOME/sync/mine.db", "variable"),
		"a variable further on":  inDoubt("~/${USER}/mine.db", "variable"),
		"a folder":               inDoubt("~/sync", "folder"),
		"a folder not made yet":  inDoubt("~/later/", "folder"),
		"1.1's file is no database": func(t *testing.T, h *home) {
			write(t, filepath.Join(h.dir, sharedDir, "alerts.db"), "my notes")
			contains(t, h.install(), "only in this one will not fire", "not a database")
			h.nudgeFires()
		},
		"our own place is named": func(t *testing.T, h *home) {
			namingDatabase(".claude/" + skillPath + "/scripts/alerts.db")(h)
			h.install()
			h.nudgeFires()
		},
		"a link survives a change of home": func(t *testing.T, h *home) {
			h.pythonFile(sharedDir+"/alerts.db", onePending)
			h.install()
			equal(t, "link", h.linkText(), relativeLink)
			h.move()
			contains(t, h.sh(ourHook), "it's old")
		},
		"the skills folder lies elsewhere": linksTo(sharedDir+"/alerts.db", func(h *home) {
			h.sh("mkdir -p dotfiles/deep/skills && ln -s ../dotfiles/deep/skills .claude/skills")
		}),
		"a link to a named place dangles in a new home": func(t *testing.T, h *home) {
			h.pythonFile("sync/mine.db", onePending)
			write(t, h.settings(), `{"env": {"CLAYWORKS_NUDGE_DB": "~/sync/mine.db"}}`)
			h.install()
			h.move()
			h.verifies(1, homeName(t)+"/sync/mine.db")
			lacks(t, h.unchanged("--dry-run").Stdout, "FAILED")
			h.install()
			contains(t, h.sh(ourHook), "it's old")
		},
		"the user's link to a disk that is not mounted": func(t *testing.T, h *home) {
			h.pythonFile(sharedDir+"/alerts.db", onePending)
			h.linkDatabase("/mnt/unplugged/alerts.db")
			contains(t, h.install(), "FAILED", "is a link to /mnt/unplugged/alerts.db")
			equal(t, "link", h.linkText(), "/mnt/unplugged/alerts.db")
		},
		"a working link to another folder's database": func(t *testing.T, h *home) {
			h.pythonFile(sharedDir+"/alerts.db", onePending)
			other := h.pythonFile(".claude-work/clayworks-lite/nudge/alerts.db", onePending)
			h.linkDatabase(other)
			h.install()
			equal(t, "link", h.linkText(), other)
		},
		"the user's own command runs 1.1": func(t *testing.T, h *home) {
			h.installPython("date; " + pythonHook)
			write(t, h.skill("scripts/nudge_db.py"), "")
			contains(t, h.install(), "linked", "Installed")
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{"date; " + pythonHook})
		},
		"another tool's database in WAL mode": func(t *testing.T, h *home) {
			h.install()
			pythonDatabase(t, filepath.Join(h.dir, sharedDir, "import"), onePending).exec(`PRAGMA journal_mode = WAL`)
			h.verifies(0, "it'")
		},
	})
}
