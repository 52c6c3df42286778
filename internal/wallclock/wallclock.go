// Package wallclock reads local time from the C library, as date, Python and
// SQLite do. Go's own time package takes zones such as TZ=JST-9 for UTC.
package wallclock

// #include <time.h>
import "C"

import "time"

// Layout is the standard form of a due time.
const Layout = "2006-01-02 15:04"

// Now returns the minute that a wall clock shows. It is labelled UTC, so that
// arithmetic on it ignores daylight saving.
func Now() time.Time {
	return at(time.Now())
}

func at(instant time.Time) time.Time {
	seconds := C.time_t(instant.Unix())
	var local C.struct_tm
	C.tzset()
	C.localtime_r(&seconds, &local)
	return time.Date(1900+int(local.tm_year), time.Month(1+local.tm_mon), int(local.tm_mday),
		int(local.tm_hour), int(local.tm_min), 0, 0, time.UTC)
}
