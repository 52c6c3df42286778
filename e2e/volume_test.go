package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

// insertRows makes a database of n rows. The columns are SQL in the row number i.
func (f folder) insertRows(n int, due, message, acknowledged string) {
	f.exec(schema + fmt.Sprintf(`;
		WITH RECURSIVE numbers(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM numbers WHERE i < %d)
		INSERT INTO alerts (due_at, message, acknowledged) SELECT %s, %s, %s FROM numbers`, n, due, message, acknowledged))
}

// peakMiB returns the most memory that a run of check_alerts holds.
func (f folder) peakMiB() float64 {
	f.Helper()
	peak := filepath.Join(f.TempDir(), "peak")
	succeed(f.TB, compilePeak(peak))
	got := run(f.TB, exec.Command(peak, f.path("check_alerts")))
	kib, err := strconv.Atoi(got.Stderr)
	check(f.TB, err)
	return float64(kib) / 1024
}

func TestOutputStaysUnderTheCap(t *testing.T) {
	// Each row is older than the last, which is the sort's worst order.
	const newestFirst = `strftime('%Y-%m-%d %H:%M', '2020-01-01', -i || ' minutes')`
	repeat := func(text string, n int) string { return fmt.Sprintf(`replace(hex(zeroblob(%d)), '00', '%s')`, n, text) }
	for name, c := range map[string]struct {
		rows    int
		message string
	}{
		"500,000 alerts":     {500_000, `'message ' || i`},
		"empty messages":     {5_000, `''`},
		"a message of 1 MB":  {1, repeat("x", 1_000_000)},
		"many huge messages": {40, repeat("x", 1_000_000)},
		"short emoji":        {300, repeat("🎉", 50)},
		"long emoji":         {2, repeat("🎉", 8_000)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t, "scripts")
			f.insertRows(c.rows, newestFirst, c.message, "0")
			out := succeed(t, f.command("check_alerts"))
			if units := len(utf16.Encode([]rune(out))); units > 10_000 || units < 9_800 || !utf8.ValidString(out) {
				t.Errorf("%d code units of output, valid UTF-8: %v", units, utf8.ValidString(out))
			}
			ending := "(Dismiss with: " + f.path("ack_alert") + " <id>)\n"
			if rest := c.rows - strings.Count(out, "\n  ["); rest > 0 {
				ending = fmt.Sprintf("  ... and %d more due, shown once these are dismissed\n", rest) + ending
			}
			equal(t, "ending", out[len(out)-len(ending):], ending)
			contains(t, out, fmt.Sprintf("ALERTS DUE:\n  [%d] ", c.rows))

			small := newFolder(t, "scripts")
			small.add(past, "m")
			peak, base := f.peakMiB(), small.peakMiB()
			t.Logf("peak %.1f MiB, against %.1f with one alert", peak, base)
			if peak > base+4 {
				t.Error("memory grew")
			}
		})
	}
}
