//go:build unix

package wallclock

import (
	"testing"
	"time"
)

func TestAt(t *testing.T) {
	for _, c := range []struct{ zone, instant, want string }{
		{"UTC", "2026-12-31T23:59:59Z", "2026-12-31 23:59"},
		{"JST-9", "2026-12-31T15:00:00Z", "2027-01-01 00:00"},
		{"<+0545>-5:45", "2028-02-28T18:15:00Z", "2028-02-29 00:00"},
		{":Asia/Kolkata", "2026-06-01T04:00:00Z", "2026-06-01 09:30"},
		{"America/New_York", "2026-03-08T06:59:00Z", "2026-03-08 01:59"},
		{"America/New_York", "2026-03-08T07:00:00Z", "2026-03-08 03:00"},
		{"EST5EDT,M3.2.0,M11.1.0", "2026-11-01T05:30:00Z", "2026-11-01 01:30"},
		{"EST5EDT,M3.2.0,M11.1.0", "2026-11-01T06:30:00Z", "2026-11-01 01:30"},
	} {
		t.Setenv("TZ", c.zone)
		instant, err := time.Parse(time.RFC3339, c.instant)
		if err != nil {
			t.Fatal(err)
		}
		if got := At(instant).Format(time.DateTime + " MST"); got != c.want+":00 UTC" {
			t.Errorf("TZ=%s at %s: got %s, want %s", c.zone, c.instant, got, c.want)
		}
	}
}
