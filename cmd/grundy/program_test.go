//go:build linux

package main

import (
	"bufio"
	"io"
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

// A program that is being checked must not outlive Grundy, however Grundy is ended, and nor must its children.
func TestCheckedProgramEndsWithGrundy(t *testing.T) {
	for _, end := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL, syscall.SIGTERM} {
		t.Run(end.String(), func(t *testing.T) {
			if signal.Ignored(end) {
				t.Skip("the signal is ignored here, as under nohup")
			}
			r, alive := startCheckingAProgram(t)
			must(t, r.Process.Signal(end))
			if _, err := io.ReadAll(alive); err != nil {
				t.Errorf("the program is still running: %v", err)
			}
			r.Wait()
		})
	}
}

// startCheckingAProgram starts grundy check, and waits until its program is running and has a child. Those two hold
// the FIFO alive open for writing, so a read of it comes to the end only when both have gone.
func startCheckingAProgram(t *testing.T) (r *trial, alive *os.File) {
	const program = `#!/bin/sh
exec 3>alive
sleep 60 &
echo started >&3
sleep 60
`
	r = newTrial(t, program, "check subtraction 0..9 --time-limit 1m")
	r.Args = append(r.Args, "--program", "sh game.py")
	must(t, syscall.Mkfifo(r.path("alive"), 0o600))

	// A FIFO with no writer can neither be opened for reading nor waited on. This writer stands in for the program.
	standIn, err := os.OpenFile(r.path("alive"), os.O_RDWR, 0)
	must(t, err)
	defer standIn.Close()
	alive, err = os.Open(r.path("alive"))
	must(t, err)
	t.Cleanup(func() { alive.Close() })
	must(t, alive.SetReadDeadline(time.Now().Add(patience/4))) // before the program would end by itself

	must(t, r.Start())
	_, err = bufio.NewReader(alive).ReadString('\n')
	must(t, err)
	return r, alive
}
