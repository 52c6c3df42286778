package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"clayworks-lite-nudge/internal/duetime"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/shell"
	"clayworks-lite-nudge/internal/wallclock"
	"clayworks-lite-nudge/store"
)

// alerts reviews the database at path, which the programs use, and lists each
// pending alert, there or elsewhere, that will not fire as it was meant to.
func (r *review) alerts(path string) {
	live := r.databaseAt(path)
	known := map[store.Alert]bool{}
	if live != nil {
		r.liveAlerts(live)
		for _, row := range live.rows {
			known[store.Alert{DueAt: row.DueAt, Message: row.Message}] = true
		}
	}
	for i, db := range r.databases {
		if &r.databases[i] == live {
			continue
		}
		if db.err != nil {
			say("warning", "any alerts here will not fire, and could not be listed: %v", db.err)
		}
		// Python copies rows between these files, and the user may have re-added one already.
		var commands []string
		for _, row := range db.rows {
			stored, readded := store.Alert{DueAt: row.DueAt, Message: row.Message}, store.Alert{DueAt: meant(row), Message: row.Message}
			if !row.Dismissed && !known[stored] && !known[readded] {
				known[readded] = readded.DueAt != unknownTime
				commands = append(commands, r.readd(row))
			}
		}
		if r.stranded += len(commands); len(commands) > 0 {
			say("warning", "alerts in %s will not fire, because the programs use %s. Check each time, and re-add them:",
				shell.Path(db.path), r.word(r.database()))
		}
		for _, command := range commands {
			say("", "%s", command)
		}
	}
	r.checked = append(r.checked, "the alerts")
}

func (r *review) liveAlerts(db *database) {
	name := r.word(r.database())
	switch {
	case errors.Is(db.err, store.ErrUnsettled):
		say("warning", "%v", db.err)
		return
	case db.err != nil:
		r.fail("%v", db.err)
		return
	case db.cure != "":
		r.fail("the alerts table in %s has lost its key, as after .import or CREATE TABLE AS, so no nudge can be set. To restore it:", name)
		say("", `sqlite3 %s "%s"`, name, db.cure)
	}
	pending, strandedBefore := 0, r.stranded
	for _, row := range db.rows {
		if row.Dismissed {
			continue
		}
		pending++
		var why string
		if row.Hidden {
			why = "never fires, because its acknowledged is not 0 or 1, or its due_at is not text"
		} else if due := meant(row); due == unknownTime || !strings.HasPrefix(row.DueAt, due) { // Trailing seconds do no harm.
			why = "is not a standard date, so it fires at the wrong time or never"
		} else {
			continue
		}
		r.stranded++
		say("stranded", "[%d] %q %s. Check the time, and re-add it:", row.ID, row.DueAt, why)
		say("", "%s && %s %d", r.readd(row), r.command("ack_alert"), row.ID)
	}
	if db.cure == "" && r.stranded == strandedBefore {
		say("ok", "%s is sound, with %d pending", name, pending)
	}
}

const unknownTime = "YYYY-MM-DD HH:MM"

// meant reads a stored time as of the moment that it was typed.
func meant(row store.Row) string {
	due, err := duetime.Parse(row.DueAt, wallclock.At(row.Created))
	if again, _ := duetime.Parse(row.DueAt, wallclock.Now()); err != nil || row.Created.IsZero() && again != due {
		return unknownTime
	}
	return due
}

func (r *review) readd(row store.Row) string {
	return fmt.Sprintf("%s %s %s", r.command("add_alert"), shell.Quote(meant(row)), shell.Quote(row.Message))
}

// writable checks that the database, and the folder for its journal, can be written.
func (r *review) writable() {
	path, db := safefile.Resolve(r.database()), r.databaseAt(r.database())
	switch err := cmp.Or(safefile.CanWrite(filepath.Dir(path)), safefile.CanWrite(safefile.Nearest(path))); {
	case err != nil && db != nil && db.err == nil:
		say("warning", "cannot write %s or its folder: %v; nudges fire, but cannot be set or dismissed", path, err)
	case err != nil:
		r.fail("cannot write %s or its folder: %v", path, err)
	case safefile.IsRoots(r.scripts()) && !safefile.IsRoots(filepath.Dir(r.claudeDir)):
		say("warning", "%s belongs to root, so only root can set a nudge; give it to its user with chown -R", r.word(r.inSkill("")))
	case db == nil:
		say("ok", "no alerts yet; the first prompt creates %s", r.word(r.database()))
	}
}
