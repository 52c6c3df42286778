package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/duetime"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/shell"
	"clayworks-lite-nudge/internal/wallclock"
	"clayworks-lite-nudge/store"
)

// adoptPython11Database links instead of moving, so that Python can still be gone back to.
func (j job) adoptPython11Database() error {
	if !j.canAdopt() {
		return nil
	}
	return j.change("linked", j.word(j.database())+" to "+j.word(j.python11Database()), func() error {
		if err := os.MkdirAll(j.scripts(), 0o755); err != nil {
			return err
		}
		return os.Symlink(j.python11Database(), j.database())
	})
}

func (l layout) canAdopt() bool {
	return safefile.Exists(l.python11Database()) && !safefile.Exists(l.database())
}

// liveDir returns the folder of the database that holds the alerts, which in a
// dry run may not be linked yet.
func (j job) liveDir() string {
	if j.dryRun && j.canAdopt() {
		return filepath.Dir(j.python11Database())
	}
	return j.scripts()
}

func (j job) warnOfOtherDatabase(dir string) {
	other := store.Path(dir)
	if safefile.Exists(other) && safefile.Resolve(other) != safefile.Resolve(store.Path(j.liveDir())) {
		say("warning", "alerts in %s will not fire, because the programs use %s; both files are left untouched",
			shell.Quote(other), j.word(j.database()))
	}
}

// reportAlerts checks the database, if there is one, and lists the alerts
// that will not fire when they were meant to.
func (j job) reportAlerts() error {
	j.warnOfOtherDatabase(filepath.Dir(j.python11Database()))
	if _, err := os.Stat(store.Path(j.liveDir())); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	pending, err := store.Inspect(j.liveDir(), 2*time.Second)
	if err != nil {
		return err
	}
	say("ok", "%s is sound, with %d pending", j.word(j.database()), len(pending))
	now := wallclock.Now()
	for _, alert := range pending {
		meant, err := duetime.Parse(alert.DueAt, now)
		if err != nil {
			meant = "YYYY-MM-DD HH:MM"
		} else if strings.HasPrefix(alert.DueAt, meant) { // Trailing seconds do no harm.
			continue
		}
		say("stranded", "[%d] %q is not a standard date, so it fires at the wrong time or never. Check the time, and re-add it:",
			alert.ID, alert.DueAt)
		say("", "%s %s %s && %s %d", j.word(j.program("add_alert")), shell.Quote(meant), shell.Quote(alert.Message),
			j.word(j.program("ack_alert")), alert.ID)
	}
	return nil
}
