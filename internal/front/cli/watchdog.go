package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Work stops itself at a limit or a signal. But a command that is blocked on its input or output never sees its
// context, and not every allocation is asked for first. So a watchdog ends a command that has not stopped in time.
// Together these two times are under a second.
const (
	timeToStop   = 700 * time.Millisecond // for the command to save its work and report
	timeToReport = 100 * time.Millisecond // for each of the watchdog's own writes, which may block too
)

// watchdog holds a command to its limits.
type watchdog struct {
	overrun chan error // why the command must be ended
	once    sync.Once
}

func newWatchdog() *watchdog { return &watchdog{overrun: make(chan error, 1)} }

// end asks Main to end the command. The first reason is the one that is reported.
func (w *watchdog) end(reason error) {
	select {
	case w.overrun <- reason:
	default:
	}
}

// watchContext ends the command soon after a context does.
func (w *watchdog) watchContext(ctx context.Context) {
	context.AfterFunc(ctx, func() {
		time.Sleep(timeToStop)
		w.end(ctx.Err())
	})
}

// watchTime puts a command under its --timeout. That of serve is for each request, and is left to it.
func (w *watchdog) watchTime(cmd *cobra.Command) {
	flag := cmd.Flags().Lookup("timeout")
	if flag == nil || cmd.Name() == "serve" {
		return
	}
	limit, err := time.ParseDuration(flag.Value.String())
	if err != nil { // none was given
		return
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), limit)
	cmd.SetContext(ctx)
	// The last of the output is written after the command has returned, so this outlasts the context.
	time.AfterFunc(limit, func() {
		defer cancel()
		time.Sleep(timeToStop)
		w.end(context.DeadlineExceeded)
	})
}

// watchMemory puts the whole process under a limit. Only the first call counts.
func (w *watchdog) watchMemory(limit int64) {
	// No program fills memory faster than this, so the next look can wait until the room could be gone.
	const bytesPerMillisecond = 8 << 20
	const longestWait = 1000 // milliseconds
	w.once.Do(func() {
		machine.LimitProcess(limit)
		go func() {
			for room := machine.RoomBeforeOverrun(); room >= 0; room = machine.RoomBeforeOverrun() {
				wait := min(1+room/bytesPerMillisecond, longestWait)
				time.Sleep(time.Duration(wait) * time.Millisecond)
			}
			w.end(game.MemoryReached(limit))
		}()
	})
}

// interruptible gives a context that Ctrl-C, SIGTERM and a hang-up cancel.
func interruptible() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), signals...)
}

// saveTerminal returns what undoes the changes that play makes to the terminal.
func (c *console) saveTerminal() (restore func()) {
	const showCursor, plainPaste, plainKeys = "\x1b[?25h", "\x1b[?2004l", "\x1b[>4m\x1b[=0;1u"
	if c.terminal == nil {
		return func() {}
	}
	in := int(c.in.Fd())
	before, err := term.GetState(in)
	if err != nil {
		return func() {}
	}
	return func() {
		if now, err := term.GetState(in); err == nil && *now != *before {
			term.Restore(in, before)
			fmt.Fprintln(c.terminal, showCursor+plainPaste+plainKeys)
		}
	}
}

// abandon does what a command would have done had it stopped by itself, and gives its exit code.
// The command is still running, so this touches nothing that it may be using without a lock.
func (c *console) abandon(reason error, restoreTerminal func()) int {
	atomicfile.Abandon()
	briefly(func() {
		restoreTerminal()
		c.answers.Flush()
	})
	briefly(func() {
		if c.err.columns > 0 {
			io.WriteString(c.err.to, clearLine)
		}
		io.WriteString(c.err.to, reportOf(reason))
	})
	return int(codeOf(reason))
}

// briefly runs work that may block, and waits for it no longer than timeToReport.
func briefly(work func()) {
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(timeToReport):
	}
}
