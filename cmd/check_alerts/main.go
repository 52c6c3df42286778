// Check_alerts is the UserPromptSubmit hook: it prints the reminders that are due.
package main

import (
	"os"
	"path/filepath"
	"time"

	"clayworks-lite-nudge/internal/cli"
	"clayworks-lite-nudge/internal/report"
	"clayworks-lite-nudge/internal/wallclock"
	"clayworks-lite-nudge/store"
)

// A prompt is waiting, and the next one will try again.
const lockWait = 2 * time.Second

func main() { cli.Main("check_alerts", run) }

func run([]string) error {
	db, err := store.Open(lockWait)
	if err != nil {
		return err
	}
	defer db.Close()
	var due report.Report
	total, err := db.Due(wallclock.Now().Format(wallclock.Layout), report.MaxAlerts, due.Add)
	if err != nil || total == 0 {
		return err
	}
	_, err = os.Stdout.WriteString(due.Text(total, filepath.Join(db.Dir(), "ack_alert")))
	return err
}
