package duetime

import (
	"errors"
	"strings"
	"testing"
	"time"

	"clayworks-lite-nudge/internal/wallclock"
)

// moment reads a stored due time without the help of the code under test.
func moment(t testing.TB, due string) time.Time {
	t.Helper()
	layout, extraDays := wallclock.Layout, 0
	if day, ok := strings.CutSuffix(due, " 24:00"); ok {
		due, extraDays = day, 1
	}
	if !strings.Contains(due, " ") {
		layout = time.DateOnly
	}
	parsed, err := time.Parse(layout, due)
	if err != nil || parsed.Format(layout) != due {
		t.Fatalf("%q is not a real date in the standard form: %v", due, err)
	}
	return parsed.AddDate(0, 0, extraDays)
}

var spellings = map[string][]string{
	"2026-06-01 09:30": {"09:30", "9:30", "9:30:59", "9:30am", "09:30 A.M.", "9:30 a. m.", "9:30\u202fAM", "\u00a0today \t 9:30\n",
		"2026-06-01 09:30", "2026/6/1 9:30", "2026-06-01T09:30", "2026-6-1t9:30:00.123456", "2026-06-01\u30009:30 am"},
	"2026-06-01 00:00": {"00:00", "0:00", "12am", "12:00 AM"},
	"2026-06-01 12:05": {"12:05pm", "+5m", "+05m", "+ 5 m", "++5m", " +5m\u2003", "+0_5m"},
	"2026-06-01 23:00": {"11pm", "11 PM", "11p.m", "TODAY 11:00:00 pm", "+11h"},
	"2026-06-01 24:00": {"24:00", "24:00:00", "today 24:00", "2026-06-01 24:00", "midnight", "at Midnight", "midnight today", "today at midnight"},
	"2026-06-01 12:00": {"noon", "at noon", "NOON today", "2026-06-01 noon", "at 12pm"},
	"2026-06-02 12:00": {"tomorrow noon", "at noon tomorrow", "2026/6/2 at noon"},
	"2026-06-02 09:00": {"tomorrow 09:00", "Tomorrow 9am", "tomorrow at 9am", "9 a.m. tomorrow", "at 9:00  Tomorrow", "2026-06-02 at 09:00"},
	"2026-06-01 11:00": {"+-1h"},
	"2028-02-29":       {"2028-02-29", "2028/2/29", " 2028-2-29 "},
	"0999-01-01 09:00": {"0999-01-01 09:00"},
}

var refusals = map[error][]string{
	errUnknown: {"", " ", "soon", "at", "noonish", "30m", "1700", "9.30", "9:5", "5p", "ab:cd", "--help", "０９:３０",
		"tomorrow at", "at at 9am", "9am at", "at tomorrow 9am", "today 9am tomorrow", "2026-06-01 9am tomorrow", "today tomorrow",
		"tomorrow +1h", "2026-06-01T", "2026-06", "2026-06-011", "today 2026-06-01"},
	errOffset:   {"+", "+m", "+30", "+1d", "+1h30m", "+30M", "+1.5h", "+- 5m", "+_5m"},
	errTooFar:   {"+99999999h", "+-9999999h", "+9223372036854775807m", "+4611686018427387904h", "+99999999999999999999m"},
	errNoClock:  {"today", "Tomorrow "},
	errMidnight: {"tomorrow midnight", "midnight tomorrow", "tomorrow at midnight", "2026-06-01 midnight"},
	errBare:     {"11", "tomorrow 9", "at 9", "9 tomorrow", "2026-06-01 09"},
	errClock:    {"25:00", "24:01", "24:00:01", "9:60", "9:30:60", "13pm", "0am", "17:00 pm"},
	errDate:     {"2026-02-29", "2100-02-29 09:00", "2026-04-31 09:00", "2026-13-01", "2026-00-10", "0000-01-01"},
	errYearLast: {"01/06/2099 09:30", "6-1-26", "1.6.2026 9:30"},
	errZone:     {"2099-06-01T09:30Z", "2099-06-01 09:30+02:00", "17:00 UTC", "5:00pm EST"},
}

const noon = "2026-06-01 12:00"

