package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"clayworks-lite-nudge/internal/setup/safefile"
)

const (
	plugin     = `{"enabledPlugins": {"clayworks-lite@clayworks-lite": true}}`
	sharedDir  = ".claude/clayworks-lite/nudge"
	onePending = `('` + past + `', 'it''s old', 0), ('` + past + `', 'done', 1)`
)

// pythonFile makes a database of the Python skill's under any name in the home.
func (h *home) pythonFile(name, rows string) (path string) {
	path = filepath.Join(h.dir, name)
	check(h.T, os.MkdirAll(filepath.Dir(path), 0o755))
	check(h.T, os.Rename(pythonDatabase(h.T, h.TempDir(), rows).db(), path))
	return path
}

// linksTo wants an install to share the file at name, which has onePending, once prepare has run.
func linksTo(name string, prepare func(*home)) setup {
	return func(t *testing.T, h *home) {
		path := h.pythonFile(name, onePending)
		prepare(h)
		lacks(t, h.install(), "will not fire")
		equal(t, "the database", safefile.Resolve(h.scripts().db()), path)
		contains(t, h.sh(ourHook), "it's old")
	}
}

// lists wants the pending alert at name listed until it is re-added, with the file left as it is.
func lists(name string, prepare ...func(*home)) setup {
	return func(t *testing.T, h *home) {
		path := h.pythonFile(name, onePending)
		before := read(t, path)
		for _, step := range prepare {
			step(h)
		}
		contains(t, h.unchanged("--dry-run").Stdout, path+"' will not fire")
		contains(t, h.install(), path+"' will not fire")
		h.runListed(h.verifies(0, path, "re-adding: 1."), tildeScripts)
		equal(t, "alerts", h.scripts().column(`SELECT due_at || ' ' || message FROM alerts WHERE NOT acknowledged`), []string{past + " it's old"})
		lacks(t, h.verifies(0), path)
		equal(t, "their file is unchanged", read(t, path) == before, true)
	}
}

func namingDatabase(name string) func(*home) {
	return func(h *home) { h.env = append(h.env, "CLAYWORKS_NUDGE_DB="+filepath.Join(h.dir, name)) }
}

// sharesOneFile wants both programs and Python's path to meet in a file that Python has not made yet.
func sharesOneFile(prepare func(*home)) setup {
	return func(t *testing.T, h *home) {
		prepare(h)
		contains(t, h.install(), "linked")
		h.verifies(0)
		h.nudgeFires()
		theirs := folder{t, filepath.Join(h.dir, sharedDir)}
		equal(t, "their rows", theirs.column(`SELECT message FROM alerts`), h.scripts().column(`SELECT message FROM alerts`))
		equal(t, "the database", safefile.Resolve(h.scripts().db()), theirs.db())
	}
}

