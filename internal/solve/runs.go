package solve

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
)

// Runs counts the positions in each run that Each hands over, if layers have solved them. Otherwise it gives nil.
func (s *Solver) Runs() []int64 {
	if !s.Layered() {
		return nil
	}
	return s.layered.Runs()
}

// EachOfRun is Each for one of those runs.
func (s *Solver) EachOfRun(ctx context.Context, run int, visit func(game.Position, game.Value) error) error {
	return s.layered.EachOfRun(ctx, run, func(p game.Position, value uint64) error {
		return visit(p, s.codec.Unpack(value))
	})
}
