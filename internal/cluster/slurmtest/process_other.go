//go:build !linux

package slurmtest

import (
	"os"
	"os/exec"
)

func endWithParent(*exec.Cmd) {}

// Slurm's daemons run on Linux, so these signals are never sent.
var pause, resume os.Signal
