package main

import (
	"os"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
)

// People keep their Claude folder in git, where private alerts and one system's programs do not belong.
// The file ignores itself, or git clean and git stash -u would take it, and bare the rest.
var ignored = []string{
	"/.gitignore", "/.setup*", "/.SKILL.template", "/scripts/alerts.db*", "/scripts/*.exe",
	"/scripts/add_alert", "/scripts/ack_alert", "/scripts/check_alerts", "/scripts/ringer_nudge", "/scripts/status_line",
}

// putGitignore adds to a file that is there already only the lines that it lacks.
func (p *plan) putGitignore() {
	path := p.s.InSkill(".gitignore")
	if safefile.IsLink(path) {
		p.say("kept", "%s, which is a link; git follows none, so ignore the alerts and programs yourself", p.s.ShellWord(path))
		return
	}
	content := p.readIfThere(path)
	present := strings.Fields(content)
	for _, pattern := range ignored {
		if !slices.Contains(present, pattern) {
			if content != "" && !strings.HasSuffix(content, "\n") {
				content += "\n"
			}
			content += pattern + "\n"
		}
	}
	p.put(path, []byte(content), 0o644)
}

// removeGitignore leaves it while there are alerts for it to hide, or it has a line of the user's.
func (p *plan) removeGitignore() {
	path := p.s.InSkill(".gitignore")
	content, _ := os.ReadFile(path)
	hasUsersLine := slices.ContainsFunc(strings.Fields(string(content)), func(line string) bool { return !slices.Contains(ignored, line) })
	if len(content) > 0 && !hasUsersLine && !safefile.IsLink(path) && !safefile.Exists(p.s.Database()) {
		p.remove(path)
	}
}
