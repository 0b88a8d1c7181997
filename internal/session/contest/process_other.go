//go:build !unix && !windows

package contest

import "os/exec"

// start runs a program. To cancel the command ends the program alone.
func start(cmd *exec.Cmd) (end func(), err error) { return func() {}, cmd.Start() }
