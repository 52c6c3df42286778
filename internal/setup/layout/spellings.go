package layout

import (
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/shell"
)

// Spellings returns the commands for a program that Claude will meet, since rules match by
// text: SKILL.md's, the absolute one, and the dismiss line's, in which links are resolved.
func (l Layout) Spellings(name string) (words []string) {
	path := l.InScripts(name)
	for _, word := range []string{l.Command(name), l.Word(path), shell.Path(path), shell.Path(safefile.Resolve(path))} {
		// Before matching a word with a $ in it, Claude Code respells its apostrophes.
		for _, word := range []string{word, strings.ReplaceAll(word, `'"'"'`, `'\''`)} {
			if !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// RulesFor returns a rule in list for each spelling of a program, followed by args.
func (l Layout) RulesFor(list, name, args string) (rules []settings.Rule) {
	for _, word := range l.Spellings(name) {
		rules = append(rules, settings.Rule{List: list, Text: "Bash(" + word + args + ")"})
	}
	return rules
}

// AllowRules returns what --allow adds.
func (l Layout) AllowRules() []settings.Rule {
	return append(l.RulesFor("allow", "add_alert", " *"), l.RulesFor("allow", "ack_alert", " *")...)
}
