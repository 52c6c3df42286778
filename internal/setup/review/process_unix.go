//go:build unix

package review

import (
	"os/exec"
	"syscall"
)

// endChildrenToo makes whatever ends cmd, a time limit or a signal, end what it has started too.
func endChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
