// Package report words the list of due alerts, within Claude Code's cap on hook output.
package report

import (
	"fmt"
	"strings"

	"clayworks-lite-nudge/internal/shell"
	"clayworks-lite-nudge/store"
)

const (
	// Past this many UTF-16 code units, the host swaps the output for a file
	// path and a preview that lacks the dismiss line.
	hostCap = 10_000

	// MaxAlerts is more alerts than can ever fit.
	MaxAlerts = hostCap / len("  [1] : \n")

	header  = "ALERTS DUE:\n"
	clipped = " [clipped]\n"

	// With less room than this, a clipped alert would say too little to act on.
	minClipRoom = 200
)

// A Report collects due alerts, oldest first. The zero value is empty.
type Report struct {
	lines []string
	size  int
}

// Add appends an alert and reports whether another might still fit.
func (r *Report) Add(alert store.Alert) (more bool) {
	// Cut early, since the shell can store messages of any size.
	line := fmt.Sprintf("  [%d] %.*s: %.*s\n", alert.ID, hostCap, alert.DueAt, hostCap, alert.Message)
	line = strings.ToValidUTF8(line, "\uFFFD")
	r.lines = append(r.lines, line)
	r.size += size(line)
	return r.size <= hostCap
}

// Text returns the hook's output. total counts all due alerts, added or not.
func (r *Report) Text(total int, ackPath string) string {
	footer := "(Dismiss with: " + shell.Path(ackPath) + " <id>)\n"
	room := hostCap - size(header) - size(footer)
	shown := r.lines
	if r.size > room || len(shown) < total {
		shown = fit(shown, total, room)
	}
	return header + strings.Join(shown, "") + countLine(total-len(shown)) + footer
}

// fit returns the first lines that fit in room along with the count of the rest.
func fit(lines []string, total, room int) []string {
	used := 0
	for i, line := range lines {
		roomAlone := room - size(countLine(total-i-1))
		left := roomAlone - used
		if used += size(line); used <= roomAlone {
			continue
		}
		// Waiting for its turn would never show this one whole.
		if size(line) > roomAlone && left >= minClipRoom {
			return append(lines[:i:i], prefix(line, left-size(clipped))+clipped)
		}
		return lines[:i]
	}
	return lines
}

func countLine(rest int) string {
	if rest == 0 {
		return ""
	}
	return fmt.Sprintf("  ... and %d more due, shown once these are dismissed\n", rest)
}

// prefix returns as many whole characters of text as fit in room.
func prefix(text string, room int) string {
	for i, char := range text {
		if room -= codeUnits(char); room < 0 {
			return text[:i]
		}
	}
	return text
}

func size(text string) (units int) {
	for _, char := range text {
		units += codeUnits(char)
	}
	return units
}

func codeUnits(char rune) int {
	if char > 0xFFFF {
		return 2
	}
	return 1
}
