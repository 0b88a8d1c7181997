package solve

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// AddsUp solves the parts of some states, and reports whether Grundy values settle them all.
// If they do not, Solve would search some of the states as wholes, which can take far longer.
func (s *Solver) AddsUp(ctx context.Context, states []game.State) (bool, error) {
	_, err := s.sweepOrSearch(ctx, states)
	if err == table.ErrNeedsWhole {
		return false, nil
	}
	return err == nil, err
}
