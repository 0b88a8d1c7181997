package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
)

const (
	progressDelay = 500 * time.Millisecond
	progressEvery = 200 * time.Millisecond
	usualColumns  = 80 // of a terminal that does not say
	longestStatus = 400
	clearLine     = "\r\x1b[K"
)

// terminalColumns returns the width of the terminal that f is, or 0.
func terminalColumns(f *os.File) int {
	if !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
		return columns
	}
	return usualColumns
}

// statusWriter is standard error with a status line, which gives way to
// anything else that is written to the terminal.
type statusWriter struct {
	to      io.Writer
	columns int // 0 off a terminal, where there is no status line

	mu       sync.Mutex
	shown    bool // the status line is on the screen
	openLine bool // other text has left the cursor within a line
}

func (w *statusWriter) Write(text []byte) (int, error) { return w.write(w.to, text) }

// write clears the status line, and writes text to a stream that is on the same terminal.
func (w *statusWriter) write(to io.Writer, text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.shown {
		w.shown = false
		fmt.Fprint(w.to, clearLine)
	}
	if len(text) == 0 {
		return 0, nil
	}
	w.openLine = text[len(text)-1] != '\n'
	return to.Write(text)
}

// sharing wraps another stream so that, if it is on the terminal too, writing
// to it clears the status line first.
func (w *statusWriter) sharing(other io.Writer, onTerminal bool) io.Writer {
	if !onTerminal {
		return other
	}
	return writerFunc(func(text []byte) (int, error) { return w.write(other, text) })
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(text []byte) (int, error) { return f(text) }

// show replaces the status line. That is cut to the terminal, since a line that wraps could not be cleared.
func (w *statusWriter) show(status string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.openLine {
		return
	}
	line := []rune(strings.ReplaceAll(diag.Printable(diag.Clip(status, longestStatus)), "\n", " "))
	for len(line) > 0 && diag.Width(string(line)) >= w.columns {
		line = line[:len(line)-1]
	}
	w.shown = true
	fmt.Fprintf(w.to, "\r%s\x1b[K", string(line))
}

// showProgress shows the progress of long work on the terminal, until stop is called.
func (c *console) showProgress(progress func() session.Progress) (stop func()) {
	if c.err.columns == 0 {
		return func() {}
	}
	began := time.Now()
	quit := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for wait := progressDelay; ; wait = progressEvery {
			select {
			case <-quit:
				return
			case <-time.After(wait):
				c.err.show(statusLine(progress(), time.Since(began)))
			}
		}
	})
	return sync.OnceFunc(func() {
		close(quit)
		watcher.Wait()
		c.err.Write(nil) // clears the status line
	})
}

func statusLine(p session.Progress, spent time.Duration) string {
	if p.Layers != nil {
		return layersStatusLine(p)
	}
	const mebibyte = 1 << 20
	parts := []string{
		diag.Count(p.Count, p.Unit),
		diag.Grouped(int64(float64(p.Count)/spent.Seconds())) + " a second",
		diag.Grouped(p.Memory/mebibyte) + " MiB",
	}
	if p.Done > 0 && p.Done < 1 {
		left := time.Duration(float64(spent) * (1 - p.Done) / p.Done)
		parts = append(parts, fmt.Sprintf("%.0f%%, about %v left", 100*p.Done, left.Round(time.Second)))
	}
	if p.Steps != nil {
		parts = append(parts, p.Steps.String())
	}
	if p.Current != "" {
		parts = append(parts, "at "+p.Current)
	}
	return strings.Join(parts, "; ")
}

// layersStatusLine puts first what matters most in a long solve, since a narrow terminal cuts the line.
func layersStatusLine(p session.Progress) string {
	parts := []string{p.Layers.Stage}
	if left := p.Layers.Left.Round(time.Second); left > 0 {
		parts = append(parts, fmt.Sprintf("about %v left", left))
	}
	if p.Layers.Disk > 0 {
		parts = append(parts, diag.Bytes(p.Layers.Disk)+" disk")
	}
	parts = append(parts, diag.Grouped(p.Layers.Rate)+" a second")
	if p.Steps != nil {
		parts = append(parts, p.Steps.String())
	}
	parts = append(parts, diag.Count(p.Count, p.Unit), diag.Bytes(p.Memory)+" memory")
	return strings.Join(parts, "; ")
}
