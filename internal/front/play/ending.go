package play

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/render"
)

func (t *Terminal) sayResult() {
	ending := t.ending
	scoring := t.Rules.Traits.Scoring
	if ending.Repeated {
		t.say("That position has occurred three times, which ends the game.")
	}
	if scoring {
		t.say("%s", render.FinalScore(ending, t.names()))
	}
	switch {
	case ending.Winner == game.None:
		t.say("The game is a draw.")
	case scoring:
		lead := new(big.Int).Sub(ending.Scores[ending.Winner], ending.Scores[1-ending.Winner])
		t.say("%s by %v.", t.does(ending.Winner, "win"), lead)
	default:
		t.say("%s.", t.does(ending.Winner, "win"))
	}
}

// review says which moves of the match gave something away.
func (t *Terminal) review(ctx context.Context) {
	review := t.Review(ctx)
	if ctx.Err() != nil {
		return
	}
	for _, slip := range review.Slips {
		t.saySlip(ctx, slip)
	}
	switch {
	case review.Skipped > 0:
		t.say("%s", render.Unreviewed(review, len(t.Turns)))
	case len(review.Slips) > 0 || len(t.Turns) == 0:
		// There is nothing to add.
	case t.ending.Repeated:
		// Moves that each keep a win can still go round and draw.
		t.say("No single move gave anything away.")
	default:
		t.say("The game never turned: no move gave anything away.")
	}
}

func (t *Terminal) saySlip(ctx context.Context, slip match.Slip) {
	const longestFrom = 80
	turns := slip.Number - 1
	cost := render.SlipCost(slip)
	if !t.artist.HidesPosition() {
		cost += ", from " + diag.Clip(t.Text.State(slip.Turn.Before.State), longestFrom)
	}
	better := "Another move"
	if slip.Better != nil {
		better += " (" + t.describe(ctx, turns, *slip.Better) + ")"
	}
	t.say("%s. %s played (%s), which %s. %s %s.",
		cost, t.movers[turns], t.describe(ctx, turns, slip.Turn.Move), render.Result(slip.Left),
		better, render.Result(slip.Had))
}