func TestSpellings(t *testing.T) {
	for want, args := range spellings {
		for _, arg := range args {
			if got, err := Parse(arg, moment(t, noon)); got != want || err != nil {
				t.Errorf("Parse(%q) = %q, %v; want %q", arg, got, err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, args := range refusals {
		for _, arg := range args {
			if got, err := Parse(arg, moment(t, noon)); !errors.Is(err, want) {
				t.Errorf("Parse(%q) = %q, %v; want error %q", arg, got, err, want)
			}
		}
	}
}

func TestCalendarEdges(t *testing.T) {
	for _, c := range []struct{ now, arg, want string }{
		{"2026-06-01 23:59", "+1m", "2026-06-02 00:00"},
		{"2026-06-01 23:59", "00:05", "2026-06-01 00:05"},
		{"2026-06-01 00:00", "+-1m", "2026-05-31 23:59"},
		{"2026-01-31 12:00", "tomorrow 9am", "2026-02-01 09:00"},
		{"2026-02-28 23:30", "+1h", "2026-03-01 00:30"},
		{"2028-02-28 23:30", "+1h", "2028-02-29 00:30"},
		{"2026-12-31 23:59", "tomorrow 12am", "2027-01-01 00:00"},
		{"9999-12-31 23:58", "+1m", "9999-12-31 23:59"},
		{"9999-12-31 23:59", "+1m", ""},
		{"1000-01-01 00:00", "+-1m", ""},
		// New York's clocks change on these nights; the arithmetic does not.
		{"2026-03-08 01:30", "+1h", "2026-03-08 02:30"},
		{"2026-11-01 00:30", "+2h", "2026-11-01 02:30"},
		{"2026-03-07 23:30", "tomorrow 2:30", "2026-03-08 02:30"},
	} {
		if got, _ := Parse(c.arg, moment(t, c.now)); got != c.want {
			t.Errorf("%q at %s = %q, want %q", c.arg, c.now, got, c.want)
		}
	}
}

func TestDoubts(t *testing.T) {
	const past = "2026-06-01 11:00 is already past, so this fires on the next prompt; if you meant 'tomorrow 11:00', add that and dismiss alert 7"
	const earlierDay = " is already past, so this fires on the next prompt; check the date and its year, and if it is wrong, add the right one and dismiss alert 7"
	const forToday = " went into the message, so this is set for today; if you meant that day, add it as 'tomorrow 17:00' or 'YYYY-MM-DD 17:00' and dismiss alert 7"
	for _, c := range []struct{ arg, nextArg, want string }{
		{"17:00", "tomorrow", `"tomorrow"` + forToday},
		{" at 5 PM", "Tomorrow,", `"Tomorrow,"` + forToday},
		{"5pm", "Friday", `"Friday"` + forToday},
		{"17:00", "tues", `"tues"` + forToday},
		{"17:00", "2026/6/2", `"2026/6/2"` + forToday},
		{"17:00", "2026-06-01", ""},
		{"17:00", "Monday", ""}, // That is today.
		{"17:00", "today", ""},
		{"17:00", "tomorrow's", ""},
		{"17:00", "monitor", ""},
		{"17:00", "tomorrow is the release", ""},
		{"today 17:00", "tomorrow", ""},
		{"2026-06-02 17:00", "tomorrow", ""},
		{"+1h", "tomorrow", ""},
		{"noon", "amend", ""},
		{"24:00", "pm sync", ""},
		{"17:00", "30m", ""},
		{"+1h", "30m run - stretch first", ""},
		{"17:00", "UTC call", ""},
		{"11:00", "x", past},
		{"2026-06-01 11:00", "x", past},
		{"+-1h", "x", past},
		{"2026-01-05 09:00", "rent", "2026-01-05 09:00" + earlierDay},
		{"2025-06-01 17:00", "x", "2025-06-01 17:00" + earlierDay},
		{"2026-05-31 24:00", "x", "2026-05-31 24:00" + earlierDay},
		{"+-13h", "x", "2026-05-31 23:00" + earlierDay},
		{"2026/1/5", "x", "2026-01-05" + earlierDay + "; a date alone is due from midnight, so quote any time with it, as in '2026-01-05 09:30'"},
		{"2026-06-02", "09:30", "a date alone is due from midnight, so quote any time with it, as in '2026-06-02 09:30'"},
		{"11:00", "P.M.", past + `; "P.M." went into the message, so quote it with the time, as in '9:30 P.M.'`},
		{" +1h", "15min", `"15min" went into the message, so give the whole offset in minutes, as in +90m`},
		{"17:00", "gmt", `"gmt" went into the message, and the time was taken as local`},
	} {
		due, _ := Parse(c.arg, moment(t, noon))
		if got := Doubts(7, due, c.arg, c.nextArg, moment(t, noon)); got != c.want {
			t.Errorf("%q then %q gave %q, want %q", c.arg, c.nextArg, got, c.want)
		}
	}
}

// Whatever is accepted is a real date, and sorts as text in time order.
func FuzzParse(f *testing.F) {
	for due, args := range spellings {
		for _, arg := range args {
			f.Add(arg, due)
			f.Add(arg, "+1h")
		}
	}
	for _, args := range refusals {
		f.Add(args[len(args)-1], noon)
	}
	now := moment(f, noon)
	f.Fuzz(func(t *testing.T, argA, argB string) {
		a, errA := Parse(argA, now)
		b, errB := Parse(argB, now)
		if errA != nil {
			if a != "" || strings.Contains(errA.Error(), "\n") {
				t.Fatalf("%q was refused with %q and %q", argA, a, errA)
			}
			return
		}
		if again, err := Parse(a, now); again != a {
			t.Fatalf("%q gave %q, which gives %q, %v", argA, a, again, err)
		}
		if timeA := moment(t, a); errB == nil && timeA.Before(moment(t, b)) && a >= b {
			t.Fatalf("%q is earlier than %q but does not sort before it", a, b)
		}
	})
}
