package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// The SHA-256 of SKILL.md in commit 37c77e9, which kept no template to compare with.
const firstSkillDoc = "b5bfd45f0442863a770e0f8dcf2410caea1afc98ceeaa197caee3b30e350ea8a"

// Any version of our SKILL.md matches, and the Python skill's does not.
var callsOurProgram = regexp.MustCompile(`scripts/add_alert'? `)

// skillDoc returns SKILL.md with the paths that apply here.
func (l layout) skillDoc(template []byte) string {
	const scripts = "~/.claude/skills/" + skill + "/scripts/"
	swaps := []string{
		jsontree.Quote(scripts + promptHook.program), jsontree.Quote(l.hookCommand(promptHook)),
		scripts + "alerts.db", l.word(l.database()),
		"~/.claude/settings.json", l.word(l.settingsFile()),
	}
	for _, name := range programs {
		swaps = append(swaps, scripts+name, l.command(name))
	}
	return strings.NewReplacer(swaps...).Replace(string(template))
}

func (p *plan) putSkillDoc(template []byte) {
	fresh := p.skillDoc(template)
	if installed := p.installedSkillDoc(); installed != "" && installed != fresh {
		p.backUpIfEdited(installed)
	}
	p.put(p.inSkill("SKILL.md"), []byte(fresh), 0o644)
	p.put(p.inSkill(keptTemplate), template, 0o644)
}

func (p *plan) removeSkillDoc() {
	isCheckout := safefile.Exists(p.inSkill("internal/setup")) || safefile.Exists(p.inSkill("bin/setup"))
	if installed := p.installedSkillDoc(); callsOurProgram.MatchString(installed) && !isCheckout {
		p.backUpIfEdited(installed)
		p.remove(p.inSkill("SKILL.md"))
	}
	p.remove(p.inSkill(keptTemplate))
}

func (p *plan) installedSkillDoc() string {
	if _, err := os.Stat(p.inSkill("SKILL.md")); os.IsNotExist(err) {
		return ""
	}
	return string(p.read(p.inSkill("SKILL.md")))
}

func (p *plan) backUpIfEdited(installed string) {
	template, _ := os.ReadFile(p.inSkill(keptTemplate))
	if installed != p.skillDoc(template) && fmt.Sprintf("%x", sha256.Sum256([]byte(installed))) != firstSkillDoc {
		p.put(safefile.BackupName(p.inSkill("SKILL.md")), []byte(installed), 0o644)
		p.steps[len(p.steps)-1].outcome = "backed up"
	}
}
