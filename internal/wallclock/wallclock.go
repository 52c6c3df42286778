// Package wallclock reads local time as the system's own tools do.
package wallclock

import "time"

// Layout is the standard form of a due time.
const Layout = "2006-01-02 15:04"

// Now returns the minute that a wall clock shows. It is labelled UTC, so that
// arithmetic on it ignores daylight saving.
func Now() time.Time {
	return At(time.Now())
}
