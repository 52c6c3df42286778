package main

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"clayworks-lite-nudge/internal/setup/jsontree"
	"clayworks-lite-nudge/internal/setup/safefile"
)

// Any version of our SKILL.md matches, and the Python skill's does not.
var callsOurProgram = regexp.MustCompile(`scripts/add_alert'? `)

// skillDocs returns SKILL.md with the paths that apply here, and the installed one.
func (j job) skillDocs() (fresh, installed string, err error) {
	template, err := os.ReadFile(j.skillDoc)
	if err != nil {
		return "", "", err
	}
	old, err := os.ReadFile(j.skillFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", "", err
	}
	swaps := []string{
		jsontree.Quote(defaultScripts + "/check_alerts"), jsontree.Quote(j.hookCommand(promptHook)),
		defaultScripts + "/alerts.db", j.word(j.database()),
		defaultClaudeDir + "/settings.json", j.word(j.settingsFile()),
	}
	for _, name := range programs {
		swaps = append(swaps, defaultScripts+"/"+name, j.word(j.program(name)))
	}
	return strings.NewReplacer(swaps...).Replace(string(template)), string(old), nil
}

func (j job) installSkillDoc() error {
	fresh, installed, err := j.skillDocs()
	if err == nil && installed != "" && installed != fresh {
		err = j.backUpSkillDoc(installed)
	}
	if err != nil {
		return err
	}
	return j.put(j.skillFile(), []byte(fresh), 0o644)
}

func (j job) removeSkillDoc() error {
	fresh, installed, err := j.skillDocs()
	// The skill's folder may be the checkout itself.
	if err != nil || !callsOurProgram.MatchString(installed) || safefile.Same(j.skillDoc, j.skillFile()) {
		return err
	}
	if installed != fresh {
		if err := j.backUpSkillDoc(installed); err != nil {
			return err
		}
	}
	return j.remove(j.skillFile())
}

func (j job) backUpSkillDoc(content string) error {
	backup := safefile.BackupName(j.skillFile())
	return j.change("backed up", j.word(backup), func() error { return safefile.Write(backup, []byte(content), 0o644) })
}
