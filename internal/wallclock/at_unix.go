//go:build unix

package wallclock

// #include <time.h>
import "C"

import "time"

// At returns what Now did at an instant. It asks the C library, as date, Python
// and SQLite do, because Go takes zones such as TZ=JST-9 for UTC.
func At(instant time.Time) time.Time {
	seconds := C.time_t(instant.Unix())
	var local C.struct_tm
	C.tzset()
	C.localtime_r(&seconds, &local)
	return time.Date(1900+int(local.tm_year), time.Month(1+local.tm_mon), int(local.tm_mday),
		int(local.tm_hour), int(local.tm_min), 0, 0, time.UTC)
}
