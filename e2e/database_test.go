package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const schema = `CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    due_at TEXT NOT NULL,
    message TEXT NOT NULL,
    created_at TEXT DEFAULT CURRENT_TIMESTAMP,
    acknowledged INTEGER DEFAULT 0
)`

func TestNewDatabase(t *testing.T) {
	f := newFolder(t, "scripts")
	failsWith(t, f.run("add_alert", "soon", "m"), `add_alert: time "soon": not a time; use HH:MM`)
	equal(t, "a refusal made the file", exists(f.db()), false)
	equal(t, "first check", f.run("check_alerts"), result{})
	equal(t, "mode", mode(t, f.db()), 0o600)
	equal(t, "schema", f.column(`SELECT sql FROM sqlite_master`), []string{schema, "CREATE TABLE sqlite_sequence(name,seq)"})
	equal(t, "journal mode", f.column(`PRAGMA journal_mode`), []string{"delete"})
	equal(t, "user_version", f.column(`PRAGMA user_version`), []string{"0"})
}

func TestDatabaseLiesBesideTheRealExecutable(t *testing.T) {
	f, links := newFolder(t, "scripts"), folder{t, tempDir(t)}
	for _, program := range programs {
		check(t, os.Symlink(f.path(program), links.path(program)))
	}
	links.add(past, "m")
	equal(t, "check", links.run("check_alerts"), f.due("[1] "+past+": m"))
	equal(t, "a database beside the links", exists(links.db()), false)
}

func TestShellSharesTheFile(t *testing.T) {
	need(t, "sqlite3")
	f := newFolder(t, "scripts")
	f.add(past, "from Go, café")
	note := filepath.Join(t.TempDir(), "note")
	write(t, note, "a blob")
	equal(t, "the shell's view", succeed(t, f.shell(`
		INSERT INTO alerts (due_at, message) VALUES (datetime('2020-01-02'), 42), ('2020-01-03', readfile('`+note+`'));
		SELECT message, created_at BETWEEN datetime('now', '-1 hour') AND datetime('now') FROM alerts WHERE id = 1;
		UPDATE alerts SET due_at = '2099-01-01 00:00' WHERE id = 1;`)), "from Go, café|1\n")
	equal(t, "check", f.run("check_alerts"), f.due("[2] 2020-01-02 00:00:00: 42", "[3] 2020-01-03: a blob"))
	f.run("ack_alert", "2")
	equal(t, "acknowledged", succeed(t, f.shell(`SELECT id FROM alerts WHERE acknowledged = 1`)), "2\n")
}

func TestTableRebuiltInTheShellTakesNoAlert(t *testing.T) {
	need(t, "sqlite3")
	for name, rebuild := range map[string]func(folder){"import": folder.reimport, "create as": func(f folder) {
		f.exec(`CREATE TABLE copy AS SELECT * FROM alerts; DROP TABLE alerts; ALTER TABLE copy RENAME TO alerts`)
	}} {
		f := newFolder(t, "scripts")
		f.add(past, "m")
		rebuild(f)
		failsWith(t, f.run("add_alert", past, "n"), f.db(), "nothing was stored", "--verify")
		equal(t, name, f.column(`SELECT message FROM alerts`), []string{"m"})
		equal(t, name, f.run("check_alerts"), f.due("[1] "+past+": m"))
	}
}

// reimport takes the table through a CSV file and back.
func (f folder) reimport() {
	need(f.TB, "sqlite3")
	csv := filepath.Join(tempDir(f.TB), "alerts.csv")
	write(f.TB, csv, succeed(f.TB, f.shell(".mode csv", ".headers on", "SELECT * FROM alerts")))
	succeed(f.TB, f.shell("DROP TABLE alerts", ".mode csv", `.import "`+csv+`" alerts`))
}

func TestJournalsRemovalIsSyncedBeforeTheConfirmation(t *testing.T) {
	needStrace(t)
	f := newFolder(t, "scripts")
	f.add(past, "m")
	trace := run(t, exec.Command("strace", "-f", "-e", "trace=/unlink|sync|^write$", f.path("add_alert"), "+1h", "m")).Stderr
	equal(t, "in "+trace, len(submatches(`(?s)unlink[^\n]*-journal.*(sync\().*write\(1, "Alert 2`, trace)), 1)
}

func TestJournalModeIsLeftAlone(t *testing.T) {
	f := newFolder(t, "scripts")
	f.exec(`PRAGMA journal_mode = WAL;` + schema)
	f.add(past, "m")
	equal(t, "journal mode", f.column(`PRAGMA journal_mode`), []string{"wal"})
}

func TestMessageLimitCountsCharacters(t *testing.T) {
	f := newFolder(t, "scripts")
	longest := strings.Repeat("🎉", 8000)
	f.add(past, longest)
	failsWith(t, f.run("add_alert", past, longest[4:], "x"), "8001 characters", "at most 8000")
	equal(t, "stored", f.column(`SELECT message FROM alerts`), []string{longest})
}

func TestNotesGoToStderr(t *testing.T) {
	f := newFolder(t, "scripts")
	for _, c := range []struct{ due, word, note string }{
		{past, "m", "already past"}, {"2099-01-01", "09:30", "date alone"}, {"2099-01-01 11:00", "PM", "went into the message"},
	} {
		got := f.run("add_alert", c.due, c.word, "stop")
		contains(t, got.Stdout, " set for "+c.due+": "+c.word+" stop\n")
		contains(t, got.Stderr, "add_alert: note: ", c.note)
	}
}

// shell returns the real sqlite3 shell, without the user's .sqliterc.
func (f folder) shell(args ...string) *exec.Cmd {
	return exec.Command("sqlite3", append([]string{"-batch", "-init", os.DevNull, f.db()}, args...)...)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func mode(t testing.TB, path string) os.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	check(t, err)
	return info.Mode().Perm()
}
