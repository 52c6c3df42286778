package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

var everyProgram = [][]string{{"add_alert", past, "n"}, {"ack_alert", "1"}, {"check_alerts"}}

func TestUnusableFileIsReportedAndKept(t *testing.T) {
	damage := func(change func(sound string) string) func(folder) {
		return func(f folder) {
			f.add(past, "m")
			write(t, f.db(), change(read(t, f.db())))
		}
	}
	for name, c := range map[string]struct {
		prepare func(folder)
		cause   string
	}{
		"not a database": {damage(func(string) string { return "my notes\n" }), "not a database"},
		"cut short":      {damage(func(db string) string { return db[:5000] }), "malformed"},
		"bad page":       {damage(func(db string) string { return db[:4096] + strings.Repeat("\xff", 4096) + db[8192:] }), "malformed"},
		"foreign table":  {func(f folder) { f.exec(`CREATE TABLE alerts (id INTEGER PRIMARY KEY, level)`) }, "schema"},
		"foreign table that can be acknowledged": {func(f folder) {
			f.exec(`CREATE TABLE alerts (id INTEGER PRIMARY KEY, level, acknowledged); INSERT INTO alerts VALUES (1, 'high', 0)`)
		}, "schema"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t, "scripts")
			c.prepare(f)
			before := read(t, f.db())
			for _, argv := range everyProgram {
				failsWith(t, f.run(argv[0], argv[1:]...), argv[0]+": "+f.db(), c.cause)
			}
			equal(t, "the file is unchanged", read(t, f.db()) == before, true)
		})
	}
}

func TestErrorIsOneLineWhateverThePath(t *testing.T) {
	f := newFolder(t, "two\nlines")
	check(t, os.Mkdir(f.db(), 0o755))
	failsWith(t, f.run("check_alerts"), `two\nlines/alerts.db`, "is a directory")
}

// inShell runs a program as "$@" of a script.
func (f folder) inShell(script string, argv ...string) result {
	return run(f.TB, exec.Command("sh", append([]string{"-c", script, "sh", f.path(argv[0])}, argv[1:]...)...))
}

func TestFailedWriteStoresNothing(t *testing.T) {
	f := newFolder(t, "scripts")
	f.add(past, "m")
	// The first limit stops the journal, the second only the file's growth.
	for _, blocks := range []string{"1", "36"} {
		failsWith(t, f.inShell(`ulimit -f `+blocks+`; exec "$@"`, "add_alert", past, strings.Repeat("🎉", 8000)), f.db(), "file size limit")
	}
	failsWith(t, f.inShell(`ulimit -f 1; exec "$@"`, "ack_alert", "1"), f.db(), "file size limit")
	equal(t, "check", f.inShell(`ulimit -f 0; exec "$@"`, "check_alerts"), f.due("[1] "+past+": m"))
	equal(t, "integrity", f.column(`PRAGMA integrity_check`), []string{"ok"})
}

func TestLostOutput(t *testing.T) {
	f := newFolder(t, "scripts")
	f.add(past, "m")
	reader, writer, err := os.Pipe()
	check(t, err)
	defer writer.Close()
	reader.Close()
	for i, cause := range []string{"alert 2 is set", "alert 1 is acknowledged", "stdout"} {
		cmd := f.command(everyProgram[i][0], everyProgram[i][1:]...)
		cmd.Stdout = writer
		failsWith(t, run(t, cmd), cause, "broken pipe")
	}
	// A closed descriptor must not be reused for the database and then printed to.
	for _, argv := range everyProgram {
		equal(t, argv[0], f.inShell(`exec "$@" <&- >&- 2>&-`, argv...), result{})
	}
	equal(t, "check", f.run("check_alerts"), f.due("[2] "+past+": n", "[3] "+past+": n"))
}
