package main

import (
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/settings"
	"clayworks-lite-nudge/internal/setup/survey"
)

func (p *plan) addRules(allow bool) {
	// An equivalent is a guess at what a rule meant, so it may restrict but never grant.
	rules := slices.DeleteFunc(pythonEquivalents(p.s), func(rule settings.Rule) bool { return rule.List == "allow" })
	rules = append(rules, respelledRules(p.s)...)
	if allow {
		rules = append(p.s.AllowRules(), rules...)
	}
	for i, rule := range rules {
		if p.settings.AddRule(rule) {
			p.sayOfRule("added", rule)
		} else if allow && !slices.Contains(rules[:i], rule) { // Otherwise these are only some of ours, and their count would mislead.
			p.sayOfRule("present", rule)
		}
	}
	isMissing := func(rule settings.Rule) bool { return !slices.Contains(p.settings.Rules(), rule) }
	if slices.ContainsFunc(p.s.AllowRules(), isMissing) {
		p.say("skipped", "new permission rules; with --allow, Claude sets, lists and dismisses nudges without asking")
	}
}

func (p *plan) sayOfRule(outcome string, rule settings.Rule) {
	f := finding.New(outcome, "permission rule %s in %s", rule.Text, rule.List)
	f.Plural = "permission rules in " + rule.List
	p.add(step{Finding: f})
}

var pythonRule = regexp.MustCompile(`^Bash\(.*/` + layout.Skill + `/.*\b(add_alert|ack_alert)\.py["']?([ :*].*)?\)$`)

// pythonEquivalents turns the user's rules for the Python scripts into rules for our programs.
// It includes those under allow, which an earlier release's install may hold, for an uninstall to remove.
func pythonEquivalents(s survey.Survey) (rules []settings.Rule) {
	for _, rule := range s.Rules {
		if m := pythonRule.FindStringSubmatch(rule.Text); m != nil {
			name, args := m[1], m[2]
			if args == ":*" || args == "*" {
				args = " *"
			}
			rules = append(rules, s.RulesFor(rule.List, name, args)...)
		}
	}
	return rules
}

// respelledRules returns every spelling of each rule for our programs, since an upgrade can change which one SKILL.md has.
func respelledRules(s survey.Survey) (rules []settings.Rule) {
	for _, name := range []string{"add_alert", "ack_alert"} {
		for _, word := range s.Spellings(name) {
			for _, rule := range s.Rules {
				if rest, ok := strings.CutPrefix(rule.Text, "Bash("+word); ok && strings.IndexAny(rest, " :*") == 0 {
					rules = append(rules, s.RulesFor(rule.List, name, strings.TrimSuffix(rest, ")"))...)
				}
			}
		}
	}
	return rules
}
