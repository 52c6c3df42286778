// Package duetime reads the time argument of add_alert.
//
// Due times are compared as text, so one that is not in the standard form
// fires at the wrong moment or never.
package duetime

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"clayworks-lite-nudge/internal/pyint"
	"clayworks-lite-nudge/internal/wallclock"
)

const meridiem = `([ap])(?:\. ?)?m\.?`

// These match text in lower case with single spaces.
var (
	datePattern     = regexp.MustCompile(`^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:(?: ?t ?| )(.+))?$`)
	clockPattern    = regexp.MustCompile(`^(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?)?(?: ?` + meridiem + `)?$`)
	zonePattern     = regexp.MustCompile(`:\d\d(?:\.\d+)?(?: ?[ap]m)? ?(?:z|utc|gmt|[a-z]{1,3}t|[+-]\d[\d:]*)$`)
	yearLastPattern = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d\d`)
)

var (
	errUnknown  = errors.New("not a time; use HH:MM, 'YYYY-MM-DD HH:MM', +30m or +2h")
	errOffset   = errors.New("not a whole number of minutes or hours; use a form like +90m or +24h")
	errTooFar   = errors.New("falls outside the years 1000 to 9999; use a smaller offset, like +2h")
	errNoClock  = errors.New("no time of day; add one, as in 'tomorrow 09:00'")
	errMidnight = errors.New("midnight could be either end of that day; use 00:00 for its start or 24:00 for its end")
	errBare     = errors.New("a bare number is ambiguous; use a form like 23:00, 11pm or +11m")
	errClock    = errors.New("no such time of day; use 00:00 to 24:00, or 1 to 12 with am or pm")
	errDate     = errors.New("no such date; use a real one, as 'YYYY-MM-DD HH:MM'")
	errYearLast = errors.New("day and month could be either way round; use 'YYYY-MM-DD HH:MM'")
	errZone     = errors.New("time zones are not supported; use local time, as 'YYYY-MM-DD HH:MM'")
)

// Parse returns the text to store for arg when the wall clock shows now:
// YYYY-MM-DD HH:MM, or YYYY-MM-DD for a date alone.
func Parse(arg string, now time.Time) (string, error) {
	text := strings.Join(strings.Fields(arg), " ")
	var due string
	var err error
	if offset, ok := strings.CutPrefix(text, "+"); ok {
		due, err = parseOffset(offset, now)
	} else {
		due, err = parseAbsolute(strings.ToLower(text), now)
	}
	if err != nil {
		return "", fmt.Errorf("time %.80q: %w", arg, err)
	}
	return due, nil
}

func parseOffset(text string, now time.Time) (string, error) {
	unitSeconds := int64(60)
	number, ok := strings.CutSuffix(text, "m")
	if !ok {
		unitSeconds = 3600
		number, ok = strings.CutSuffix(text, "h")
	}
	n, err := pyint.Parse(number)
	if !ok || errors.Is(err, strconv.ErrSyntax) {
		return "", errOffset
	}
	// In seconds, because a time.Duration overflows at 292 years.
	const beyondAnyYear = 1 << 40
	due := time.Unix(now.Unix()+n*unitSeconds, 0).UTC()
	if n > beyondAnyYear || n < -beyondAnyYear || due.Year() < 1000 || due.Year() > 9999 {
		return "", errTooFar
	}
	return due.Format(wallclock.Layout), nil
}

func parseAbsolute(text string, now time.Time) (string, error) {
	day, clock, isToday := now, text, true
	if m := datePattern.FindStringSubmatch(text); m != nil {
		var err error
		if day, err = time.Parse("2006 1 2", strings.Join(m[1:4], " ")); err != nil || day.Year() == 0 {
			return "", errDate
		}
		if clock, isToday = m[4], false; clock == "" {
			return day.Format(time.DateOnly), nil
		}
	} else if rest, ok := cutOuterWord(text, "tomorrow"); ok {
		day, clock, isToday = now.AddDate(0, 0, 1), rest, false
	} else if rest, ok := cutOuterWord(text, "today"); ok {
		clock = rest
	}
	switch clock = strings.TrimPrefix(clock, "at "); {
	case text == "today" || text == "tomorrow":
		return "", errNoClock
	case yearLastPattern.MatchString(text):
		return "", errYearLast
	case clock == "midnight" && !isToday:
		return "", errMidnight
	}
	clock, err := parseClock(clock)
	return day.Format(time.DateOnly) + " " + clock, err
}

// cutOuterWord takes word off the start or else the end of text.
func cutOuterWord(text, word string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(text, word+" "); found {
		return rest, true
	}
	return strings.CutSuffix(text, " "+word)
}

func parseClock(text string) (string, error) {
	switch text {
	case "noon":
		return "12:00", nil
	case "midnight":
		return "24:00", nil
	}
	m := clockPattern.FindStringSubmatch(text)
	switch {
	case m == nil && zonePattern.MatchString(text):
		return "", errZone
	case m == nil:
		return "", errUnknown
	case m[2] == "" && m[4] == "":
		return "", errBare
	}
	hour, minute, second := digits(m[1]), digits(m[2]), digits(m[3])
	if half := m[4]; half != "" {
		if hour < 1 || hour > 12 {
			return "", errClock
		}
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	// As text, 24:00 sorts after 23:59 and before the next day, so it fires on time.
	endOfDay := hour == 24 && minute == 0 && second == 0
	if hour > 23 && !endOfDay || minute > 59 || second > 59 {
		return "", errClock
	}
	return fmt.Sprintf("%02d:%02d", hour, minute), nil
}

// digits reads a group that a pattern matched; an absent one is 0.
func digits(group string) int {
	n, _ := strconv.Atoi(group)
	return n
}
