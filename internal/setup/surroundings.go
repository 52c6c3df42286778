package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/safefile"
	"clayworks-lite-nudge/internal/setup/settings"
)

// A tool is a program that the user should have, with what follows if not.
type tool struct{ name, without string }

// surroundings reviews what bears on nudges but is not the installer's to change.
func (r *review) surroundings() {
	// An administrator's own hook yields only to an administrator's disableAllHooks.
	managed := slices.ContainsFunc(r.entries[promptHook], r.isManaged)
	if file := trueIn(r.files(), "disableAllHooks"); file != nil && (!managed || slices.Contains(r.managed, file)) {
		r.fail("disableAllHooks is true in %s, so no nudge fires", file.Path)
	} else if file := trueIn(r.managed, "allowManagedHooksOnly"); file != nil && !managed {
		r.fail("allowManagedHooksOnly is true in %s, so no nudge fires", file.Path)
	} else {
		say("ok", "hooks are not disabled")
	}
	r.checked = append(r.checked, "the switches that disable hooks")

	if !safefile.Same(r.clientsDir(), r.claudeDir) {
		say("note", "Claude Code uses this folder only when it is started with CLAUDE_CONFIG_DIR=%s", r.word(r.claudeDir))
	}
	if plugin := r.plugin(); plugin != "" {
		say("warning", "the plugin %s brings its own hook and skill, so each nudge arrives twice; to stop that: claude plugin disable %[1]s", plugin)
	}
	for _, file := range r.files()[1:] {
		if len(r.usersEntries(statusLine)) > 0 && file.Get(settings.StatusLine) != nil {
			say("warning", "the status line in %s takes the place of the one that shows nudges", file.Path)
		}
	}
	r.sandbox()
	for _, t := range wantedTools {
		if _, err := exec.LookPath(t.name); err != nil {
			say("warning", "there is no %s on the PATH, so %s", t.name, t.without)
		}
	}
}

func (r *review) sandbox() {
	file := trueIn(r.files(), "sandbox", "enabled")
	if file == nil {
		return
	}
	var excluded, missing []string
	for _, file := range r.files() {
		excluded = append(excluded, file.Strings("sandbox", "excludedCommands")...)
	}
	// SKILL.md has the first spelling of each, and the dismiss line another.
	for _, word := range append(r.spellings("ack_alert"), r.command("add_alert")) {
		if !slices.ContainsFunc(excluded, func(pattern string) bool { return exempts(pattern, word) }) {
			missing = append(missing, jsontree.Quote(word+" *"))
		}
	}
	if len(missing) > 0 {
		say("warning", "the Bash sandbox is on in %s, and keeps Claude from setting or dismissing nudges; add to sandbox.excludedCommands: %s",
			file.Path, strings.Join(missing, ", "))
	}
}

// exempts reports whether an item of excludedCommands covers a program with any arguments.
func exempts(pattern, word string) bool {
	parts := strings.Split(strings.Replace(pattern, ":*", " *", 1), "*")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	matched, _ := regexp.MatchString("^"+strings.Join(parts, ".*")+"$", word+" x")
	return matched
}
