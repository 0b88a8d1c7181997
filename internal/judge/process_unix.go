//go:build unix

package judge

import (
	"os/exec"
	"syscall"
)

// endWithItsChildren makes a time limit end the processes that a program starts, too.
func endWithItsChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
