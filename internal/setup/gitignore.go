package main

import (
	"os"
	"slices"
	"strings"

	"clayworks-lite-nudge/internal/setup/safefile"
)

// People keep their Claude folder in git, where private alerts and one system's programs do not belong.
const gitignore = `/.setup*
/.SKILL.template
/scripts/alerts.db*
/scripts/*.exe
/scripts/add_alert
/scripts/ack_alert
/scripts/check_alerts
/scripts/ringer_nudge
`

// putGitignore adds to a file that is there already only the lines that it lacks.
func (p *plan) putGitignore() {
	content, _ := os.ReadFile(p.inSkill(".gitignore"))
	present := strings.Fields(string(content))
	for _, pattern := range strings.Fields(gitignore) {
		if !slices.Contains(present, pattern) {
			if len(content) > 0 && content[len(content)-1] != '\n' {
				content = append(content, '\n')
			}
			content = append(content, pattern+"\n"...)
		}
	}
	p.put(p.inSkill(".gitignore"), content, 0o644)
}

// removeGitignore leaves it while there are alerts for it to hide.
func (p *plan) removeGitignore() {
	if content, _ := os.ReadFile(p.inSkill(".gitignore")); string(content) == gitignore && !safefile.Exists(p.database()) {
		p.remove(p.inSkill(".gitignore"))
	}
}
