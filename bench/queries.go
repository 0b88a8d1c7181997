package main

import (
	"os"
	"os/exec"
)

// packageQueries times a bot's queries through the Python package. They are too short to time from outside.
func packageQueries(b *bench) error {
	cmd := exec.Command("python3", "bench/queries.py")
	cmd.Env = append(os.Environ(), "PYTHONPATH=python/src", "GRUNDY_BINARY="+b.grundy)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
