package solve

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/sweep"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// A game that is game.Sweepable is offered to package sweep, once a search has shown that the solve is not small.
// A sweep keeps its values itself. It takes in the few positions that the table has, so that it alone has the count.
// If the solver must search again later, the swept values first go into the table.

const (
	// sweepFrom is the default of Solver.SweepFrom.
	sweepFrom = 1 << 18
	// mostSweeps bounds the time that a solver spends on sweeps that are not used, or are soon outgrown.
	mostSweeps = 4
	// mostTakenIn is the most solved positions with which a sweep is still tried.
	mostTakenIn = 1 << 16
)

// errTrySweep stops a search that has grown large enough.
var errTrySweep = errors.New("a sweep may be quicker")

// sweeping is a solver's state for sweeps.
type sweeping struct {
	job       *sweep.Job // nil unless one has been begun, or is solved
	attempts  int
	positions atomic.Int64 // that it has solved

	// If isArmed, the search stops for a sweep when the solver's counts reach either of these.
	isArmed                bool
	atPositions, atEntries int64
}

// Swept reports whether the solver's values come from a sweep.
func (s *Solver) Swept() bool { return s.sweeping.job.IsSolved() }

// isTimeToSweep reports whether the search should stop, with so many positions begun and not yet solved.
func (s *Solver) isTimeToSweep(begun int64) bool {
	if !s.wantsSweep() {
		return false
	}
	return s.positions.Load()+begun >= s.sweeping.atPositions || s.entries.Load() >= s.sweeping.atEntries
}

func (s *Solver) wantsSweep() bool { return s.sweeping.isArmed && !s.cyclic }

// maySweep reports whether nothing yet speaks against a new sweep.
func (s *Solver) maySweep() bool {
	_, isSweepable := s.game.(game.Sweepable)
	hasOtherWork := s.cyclic || s.packed != nil || s.layered != nil || s.Cluster != nil || s.positions.Load() > mostTakenIn
	return isSweepable && !hasOtherWork && s.sweeping.attempts < mostSweeps
}

// sweepOrSearch is solveByParts, but by a sweep where that suits.
func (s *Solver) sweepOrSearch(ctx context.Context, states []game.State) ([]game.Value, error) {
	if s.sweeping.job == nil {
		s.sweeping.isArmed = s.maySweep()
		s.sweeping.atPositions = s.positions.Load() + s.SmallUpTo
		s.sweeping.atEntries = s.entries.Load() + s.SweepFrom
		values, err := s.solveByParts(ctx, states)
		s.sweeping.isArmed = false
		if err != errTrySweep {
			return values, err
		}
	}
	err := s.sweepFor(ctx, slices.Concat(states...))
	if err == nil {
		return s.sweptValues(states)
	}
	if err != sweep.ErrUnsuited {
		s.saveIfStopped(ctx)
		return nil, err
	}
	if err := s.moveSweptToTable(ctx); err != nil {
		return nil, err
	}
	return s.solveByParts(ctx, states)
}

// sweepFor makes sure of a solved job that reaches some roots. After sweep.ErrUnsuited, any job that is left is solved.
func (s *Solver) sweepFor(ctx context.Context, roots []game.Position) error {
	earlier := s.sweeping.job
	isMissing := func(root game.Position) bool { return !earlier.Reaches(root) }
	if earlier == nil || slices.ContainsFunc(roots, isMissing) {
		job, err := s.newSweep(ctx, roots)
		if err != nil {
			return err
		}
		s.sweeping.job = job
	}
	job := s.sweeping.job
	err := sweep.ErrUnsuited
	if job != nil {
		err = job.Solve(ctx, s.saveIfDue)
	}
	// Only one of the two is kept.
	if err == sweep.ErrUnsuited {
		s.dropSweep()
		if earlier != job && earlier.IsSolved() {
			s.sweeping.job = earlier
			return err
		}
	}
	if earlier != nil && earlier != job {
		earlier.Close()
	}
	return err
}

