// Package finding holds what the installer has to say, as data for its report.
package finding

import "fmt"

// A Finding is one line of the report.
type Finding struct {
	Outcome string // the word that starts the line, such as "added"; programs may rely on it
	Text    string
	Listed  []string // commands or edits to print under it
	Plural  string   // what a short report says of several like it, after their number
}

// New words a finding.
func New(outcome, format string, args ...any) Finding {
	return Finding{Outcome: outcome, Text: fmt.Sprintf(format, args...)}
}

// Listing returns f with lines to print under it.
func (f Finding) Listing(lines ...string) Finding {
	f.Listed = lines
	return f
}
