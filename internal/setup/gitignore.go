package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// People keep their Claude folder in git, where alerts, tokens and one system's programs do not belong.
// So a folder in which we keep any of those has a .gitignore of its own, which is written before them.
// It ignores itself, or git clean and git stash -u would take it, and bare the rest.
var (
	ignoredInSkill = []string{
		"/.gitignore", "/.setup*", "/.SKILL.template", "/scripts/alerts.db*", "/scripts/*.exe",
		"/scripts/add_alert", "/scripts/ack_alert", "/scripts/check_alerts", "/scripts/ringer_nudge", "/scripts/status_line",
	}
	// These repeat some of those, since git can take away an outer file that was once committed.
	ignoredBesideAlerts = []string{
		"/.gitignore", "*.db*", "/*.exe", "/add_alert", "/ack_alert", "/check_alerts", "/ringer_nudge", "/status_line",
	}
	ignoredInBackups = []string{"*"}
)

// stepToIgnore adds to a .gitignore that is in dir already only the patterns that it lacks.
func (p *plan) stepToIgnore(dir string, patterns []string) step {
	path := filepath.Join(dir, ".gitignore")
	if safefile.IsLink(path) {
		return step{Finding: finding.New("kept", "%s, which is a link; git follows none, so ignore these yourself: %s",
			p.s.ShellWord(path), strings.Join(patterns, " "))}
	}
	content := p.readIfThere(path)
	present := strings.Fields(content)
	for _, pattern := range patterns {
		if !slices.Contains(present, pattern) {
			if content != "" && !strings.HasSuffix(content, "\n") {
				content += "\n"
			}
			content += pattern + "\n"
		}
	}
	return p.stepToPut(path, []byte(content), 0o644)
}

// ignoreSharedAlerts plans aside, since what is amiss in Python's folder must not stop the install.
func (p *plan) ignoreSharedAlerts() {
	aside := plan{s: p.s}
	ignore := aside.stepToIgnore(p.s.SharedDir, ignoredBesideAlerts)
	aside.add(ignore)
	if _, err := aside.check(); err != nil {
		p.say("warning", "%v; git may stage or delete the alerts in that folder", err)
		return
	}
	ignore.optional = true
	p.add(ignore)
}

// removeGitignore leaves it while there are alerts or a copy of them to hide, or it has a line of the user's.
func (p *plan) removeGitignore(dir string, patterns []string) {
	path := filepath.Join(dir, ".gitignore")
	content, _ := os.ReadFile(path)
	hasUsersLine := slices.ContainsFunc(strings.Fields(string(content)), func(line string) bool { return !slices.Contains(patterns, line) })
	databases, _ := fs.Glob(os.DirFS(p.s.Scripts()), "[^.]*.db*") // Our temporary names start with a dot.
	if len(content) > 0 && !hasUsersLine && !safefile.IsLink(path) && len(databases) == 0 {
		p.remove(path)
	}
}
