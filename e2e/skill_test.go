package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

// skillsVerify returns the command that the installed SKILL.md gives for a nudge that never came.
func (h *home) skillsVerify() string {
	return found(h.T, "`([^`]* --verify)`", read(h.T, h.skill("SKILL.md")))
}

func TestSkillDocIsTrue(t *testing.T) {
	need(t, "sqlite3")
	for _, dir := range []string{".claude", `it's "my" $dir`} {
		t.Run(dir, func(t *testing.T) {
			h := newHome(t)
			h.claudeDir = filepath.Join(h.dir, dir)
			h.install("--claude-dir", h.claudeDir)
			doc := read(t, h.skill("SKILL.md"))
			blocks := func(language string) []string { return submatches("(?s)```"+language+"\n(.*?)\n```", doc) }
			equal(t, "it names ~/.claude", strings.Contains(doc, "~/.claude"), dir == ".claude")

			commands := blocks("sh")
			if len(commands) != 4 {
				t.Fatalf("want add, acknowledge and two lists, got %q", commands)
			}
			add, ack, view, dismissed := commands[0], commands[1], commands[2], commands[3]
			contains(t, h.sh(add), "Alert 1 set for ")
			contains(t, h.sh(view), "|Build window closes - ask whether to deploy\n")
			equal(t, "dismissed", h.sh(dismissed), "")
			equal(t, "ack", h.sh(ack), "Alert 1 acknowledged\n")
			equal(t, "view", h.sh(view), "")
			contains(t, h.sh(dismissed), "|Build window closes - ask whether to deploy\n")

			times := submatches("(?m)^\\| `(.*?)`", doc)
			equal(t, "time formats", len(times), 4)
			for _, due := range times {
				contains(t, h.sh(strings.Replace(add, "'+30m'", "'"+due+"'", 1)), " set for ")
			}
			equal(t, "schema", blocks("sql"), h.scripts().column(`SELECT sql FROM sqlite_master WHERE name = 'alerts'`))
			equal(t, "hook", decodeSettings(t, blocks("json")[0]), decodeSettings(t, read(t, h.settings())))

			contains(t, found(t, `(?s)## When one fires(.*?)\n## `, doc), "the `Dismiss with` command", "same ids")

			contains(t, h.sh(h.skillsVerify()), "No check failed")
			h.inProject("settings.json", disable)
			got := run(t, h.command("/bin/sh", "-c", h.skillsVerify()))
			equal(t, "status where hooks are off", got.Status, 1)
			contains(t, lastLine(got.Stdout), "disableAllHooks is on in "+h.workingDir, "until it is turned off")
		})
	}
}

func TestSkillDocListsTheLatestDismissedWhateverTheirDueTime(t *testing.T) {
	need(t, "sqlite3")
	h := newHome(t)
	h.install()
	f := h.scripts()
	f.insertRows(60, `'2020-12-01 09:00'`, `'on time'`, `1`)
	f.exec(`UPDATE alerts SET due_at = '` + past + `', message = 'the wrong year' WHERE id = 60`)

	listed := strings.Split(strings.TrimSpace(h.sh(commandBlock(t, "SKILL.md", "acknowledged = 1"))), "\n")
	equal(t, "how many are listed", len(listed), 50)
	equal(t, "the first", listed[0], "60|"+past+"|the wrong year")
}

func TestSkillFrontmatterAndSize(t *testing.T) {
	if size := len(read(t, "../SKILL.md")); size > 5800 {
		t.Errorf("%d bytes go into the model's context", size)
	}
	// A colon or hash in a plain YAML value would break or cut it.
	description := submatches(`^---\nname: clayworks-lite-nudge\ndescription: ([^:#\n]+)\n---\n`, read(t, "../SKILL.md"))
	if len(description) != 1 || len(description[0]) > 1536 {
		t.Fatalf("want a name, and a description of at most 1,536 characters; got %q", description)
	}
	contains(t, description[0], "never came")
}
