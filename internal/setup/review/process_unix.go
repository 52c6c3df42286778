//go:build unix

package review

import (
	"os/exec"
	"syscall"
)

// endChildrenToo makes the time limit of cmd hold for what it starts.
func endChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
