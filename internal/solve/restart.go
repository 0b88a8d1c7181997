package solve

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// A solve starts in the plainest way, which costs nothing to set up. Once it is no longer small, it tries quicker ones:
// packed keys, batches and a narrow table. Each is given up if the game turns out not to suit it.
//
// Such a change is made only while the workers' stacks are empty. So the search stops with an error that asks
// for it, and then starts again. It soon passes over what is solved, to where it had stopped.

// errGrown stops a solve that has just ceased to be small.
var errGrown = errors.New("the solve is no longer small")

// hasJustGrown reports whether it is time for errGrown, with so many positions begun and not yet solved.
func (s *Solver) hasJustGrown(begun int64) bool {
	return !s.grown && s.positions.Load()+begun >= s.SmallUpTo || s.isTimeToSweep(begun)
}

// asksForChange reports whether an error is one that withRestarts answers.
func asksForChange(err error) bool {
	var misfit *game.Misfit
	return err == errGrown || err == errTooDeep || err == table.ErrPaletteFull || errors.As(err, &misfit)
}

// withRestarts runs work, and runs it again each time that it has stopped for a change.
func (s *Solver) withRestarts(ctx context.Context, work func() error) error {
	for {
		err := work()
		if !asksForChange(err) {
			return err
		}
		if err := s.change(ctx, err); err != nil {
			return err
		}
	}
}

func (s *Solver) change(ctx context.Context, reason error) error {
	var misfit *game.Misfit
	switch {
	case errors.As(reason, &misfit):
		return s.pack(ctx, misfit.Positions)
	case reason == errGrown && s.wantsSweep():
		return errTrySweep
	case reason == errGrown:
		return s.grow(ctx)
	case reason == errTooDeep:
		return s.giveUpBatches()
	}
	return s.giveUpNarrow()
}

// grow takes up the quicker ways.
func (s *Solver) grow(ctx context.Context) error {
	if err := s.packFirst(ctx); err != nil {
		return err
	}
	s.grown = true
	if !s.cyclic { // a graph needs whole cells, and no search
		s.inBatches = true
		s.palette = table.NewPalette()
	}
	return nil
}

// giveUpNarrow gives the table whole cells from now on. If it fails, nothing has changed.
func (s *Solver) giveUpNarrow() error {
	palette := s.palette
	s.palette = nil
	if s.table.HasCells() {
		return nil
	}
	err := s.reshape(table.EmptyBox(), 0)
	if err != nil {
		s.palette = palette
	}
	return err
}

func (s *Solver) giveUpBatches() error {
	if err := s.giveUpNarrow(); err != nil {
		return err
	}
	s.inBatches = false
	return nil
}
