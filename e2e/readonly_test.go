//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const nobody = 65534

// unprivileged makes cmd run as a user whom file modes bind.
func unprivileged(cmd *exec.Cmd) *exec.Cmd {
	if os.Getuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func (f folder) unprivileged(argv ...string) result {
	return run(f.TB, unprivileged(f.command(argv[0], argv[1:]...)))
}

func (f folder) makeReadOnly() {
	check(f.TB, os.Chmod(f.dir, 0o555))
	f.Cleanup(func() { os.Chmod(f.dir, 0o755) })
}

func TestReadOnlyFolder(t *testing.T) {
	for _, fileMode := range []os.FileMode{0o444, 0o666} {
		f := newFolder(t, "scripts")
		f.add(past, "m")
		check(t, os.Chmod(f.db(), fileMode))
		f.makeReadOnly()
		failsWith(t, f.unprivileged("add_alert", past, "n"), f.db(), "read-only", "sandbox")
		failsWith(t, f.unprivileged("ack_alert", "1"), f.db(), "read-only", "sandbox")
		equal(t, "check", f.unprivileged("check_alerts"), f.due("[1] "+past+": m"))
	}
	empty := newFolder(t, "scripts")
	empty.makeReadOnly()
	for _, argv := range everyProgram {
		failsWith(t, empty.unprivileged(argv...), empty.db(), "read-only")
	}
}

func TestAnotherUsersDatabase(t *testing.T) {
	needRoot(t)
	for _, fileMode := range []os.FileMode{0o600, 0o644} {
		f := newFolder(t, "scripts")
		f.add(past, "m")
		check(t, os.Chmod(f.db(), fileMode))
		check(t, os.Chown(f.dir, nobody, nobody))
		failsWith(t, f.unprivileged("add_alert", past, "n"), f.db(), "another user may own it", "sudo")
		failsWith(t, f.unprivileged("ack_alert", "1"), f.db(), "another user may own it", "sudo")
	}
}

func TestWhatCannotBeReadIsNotCalledNotInstalled(t *testing.T) {
	hides := func(name string, modes ...os.FileMode) setup {
		return func(t *testing.T, h *home) {
			h.sh("mkdir -p dotfiles/" + skillPath + "/scripts")
			h.sh("mkdir .claude && ln -s ../dotfiles/skills .claude && echo {} >.claude/settings.json")
			write(t, h.skill("SKILL.md"), pythonSkillDoc)
			h.asOrdinaryUser()
			path := filepath.Join(h.dir, name)
			defer os.Chmod(path, 0o755)
			refuses := func(cause string) {
				for _, mode := range modes {
					check(t, os.Chmod(path, mode))
					failsWith(t, h.try("--uninstall"), h.claudeDir, cause)
					got := h.try("--verify")
					equal(t, "verify", got.Status, 1)
					lacks(t, got.Stderr, "not installed")
				}
			}
			refuses("permission denied")
			h.installer = filepath.Join(source(t), "install.sh")
			h.withOnlyTools()
			refuses("cannot read")
		}
	}
	trySetups(t, map[string]setup{
		"the Claude folder":    hides(".claude", 0, 0o600),
		"where a link leads":   hides("dotfiles", 0),
		"the skill's folder":   hides(".claude/"+skillPath, 0),
		"the programs' folder": hides(".claude/"+skillPath+"/scripts", 0, 0o600),
		"SKILL.md":             hides(".claude/"+skillPath+"/SKILL.md", 0),
		"the settings":         hides(".claude/settings.json", 0),
	})
}
