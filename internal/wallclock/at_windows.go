package wallclock

import "time"

// At returns what Now did at an instant, in the system's zone. The C library
// here would take zones such as TZ=Asia/Kolkata for UTC.
func At(instant time.Time) time.Time {
	local := instant.Local()
	return time.Date(local.Year(), local.Month(), local.Day(), local.Hour(), local.Minute(), 0, 0, time.UTC)
}
