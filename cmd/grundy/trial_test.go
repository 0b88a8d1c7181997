//go:build linux

package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience bounds a hang. It is far longer than any limit that these tests set.
const patience = 2 * time.Minute

// The exit codes that these tests expect.
const (
	exitOK    = 0
	exitLimit = 3
)

// trial is one run of the command, in a folder of its own.
type trial struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

// newTrial prepares a command. Its folder holds the rules as game.py.
func newTrial(t *testing.T, rules, args string) *trial {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	r := &trial{Cmd: exec.CommandContext(ctx, "grundy", strings.Fields(args)...)}
	r.Dir = t.TempDir()
	r.Stdout = &r.stdout
	r.Stderr = &r.stderr
	r.WaitDelay = time.Second // in case a child of the command keeps its output open
	must(t, os.WriteFile(r.path("game.py"), []byte(rules), 0o600))
	return r
}

func (r *trial) path(name string) string { return filepath.Join(r.Dir, name) }

// expect runs the command, and checks its exit code and a part of its standard error.
func (r *trial) expect(t *testing.T, code int, complaint string) {
	t.Helper()
	r.Run() // a failure shows in the exit code
	if r.ProcessState.ExitCode() != code || !strings.Contains(r.stderr.String(), complaint) {
		t.Fatalf("%v: got %v and %.600q, want exit code %d and %q",
			r.Args, r.ProcessState, &r.stderr, code, complaint)
	}
}

// openPipe gives one that stays open until the test ends.
func openPipe(t *testing.T) (read, write *os.File) {
	read, write, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() {
		read.Close()
		write.Close()
	})
	return read, write
}
