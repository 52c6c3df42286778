package e2e

import (
	"os"
	"testing"
)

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
		"no Claude folder":    everyWay(func(*home) {}),
		"others' settings":    everyWay(func(h *home) { h.writeHooks("date") }),
		"invalid settings":    everyWay(func(h *home) { write(h.T, h.settings(), "{,}") }),
		"after an uninstall":  everyWay(func(h *home) { h.install("--allow"); h.nudgeFires(); h.install("--uninstall") }),
		"only Python's files": everyWay(func(h *home) { h.installPython("date") }),
		"only Python": func(t *testing.T, h *home) {
			h.installPython(pythonHook)
			saysSo(h)
			contains(t, h.fromSource(source(t)).unchanged("--verify").Stderr, "not installed in "+h.claudeDir)
		},
		"an empty .gitignore":   everyWay(func(h *home) { write(h.T, h.skill(".gitignore"), "") }),
		"a draft of the user's": everyWay(func(h *home) { write(h.T, h.skill(".SKILL.md.new-20300601-0930"), "mine") }),
		"only a checkout":       everyWay(func(h *home) { copyTree(h.T, source(h.T), h.skill("")) }),
		"a mistyped option is still refused": func(t *testing.T, h *home) {
			got := h.fromSource(source(t)).unchanged("--uninstall", "--dryrun")
			equal(t, "status", got.Status, 1)
			contains(t, got.Stderr, "unknown option")
		},
		"where the shortcut cannot look, the installer does": func(t *testing.T, h *home) {
			h.sh("mkdir .claude && ln -s ../dotfiles/settings.json .claude")
			contains(t, h.fromSource(source(t)).install("--uninstall"), "not installed in "+h.claudeDir)
			h.withOnlyTools()
			failsWith(t, h.unchanged("--uninstall"), "cannot read "+h.settings())
		},
		"invalid settings that name the skill may hold our hook": func(t *testing.T, h *home) {
			h.writeHooks(ourHook)
			write(t, h.settings(), read(t, h.settings())+",")
			failsWith(t, h.unchanged("--uninstall"), "line 1", "nothing was removed")
		},
		"a status line under a repeated key still counts": func(t *testing.T, h *home) {
			const theirs = `"statusLine": {"type": "command", "command": "date"}`
			write(t, h.settings(), `{"statusLine": {"type": "command", "command": "`+statusScript+`"}, `+theirs+"}")
			h.install("--uninstall")
			equal(t, "settings", read(t, h.settings()), "{"+theirs+"}")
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

// needsTheInstaller wants the source's install.sh, which can say "not installed" by itself, not to say it here.
func (h *home) needsTheInstaller() {
	h.Helper()
	withoutGo := *h
	withoutGo.fromSource(source(h.T)).withOnlyTools()
	failsWith(h.T, withoutGo.unchanged("--uninstall"), "Go is missing")
}

func TestUninstallFindsWhatIsLeft(t *testing.T) {
	removes := func(deleted string) setup {
		return func(t *testing.T, h *home) {
			h.install("--no-hook")
			h.sh("cd ~/.claude/" + skillPath + " && rm -r scripts .setup .gitignore " + deleted)
			h.needsTheInstaller()
			h.verifies(1, "install again")
			contains(t, h.install("--uninstall"), "Uninstalled")
			for _, name := range []string{"SKILL.md", ".SKILL.template"} {
				equal(t, name+" is left", exists(h.skill(name)), false)
			}
		}
	}
	sweeps := func(name string) setup {
		return func(t *testing.T, h *home) {
			write(t, h.skill(name+leftByADeadRun), "half")
			h.needsTheInstaller()
			equal(t, "a dry run", h.unchanged("--uninstall", "--dry-run").Status, 0)
			h.install("--uninstall")
			equal(t, "the skill's folder is left", exists(h.skill("")), false)
		}
	}
	trySetups(t, map[string]setup{
		"the user's own hook outlived the files": func(t *testing.T, h *home) {
			h.writeHooks("date; " + ourHook)
			h.needsTheInstaller()
			contains(t, h.unchanged("--uninstall").Stdout, "to do      take check_alerts out of your own command: date; "+ourHook)
			h.verifies(1, "install again")
		},
		"SKILL.md and its template": removes(""),
		"SKILL.md alone":            removes(".SKILL.template"),
		"the template alone":        removes("SKILL.md"),
		"half a program":            sweeps("scripts/.add_alert"),
		"half a link":               sweeps("scripts/.alerts.db"),
		"half a SKILL.md":           sweeps(".SKILL.md"),
		"half a .gitignore":         sweeps("..gitignore"),
		"half the inner .gitignore": sweeps("scripts/..gitignore"),
	})
}

func TestUninstallLeavesPythonsSkillDoc(t *testing.T) {
	h := newHome(t)
	h.install()
	write(t, h.skill("SKILL.md"), pythonSkillDoc)
	contains(t, h.install("--uninstall"), "Uninstalled")
	equal(t, "SKILL.md", read(t, h.skill("SKILL.md")), pythonSkillDoc)
}
