package solve

import (
	"context"
	"errors"
	"time"
)

// Checkpoint saves a long solve now and then.
type Checkpoint struct {
	Save  func() error  // calls Solver.Dump
	Every time.Duration // 0 saves at every chance

	next     time.Time // when one is due; zero until that is first asked
	deadline time.Time // of a dump; zero if it has none
}

func (c *Checkpoint) due() time.Time {
	if c.next.IsZero() {
		c.next = time.Now().Add(c.Every)
	}
	return c.next
}

// isOverdue reports whether the dump that is being written should be given up. It may be called on nil.
func (c *Checkpoint) isOverdue() bool {
	return c != nil && !c.deadline.IsZero() && time.Now().After(c.deadline)
}

// saveIfDue saves a checkpoint if one is due.
func (s *Solver) saveIfDue() error {
	const workPerSave = 10 // the solve runs for at least so many times as long as a save took
	c := s.Checkpoint
	began := time.Now()
	if c == nil || began.Before(c.due()) {
		return nil
	}
	err := c.Save()
	c.next = time.Now()
	if c.Every > 0 {
		c.next = c.next.Add(max(c.Every, workPerSave*time.Since(began)))
	}
	return err
}

// saveIfStopped makes a last checkpoint of a solve that has failed, if its context has ended. A time limit
// is still to be kept, so a dump that takes long is given up, and the checkpoint before it stays.
func (s *Solver) saveIfStopped(ctx context.Context) {
	const mostTime = 400 * time.Millisecond
	c := s.Checkpoint
	if c == nil || ctx.Err() == nil {
		return
	}
	c.deadline = time.Now().Add(mostTime)
	c.Save() // the caller reports why the solve stopped, which matters more
	c.deadline = time.Time{}
}

// searchWithCheckpoints searches the roots, and stops for a save whenever one is due.
// Each new start soon passes over what is solved, to where the last one stopped.
func (s *Solver) searchWithCheckpoints(ctx context.Context) error {
	if s.cyclic {
		return errCycle
	}
	for {
		err := s.withRestarts(ctx, func() error { return s.searchUntilDue(ctx) })
		isDue := errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
		if !isDue {
			return err
		}
		if err := s.saveIfDue(); err != nil {
			return err
		}
	}
}

func (s *Solver) searchUntilDue(ctx context.Context) error {
	if s.Checkpoint == nil {
		return s.searchTogether(ctx)
	}
	ctx, cancel := context.WithDeadline(ctx, s.Checkpoint.due())
	defer cancel()
	return s.searchTogether(ctx)
}
