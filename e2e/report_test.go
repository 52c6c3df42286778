package e2e

import (
	"os"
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

func TestNotInstalledIsOneLine(t *testing.T) {
	saysSo := func(h *home) {
		h.Helper()
		line := "not installed in " + h.claudeDir + "\n"
		for _, args := range [][]string{nil, {"--dry-run"}, {"--claude-dir", ".claude"}} {
			equal(h.T, "verify", h.unchanged(append(args, "--verify")...), result{Stderr: "install.sh: " + line, Status: 1})
			equal(h.T, "uninstall", h.unchanged(append(args, "--uninstall")...), result{Stdout: line})
		}
	}
	everyWay := func(prepare func(*home)) setup {
		return func(t *testing.T, h *home) {
			prepare(h)
			saysSo(h)
			h.fromSource(source(t)).withOnlyTools()
			saysSo(h)
		}
	}
	trySetups(t, map[string]setup{
		"no Claude folder":   everyWay(func(*home) {}),
		"others' settings":   everyWay(func(h *home) { h.writeHooks("date") }),
		"invalid settings":   everyWay(func(h *home) { write(h.T, h.settings(), "{,}") }),
		"after an uninstall": everyWay(func(h *home) { h.install("--allow"); h.nudgeFires(); h.install("--uninstall") }),
		"only Python": func(t *testing.T, h *home) {
			h.installPython(pythonHook)
			saysSo(h)
			contains(t, h.fromSource(source(t)).unchanged("--verify").Stderr, "not installed in "+h.claudeDir)
		},
		"a mistyped option is still refused": func(t *testing.T, h *home) {
			got := h.fromSource(source(t)).unchanged("--uninstall", "--dryrun")
			equal(t, "status", got.Status, 1)
			contains(t, got.Stderr, "unknown option")
		},
		"settings that outlived the files still count": func(t *testing.T, h *home) {
			for _, options := range [][]string{nil, {"--no-hook", "--allow"}, {"--no-hook", "--status-line"}} {
				h.install(options...)
				check(t, os.RemoveAll(h.skill("")))
				lacks(t, h.verifies(1, "install again"), "noexec")
				contains(t, h.fromSource(source(t)).install("--uninstall"), "Uninstalled")
				equal(t, "settings", read(t, h.settings()), "{}\n")
			}
		},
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
