package main

import (
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/shell"
)

// A rule is an item in a list of permissions.
type rule struct{ list, text string }

func (r rule) String() string { return "permission rule " + r.text + " in " + r.list }

// spellings returns the commands for a program that Claude will meet, since rules match by
// text: SKILL.md's, the absolute one, and the dismiss line's, in which links are resolved.
func (l layout) spellings(name string) (words []string) {
	path := l.inScripts(name)
	for _, word := range []string{l.command(name), l.word(path), shell.Path(path), shell.Path(safefile.Resolve(path))} {
		// Before matching a word with a $ in it, Claude Code respells its apostrophes.
		for _, word := range []string{word, strings.ReplaceAll(word, `'"'"'`, `'\''`)} {
			if !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

func (l layout) rulesFor(list, name, args string) (rules []rule) {
	for _, word := range l.spellings(name) {
		rules = append(rules, rule{list, "Bash(" + word + args + ")"})
	}
	return rules
}

// allowRules returns what --allow adds.
func (l layout) allowRules() []rule {
	return append(l.rulesFor("allow", "add_alert", " *"), l.rulesFor("allow", "ack_alert", " *")...)
}

var pythonRule = regexp.MustCompile(`^Bash\(.*/` + skill + `/.*\b(add_alert|ack_alert)\.py["']?([ :*].*)?\)$`)

// carriedRules returns the equivalents of the user's rules for the Python scripts.
func (s *survey) carriedRules() (rules []rule) {
	for _, list := range []string{"allow", "ask", "deny"} {
		for _, text := range s.user.Strings("permissions", list) {
			if m := pythonRule.FindStringSubmatch(text); m != nil {
				if m[2] == ":*" || m[2] == "*" {
					m[2] = " *"
				}
				rules = append(rules, s.rulesFor(list, m[1], m[2])...)
			}
		}
	}
	return rules
}
