//go:build unix

package launch

import (
	"os/exec"
	"syscall"
)

// detach keeps the terminal's Ctrl-C from a child. The driver alone gets that, and then ends its tasks in order.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
