package slurmtest

import (
	"os/exec"
	"syscall"
)

// endWithParent leaves no daemon behind if a test is killed, or panics. Ctrl-C does not reach the daemon, which must
// outlive the jobs.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
