package rules

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Ending reports whether play has ended in a state and, if so, what that is
// worth to the player to move. It asks the rules alone, and solves nothing.
func (f *File) Ending(ctx context.Context, state State) (value game.Value, over bool, err error) {
	final, err := f.verdictOfSum(ctx, state)
	if err != nil {
		return value, false, err
	}
	if final != game.NotFinal {
		return game.Value{Outcome: final.Outcome(f.Traits), Grundy: game.None, Remoteness: game.None}, true, nil
	}
	points := new(big.Int)
	// In any other sum, a part that has a verdict is lost, just as one with no move is. So the last speaks for all.
	for _, part := range state {
		hasMove := false
		err := f.main.play(ctx, part.Rep, func(t *eval.Thread) {
			hasMove = false
			var due *big.Int
			final, due = f.main.verdict(t, part.Rep)
			if due != nil {
				points.Set(due)
			}
			if final == game.NotFinal {
				f.main.eachMove(t, part.Rep, onTurn(part.Turn, func(*Move) bool {
					hasMove = true
					return false
				}))
			}
		})
		if hasMove || err != nil {
			return value, false, err
		}
	}
	value = game.Value{Outcome: game.Loss, Grundy: game.None, Remoteness: game.None}
	switch {
	case f.Traits.Scoring:
		value.Outcome, value.Score = game.Outcome(points.Sign()), points
	case final == game.FinalWin:
		value.Outcome = game.Win
	case final == game.FinalDraw:
		value.Outcome, err = f.InsteadOfDraw(ctx, state)
	}
	if f.Traits.Misere {
		value.Outcome = -value.Outcome
	}
	return value, true, err
}