// newSweep gives a job for some roots and for all that the solver has been given before, or nil.
func (s *Solver) newSweep(ctx context.Context, roots []game.Position) (*sweep.Job, error) {
	if len(roots) == 0 || !s.maySweep() {
		return nil, nil
	}
	s.sweeping.attempts++
	scout := s.game.(game.Sweepable).NewScout()
	if scout == nil {
		s.sweeping.attempts = mostSweeps
		return nil, nil
	}
	scout.Close()
	if s.Swept() {
		return sweep.NewJob(roots, s.sweeping.job.Roots(), s.sweepConfig(ctx)), nil
	}
	var known []game.Position
	err := s.Each(ctx, func(p game.Position, _ game.Value, _ bool) error {
		known = append(known, slices.Clone(p))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sweep.NewJob(roots, known, s.sweepConfig(ctx)), nil
}

func (s *Solver) sweepConfig(ctx context.Context) sweep.Config {
	seemsEndless := func(line []game.Position) bool {
		stride := len(line) / 2 / (sampleSize - 1)
		taken := &sample{moves: int64(len(line))}
		for back := sampleSize - 1; back >= 0; back-- {
			taken.positions = append(taken.positions, line[len(line)-1-back*stride])
		}
		return stride > 0 && s.endless(ctx, taken) != nil
	}
	return sweep.Config{
		Game:         s.game.(game.Sweepable),
		Budget:       s.budget,
		MaxDepth:     s.limits.MaxDepth,
		Workers:      len(s.workers),
		LeastWork:    s.SweepFrom,
		Positions:    &s.sweeping.positions,
		Expanding:    s.offerProgress,
		SeemsEndless: seemsEndless,
	}
}

// sweptValues gives the values of some states, whose parts the job has solved.
func (s *Solver) sweptValues(states []game.State) ([]game.Value, error) {
	values := make([]game.Value, len(states))
	var parts []uint64
	for i, state := range states {
		parts = parts[:0]
		for _, part := range state {
			parts = append(parts, s.codec.Pack(s.sweeping.job.Value(part)))
		}
		word := table.Joined(parts)
		if !s.traits.Scoring && table.NeedsWhole(word) {
			return nil, table.ErrNeedsWhole
		}
		values[i] = s.codec.Unpack(word)
	}
	return values, nil
}

// eachSwept is Each for a solver that has swept.
func (s *Solver) eachSwept(ctx context.Context, visit func(game.Position, game.Value, bool) error) error {
	first := true
	return s.sweeping.job.Each(ctx, func(p game.Position, v game.Value) error {
		err := visit(p, v, first)
		first = false
		return err
	})
}

// moveSweptToTable hands the values of a solved job, if there is one, to the search.
// The job goes even if that is cut short, since the table must hold nothing that a job lacks.
func (s *Solver) moveSweptToTable(ctx context.Context) error {
	defer s.dropSweep()
	if !s.Swept() {
		return nil
	}
	s.working.RLock()
	defer s.working.RUnlock()
	if err := s.giveUpNarrow(); err != nil { // restoreCells writes whole cells
		return err
	}
	var words []int64
	return s.sweeping.job.Each(ctx, func(p game.Position, v game.Value) error {
		words = append(words[:0], int64(len(p)))
		words = append(words, p...)
		words = append(words, int64(s.codec.Pack(v)))
		return s.restoreCells(words, nil)
	})
}

func (s *Solver) dropSweep() {
	if s.sweeping.job != nil {
		s.sweeping.job.Close()
		s.sweeping.job = nil
	}
	s.sweeping.positions.Store(0)
}

// dumpSweep writes the job, if there is one.
func (s *Solver) dumpSweep(write recordWriter) error {
	if s.sweeping.job == nil {
		return nil
	}
	return s.sweeping.job.Save(func(saved *sweep.Saved) error { return write(dumped{Sweep: saved}) })
}

// restoreSweep takes a record of dumpSweep. A job that there is no room for is passed over.
func (s *Solver) restoreSweep(saved *sweep.Saved) {
	_, isSweepable := s.game.(game.Sweepable)
	switch {
	case saved.Head != nil && isSweepable:
		s.sweeping.job = sweep.Restore(saved, s.sweepConfig(context.Background()))
	case s.sweeping.job != nil:
		s.sweeping.job.RestoreMore(saved)
	}
}
