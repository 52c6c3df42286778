package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// Each of these leaves a sound file that fails the driver's integrity_check.
var additions = map[string]string{
	"an index on a date":   `CREATE INDEX i ON alerts(date(due_at))`,
	"an index out of step": staleIndex,
	"a table with REGEXP":  `CREATE TABLE tags(t CHECK(t REGEXP '^a'))`,
	"a table with uint":    `CREATE TABLE tags(t COLLATE uint UNIQUE)`,
	"a search that lags":   `CREATE VIRTUAL TABLE search USING fts4(content=alerts, message)`,
	"a later CHECK":        `PRAGMA ignore_check_constraints = ON; ALTER TABLE alerts ADD COLUMN tag CHECK(message NOT LIKE 'note %')`,
}

// Only some shells disagree with the driver about a date. This index is out of step whichever makes it.
const staleIndex = `CREATE INDEX i ON alerts(message, acknowledged); PRAGMA writable_schema = ON;
	UPDATE sqlite_master SET sql = replace(sql, 'message', 'due_at') WHERE name = 'i'`

func (f folder) editInShell(statements string) {
	f.Helper()
	need(f.TB, "sqlite3")
	got := run(f.TB, f.shell(".dbconfig defensive off", statements))
	if strings.Contains(got.Stderr, "no such") {
		skip(f.TB, "needs a fuller sqlite3: "+got.Stderr)
	}
	equal(f.TB, "the shell's status after "+got.Stderr, got.Status, 0)
}

// withAddition installs, and stores several pages of alerts, of which the first is pending.
func (h *home) withAddition(statements string) folder {
	h.Helper()
	h.install()
	f := h.scripts()
	f.insertRows(200, `'2020-01-31 24:00'`, `printf('note %055d', i)`, `i > 1`)
	f.editInShell(statements)
	return f
}

func TestWhatAUserAddedIsNotDamage(t *testing.T) {
	for name, statements := range additions {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			f := h.withAddition(statements)
			h.nudgeFires()
			contains(t, h.sh(ourHook), "[1] 2020-01-31 24:00: note ")
			equal(t, "an unknown id", f.run("ack_alert", "999"), result{Stdout: "Alert 999 not found\n", Status: 1})
			h.verifies(0, "is sound, with 2 pending")
		})
	}
}

func TestTheHookBelievesNoIndex(t *testing.T) {
	for name, index := range map[string]string{
		"a full one":    `CREATE INDEX i ON alerts(acknowledged, due_at)`,
		"a partial one": `CREATE INDEX i ON alerts(due_at) WHERE acknowledged = 0`,
		// Told how small the table is, SQLite prefers this to a search by rowid.
		"one that holds the messages": `CREATE INDEX i ON alerts(id, message); ANALYZE`,
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, "scripts")
			f.add("2090-01-01 09:00", "tea")
			f.editInShell(index)
			staleIndexPage := read(t, f.db())[3*pageSize : 4*pageSize]
			f.editInShell(`UPDATE alerts SET due_at = '` + past + `', message = 'rent'`)
			db := read(t, f.db())
			write(t, f.db(), db[:3*pageSize]+staleIndexPage+db[4*pageSize:])
			equal(t, "what is due", f.run("check_alerts"), f.due("[1] "+past+": rent"))
		})
	}
}

func TestTheHookCountsWhatAnIndexHides(t *testing.T) {
	const rows = 1000
	f := newFolder(t, "scripts")
	f.insertRows(rows, `'`+past+`'`, `'note'`, `0`)
	f.editInShell(staleIndex)
	out := succeed(t, f.command("check_alerts"))
	contains(t, out, "[1] "+past+": note\n", fmt.Sprintf("... and %d more due", rows-strings.Count(out, "\n  [")))
}

func TestDamageBesideWhatAUserAddedIsStillDamage(t *testing.T) {
	// The second page is the root of alerts, and the fifth one of its leaves.
	const leafOverRoot = "a leaf over the root"
	damages := map[string]func(string) string{
		"a zeroed page": func(db string) string { return zeroed(db, 4*pageSize, pageSize) },
		leafOverRoot:    func(db string) string { return db[:pageSize] + db[4*pageSize:5*pageSize] + db[2*pageSize:] },
		// The last row's header gives its two texts' lengths, 16 and 60. This makes the first NULL, and the second 76 long.
		"a NULL in a late row": func(db string) string {
			const sound, damaged = "\x2d\x81\x05", "\x00\x81\x25"
			header := strings.LastIndex(db[:strings.Index(db, strings.Repeat("0", 52)+"200")], sound)
			return db[:header] + damaged + db[header+len(sound):]
		},
	}
	for name, statements := range additions {
		for kind, damage := range damages {
			if name == "a table with uint" && kind == leafOverRoot {
				continue // The manual names this limit.
			}
			t.Run(name+"/"+kind, func(t *testing.T) {
				h := newHome(t)
				f := h.withAddition(statements)
				damaged := damage(read(t, f.db()))
				write(t, f.db(), damaged)
				failsWith(t, f.run("add_alert", past, "m"), "the file is damaged")
				failsWith(t, f.run("ack_alert", "999"), "the file is damaged")
				h.verifies(1, "the file is damaged", "mv -n")
				equal(t, "the file is unchanged", read(t, f.db()) == damaged, true)
			})
		}
	}
}

func TestTheEdgesOfWhatAUserAdded(t *testing.T) {
	trySetups(t, map[string]setup{
		"their CHECK binds a new row": func(t *testing.T, h *home) {
			f := h.withAddition(additions["a later CHECK"])
			failsWith(t, f.run("add_alert", past, "note this"), "CHECK constraint failed")
			equal(t, "rows", f.column(`SELECT count(*) FROM alerts`), []string{"200"})
		},
		"their index stops a dismissal": func(t *testing.T, h *home) {
			f := h.withAddition(staleIndex)
			got := f.run("ack_alert", "1")
			failsWith(t, got, "drop that index")
			lacks(t, got.Stderr, "damaged", "--verify")
			f.editInShell(`DROP INDEX i`)
			equal(t, "afterwards", f.run("ack_alert", "1"), result{Stdout: "Alert 1 acknowledged\n"})
		},
		"their table comes before ours": func(t *testing.T, h *home) {
			h.install()
			h.scripts().editInShell(additions["a table with uint"])
			h.verifies(0, "no alerts yet")
			h.nudgeFires()
		},
	})
}
