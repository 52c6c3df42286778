//go:build unix

package e2e

import (
	"os"
	"os/exec"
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
