package settings

import (
	"fmt"
	"slices"

	"clayworks-lite-nudge/internal/setup/jsontree"
)

// A Rule is an item in a list of permissions, such as "allow".
type Rule struct{ List, Text string }

// Rules returns all that f has.
func (f *File) Rules() (rules []Rule) {
	for _, list := range []string{"allow", "ask", "deny"} {
		for _, text := range f.Get("permissions", list).Strings() {
			rules = append(rules, Rule{list, text})
		}
	}
	return rules
}

// AddRule reports whether r was not there.
func (f *File) AddRule(r Rule) (added bool) {
	if added = !slices.Contains(f.Rules(), r); added {
		f.add("permissions", r.List, jsontree.Quote(r.Text))
	}
	return added
}

// RemoveRule reports whether r was there.
func (f *File) RemoveRule(r Rule) (removed bool) {
	rules := f.Get("permissions", r.List)
	for _, n := range rules.Elements() {
		if n.Text == r.Text {
			n.Remove()
			removed = true
		}
	}
	if removed {
		rules.Prune()
		f.Edits = append(f.Edits, fmt.Sprintf("remove from permissions.%s: %s", r.List, jsontree.Quote(r.Text)))
	}
	return removed
}
