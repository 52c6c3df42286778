package e2e

import "testing"

const (
	git = "git -c user.name=test -c user.email= "
	// The project tracks its .gitignore, although that ignores itself.
	commitSource = "git init -q && git add -A && git add -f .gitignore && " + git + "commit -qm source"
)

// outlastsGitsTidying commits only the settings, and wants the alert of nudgeFires to go on firing, unseen by git.
func (h *home) outlastsGitsTidying() {
	need(h.T, "git")
	h.sh("cd .claude && git init -q && git add settings.json && " + git + "commit -qm settings")
	for _, tidy := range []string{"stash -u", "stash -u", "stash pop", "clean -fd", "clean -fd"} {
		h.sh("cd .claude && " + git + tidy)
		lacks(h.T, h.sh("cd .claude && git add -A --dry-run"), "/scripts/")
		contains(h.T, h.sh(ourHook), "it fires")
	}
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