func TestNoPendingAlertIsLeftInSilence(t *testing.T) {
	inSettings := func(h *home) { write(h.T, h.settings(), `{"env": {"CLAYWORKS_NUDGE_DB": "~/sync/mine.sqlite"}}`) }
	version11 := func(h *home) { write(h.T, h.skill("scripts/nudge_db.py"), "") }
	trySetups(t, map[string]setup{
		"database named in the environment": linksTo("sync/mine.sqlite", namingDatabase("sync/mine.sqlite")),
		"database named in the settings":    linksTo("sync/mine.sqlite", inSettings),
		"named in both":                     lists("shell.db", namingDatabase("shell.db"), inSettings),
		"named in a project":                lists("p.db", func(h *home) { h.inProject("settings.json", `{"env": {"CLAYWORKS_NUDGE_DB": "~/p.db"}}`) }),
		"the default, with another named":   lists(sharedDir+"/alerts.db", inSettings),
		"both databases exist": lists(sharedDir+"/alerts.db", func(h *home) {
			pythonDatabase(h.T, h.skill("scripts"), `('`+past+`', 'other', 1)`)
		}),
		"plugin cache":            lists(".claude/plugins/cache/market/clayworks-lite/1.0.0/" + skillPath + "/scripts/alerts.db"),
		"import folder":           lists(sharedDir + "/import/laptop.db"),
		"beside a named database": lists("s[y]nc/nudge-import/laptop.db", namingDatabase("s[y]nc/mine.db")),
		"a file that cannot be read": func(t *testing.T, h *home) {
			write(t, filepath.Join(h.dir, sharedDir, "import/notes.db"), "not a database")
			contains(t, h.install(), "only in this one will not fire", "notes.db")
		},
		"an empty file": func(t *testing.T, h *home) {
			write(t, filepath.Join(h.dir, sharedDir, "import/empty.db"), "")
			lacks(t, h.install(), "empty.db")
		},
		"rows that Python has copied already": func(t *testing.T, h *home) {
			h.pythonFile(sharedDir+"/alerts.db", `('`+past+`', 'it''s old', 1)`)
			h.pythonFile(sharedDir+"/import/copied.db", onePending)
			lacks(t, h.install(), "will not fire")
		},
		"the plugin is enabled, but not in this project": func(t *testing.T, h *home) {
			write(t, h.settings(), plugin)
			contains(t, h.install(), "twice")
			h.verifies(0, "plugin")
			h.inProject("settings.local.json", `{"enabledPlugins": {"clayworks-lite@clayworks-lite": false}}`)
			lacks(t, h.verifies(0), "twice")
		},
		"the plugin, with no database yet":    sharesOneFile(func(h *home) { write(h.T, h.settings(), plugin) }),
		"1.1's scripts, with no database yet": sharesOneFile(version11),
		"a stranded time is read as of when it was typed": func(t *testing.T, h *home) {
			f := pythonDatabase(t, h.skill("scripts"), `('tomorrow 9am', 'a', 0), ('9:30', 'b', 0), ('9:30', 'c', 0)`)
			f.exec(`UPDATE alerts SET created_at = iif(id < 3, '2025-11-01 20:00:00', 'unknown')`)
			h.env = append(h.env, "TZ=JST-9")
			contains(t, h.install(), "'2025-11-03 09:00' a", "'2025-11-02 09:30' b", "'YYYY-MM-DD HH:MM' c")
		},
	})
}

func TestTheNamedDatabaseIsFoundAsPythonFindsIt(t *testing.T) {
	env := func(value string) string { return `"env": {"CLAYWORKS_NUDGE_DB": "` + value + `"}` }
	inSettings := func(value string) func(*home) {
		return func(h *home) { write(h.T, h.settings(), "{"+env(value)+"}") }
	}
	inShell := func(value string) func(*home) {
		return func(h *home) { h.env = append(h.env, "CLAYWORKS_NUDGE_DB="+value) }
	}
	trySetups(t, map[string]setup{
		"a space after it":              linksTo("n/alerts.db", inSettings("~/n/alerts.db ")),
		"white space of other kinds":    linksTo("n/alerts.db", inShell("\t\u00a0~/n/alerts.db\r\n")),
		"spaces inside it":              linksTo("n / my alerts.db", inSettings(" ~/n / my alerts.db ")),
		"blank in the settings":         linksTo(sharedDir+"/alerts.db", inSettings(" ")),
		"blank in the shell":            linksTo(sharedDir+"/alerts.db", inShell("\t")),
		"in a shell that is overridden": lists("shell.db", inShell("~/shell.db "), inSettings(" ")),
		"in a project":                  lists("p.db", func(h *home) { h.inProject("settings.json", "{"+env(" ~/p.db ")+"}") }),
		"in managed settings": linksTo("n/alerts.db", func(h *home) {
			h.withManagedSettings("managed-settings.json", "{"+env("~/n/alerts.db ")+"}")
		}),
		"the user's own command runs 1.1": func(t *testing.T, h *home) {
			linksTo("n/alerts.db", func(h *home) {
				h.installPython("date; " + pythonHook)
				write(t, h.skill("scripts/nudge_db.py"), "")
				h.addSettings(env("~/n/alerts.db "))
			})(t, h)
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{"date; " + pythonHook})
		},
		"an earlier release linked to another file": func(t *testing.T, h *home) {
			theirs := h.pythonFile("n/alerts.db", onePending)
			inSettings(theirs + " ")(h)
			h.installRelease(thirdRelease)
			h.nudgeFires()
			h.runListed(h.install(), tildeScripts)
			equal(t, "link", h.linkText(), theirs+" ")
			contains(t, h.sh(ourHook), "it fires", "it's old")
		},
	})
}
