package e2e

import (
	"strings"
	"testing"
)

func TestReportIsShort(t *testing.T) {
	h := newHome(t).fromSource(source(t))
	detail := h.install("--allow", "--status-line", "--dry-run")
	contains(t, detail, "added      "+statusScript+"\n", "Bash("+tildeScripts+"/ack_alert *)")
	out := h.install("--allow", "--status-line")
	if lines := strings.Count(out, "\n"); lines > 14 {
		t.Errorf("%d lines:\n%s", lines, out)
	}
	contains(t, out, "added      8 files in ~/.claude/"+skillPath+"\n", "added      6 permission rules in allow\n")
	lacks(t, out, "--allow", "--status-line")
}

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
			contains(t, lastLine(installed), `"remind me in one minute"`)
			contains(t, lastLine(verified), `"remind me in one minute"`)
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
}

func TestRulesAreCountedInFullOrNotAtAll(t *testing.T) {
	h := newHome(t)
	h.install("--allow")
	contains(t, h.install("--allow"), "present    6 permission rules in allow\n")
	lacks(t, h.install(), "permission rule")
}
