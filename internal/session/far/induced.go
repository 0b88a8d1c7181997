package far

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/prove"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// induced is the provedValues of a proof by induction, whose values are a formula.
type induced struct {
	*prove.Induced
	mover
}

func (v *induced) value(ctx context.Context, args eval.Value) (game.Value, bool) {
	number, isCovered := v.ValueOf(ctx, args)
	switch {
	case !isCovered:
		return game.Value{}, false
	case v.IsOfGrundy():
		return game.OfBigGrundy(number), true
	case number.Sign() == 0:
		return outcomeValue(game.Loss, v.file.Traits), true
	}
	return outcomeValue(game.Win, v.file.Traits), true
}

func (v *induced) movesTo(
	ctx context.Context, part rules.Part, wanted game.Value, most int,
) (moves []rules.Move, areAll bool, err error) {
	if wanted.Outcome == game.Loss { // which the proof has as 0, even in a game with no Grundy values
		wanted = game.OfGrundy(0)
	}
	targets, err := v.MovesTo(ctx, part.Rep, grundyOf(wanted), most)
	if err != nil {
		return nil, false, err
	}
	for _, target := range targets {
		move, err := v.moveTo(ctx, part, target)
		if err != nil {
			return nil, false, err
		}
		moves = append(moves, move)
	}
	return moves, false, nil
}
