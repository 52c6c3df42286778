// Add_alert sets a reminder.
package main

import (
	"fmt"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"clayworks-lite-nudge/internal/cli"
	"clayworks-lite-nudge/internal/duetime"
	"clayworks-lite-nudge/internal/wallclock"
	"clayworks-lite-nudge/store"
)

const usage = `Usage: add_alert <time> <message>
  Time formats: HH:MM, YYYY-MM-DD HH:MM, +30m, +2h`

const maxMessageChars = 8000

func main() { cli.Main("add_alert", run) }

func run(args []string) error {
	if len(args) < 2 {
		return cli.Reply(usage)
	}
	now := wallclock.Now()
	due, err := duetime.Parse(args[0], now)
	if err != nil {
		return err
	}
	message := strings.Join(args[1:], " ")
	if !utf8.ValidString(message) {
		return fmt.Errorf("message %.40q: not valid UTF-8; retype it or convert it to UTF-8", message)
	}
	if n := utf8.RuneCountInString(message); n > maxMessageChars {
		return fmt.Errorf("message %.40q...: too long at %d characters; use at most %d", message, n, maxMessageChars)
	}

	db, err := store.Open(10 * time.Second)
	if err != nil {
		return err
	}
	defer db.Close()
	id, err := db.Add(due, message)
	if err != nil {
		return err
	}
	if _, err := fmt.Printf("Alert %d set for %s: %s\n", id, due, message); err != nil {
		return fmt.Errorf("alert %d is set, but its confirmation was lost: %w", id, err)
	}
	if doubts := duetime.Doubts(id, due, args[0], args[1], now); doubts != "" {
		fmt.Fprintln(os.Stderr, "add_alert: note:", doubts)
	}
	return nil
}
