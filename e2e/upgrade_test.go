package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const pythonSkillDoc = "Run python3 " + tildeScripts + "/add_alert.py TIME MESSAGE\n"

// pythonDatabase makes an alerts.db in dir as the Python scripts do.
func pythonDatabase(t *testing.T, dir, rows string) folder {
	f := folder{t, dir}
	check(t, os.MkdirAll(dir, 0o755))
	f.exec(strings.ReplaceAll(schema, " DEFAULT", " NOT NULL DEFAULT") +
		`; INSERT INTO alerts (due_at, message, acknowledged) VALUES ` + rows)
	return f
}

func (h *home) installPython(hooks ...string) {
	write(h.T, h.skill("SKILL.md"), pythonSkillDoc)
	write(h.T, h.skill("scripts/check_alerts.py"), "# the original\n")
	h.writeHooks(hooks...)
}

func TestUpgradeFromPython(t *testing.T) {
	h := newHome(t)
	h.installPython("date", pythonHook, "true", "bash "+tildeScripts+"/run-python.sh "+ourHook+".py")
	f := pythonDatabase(t, h.skill("scripts"), `('`+past+`', 'due', 0), ('9:30', 'it''s $5', 0), ('soon', 'vague', 0), ('9:45', 'done', 1),
		('2099-01-01 24:00', 'a', 0), ('2099-01-01', 'b', 0), ('2099-01-01 09:00:00', 'c', 0), ('2099-01-01 9:00', 'late', 0)`)
	database := read(t, f.db())
	equal(t, "uninstall leaves Python alone", h.unchanged("--uninstall").Status, 0)

	out := h.install()
	contains(t, out, "replaced   UserPromptSubmit hook: "+ourHook+" (was: "+pythonHook+")\n")
	equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{"date", ourHook, "true"})
	equal(t, "script", read(t, h.skill("scripts/check_alerts.py")), "# the original\n")
	equal(t, "backups", backups(t, h.skill("SKILL.md")), []string{pythonSkillDoc})
	equal(t, "alerts are unchanged", read(t, f.db()) == database, true)
	contains(t, h.sh(ourHook), "[1] "+past+": due\n")

	equal(t, "stranded rows", strings.Count(out, "stranded"), 3)
	contains(t, out, `[2] "9:30"`, `[3] "soon"`, `[8] "2099-01-01 9:00"`, "add_alert 'YYYY-MM-DD HH:MM' vague")
	contains(t, h.install("--verify"), `[2] "9:30"`)
	contains(t, h.sh(strings.Split(out[strings.Index(out, `[2] "9:30"`):], "\n")[1]), " 09:30: it's $5\n", "Alert 2 acknowledged\n")
}

func TestLongerCommandIsLeftAlone(t *testing.T) {
	h := newHome(t)
	h.installPython("date && " + pythonHook)
	before := read(t, h.settings())
	contains(t, h.install(), "change the call of check_alerts, with any python before it, to: "+ourHook)
	equal(t, "settings", read(t, h.settings()), before)

	h.writeHooks("date && " + ourHook)
	equal(t, "there is more to do", strings.Contains(h.install(), "to do"), false)
	h.nudgeFires()
}

func TestPython11DatabaseIsLinked(t *testing.T) {
	need(t, "sqlite3") // Its absence is a warning too.
	h := newHome(t)
	theirs := pythonDatabase(t, filepath.Join(h.claudeDir, "clayworks-lite", "nudge"), `('`+past+`', 'old', 0), ('9:30', 'm', 0)`)
	contains(t, h.unchanged("--dry-run").Stdout, "linked", `[2] "9:30"`)
	h.install()
	h.nudgeFires()
	equal(t, "their rows", theirs.column(`SELECT message FROM alerts`), []string{"old", "m", "it fires"})
	equal(t, "a second install warns", strings.Contains(h.unchanged().Stdout, "warning"), false)
	contains(t, h.install("--uninstall"), theirs.db())
}

func TestOtherDatabasesAreNamedAndLeftAlone(t *testing.T) {
	h := newHome(t)
	h.writeHooks("python3 ~/src/clayworks-lite-nudge/scripts/check_alerts.py")
	before := map[string]string{}
	for _, dir := range []string{".claude/" + skillPath + "/scripts", ".claude/clayworks-lite/nudge", "src/clayworks-lite-nudge/scripts"} {
		db := pythonDatabase(t, filepath.Join(h.dir, dir), `('`+past+`', '`+dir+`', 0)`).db()
		before[db] = read(t, db)
	}
	out := h.install()
	for db, content := range before {
		equal(t, db+" is unchanged", read(t, db) == content, true)
		equal(t, "a warning names "+db, strings.Contains(out, db+"' will not fire"), db != h.scripts().db())
	}
}
