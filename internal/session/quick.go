package session

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/prune"
)

// solveQuickly gives nil where a table or a theory knows the position, or a full solve is needed or is quicker.
func (s *Session) solveQuickly(ctx context.Context, p Position) (*Answer, error) {
	if _, known, err := s.saved.value(p.State); known || err != nil {
		return nil, err
	} else if _, known, err := s.beyondSearch(ctx, p.State); known || err != nil {
		return nil, err
	} else if _, err := s.prepare(ctx, []rules.State{p.State}); err != nil {
		return nil, err
	}
	var moves []rules.Move
	list := func(most int) (encoded []game.Move, all bool, err error) {
		count, err := s.Rules.CountMoves(ctx, p.State, most)
		moves = nil
		if err != nil {
			return nil, false, err
		}
		err = s.Rules.FirstMoves(ctx, p.State, most, func(move rules.Move) bool {
			own := game.Move{To: s.game.Encode(move.Within(p.State).To), Again: move.Again}
			own.BigPoints = move.Points
			if move.Points != nil && move.Points.IsInt64() {
				own.Points, own.BigPoints = move.Points.Int64(), nil
			}
			moves, encoded = append(moves, move), append(encoded, own)
			return true
		})
		return encoded, count < most, err
	}
	if s.quick.Load() == nil {
		s.quick.Store(prune.New(s.game, s.options.Limits))
	}
	value, best, err := s.quick.Load().Solve(ctx, s.game.Encode(p.State), list)
	switch {
	case errors.Is(err, prune.ErrNeedsAll):
		s.quick.Swap(nil).Close()
		return nil, nil
	case errors.Is(err, prune.ErrFullSolveIsQuicker):
		return nil, nil
	case err != nil:
		return nil, err
	}
	a := &Answer{Position: p, Value: value, Method: byPruning, MayStall: true, Positions: s.quick.Load().Positions()}
	if best >= 0 {
		a.Choices, a.Best, a.BestCount, a.Partial = []Choice{{Move: moves[best], Next: game.Value{Grundy: game.None, Remoteness: game.None}, Worth: value}}, 1, game.None, true
	}
	return a, nil
}
