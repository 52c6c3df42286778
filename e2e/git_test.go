package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	git = "git -c user.name=test -c user.email= "
	// The project tracks its .gitignore, although that ignores itself.
	commitSource   = "git init -q && git add -A && git add -f .gitignore && " + git + "commit -qm source"
	commitSettings = "git init -q && git add settings.json && " + git + "commit -qm settings"
)

// outlastsGitsTidying commits only the settings, and wants the alert of nudgeFires to go on firing, unseen by git.
func (h *home) outlastsGitsTidying() {
	need(h.T, "git")
	h.sh("cd .claude && " + commitSettings)
	for _, tidy := range []string{"stash -u", "stash -u", "stash pop", "clean -fd", "clean -fd"} {
		h.sh("cd .claude && " + git + tidy)
		lacks(h.T, h.sh("cd .claude && git add -A --dry-run"), "/scripts/")
		contains(h.T, h.sh(ourHook), "it fires")
	}
}

// gitSpares wants git, in a repository at dir, neither to stage nor to clean away any file that matches pattern.
func (h *home) gitSpares(dir, pattern string) {
	h.Helper()
	find := "find . -name '" + pattern + "' | sort"
	before := h.sh(find)
	if before == "" {
		h.Fatal("nothing matches " + pattern)
	}
	inRepository := "cd " + dir + " && git init -q && "
	equal(h.T, "staged", h.sh(inRepository+"git add -A && git ls-files '*"+pattern+"' && git reset -q"), "")
	h.sh(inRepository + "git clean -fd && git clean -fd")
	equal(h.T, "after git clean", h.sh(find), before)
}

// keepsFiring wants git to spare every database, and the hook to show the alert of nudgeFires afterwards.
func (h *home) keepsFiring() {
	h.Helper()
	h.gitSpares(".claude", "*.db*")
	contains(h.T, h.sh(ourHook), "it fires")
}

func TestGitLeavesTheAlertsAlone(t *testing.T) {
	need(t, "git")
	trySetups(t, map[string]setup{
		"it stages nothing private": func(t *testing.T, h *home) {
			write(t, h.skill(".gitignore"), "*.pyc")
			h.install("--with-ringer")
			h.nudgeFires()
			write(t, h.scripts().db()+"-journal", "")
			equal(t, "staged", h.sh("cd .claude && git init -q && git add -A && git ls-files"), "settings.json\n"+skillPath+"/SKILL.md\n")
			h.install("--uninstall")
			contains(t, read(t, h.skill(".gitignore")), "*.pyc\n", "alerts.db")
		},
		"it cleans and stashes": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			h.outlastsGitsTidying()
		},
		"it cleans after an uninstall": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			h.install("--uninstall")
			h.sh("cd .claude && git init -q && git clean -fd && git clean -fd")
			equal(t, "alerts", h.scripts().column(`SELECT message FROM alerts`), []string{"it fires"})
		},
		"a copy has another name": func(t *testing.T, h *home) {
			h.install()
			h.nudgeFires()
			h.sh("cd " + tildeScripts + " && cp alerts.db damaged.db && cp alerts.db old.db.bak")
			h.keepsFiring()
			h.install()
			h.sh("rm " + tildeScripts + "/alerts.db")
			h.install("--uninstall")
			h.gitSpares(".claude", "*.db*")
		},
		"it still sees the user's files": func(t *testing.T, h *home) {
			h.installPython(pythonHook)
			write(t, h.skill("scripts/nudge_db.py"), "")
			h.install()
			contains(t, h.sh("cd .claude && git init -q && git add -A && git ls-files"), "/check_alerts.py\n", "/nudge_db.py\n")
		},
		"a checkout is the skill's folder": func(t *testing.T, h *home) {
			const inCheckout = "cd .claude/" + skillPath + " && "
			copyTree(t, built(t).source, h.skill(""))
			h.sh(inCheckout + commitSource)
			h.fromSource(h.skill("")).install()
			h.nudgeFires()
			equal(t, "changes after an install", h.sh(inCheckout+"git status --porcelain"), "")
			h.install("--uninstall")
			equal(t, "changes after an uninstall", h.sh(inCheckout+"git status --porcelain"), "")
		},
	})
}

// Such a .gitignore did not ignore itself, up to 9f59afa.
func TestGitTakesAwayACommittedGitignore(t *testing.T) {
	by := func(steps ...string) setup {
		return func(t *testing.T, h *home) {
			h.installRelease(thirdRelease)
			h.nudgeFires()
			h.sh("cd .claude && " + commitSettings + " && git add -A && " + git + "commit -qm skill")
			h.install()
			h.sh("cd .claude && " + strings.Join(steps, " && "))
			equal(t, "the outer .gitignore is left", exists(h.skill(".gitignore")), false)
			lacks(t, h.sh("cd .claude && git add -A --dry-run"), "/scripts/")
			h.keepsFiring()
			contains(t, h.sh(statusScript), "it fires")
		}
	}
	trySetups(t, map[string]setup{
		"a reset":    by("git reset -q --hard HEAD~"),
		"a checkout": by("git rm -qr --cached .", git+"commit -qm untrack", "git checkout -qf HEAD~", "git checkout -q -"),
	})
}

func TestAnInterruptedInstallLeavesNoAlertBare(t *testing.T) {
	need(t, "git")
	needStrace(t)
	for _, dir := range []string{".claude/" + skillPath, ".claude/" + skillPath + "/scripts", sharedDir} {
		t.Run("killed before the .gitignore of "+dir, func(t *testing.T) {
			h := newHome(t)
			write(t, h.settings(), plugin)
			h.killedBeforeRenaming(filepath.Join(h.dir, dir, ".gitignore"))
			equal(t, "programs and databases", h.sh("find . -name '*_alert*' -o -name alerts.db"), "")
		})
	}
	t.Run("killed after the programs", func(t *testing.T) {
		h := newHome(t)
		h.killedBeforeRenaming(h.skill(".setup"))
		h.scripts().add(past, "it fires")
		h.keepsFiring()
	})
}
