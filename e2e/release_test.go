package e2e

import (
	"os/exec"
	"path/filepath"
	"testing"
)

const firstRelease = "37c77e9"

var builtFirst = once(func(t testing.TB) release {
	dir := filepath.Join(workDir, firstRelease)
	succeed(t, exec.Command("sh", "-c", `mkdir "$0" && git -C .. archive "$1" | tar -xf - -C "$0"`, dir, firstRelease))
	return pack(t, dir, "")
})

func TestInstallOfTheFirstRelease(t *testing.T) {
	if exec.Command("git", "cat-file", "-e", firstRelease).Run() != nil {
		skip(t, "needs git, and a clone with commit "+firstRelease)
	}
	then := func(try setup) setup {
		return func(t *testing.T, h *home) {
			succeed(t, h.command(filepath.Join(builtFirst(t).unpacked, "install.sh"), "--allow", "--with-ringer"))
			h.nudgeFires()
			try(t, h)
			h.install("--uninstall")
			equal(t, "settings", read(t, h.settings()), "{}\n")
			equal(t, "the installer is left", exists(h.skill(".setup")), false)
			equal(t, "scripts", list(t, h.skill("scripts")), []string{"alerts.db"})
			equal(t, "alerts", h.scripts().column(`SELECT message FROM alerts`), []string{"it fires"})
		}
	}
	trySetups(t, map[string]setup{
		"from an archive": then(func(t *testing.T, h *home) { h.verifies(0, "version    unknown", "No check failed") }),
		"from the source": then(func(t *testing.T, h *home) { h.fromSource(source(t)).verifies(0, "No check failed") }),
		"from the source, without Go": then(func(t *testing.T, h *home) {
			h.fromSource(source(t)).withOnlyTools()
			h.verifies(0, "is sound, with 1 pending")
			equal(t, "a mistyped dry run", h.unchanged("--uninstall", "--dryrun").Status, 1)
			equal(t, "a dry run", h.unchanged("--uninstall", "--dry-run").Status, 0)
		}),
		"upgraded": then(func(t *testing.T, h *home) {
			settings := read(t, h.settings())
			h.install()
			equal(t, "settings", read(t, h.settings()), settings)
			equal(t, "backups of SKILL.md", backups(t, h.skill("SKILL.md")), nil)
			contains(t, h.sh(ourHook), "it fires")
		}),
		"upgraded, and then run by the old install.sh": then(func(t *testing.T, h *home) {
			h.install()
			h.fromSource(builtFirst(t).source).verifies(0, "No check failed")
			contains(t, h.unchanged("--uninstall", "--dry-run").Stdout, "Dry run")
		}),
		"in another folder under HOME": func(t *testing.T, h *home) {
			h.claudeDir = filepath.Join(h.dir, "other")
			h.env = append(h.env, "CLAUDE_CONFIG_DIR="+h.claudeDir)
			then(func(t *testing.T, h *home) { h.verifies(0) })(t, h)
		},
	})
}
