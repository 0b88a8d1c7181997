package slurmtest

import (
	"os"
	"os/exec"
	"syscall"
)

// endWithParent leaves no daemon behind if a test is killed, or panics. Ctrl-C does not reach the daemon, which must
// outlive the jobs.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

// These signals hold a process still, and let it go on.
var pause, resume os.Signal = syscall.SIGSTOP, syscall.SIGCONT
