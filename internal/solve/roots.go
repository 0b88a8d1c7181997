package solve

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// searchFirst is how many positions of a lone root are searched before layers are tried.
const searchFirst = 1 << 18

// suitsLayers reports whether layers are likely to be quicker yet. They handle each move
// twice, so a game with many moves gains only once its table is far beyond the cache.
func (s *Solver) suitsLayers() bool {
	return s.moves.Load() < 5*s.positions.Load() || s.positions.Load() > s.searchUpTo+15*s.SearchFirst
}

var errTryLayers = errors.New("the search has grown large")

// solveRoots picks the way. Each keeps what it has solved if it is stopped; a graph that is half listed is dropped.
func (s *Solver) solveRoots(ctx context.Context, states []game.State) error {
	if !slices.ContainsFunc(s.roots, func(entry uint64) bool { return entry&solved == 0 }) {
		return nil
	}
	if err := s.workers[0].hire(ctx); err != nil {
		return err
	}
	defer s.alertWhenDone(ctx)()
	s.stopped, s.lookAt = nil, firstLook
	lone := len(states) == 1 && len(states[0]) == 1 && !s.notLayered && !s.cyclic && !s.layers.isSolved()
	if lone && s.layers != nil && !slices.Equal(s.layers.root, states[0][0]) {
		s.dropLayers()
	}
	s.searchUpTo = 0
	if lone {
		s.searchUpTo = s.positions.Load() + s.SearchFirst
	}
	err := errTryLayers
	if !lone || s.layers == nil {
		err = s.searchWithRests(ctx)
	}
	if lone && (err == errTryLayers || ctx.Err() == nil && errors.Is(err, offheap.ErrFull) && !s.stopped.isTooLongForLayers()) {
		if s.layers == nil {
			s.layers = s.newLayers(states[0][0])
		}
		err = s.layers.solve(ctx, s.rest)
		if err != errNotLayered {
			s.saveIfStopped(ctx, err)
			return cmp.Or(err, s.takeFromLayers(states))
		}
		s.dropLayers()
		s.notLayered, s.searchUpTo = true, 0
		err = s.searchWithRests(ctx)
	}
	if err != errCycle {
		s.saveIfStopped(ctx, err)
		return err
	}
	s.cyclic = true
	return s.solveGraph(ctx)
}

func (s *Solver) dropLayers() {
	if s.layers != nil {
		s.layers.shelf.clear()
		s.layers = nil
		s.inLayers.Store(0)
	}
}

// takeFromLayers gives the roots the values that finished layers have.
func (s *Solver) takeFromLayers(states []game.State) (err error) {
	rest := s.roots
	for i := 0; i < len(states) && s.layers.isSolved(); i++ {
		rest = rest[1:]
		if s.traits.Scoring {
			rest = rest[1:]
		}
		for _, part := range states[i] {
			if value, err := s.layers.lookUp(part); err != nil {
				return err
			} else if value != 0 {
				rest[0] = value
			}
			rest = rest[1:]
		}
	}
	return nil
}

// searchWithRests stops the search whenever a checkpoint is due.
func (s *Solver) searchWithRests(ctx context.Context) error {
	for !s.cyclic {
		slice, cancel := ctx, func() {}
		if s.Checkpoint != nil {
			slice, cancel = context.WithDeadline(ctx, s.Checkpoint.due())
		}
		err := s.searchTogether(slice)
		cancel()
		if err == nil || ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if err := s.rest(); err != nil {
			return err
		}
	}
	return errCycle
}

// Checkpoint saves a long solve now and then.
type Checkpoint struct {
	Save     func() error  // calls Solver.Dump
	Every    time.Duration // 0 saves at every chance
	next     time.Time
	deadline time.Time // of a dump; zero if it has none
}

func (c *Checkpoint) due() time.Time {
	if c.next.IsZero() {
		c.next = time.Now().Add(c.Every)
	}
	return c.next
}

// rest saves a checkpoint if one is due. Those take a tenth of the time at most.
func (s *Solver) rest() error {
	c, began := s.Checkpoint, time.Now()
	if c == nil || began.Before(c.due()) {
		return nil
	}
	err := c.Save()
	c.next = time.Now()
	if c.Every > 0 {
		c.next = c.next.Add(max(c.Every, 10*time.Since(began)))
	}
	return err
}

// saveIfStopped makes a last checkpoint if a solve failed because its context ended. A time limit
// is still to be kept, so a dump that takes long is given up, and the checkpoint before it stays.
func (s *Solver) saveIfStopped(ctx context.Context, err error) {
	const mostTime = 400 * time.Millisecond
	c := s.Checkpoint
	if c == nil || err == nil || ctx.Err() == nil {
		return
	}
	c.deadline = time.Now().Add(mostTime)
	c.Save() // the caller reports why the solve stopped, which matters more
	c.deadline = time.Time{}
}

func (c *Checkpoint) isOverdue() bool {
	return c != nil && !c.deadline.IsZero() && time.Now().After(c.deadline)
}

func tooLong(most int64) *diag.Error {
	return diag.Limitf("a line of play is longer than %s", diag.Count(most, "move")).
		Fixf("check that every line of play ends, or allow more with --max-depth")
}
