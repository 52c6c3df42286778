package duetime

import (
	"fmt"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/wallclock"
)

// Doubts says in one line why due, a result of Parse, may not be what was
// meant, or returns "". nextArg is the argument that followed the time.
func Doubts(due, nextArg string, now time.Time) string {
	var doubts []string
	if due < now.Format(wallclock.Layout) {
		doubts = append(doubts, due+" is already past, so this fires on the next prompt")
	}
	if len(due) == len(time.DateOnly) {
		doubts = append(doubts, "a date alone is due from midnight, so quote any time with it, as in '"+due+" 09:30'")
	}
	if meridiemPattern.MatchString(strings.ToLower(nextArg)) {
		doubts = append(doubts, fmt.Sprintf("%q went into the message, so quote it with the time, as in '9:30 %[1]s'", nextArg))
	}
	return strings.Join(doubts, "; ")
}
