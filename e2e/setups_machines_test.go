//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const noexecTMPDIR = `mount -t tmpfs -o noexec none "$TMPDIR"`

// asOrdinaryUser has file modes bind each command from here on, which they do not for root.
func (h *home) asOrdinaryUser() {
	if os.Getuid() == 0 {
		need(h.T, "setpriv")
		h.sh(`chown -R 65534:65534 . "$TMPDIR"`)
		h.launcher = []string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
	}
}

// whileUnreadable wants a file that may be written, but not read, to outlast try.
func (h *home) whileUnreadable(path string, try func()) {
	before := read(h.T, path)
	h.asOrdinaryUser()
	check(h.T, os.Chmod(path, 0o200))
	try()
	check(h.T, os.Chmod(path, 0o600))
	equal(h.T, path, read(h.T, path), before)
}

// lock makes a file immutable until the test ends, as Linux or a Mac does it.
func (h *home) lock(path string) {
	if exec.Command("sh", "-c", `chattr +i "$0" || chflags uchg "$0"`, path).Run() != nil {
		h.Skip("may not lock a file here")
	}
	h.Cleanup(func() { succeed(h.T, exec.Command("sh", "-c", `chattr -i "$0" || chflags nouchg "$0"`, path)) })
}

// keeps wants a sound command left as it is by an install, accepted by verify, and removed by an uninstall.
func keeps(command string) setup {
	return func(t *testing.T, h *home) {
		h.install()
		h.writeHooks(command)
		equal(t, "install", h.unchanged().Status, 0)
		h.nudgeFires()
		h.verifies(0)
		h.install("--uninstall")
		equal(t, "hooks", h.hooks("UserPromptSubmit"), nil)
	}
}

// interrupted stops a verify while it waits for the client, and wants the next run to clear up what that leaves.
func interrupted(signal syscall.Signal, scratchFolders int) setup {
	return func(t *testing.T, h *home) {
		h.install()
		tmp, asked := tempDir(t), filepath.Join(tempDir(t), "asked")
		h.env = append(h.env, "TMPDIR="+tmp)
		h.withClaude("touch '" + asked + "'; while kill -0 $PPID; do sleep 1; done")
		cmd := h.command(h.installer, "--verify")
		wait := start(t, cmd)
		waitFor(t, func() bool { return exists(asked) })
		check(t, cmd.Process.Signal(signal))
		lacks(t, wait().Stdout, "No check failed")
		equal(t, "scratch folders", len(list(t, tmp)), scratchFolders)
		h.install("--help")
		h.install("--version")
		equal(t, "scratch folders after --help and --version", len(list(t, tmp)), scratchFolders)

		for _, name := range []string{"scripts/.check_alerts", "scripts/.ack_alert", "../../.settings.json"} {
			write(t, h.skill(name+leftByADeadRun), "half")
		}
		theirs := []string{"clayworks-lite-nudge.tmp-notes", "nudge-scratch-20300601"}
		for _, name := range theirs {
			write(t, filepath.Join(tmp, name), "not ours")
		}
		h.withClaude("exit 1")
		h.install()
		equal(t, "what is left in TMPDIR", list(t, tmp), theirs)
		equal(t, "leftovers", h.leftovers(), "")
	}
}

