package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"clayworks-lite-nudge/internal/setup/finding"
	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/layout"
	"clayworks-lite-nudge/internal/setup/safefile"
)

const (
	// A template is SKILL.md with the paths of the default Claude folder.
	defaultSkill   = "~/.claude/skills/" + layout.Skill + "/"
	defaultScripts = defaultSkill + "scripts/"
)

// Any version of our SKILL.md matches, and the Python skill's does not.
var callsOurProgram = regexp.MustCompile(`scripts/add_alert'? `)

// readTemplate passes over a SKILL.md that an install has filled in, as where the source is itself a skill's folder.
func (p *plan) readTemplate(from source) []byte {
	names := []string{"SKILL.md", layout.KeptTemplate}
	if from.name == layout.KeptInstaller { // The SKILL.md beside it may have the user's edits.
		names = []string{layout.KeptTemplate}
	}
	for _, name := range names {
		if doc, _ := os.ReadFile(filepath.Join(from.top, name)); bytes.Contains(doc, []byte(defaultScripts)) {
			return doc
		}
	}
	p.err = fmt.Errorf("the source's %s is missing, or has another Claude folder's paths; install from a fresh copy", names[0])
	return nil
}

// skillDoc returns SKILL.md with the paths that apply in l.
func skillDoc(l layout.Layout, template []byte) string {
	swaps := []string{
		jsontree.Quote(defaultScripts + layout.PromptHook.Program), jsontree.Quote(l.HookCommand(layout.PromptHook)),
		defaultScripts + "alerts.db", l.ShellWord(l.Database()),
		defaultSkill + ".setup", l.SetupCommand(),
		"~/.claude/settings.json", l.ShellWord(l.SettingsFile()),
	}
	for _, name := range layout.Programs {
		swaps = append(swaps, defaultScripts+name, l.Command(name))
	}
	return strings.NewReplacer(swaps...).Replace(string(template))
}

// withShellAdvice ends the description with it, since only that is in context when Claude dismisses a nudge.
func withShellAdvice(doc string) string {
	const endOfFrontMatter = "\n---\n"
	return strings.Replace(doc, endOfFrontMatter, layout.ShellAdvice+endOfFrontMatter, 1)
}

func (p *plan) putSkillDoc(template []byte) {
	path, fresh := p.s.InSkill("SKILL.md"), withShellAdvice(skillDoc(p.s.Layout, template))
	installed := p.readIfThere(path)
	isOurs := installed == fresh || p.isUnedited(installed)
	switch {
	case safefile.IsLink(path) && !isOurs:
		p.say("kept", "%s, a link to a file that this install did not write", p.s.ShellWord(path))
		p.say("to do", "bring that file up to date from %s", p.s.ShellWord(p.s.InSkill(layout.KeptTemplate)))
	case safefile.IsLink(path):
		update := p.stepToPut(safefile.Resolve(path), []byte(fresh), 0o644)
		update.optional = true // Dotfiles can be read-only.
		p.add(update)
	default:
		if installed != "" && !isOurs && installed != string(template) {
			p.backUp(path, installed)
		}
		p.put(path, []byte(fresh), 0o644)
	}
	p.put(p.s.InSkill(layout.KeptTemplate), template, 0o644)
}

func (p *plan) removeSkillDoc() {
	path := p.s.InSkill("SKILL.md")
	if safefile.Exists(p.s.InSkill("internal/setup")) || safefile.Exists(p.s.InSkill("bin/add_alert"+layout.Exe)) {
		return // The folder is a checkout or an archive, and needs its template to install again.
	}
	if installed := p.readIfThere(path); safefile.IsLink(path) {
		p.say("kept", "%s, which is a link of yours", p.s.ShellWord(path))
	} else if callsOurProgram.MatchString(installed) {
		if !p.isUnedited(installed) {
			p.backUp(path, installed)
		}
		p.remove(path)
	}
	p.remove(p.s.InSkill(layout.KeptTemplate))
}

// isUnedited reports whether the kept template shows doc to be as the last install wrote it.
func (p *plan) isUnedited(doc string) bool {
	template, err := os.ReadFile(p.s.InSkill(layout.KeptTemplate))
	// The second release wrote no shell advice.
	return err == nil && strings.ReplaceAll(doc, layout.ShellAdvice, "") == skillDoc(p.s.Layout, template)
}

func (p *plan) backUp(path, content string) {
	name := safefile.BackupName(path)
	backup := p.stepToPut(name, []byte(content), safefile.BackupMode)
	backup.Finding = finding.New("backed up", "%s; if you edited SKILL.md, your edits are now only in this backup", p.s.ShellWord(name))
	p.add(backup)
}
