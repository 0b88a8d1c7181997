package solve

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// The states that a solver is given are looked up as if they were the moves of one position.
// Solver.roots holds the entries of those moves: for each state a header, and then an entry for each part.

// solveByParts solves each part of each state by itself, and adds the parts' values.
// It fails with table.ErrNeedsWhole where that is not sound.
func (s *Solver) solveByParts(ctx context.Context, states []game.State) ([]game.Value, error) {
	if s.traits.Misere && s.Wholes() {
		return nil, table.ErrNeedsWhole
	}
	if values, err := s.valuesInLayers(ctx, states); values != nil || err != nil {
		return values, err
	}
	s.working.RLock()
	defer s.working.RUnlock()
	defer func() { s.roots = s.roots[:0] }()
	if err := s.withRestarts(ctx, func() error { return s.setRoots(states) }); err != nil {
		return nil, err
	}
	if err := s.takeFromLayers(ctx, states); err != nil {
		return nil, err
	}
	if err := s.solveRoots(ctx, states); err != nil {
		return nil, s.diagnose(ctx, err)
	}
	return s.rootValues(states)
}

// setRoots fails with a game.Misfit if some of the parts have no key.
func (s *Solver) setRoots(states []game.State) error {
	var moves game.Expansion
	var keys game.State
	var misfits []game.Position
	for _, state := range states {
		keys = keys[:0]
		for _, part := range state {
			key, fits := s.keyOf(part)
			if !fits {
				misfits = append(misfits, part)
			}
			keys = append(keys, key)
		}
		moves.AddMove(game.Move{To: keys})
	}
	if len(misfits) > 0 {
		return &game.Misfit{Positions: misfits}
	}
	first := s.workers[0]
	err := first.push(moves.Words, game.General)
	s.roots = append(s.roots, first.stack...)
	first.stack = first.stack[:0]
	return err
}

// cutRoot gives the entries of the parts of the first state in some roots, and the roots after them.
func (s *Solver) cutRoot(roots []uint64) (parts, rest []uint64) {
	count := table.PartsOf(roots[0])
	roots = roots[s.codec.HeaderSize():]
	return roots[:count], roots[count:]
}

// valuesInLayers gives nil unless each state is one position, which finished layers have.
// It leaves the table alone, since that may have no room to grow.
func (s *Solver) valuesInLayers(ctx context.Context, states []game.State) (values []game.Value, err error) {
	if !s.layered.IsSolved() {
		return nil, nil
	}
	for _, state := range states {
		if len(state) != 1 {
			return nil, nil
		}
		word, found, err := s.layered.Lookup(ctx, state[0])
		if !found || err != nil {
			return nil, err
		}
		values = append(values, s.codec.Unpack(word))
	}
	return values, nil
}

// takeFromLayers gives the roots the values that finished layers have.
func (s *Solver) takeFromLayers(ctx context.Context, states []game.State) error {
	if !s.layered.IsSolved() {
		return nil
	}
	roots := s.roots
	for _, state := range states {
		var entries []uint64
		entries, roots = s.cutRoot(roots)
		for k, part := range state {
			value, found, err := s.layered.Lookup(ctx, part)
			if err != nil {
				return err
			}
			if found {
				entries[k] = value
			}
		}
	}
	return nil
}

// rootValues gives the value of each state, once all their parts are solved.
func (s *Solver) rootValues(states []game.State) ([]game.Value, error) {
	values := make([]game.Value, len(states))
	roots := s.roots
	for i := range states {
		var parts []uint64
		parts, roots = s.cutRoot(roots)
		for k, entry := range parts {
			if !table.IsValue(entry) {
				parts[k] = s.table.Load(entry)
			}
		}
		word := table.Joined(parts)
		if !s.traits.Scoring && table.NeedsWhole(word) {
			return nil, table.ErrNeedsWhole
		}
		values[i] = s.codec.Unpack(word)
	}
	return values, nil
}
