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
func (l Layout) Spellings(name string) []string {
	path := l.InScripts(name)
	return asMatched(l.Command(name), l.ShellWord(path), shell.Path(path), shell.Path(safefile.Resolve(path)))
}

// asMatched returns words without repeats, and with the forms in which Claude Code matches them.
func asMatched(words ...string) (all []string) {
	for _, word := range words {
		for _, form := range []string{word, requoted(word)} {
			if !slices.Contains(all, form) {
				all = append(all, form)
			}
		}
	}
	return all
}

// requoted does as Claude Code does to a word with a $ in it: it respells apostrophes, and takes a tilde into the quotes.
func requoted(word string) string {
	word = strings.ReplaceAll(word, `'"'"'`, `'\''`)
	if rest, ok := strings.CutPrefix(word, "~/'"); ok && strings.Contains(rest, "$") {
		return "'~/" + rest
	}
	return word
}

// RulesFor returns a rule in list for each spelling of a program, followed by args.
func (l Layout) RulesFor(list, name, args string) (rules []settings.Rule) {
	for _, word := range l.Spellings(name) {
		rules = append(rules, settings.Rule{List: list, Text: "Bash(" + word + args + ")"})
	}
	return rules
}

// listing is the query in SKILL.md. Its rule has no wildcard, and so allows no other SQL.
const listing = `"SELECT id, due_at, message FROM alerts WHERE acknowledged = 0 ORDER BY due_at"`

// AllowRules returns what --allow adds.
func (l Layout) AllowRules() []settings.Rule {
	rules := append(l.RulesFor("allow", "add_alert", " *"), l.RulesFor("allow", "ack_alert", " *")...)
	for _, word := range asMatched(l.ShellWord(l.Database()), shell.Path(l.Database())) {
		rules = append(rules, settings.Rule{List: "allow", Text: "Bash(sqlite3 " + word + " " + listing + ")"})
	}
	return rules
}
