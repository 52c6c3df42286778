package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const deleteTheEntry = "Unless something else uses that settings file, delete the entry and run this, adding --allow if you had it:"

// inSecondFolder returns the same home, with Claude Code set to use ~/.claude-work.
func (h *home) inSecondFolder() *home {
	work := *h
	work.claudeDir = filepath.Join(h.dir, ".claude-work")
	work.env = append(slices.Clip(h.env), "CLAUDE_CONFIG_DIR="+work.claudeDir)
	return &work
}

func inWork(command string) string {
	return strings.ReplaceAll(command, "~/.claude/", "~/.claude-work/")
}

// followTheCure deletes from the settings each entry that a report warns of, and runs the
// commands that it lists, in a shell without CLAUDE_CONFIG_DIR.
func (h *home) followTheCure(report string) (stdout string) {
	named := submatches(`(?m)^warning +\w+ (?:hook|line) (.*) in ~/\.claude-work/settings\.json `, report)
	var file struct {
		Hooks map[string][]struct {
			Matcher string            `json:"matcher,omitempty"`
			Hooks   []json.RawMessage `json:"hooks"`
		} `json:"hooks"`
		Permissions json.RawMessage `json:"permissions,omitempty"`
		StatusLine  json.RawMessage `json:"statusLine,omitempty"`
	}
	check(h.T, json.Unmarshal([]byte(read(h.T, h.settings())), &file))
	isNamed := func(entry json.RawMessage) bool {
		return slices.Contains(named, found(h.T, `"command": "(.*?)"`, string(entry)))
	}
	for _, groups := range file.Hooks {
		for i := range groups {
			groups[i].Hooks = slices.DeleteFunc(groups[i].Hooks, isNamed)
		}
	}
	if isNamed(file.StatusLine) {
		file.StatusLine = nil
	}
	cured, err := json.Marshal(file)
	check(h.T, err)
	write(h.T, h.settings(), string(cured))
	return h.sh("set -e; unset CLAUDE_CONFIG_DIR\n" + strings.Join(submatches(deleteTheEntry+`\n +(.*)`, report), "\n"))
}

func TestASecondClaudeFolder(t *testing.T) {
	need(t, "sqlite3") // Its absence is a warning too.
	cured := func(copyOrMove, fault string) setup {
		return func(t *testing.T, h *home) {
			h.install("--allow", "--status-line")
			h.sh(copyOrMove + " .claude .claude-work")
			work := h.inSecondFolder()
			for _, out := range []string{work.install(), work.install("--status-line"), work.verifies(0)} {
				equal(t, "warnings", len(submatches(`(?m)^(warning) `, out)), 2)
				warnings := strings.Split(found(t, `(?s)\nto try [^\n]*\n(.*)`, out), "\n")
				contains(t, warnings[0], ourHook+" in ~/.claude-work/settings.json", fault, "re-add", deleteTheEntry)
				equal(t, "the hook's cure", strings.TrimSpace(warnings[1]), inWork(kept))
				contains(t, warnings[2], statusScript+" in ~/.claude-work/settings.json", fault, "re-add", deleteTheEntry)
				equal(t, "the status line's cure", strings.TrimSpace(warnings[3]), inWork(kept)+" --status-line")
				lacks(t, out, "in front of", "shows no nudges", "to do")
			}
			equal(t, "hooks", work.hooks("UserPromptSubmit"), []string{ourHook, inWork(ourHook)})
			equal(t, "status line", work.statusLine(), statusScript)

			lacks(t, work.followTheCure(work.verifies(0))+work.verifies(0), "warning")
			work.nudgeFires()
			contains(t, work.sh(work.statusLine()), "it fires")
		}
	}
	trySetups(t, map[string]setup{
		"copied": cured("cp -pR", "it reads other alerts"),
		"moved":  cured("mv", "there is no file"),
		"copied, and only verified": func(t *testing.T, h *home) {
			h.install("--status-line")
			h.sh("cp -pR ~/.claude ~/.claude-work")
			work, first := h.inSecondFolder(), h.snapshot()
			lacks(t, work.followTheCure(work.verifies(1, "install again with "+inWork(kept)+"\n")), "warning", "FAILED")
			equal(t, "the first folder", h.snapshot(), first)
			equal(t, "hooks", [][]string{h.hooks("UserPromptSubmit"), work.hooks("UserPromptSubmit")}, [][]string{{ourHook}, {inWork(ourHook)}})
			work.nudgeFires()
		},
		"copied with ringer_nudge": func(t *testing.T, h *home) {
			h.install("--status-line", "--with-ringer")
			h.sh("cp -pR ~/.claude ~/.claude-work")
			work := h.inSecondFolder()
			out := work.install()
			equal(t, "cures", strings.Count(out, deleteTheEntry), 4)
			lacks(t, work.followTheCure(out), "warning")
			equal(t, "hooks", work.hooks("PreToolUse"), []string{inWork(tildeScripts) + "/ringer_nudge pre-bash"})
		},
		"fresh, and installed from the home": func(t *testing.T, h *home) {
			h.install("--status-line")
			work := h.inSecondFolder()
			for _, out := range []string{work.install("--status-line"), work.verifies(0)} {
				contains(t, out, ourHook+" in ~/.claude/settings.json is another install's", "the status line of ~/.claude takes the place")
				lacks(t, out, "warning", "delete", "remove", "in front of")
			}
		},
		"copied, in the real client": func(t *testing.T, h *home) {
			h.withRealClient()
			h.install("--allow", "--status-line")
			h.sh("cp -pR ~/.claude ~/.claude-work")
			work := h.inSecondFolder()
			out := work.install()
			h.scripts().add(past, "theirs")
			work.scripts().add(past, "ours")

			dismiss := found(t, `\[1\] `+past+`: theirs\\n\(Dismiss with: (.*?) <id>`, work.prompt())
			contains(t, work.prompt(dismiss+" 1"), "Alert 1 acknowledged")
			equal(t, "theirs is dismissed", h.scripts().column(`SELECT acknowledged FROM alerts`), []string{"1"})
			equal(t, "ours is dismissed", work.scripts().column(`SELECT acknowledged FROM alerts`), []string{"0"})

			lacks(t, work.followTheCure(out), "warning")
			h.scripts().add(past, "theirs")
			sent := work.prompt()
			contains(t, sent, "[1] "+past+": ours")
			lacks(t, sent, past+": theirs")
		},
	})
}
