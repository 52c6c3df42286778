// Ack_alert dismisses a reminder.
package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/cli"
	"clayworks-lite-nudge/internal/pyint"
	"clayworks-lite-nudge/store"
)

const usage = "Usage: ack_alert <alert_id>"

func main() { cli.Main("ack_alert", run) }

func run(args []string) error {
	if len(args) == 0 {
		return cli.Reply(usage)
	}
	id, err := pyint.Parse(args[0])
	if err != nil {
		return fmt.Errorf("id %.80q: not a 64-bit whole number; use the number in brackets, as 3 for [3]", args[0])
	}

	db, err := store.Open(10 * time.Second)
	if err != nil {
		return err
	}
	defer db.Close()
	found, err := db.Ack(id)
	if err != nil {
		return err
	}
	if len(args) > 1 {
		fmt.Fprintf(os.Stderr, "ack_alert: note: it takes one id a call, so %.80q was ignored\n", strings.Join(args[1:], " "))
	}
	if !found {
		return cli.Reply(fmt.Sprintf("Alert %d not found", id))
	}
	if _, err := fmt.Printf("Alert %d acknowledged\n", id); err != nil {
		return fmt.Errorf("alert %d is acknowledged, but its confirmation was lost: %w", id, err)
	}
	return nil
}
