package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestReportIsShort(t *testing.T) {
	need(t, "sqlite3") // Its absence is a warning too.
	h := newHome(t).fromSource(source(t))
	detail := h.install("--allow", "--status-line", "--dry-run")
	contains(t, detail, "added      "+statusScript+"\n", "Bash("+tildeScripts+"/ack_alert *)")
	out := h.install("--allow", "--status-line")
	if lines := strings.Count(out, "\n"); lines > 14 {
		t.Errorf("%d lines:\n%s", lines, out)
	}
	contains(t, out, "added      9 files in ~/.claude/"+skillPath+"\n", "added      6 permission rules in allow\n")
	lacks(t, out, "--allow", "--status-line")
}

// A sound install has one warning where the machine lacks sqlite3.
var endsWithSomethingToTry = regexp.MustCompile(`\nto try .*"remind me in one minute".*\n(warning +there is no sqlite3 .*\n)?$`)

func TestCleanReportFitsAndEndsWithSomethingToTry(t *testing.T) {
	reads := func(prepare func(*home), options ...string) setup {
		return func(t *testing.T, h *home) {
			prepare(h)
			foreseen, installed, verified := h.install(append(options, "--dry-run")...), h.install(options...), h.verifies(0)
			for _, line := range strings.Split(foreseen+installed+verified, "\n") {
				// A rule is text to copy, and as long as its path.
				if len(line) > 120 && !strings.Contains(line, "permission rule Bash(") {
					t.Errorf("%d characters: %s", len(line), line)
				}
			}
			for _, out := range []string{installed, verified} {
				equal(t, "something to try ends\n"+out, endsWithSomethingToTry.MatchString(out), true)
			}
		}
	}
	trySetups(t, map[string]setup{
		"with no options":           reads(func(*home) {}),
		"with no sqlite3":           reads(func(h *home) { h.env = append(h.env, pathWithout(h.T, "sqlite3")) }),
		"with a client and options": reads(func(h *home) { h.withClaude("echo Claude Code doctor") }, "--allow", "--status-line", "--with-ringer"),
	})
}

func TestWhatToDoComesLast(t *testing.T) {
	need(t, "sqlite3") // Its absence is a warning too.
	h := newHome(t)
	h.installPython("date; " + pythonHook)
	h.addSettings(`"disableAllHooks": true`)
	pythonDatabase(t, h.skill("scripts"), `('9:30', 'm', 0)`)
	before, after, _ := strings.Cut(h.install(), "--uninstall\n")
	contains(t, before, "with --allow", "with --status-line", "backed up")
	equal(t, "outcomes", submatches(`(?m)^(to do|\w+) `, after), []string{"stranded", "FAILED", "to do"})

	before, after, _ = strings.Cut(h.verifies(1), "\nChecked: ")
	lacks(t, before, "stranded", "FAILED")
	equal(t, "outcomes of verify", submatches(`(?m)^([a-zA-Z]+)  `, after), []string{"stranded", "FAILED"})
}

// verifyEndsWith wants the manual's verify to pass, and to end in warnings with these parts. It returns the last line.
func (h *home) verifyEndsWith(parts ...string) string {
	h.Helper()
	before, after, _ := strings.Cut(h.sh(kept+" --verify"), "No check failed.\n")
	lacks(h.T, before, "warning")
	contains(h.T, found(h.T, `(?s)^to try [^\n]*\n(warning .*)`, after), parts...)
	return strings.TrimLeft(lastLine(after), " ")
}

func TestVerifyEndsWithWhatToDo(t *testing.T) {
	need(t, "sqlite3") // Its absence is a warning too.
	trySetups(t, map[string]setup{
		"a project's sandbox": func(t *testing.T, h *home) {
			h.install()
			h.inProject("settings.local.json", `{"sandbox": {"enabled": true}}`)
			cure := h.verifyEndsWith("project/.claude/settings.local.json", "in ~/.claude/settings.json, add")
			h.addSettings(`"sandbox": {"excludedCommands": [` + found(t, `excludedCommands: (.*)`, cure) + `]}`)
			lacks(t, h.verifies(0), "warning")
		},
		"Claude Code uses a folder with no install": func(t *testing.T, h *home) {
			h.install()
			h.claudeDir = filepath.Join(h.dir, "claude at work")
			h.env = append(h.env, "CLAUDE_CONFIG_DIR="+h.claudeDir)
			cure := h.verifyEndsWith("use ~/'claude at work' here", "Install there")
			contains(t, h.sh(cure), "Installed")
			h.nudgeFires()
			lacks(t, h.sh(cure+" --verify"), "warning")
		},
		"a project's status line": func(t *testing.T, h *home) {
			h.install("--status-line")
			h.nudgeFires()
			withCommand := func(command string) {
				h.inProject("settings.json", `{"statusLine": {"type": "command", "command": "`+command+`"}}`)
			}
			withCommand(statusScript + " >/dev/null; echo mine")
			h.verifyEndsWith("takes the place")
			withCommand("echo mine")
			cured := h.verifyEndsWith("project/.claude/settings.json takes the place", `end it with "; true"`) + "echo mine"
			equal(t, "both lines", h.sh(cured), bright("it fires (nudge due "+past+")")+"mine\n")
			withCommand(cured)
			lacks(t, h.verifies(0), "warning")
		},
	})
}

func TestRulesAreCountedInFullOrNotAtAll(t *testing.T) {
	h := newHome(t)
	h.install("--allow")
	contains(t, h.install("--allow"), "present    6 permission rules in allow\n")
	lacks(t, h.install(), "permission rule")
}
