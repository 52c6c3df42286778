//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clayworks-lite-nudge/internal/setup/safefile"
)

func badHeader(db string) string { return zeroed(db, 0, 16) }

// damageAlerts returns what it leaves in the file, and the cure that verify then gives.
func (h *home) damageAlerts(damage func(string) string, sqlitesWords ...string) (damaged, cure string) {
	h.Helper()
	damaged = damage(read(h.T, h.scripts().db()))
	write(h.T, h.scripts().db(), damaged)
	failsWith(h.T, h.scripts().run("add_alert", past, "refused"), h.scripts().db(), "the file is damaged", "--verify gives the cure")
	report := h.verifies(1, "the file is damaged")
	contains(h.T, report, sqlitesWords...)
	contains(h.T, report, "Ids start again at 1")
	lacks(h.T, report, "--verify")
	return damaged, asPrinted(report)
}

// startsAfresh wants these files kept, oldest first and out of git's sight, and the alert of nudgeFires to be the only one.
func (h *home) startsAfresh(want ...string) {
	h.Helper()
	contents := readMatching(h.T, h.scripts().db()+".damaged-*")
	equal(h.T, "the old bytes are kept", slices.Equal(contents, want), true)
	contains(h.T, h.sh(ourHook), "[1] "+past+": it fires")
	h.verifies(0, "is sound, with 1 pending")
	h.gitSpares(".claude", "*.damaged-*")
}

func TestVerifysCureShowsWhatIsLeft(t *testing.T) {
	need(t, "git")
	cures := func(damage func(string) string, sqlitesWords []string, prepare ...func(*home)) setup {
		return func(t *testing.T, h *home) {
			for _, step := range prepare {
				step(h)
			}
			h.install()
			f, place := h.scripts(), safefile.Resolve(h.scripts().db())
			f.insertRows(120, `'`+past+`'`, `printf('note %085d', i)`, `i % 2`)
			check(t, os.Chmod(place, 0o600)) // as our programs would have made it
			damaged, cure := h.damageAlerts(damage, sqlitesWords...)
			surviving := submatches(`(`+past+`note \d{85})`, damaged)
			if len(surviving) < 60 {
				t.Fatalf("only %d messages survived the damage", len(surviving))
			}

			contains(t, h.paste("sh", "umask 022\n"+cure).Stdout, surviving...)
			h.nudgeFires()
			contains(t, h.paste("sh", cure).Stdout, surviving...)
			h.startsAfresh(damaged)
			equal(t, "where the alerts lie", safefile.Resolve(f.db()), place)
			renamed := f.path(found(t, `(alerts\.db\.damaged-\d+)`, cure))
			equal(t, "modes", []string{mode(t, place).String(), mode(t, renamed).String()}, []string{"-rw-------", "-rw-------"})
		}
	}
	trySetups(t, map[string]setup{
		"a bad header":   cures(badHeader, []string{"not a database"}),
		"cut short":      cures(func(db string) string { return db[:len(db)-pageSize] }, []string{"malformed"}),
		"a page is lost": cures(func(db string) string { return zeroed(db, len(db)-pageSize, pageSize) }, []string{"malformed"}),
		"a row is torn":  cures(func(db string) string { return zeroed(db, len(db)-pageSize/4, pageSize/4) }, []string{"malformed", "out of order"}),
		"behind a link":  cures(badHeader, []string{"not a database"}, namingDatabase("sync/it's mine.db")),
	})
}

func TestVerifysCureRunsAsPasted(t *testing.T) {
	need(t, "git")
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		h.install()
		h.scripts().add(past, "café -\tfirst line\nsecond line")
		h.scripts().add("2099-06-01", "a date alone")
		set := h.scripts().column(`SELECT created_at FROM alerts WHERE id = 2`)[0]
		want := []string{past + "café - first line\n", "2099-06-01a date alone" + set}
		damaged, cure := h.damageAlerts(badHeader, "not a database")
		failsWith(t, h.scripts().run("check_alerts"), h.scripts().db(), "the file is damaged")
		contains(t, h.paste(shell, cure).Stdout, want...)
		contains(t, h.paste(shell, cure).Stdout, want...)
		h.nudgeFires()
		contains(t, h.paste(shell, cure).Stdout, want...)
		h.startsAfresh(damaged)
	})
}

func TestTheCuresNameComesFromTheFile(t *testing.T) {
	need(t, "git")
	h := newHome(t)
	h.install()
	var damaged, cures []string
	for _, c := range []struct{ message, name string }{{"first", "1500000000"}, {"second", "1500000000.2"}} {
		h.scripts().add(past, c.message)
		content, _ := h.damageAlerts(badHeader, "not a database")
		check(t, os.Chtimes(h.scripts().db(), time.Time{}, time.Unix(1_500_000_000, 0)))
		cure := asPrinted(h.verifies(1, "alerts.db.damaged-"+c.name+"'\n"))
		contains(t, h.paste("sh", cure).Stdout, past+c.message)
		damaged, cures = append(damaged, content), append(cures, cure)
	}
	h.nudgeFires()
	contains(t, h.paste("sh", strings.Join(cures, "")).Stdout, past+"first", past+"second")
	h.startsAfresh(damaged...)
}

