//go:build !linux

package slurmtest

import "os/exec"

func endWithParent(*exec.Cmd) {}
