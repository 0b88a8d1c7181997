package cli

import (
	"bufio"
	"io"
	"sync"
	"time"
)

const (
	outputBufferBytes = 64 << 10
	longestHold       = 100 * time.Millisecond
)

// answerWriter is standard output. It can hold a batch's finished answers for a moment, so that quick ones
// share a system call. They are then written even if the next answer never comes. It is safe for concurrent use.
type answerWriter struct {
	mu      sync.Mutex
	to      *bufio.Writer
	holding bool
}

func newAnswerWriter(to io.Writer) *answerWriter {
	return &answerWriter{to: bufio.NewWriterSize(to, outputBufferBytes)}
}

func (a *answerWriter) Write(text []byte) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	written, err := a.to.Write(text)
	if err != nil || a.holding {
		return written, err
	}
	return written, a.to.Flush()
}

// Flush writes what is held. An error is given again by every later call.
func (a *answerWriter) Flush() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.to.Flush()
}

// hold lets what is written wait for longestHold at most, until release is called.
func (a *answerWriter) hold() (release func()) {
	a.setHolding(true)
	released := make(chan struct{})
	go func() {
		for {
			select {
			case <-released:
				return
			case <-time.After(longestHold):
				a.Flush()
			}
		}
	}()
	return func() {
		close(released)
		a.setHolding(false)
		a.Flush()
	}
}

func (a *answerWriter) setHolding(holding bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.holding = holding
}
