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

func TestCheckedProgramEndsWithGrundy(t *testing.T) {
	// The program and its child hold a FIFO open, so it ends only when both have.
	const program = "#!/bin/sh\nexec 3>alive\nsleep 60 &\necho started >&3\nsleep 60\n"
	for _, end := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL, syscall.SIGTERM} {
		t.Run(end.String(), func(t *testing.T) {
			if signal.Ignored(end) {
				t.Skip("the signal is ignored here, as under nohup")
			}
			r := newTrial(t, program, "check subtraction 0..9 --time-limit 1m")
			r.Args = append(r.Args, "--program", "sh game.py")
			must(t, syscall.Mkfifo(r.path("alive"), 0o600))
			own, err := os.OpenFile(r.path("alive"), os.O_RDWR, 0) // so that the next open does not wait
			must(t, err)
			alive, err := os.Open(r.path("alive"))
			must(t, err)
			defer alive.Close()
			must(t, alive.SetReadDeadline(time.Now().Add(patience/4)))
			must(t, r.Start())
			_, err = bufio.NewReader(alive).ReadString('\n')
			must(t, err)
			own.Close()
			must(t, r.Process.Signal(end))
			if _, err := io.ReadAll(alive); err != nil {
				t.Errorf("the program is still running: %v", err)
			}
			r.Wait()
		})
	}
}