func TestItWorksOrNamesTheCause(t *testing.T) {
	trySetups(t, map[string]setup{
		"settings link into a read-only folder": func(t *testing.T, h *home) {
			target := filepath.Join(h.dir, "nix/settings.json")
			write(t, target, "{}")
			h.sh("mkdir .claude && ln -s ../nix/settings.json .claude")
			h.withMounts(`mount --bind -o ro "$HOME/nix" "$HOME/nix"`)
			got := h.unchanged()
			equal(t, "status", got.Status, 1)
			contains(t, got.Stderr, target+": read-only file system; nothing was changed")
			lacks(t, got.Stdout, "added")

			write(t, target, `{"hooks":{"UserPromptSubmit":[`+found(t, `hooks.UserPromptSubmit: (.*)`, got.Stdout)+`]}}`)
			h.install()
			h.nudgeFires()
			equal(t, "backups", backups(t, h.backupStem()), nil)
			contains(t, h.unchanged("--uninstall").Stdout, "remove from UserPromptSubmit")
		},
		"settings are read-only to their owner": func(t *testing.T, h *home) {
			write(t, h.settings(), "{}")
			check(t, os.Chmod(h.settings(), 0o444))
			got := h.unchanged()
			equal(t, "status", got.Status, 1)
			contains(t, got.Stderr, h.settings()+": it is read-only; nothing was changed")
			contains(t, got.Stdout, "add to the array hooks.UserPromptSubmit", ourHook)

			check(t, os.Chmod(h.settings(), 0o644))
			h.install()
			check(t, os.Chmod(h.settings(), 0o444))
			equal(t, "an install with nothing to add", h.unchanged().Status, 0)
			contains(t, h.unchanged("--uninstall").Stdout, "remove from UserPromptSubmit")
		},
		"settings are another user's": func(t *testing.T, h *home) {
			needRoot(t)
			write(t, h.settings(), "{}")
			h.sh("chmod 644 .claude/settings.json")
			h.asOrdinaryUser()
			check(t, os.Chown(h.settings(), 0, 0))
			contains(t, h.unchanged().Stderr, h.settings()+": permission denied; nothing was changed")
		},
		"settings cannot be read": func(t *testing.T, h *home) {
			h.install()
			h.whileUnreadable(h.settings(), func() {
				failsWith(t, h.unchanged("--allow"), h.settings(), "permission denied; nothing was changed")
				failsWith(t, h.unchanged("--uninstall"), h.settings(), "permission denied; nothing was removed")
			})
		},
		"SKILL.md cannot be read, and so not backed up": func(t *testing.T, h *home) {
			write(t, h.skill("SKILL.md"), "My own rule.\n")
			h.whileUnreadable(h.skill("SKILL.md"), func() {
				failsWith(t, h.unchanged(), h.skill("SKILL.md"), "permission denied; nothing was changed")
			})
		},
		"an archive lacks a file": func(t *testing.T, h *home) {
			h.install()
			h.withNewerSkillDoc()
			h.sh("rm newer/bin/status_line")
			failsWith(t, h.unchanged(), "bin/status_line", "nothing was changed")
		},
		"our files are read-only": func(t *testing.T, h *home) {
			const protect = "cd ~/.claude/" + skillPath + " && chmod a-w .setup .SKILL.template .gitignore SKILL.md scripts/*"
			h.install()
			h.sh("echo older >>" + ourHook + " && " + protect)
			h.withNewerSkillDoc()
			h.asOrdinaryUser()
			h.install()
			contains(t, read(t, h.skill("SKILL.md")), "A newer line.")
			equal(t, "it is the new program", read(t, h.skill("scripts/check_alerts")) == read(t, filepath.Join(h.dir, "newer/bin/check_alerts")), true)
			h.sh(protect)
			h.install("--uninstall")
			equal(t, "the skill's folder is left", exists(h.skill("")), false)
		},
		"Python's SKILL.md is read-only": func(t *testing.T, h *home) {
			h.installPython(pythonHook)
			check(t, os.Chmod(h.skill("SKILL.md"), 0o444))
			h.asOrdinaryUser()
			h.install()
			contains(t, read(t, h.skill("SKILL.md")), ourHook+`"`)
			equal(t, "backups", backups(t, h.skill("SKILL.md")), []string{pythonSkillDoc})
		},
		"SKILL.md is a link into a read-only folder": func(t *testing.T, h *home) {
			h.install()
			target := h.moveToDotfiles("SKILL.md")
			h.withNewerSkillDoc()
			h.asOrdinaryUser()
			folder{t, filepath.Dir(target)}.makeReadOnly()
			contains(t, h.install(), "warning    cannot change "+target)
			lacks(t, read(t, target), "A newer line.")
		},
		"SKILL.md is mounted read-only": func(t *testing.T, h *home) {
			h.install()
			h.withNewerSkillDoc()
			h.withMounts(`doc=~/.claude/` + skillPath + `/SKILL.md; mount --bind -o ro "$doc" "$doc"`)
			failsWith(t, h.unchanged("--allow"), "SKILL.md: read-only file system; nothing was changed")
		},
		"a file is locked": func(t *testing.T, h *home) {
			h.install()
			h.withNewerSkillDoc()
			h.lock(h.skill("SKILL.md"))
			const cause = "SKILL.md: operation not permitted, so it may be locked; "
			failsWith(t, h.unchanged("--uninstall"), cause+"nothing was removed")
			failsWith(t, h.unchanged("--allow"), cause+"nothing was changed")
		},
		"a program is a link into a read-only folder": func(t *testing.T, h *home) {
			h.install()
			target := h.moveToDotfiles("scripts/add_alert")
			h.withMounts(`mount --bind -o ro "$HOME/dotfiles" "$HOME/dotfiles"`)
			h.install("--uninstall")
			equal(t, "the skill's folder is left", exists(h.skill("")), false)
			equal(t, "what the link led to is left", exists(target), true)
		},
		"the skills folder is read-only": func(t *testing.T, h *home) {
			h.sh("mkdir -p .claude/skills")
			h.withMounts(`mount --bind -o ro "$HOME/.claude/skills" "$HOME/.claude/skills"`)
			failsWith(t, h.unchanged(), skillPath+"/.gitignore: read-only file system; nothing was changed")
		},
		"settings are a bind mount": func(t *testing.T, h *home) {
			const theirs = `{"model": "opus"}`
			outside := filepath.Join(h.dir, "host.json")
			write(t, outside, theirs)
			write(t, h.settings(), "")
			h.withMounts(`mount --bind "$HOME/host.json" "$HOME/.claude/settings.json"`)
			h.install()
			contains(t, read(t, outside), ourHook)
			equal(t, "backups", backups(t, h.backupStem()), []string{theirs})
			h.install("--uninstall")
			equal(t, "uninstalled", read(t, outside), theirs)
		},
		"a hook spelled with HOME":       keeps(`"$HOME` + ourHook[1:] + `"`),
		"a hook spelled with a fallback": keeps(`"${CLAUDE_CONFIG_DIR:-$HOME/.claude}/` + skillPath + `/scripts/check_alerts"`),
		"the manual's variation for scripts": func(t *testing.T, h *home) {
			command := found(t, `(?m)^(\[ "\$CLAUDE_CODE_ENTRYPOINT".*)`, read(t, "../docs/install.md"))
			keeps(command)(t, h)
			h.writeHooks(strings.Replace(command, ourHook, pythonHook, 1))
			h.install()
			equal(t, "upgraded", h.hooks("UserPromptSubmit"), []string{command})
			equal(t, "in a script", h.sh("CLAUDE_CODE_ENTRYPOINT=sdk-cli; "+command), "")
		},
		"the manual's variation for a runtime that cannot start": func(t *testing.T, h *home) {
			command := found(t, `(?m)^(~.* \|\| exit 1)$`, read(t, "../docs/install.md"))
			keeps(command)(t, h)
			h.install()
			for command, status := range map[string]int{ourHook: 2, command: 1} {
				equal(t, command, run(t, h.command("sh", "-c", "export GOMEMLIMIT=1G; "+command)).Status, status)
			}
		},
		"a Claude folder elsewhere under HOME": func(t *testing.T, h *home) {
			h.claudeDir = filepath.Join(h.dir, ".config/claude")
			h.install("--claude-dir", h.claudeDir)
			equal(t, "hooks", h.hooks("UserPromptSubmit"), []string{"~/.config/claude/" + skillPath + "/scripts/check_alerts"})
		},
		"root installs for a user": func(t *testing.T, h *home) {
			needRoot(t)
			check(t, os.Chown(h.dir, nobody, nobody))
			write(t, h.settings(), plugin)
			h.sh("chown -R 65534:65534 . && chown 1:1 .claude/settings.json")
			h.install()
			equal(t, "not the user's", h.sh("find . ! -user 65534"), "./.claude/settings.json\n")
			equal(t, "the settings' owner", h.sh("find . -user 1"), "./.claude/settings.json\n")
			succeed(t, unprivileged(h.scripts().command("add_alert", past, "m")))
			h.sh("chown -R 0 .claude/skills")
			h.verifies(0, "belongs to root")
		},
		"TMPDIR is noexec": func(t *testing.T, h *home) {
			h.withMounts(noexecTMPDIR)
			h.install()
			h.verifies(0, "self-test: added")
			h.fromSource(built(t).source, "TMPDIR="+tempDir(t))
			failsWith(t, h.unchanged(), "TMPDIR", "noexec")
			contains(t, h.install("--uninstall"), "Uninstalled")
		},
		"TMPDIR does not exist": func(t *testing.T, h *home) {
			h.env = append(h.env, "TMPDIR=/no/such/folder")
			h.install()
			h.verifies(0, "self-test: added")
			contains(t, h.install("--uninstall"), "Uninstalled")
			failsWith(t, h.fromSource(built(t).source, h.env...).unchanged(), "TMPDIR")
		},
		// TestInstallFromAClone has core.autocrlf.
		"run by sh, through links": func(t *testing.T, h *home) {
			check(t, os.Symlink(h.installer, filepath.Join(h.dir, "first")))
			h.sh("mkdir bin && ln -s ../first bin/second && sh bin/second")
			h.nudgeFires()
		},
		"an archive for another system": func(t *testing.T, h *home) {
			h.sh("cp -R '" + built(t).unpacked + "' archive && printf '\\0\\0' >archive/bin/setup")
			h.installer = filepath.Join(h.dir, "archive/install.sh")
			failsWith(t, h.unchanged(), "do not run here", "xattr -dr com.apple.quarantine")
		},
		"the source was deleted": func(t *testing.T, h *home) {
			h.claudeDir = filepath.Join(h.dir, "my claude")
			out := h.sh("cp -R '" + built(t).unpacked + "' archive && archive/install.sh --claude-dir 'my claude' && rm -r archive")
			verify, undo := found(t, `To check: (.*)`, out), found(t, `To undo: (.*)`, out)
			contains(t, h.sh(verify), "No check failed")
			contains(t, h.sh(strings.Replace(verify, "--verify", "--status-line", 1)), "added      status line")
			h.sh(undo)
			equal(t, "settings", read(t, h.settings()), "{}\n")
			equal(t, "the skill's folder is left", exists(h.skill("")), false)
		},
		"empty containers were there before": func(t *testing.T, h *home) {
			write(t, h.settings(), `{"hooks": {}, "permissions": {"allow": [], "deny": []}}`)
			h.install("--allow")
			h.install("--uninstall")
			equal(t, "settings", read(t, h.settings()), `{"permissions": {"deny": []}}`)
		},
		"Ctrl-C":    interrupted(syscall.SIGINT, 0),
		"a hang-up": interrupted(syscall.SIGHUP, 0),
		"kill":      interrupted(syscall.SIGTERM, 0),
		"kill -9":   interrupted(syscall.SIGKILL, 1),
		"50,000 plugins": func(t *testing.T, h *home) { // Looking each up among all would outlast the test run.
			var others strings.Builder
			for i := range 50_000 {
				fmt.Fprintf(&others, `"plugin%d@market": true, `, i)
			}
			write(t, h.settings(), strings.Replace(plugin, `"clayworks-lite@`, others.String()+`"clayworks-lite@`, 1))
			contains(t, h.install(), "claude plugin disable clayworks-lite@")
		},
		"16,000 strings in a hooks array": func(t *testing.T, h *home) {
			theirs := `{"hooks":{"UserPromptSubmit":[{"hooks":[` + strings.Repeat(`"x",`, 15_999) + `"x"]}]}}`
			write(t, h.settings(), theirs)
			h.install()
			h.install("--uninstall")
			equal(t, "the settings are as they were", read(t, h.settings()) == theirs, true)
		},
	})
}
