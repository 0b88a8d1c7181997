package cluster

import (
	"context"
	"time"
)

// poller paces the looks at a folder. Each wait is a small share of the time since something last happened. So short
// steps follow each other quickly, and long ones cost the file server little.
type poller struct{ quietSince time.Time }

const (
	shortestWait = time.Millisecond
	longestWait  = 500 * time.Millisecond
	waitsInQuiet = 32 // a wait is one part in so many of the quiet time
)

func newPoller() *poller { return &poller{time.Now()} }

// reset says that something has happened.
func (p *poller) reset() { p.quietSince = time.Now() }

// wait sleeps until the next look. It fails only if the context ends.
func (p *poller) wait(ctx context.Context) error {
	return sleep(ctx, min(max(time.Since(p.quietSince)/waitsInQuiet, shortestWait), longestWait))
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