// warnsOfDamageIn wants the one warning for a damaged file that is not ours, and returns its command.
func (h *home) warnsOfDamageIn(path string, sqlitesWords ...string) (command string) {
	h.Helper()
	report := h.verifies(0, path, "the file is damaged")
	contains(h.T, report, sqlitesWords...)
	named := found(h.T, `(?m)^warning +(.*?): .* \(the file is damaged\)\. `+
		`This install uses another file, so alerts that are only in this one will not fire\. `+
		`The command below prints the first line of each [^.]*\. `+
		`After that, to end this warning, move the file to a folder outside any git repository\.$`, report)
	equal(h.T, "the warning opens with", named, path)
	lacks(h.T, report, "delete", "rm ", "mv -n", "--verify")
	return asPrinted(report)
}

func TestVerifyNamesADamagedFileThatWasPutAside(t *testing.T) {
	inEachShell(t, func(t *testing.T, h *home, shell string) {
		h.install()
		h.scripts().add(past, "line one\nline two")
		damaged, cure := h.damageAlerts(func(db string) string { return db[:12_000] })
		h.paste(shell, cure)
		renamed := h.scripts().path(found(t, `(alerts\.db\.damaged-\d+)`, cure))

		contains(t, h.paste(shell, h.warnsOfDamageIn(renamed)).Stdout, past+"line one\n")
		equal(t, "the old bytes are kept", read(t, renamed) == damaged, true)
		h.nudgeFires()
		contains(t, h.install(), renamed)

		check(t, os.Rename(renamed, filepath.Join(h.dir, filepath.Base(renamed))))
		lacks(t, h.verifies(0), "damaged")
	})
}

func TestVerifyListsTheAlertsOfASoundFileThatWasPutAside(t *testing.T) {
	const name = ".claude/" + skillPath + "/scripts/alerts.db.damaged-1500000000"
	trySetups(t, map[string]setup{
		"a plain one": lists(name + ".2"),
		"one with the user's index": func(t *testing.T, h *home) {
			f := h.withAddition(staleIndex)
			check(t, os.Rename(f.db(), filepath.Join(h.dir, name)))
			h.runListed(h.verifies(0, name, "re-adding: 1."), tildeScripts)
			contains(t, h.sh(ourHook), "[1] 2020-01-31 24:00: note ")
			lacks(t, h.verifies(0), name)
		},
		"SQLite's files beside it are no databases": func(t *testing.T, h *home) {
			h.install()
			path := h.pythonFile(name, onePending)
			for _, suffix := range []string{"-journal", "-wal", "-shm"} {
				write(t, path+suffix, strings.Repeat("\x00", pageSize))
			}
			lacks(t, h.install("--verify"), name+"-")
		},
	})
}

func TestOnlyOurOwnDamagedFileIsMoved(t *testing.T) {
	trySetups(t, map[string]setup{
		"an old one of Python's": func(t *testing.T, h *home) {
			path := h.pythonFile(sharedDir+"/alerts.db", onePending)
			write(t, path, badHeader(read(t, path)))
			h.install()
			command, before := h.warnsOfDamageIn(path, "not a database"), h.snapshot()
			contains(t, h.paste("sh", command).Stdout, past+"it's old")
			equal(t, "the Claude folder", h.snapshot(), before)
		},
		"a text file that is named as Python's": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			namingDatabase("notes.txt")(h)
			path := filepath.Join(h.dir, "notes.txt")
			write(t, path, "my notes")
			h.paste("sh", h.warnsOfDamageIn(path))
			equal(t, "the notes", read(t, path), "my notes")

			check(t, os.Rename(path, filepath.Join(h.TempDir(), "notes.txt")))
			lacks(t, h.verifies(0), "damaged")
		},
		"locks": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			h.scripts().hold(`BEGIN EXCLUSIVE;`)
			pythonDatabase(t, filepath.Join(h.dir, sharedDir), onePending).hold(`BEGIN EXCLUSIVE;`)
			lacks(t, h.verifies(1, "locked", "could not be listed"), "damaged", "mv -n", "grep")
		},
		"another program's table": func(t *testing.T, h *home) {
			h.install()
			h.scripts().exec(`CREATE TABLE alerts (level)`)
			lacks(t, h.verifies(1, "schema"), "damaged", "mv -n", "grep")
		},
	})
}
