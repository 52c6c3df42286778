package duetime

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/wallclock"
)

var (
	meridiemPattern = regexp.MustCompile(`^` + meridiem + `$`)
	minutesPattern  = regexp.MustCompile(`^\d+m(?:ins?|inutes?)?$`)
	weekdayPattern  = regexp.MustCompile(`^(?:mon|tues?|wed|wednes|thu|thurs?|fri|sat|satur|sun)(?:day)?$`)
)

// Doubts says in one line why alert id may not be due when it was meant to be,
// or returns "". Parse made due of arg, and nextArg is the argument after that.
func Doubts(id int64, due, arg, nextArg string, now time.Time) string {
	var doubts []string
	doubt := func(format string, args ...any) { doubts = append(doubts, fmt.Sprintf(format, args...)) }

	day, clock, hasClock := strings.Cut(due, " ")
	if day < now.Format(time.DateOnly) {
		doubt("%s is already past, so this fires on the next prompt; check the date and its year, and if it is wrong, add the right one and dismiss alert %d",
			due, id)
	} else if due < now.Format(wallclock.Layout) {
		doubt("%s is already past, so this fires on the next prompt; if you meant 'tomorrow %s', add that and dismiss alert %d",
			due, cmp.Or(clock, "09:00"), id)
	}
	if !hasClock {
		doubt("a date alone is due from midnight, so quote any time with it, as in '%s 09:30'", due)
	}
	switch word := strings.ToLower(nextArg); {
	case meridiemPattern.MatchString(word):
		doubt("%q went into the message, so quote it with the time, as in '9:30 %[1]s'", nextArg)
	case minutesPattern.MatchString(word) && strings.HasPrefix(strings.TrimSpace(arg), "+"):
		doubt("%q went into the message, so give the whole offset in minutes, as in +90m", nextArg)
	case word == "utc" || word == "gmt":
		doubt("%q went into the message, and the time was taken as local", nextArg)
	case isBareClock(arg) && namesAnotherDay(word, now):
		doubt("%q went into the message, so this is set for today; if you meant that day, add it as 'tomorrow %s' or 'YYYY-MM-DD %[2]s' and dismiss alert %d",
			nextArg, clock, id)
	}
	return strings.Join(doubts, "; ")
}

func isBareClock(arg string) bool {
	text := strings.ToLower(strings.Join(strings.Fields(arg), " "))
	_, err := parseClock(strings.TrimPrefix(text, "at "))
	return err == nil
}

func namesAnotherDay(word string, now time.Time) bool {
	word = strings.TrimRight(word, ",.:;")
	if weekdayPattern.MatchString(word) {
		return !strings.EqualFold(word[:3], now.Format("Mon"))
	}
	if date, err := Parse(word, now); err == nil && datePattern.MatchString(word) {
		return !strings.HasPrefix(date, now.Format(time.DateOnly))
	}
	return word == "tomorrow" || word == "tmrw" || word == "yesterday"
}
