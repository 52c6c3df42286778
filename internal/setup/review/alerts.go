package review

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"clayworks-lite-nudge/internal/duetime"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/survey"
	"clayworks-lite-nudge/internal/shell"
	"clayworks-lite-nudge/internal/wallclock"
	"clayworks-lite-nudge/store"
)

// A gist is what stays the same when Python copies a row to another file, or the user re-adds it.
type gist struct{ dueAt, message string }

// alerts lists each pending alert, in any database, that will not fire as it was meant to.
func (r *review) alerts() {
	live := r.s.DatabaseAt(r.s.LiveDatabase)
	seen := map[gist]bool{}
	if live != nil {
		r.liveAlerts(*live)
		for _, row := range live.Rows {
			seen[gist{row.DueAt, row.Message}] = true
		}
	}
	for _, db := range r.s.Databases {
		if live == nil || db.Path != live.Path {
			r.alertsElsewhere(db, seen)
		}
	}
	if r.s.SharedDatabaseDoubt != "" {
		r.say("warning", "%s; no link was made to it, so alerts that Python stores there may not fire", r.s.SharedDatabaseDoubt)
	}
	r.Checked = append(r.Checked, "the alerts")
}

func (r *review) alertsElsewhere(db survey.Database, seen map[gist]bool) {
	if store.IsDamage(db.Err) {
		// The file can hold more than is printed, so nobody is told to delete it. Once moved, no .gitignore of ours hides it.
		r.say("warning", "%v. This install uses another file, so alerts that are only in this one will not fire. "+
			"The command below prints %s. "+
			"After that, to end this warning, move the file to a folder outside any git repository.", db.Err, whatIsLeft)
		r.list(commandToPrint(db.Path))
	} else if db.Err != nil && !errors.Is(db.Err, store.ErrNoTable) {
		r.say("warning", "any alerts here will not fire, and could not be listed: %v", db.Err)
	}
	var commands []string
	for _, row := range db.Rows {
		due := intendedTime(row)
		if row.Dismissed || seen[gist{row.DueAt, row.Message}] || seen[gist{due, row.Message}] {
			continue
		}
		commands = append(commands, r.readd(row))
		if due != unknownTime { // Two unknown times need not be the same time.
			seen[gist{due, row.Message}] = true
		}
	}
	if len(commands) > 0 {
		r.Stranded += len(commands)
		r.say("warning", "alerts in %s will not fire through this install, which uses %s. %s",
			shell.Path(db.Path), r.s.ShellWord(r.s.Database()), r.adviceForAlertsIn(db.Path))
		r.list(commands...)
	}
}

// adviceForAlertsIn allows for Python 1.1, which copies the rows of our database into its own, unless ours is a link.
func (r *review) adviceForAlertsIn(path string) string {
	if safefile.Same(path, r.s.SharedDatabase) && !safefile.IsLink(r.s.Database()) {
		return `While Python 1.1 still runs, share its database, as "Upgrading from Python" in docs/install.md shows: ` +
			"re-adding would double them. If you have left Python, check each time, and re-add them:"
	}
	return "Check each time, and re-add them:"
}

func (r *review) liveAlerts(db survey.Database) {
	name := r.s.ShellWord(r.s.Database())
	switch {
	case errors.Is(db.Err, store.ErrNoTable):
		r.say("ok", "no alerts yet in %s", name)
		return
	case errors.Is(db.Err, store.ErrUnsettled):
		r.say("warning", "%v", db.Err)
		return
	case store.IsDamage(db.Err):
		r.damaged(db)
		return
	case db.Err != nil:
		r.fail("%v", db.Err)
		return
	case db.Cure != "":
		r.fail("the alerts table in %s has lost its key, as after .import or CREATE TABLE AS, so no nudge can be set. To restore it:", name)
		r.list(fmt.Sprintf(`sqlite3 %s "%s"`, name, db.Cure))
	}
	pending := 0
	for _, row := range db.Rows {
		if row.Dismissed {
			continue
		}
		pending++
		if why := whyStranded(row); why != "" {
			r.Stranded++
			r.say("stranded", "[%d] %q %s. Check the time, and re-add it:", row.ID, row.DueAt, why)
			r.list(fmt.Sprintf("%s && %s %d", r.readd(row), r.s.Command("ack_alert"), row.ID))
		}
	}
	if db.Cure == "" && r.Stranded == 0 {
		r.say("ok", "%s is sound, with %d pending", name, pending)
	}
}

func whyStranded(row store.Row) string {
	if row.Hidden {
		return "never fires, because its acknowledged is not 0 or 1, or its due_at is not text"
	}
	if due := intendedTime(row); due == unknownTime || !strings.HasPrefix(row.DueAt, due) { // Trailing seconds do no harm.
		return "is not a standard date, so it fires at the wrong time or never"
	}
	return ""
}

const unknownTime = "YYYY-MM-DD HH:MM"

// intendedTime reads a stored time as of the moment that it was typed.
func intendedTime(row store.Row) string {
	due, err := duetime.Parse(row.DueAt, wallclock.At(row.Created))
	if again, _ := duetime.Parse(row.DueAt, wallclock.Now()); err != nil || row.Created.IsZero() && again != due {
		return unknownTime
	}
	return due
}

func (r *review) readd(row store.Row) string {
	return fmt.Sprintf("%s %s %s", r.s.Command("add_alert"), shell.Quote(intendedTime(row)), shell.Quote(row.Message))
}

// writable checks that the database, and the folder for its journal, can be written.
func (r *review) writable() {
	path, db := safefile.Resolve(r.s.LiveDatabase), r.s.DatabaseAt(r.s.LiveDatabase)
	dir := filepath.Dir(path)
	if r.DryRun && !safefile.Exists(r.s.LiveDatabase) { // An install makes the folder.
		dir = safefile.Nearest(dir)
	}
	switch err := cmp.Or(safefile.CanWrite(dir), safefile.CanWrite(safefile.Nearest(path))); {
	case err != nil && db != nil && db.Err == nil:
		r.say("warning", "cannot write %s or its folder: %v; nudges fire, but cannot be set or dismissed", path, err)
	case err != nil && safefile.IsLink(r.s.LiveDatabase):
		r.fail("%s is a link to %s, which cannot be written: %v; bring that back, or remove the link to start with no alerts",
			r.s.ShellWord(r.s.LiveDatabase), path, err)
	case err != nil:
		r.fail("cannot write %s or its folder: %v", path, err)
	case safefile.IsRoots(r.s.Scripts()) && !safefile.IsRoots(filepath.Dir(r.s.ClaudeDir)):
		r.say("warning", "%s belongs to root, so only root can set a nudge; give it to its user with chown -R", r.s.ShellWord(r.s.InSkill("")))
	case db == nil:
		r.say("ok", "no alerts yet; the first prompt creates %s", r.s.ShellWord(r.s.Database()))
	}
}
