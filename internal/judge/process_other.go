//go:build !unix

package judge

import "os/exec"

// endWithItsChildren leaves the default, which ends the program alone.
func endWithItsChildren(*exec.Cmd) {}
