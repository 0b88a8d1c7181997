//go:build unix

package contest

import (
	"os/exec"
	"syscall"
)

// watcherScript waits for its input to end, and then kills its process group.
// The system closes that input when Grundy ends, even by SIGKILL, which Grundy itself could not act on.
const watcherScript = `trap '' HUP INT QUIT TERM; read line; kill -s KILL 0`

// start runs a program in a process group of its own. All of the group is killed
// when the command is cancelled, when end is called, or when Grundy ends.
func start(cmd *exec.Cmd) (end func(), err error) {
	watcherGroup, stopWatcher := startWatcher()
	// With no watcher to join, the program leads a new group, which takes its id.
	group := func() int {
		if watcherGroup != 0 {
			return watcherGroup
		}
		return cmd.Process.Pid
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watcherGroup}
	cmd.Cancel = func() error {
		cmd.Process.Kill() // it may have left the group
		return syscall.Kill(-group(), syscall.SIGKILL)
	}
	if err := cmd.Start(); err != nil {
		stopWatcher()
		return nil, err
	}
	return func() {
		syscall.Kill(-group(), syscall.SIGKILL)
		stopWatcher()
	}, nil
}

// startWatcher gives the id of a new process group that will not outlive Grundy, or 0 on a system with no shell.
func startWatcher() (group int, stop func()) {
	watcher := exec.Command("/bin/sh", "-c", watcherScript)
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	watcher.Env = []string{}
	input, err := watcher.StdinPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return 0, func() {}
	}
	return watcher.Process.Pid, func() {
		input.Close()
		watcher.Wait()
	}
}
