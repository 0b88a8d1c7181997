package far

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// errTooManyMoves is the error of a query for every move of a position that has too many.
var errTooManyMoves = diag.Limitf("this position has too many moves to list").Fixf("drop %v", diag.Option("moves"))

// weighing is the work on one answer's moves.
type weighing struct {
	*answerer
	answer *session.Answer
	most   int // of the best moves that are wanted
	// missesBest says that there may be best moves beside those found.
	missesBest bool
}

// Weigh lists the moves of each part that has few. In any other it solves for the best ones.
func (a *answerer) Weigh(ctx context.Context, answer *session.Answer, query session.Query) error {
	a.follow()
	w := &weighing{answerer: a, answer: answer, most: max(query.Best, 1)}
	seen := map[string]bool{} // equal parts have the same moves
	for i, part := range answer.State {
		key := answer.State[i : i+1].Key()
		if seen[key] {
			continue
		}
		seen[key] = true
		moves, err := w.movesOf(ctx, part, query.All)
		if err != nil {
			return err
		}
		for _, move := range moves {
			move.From = i
			if err := w.add(ctx, move); err != nil {
				return err
			}
		}
	}
	answer.Best = game.Rank(answer.Choices, func(c *session.Choice) game.Value { return c.Worth })
	if answer.Best > 0 && answer.Choices[0].Worth.Outcome != answer.Outcome {
		if !w.missesBest {
			return errDisagreement
		}
		answer.Choices, answer.Best = nil, 0 // the first choice is taken for a best one
	}
	answer.BestCount = int64(answer.Best)
	if w.missesBest {
		answer.BestCount = game.None
	}
	return nil
}

var errDisagreement = diag.Inputf("a proof and the rules' moves disagree, so neither can be trusted").
	Fixf("check that the rules depend on their arguments alone; if they do, this is a fault in Grundy")

// movesOf gives all the moves of a part or, if they are too many, some of the best.
func (w *weighing) movesOf(ctx context.Context, part rules.Part, needsAll bool) ([]rules.Move, error) {
	unlisted := w.Session.UnlistedMoves(ctx, part)
	by, own := w.lawFor(ctx, part)
	// Tests force the way that huge positions take.
	if w.Proofs == session.ProofsAlways && !needsAll {
		if u := w.unlistedOf(ctx, part); u != nil {
			unlisted = u
		}
	}
	switch {
	case unlisted == nil || by == nil:
		moves, err := w.Rules.Moves(ctx, rules.State{part})
		if w.Proofs == session.ProofsInPlay {
			moves = smallestFirst(moves)
		}
		return moves, err
	case needsAll:
		return nil, errTooManyMoves
	case w.answer.Outcome == game.Loss:
		if len(w.answer.Choices) > 0 { // one is as good as another
			w.noteOthers(true)
			return nil, nil
		}
		moves, err := unlisted.Some(ctx)
		w.noteOthers(len(moves) > 0)
		return moves[:min(len(moves), 1)], err
	}
	wanted := outcomeValue(-w.answer.Outcome, w.Rules.Traits)
	if len(w.answer.State) > 1 { // the part must come to equal the nim-sum of all the others
		if !by.hasGrundy {
			w.noteOthers(true)
			return nil, nil
		}
		wanted = game.OfBigGrundy(numbers.NimSum(grundyOf(own), grundyOf(w.answer.Value)))
	}
	moves, areAll, err := w.confirmedMoves(ctx, by, part, wanted, w.most)
	if err != nil && ctx.Err() != nil || err == errDisagreement {
		return nil, err
	}
	// Any other error is of automata that grew too large. The value stands, even with no move.
	isOver := len(moves) == 0 && areAll && len(w.answer.State) == 1 // by result, or in misère play
	w.answer.Partial = w.answer.Partial || !isOver
	w.missesBest = w.missesBest || !areAll
	return moves, nil
}

// noteOthers records, if there may be other moves, that they are left out and that any of them may be a best one.
func (w *weighing) noteOthers(mayBeOthers bool) {
	w.answer.Partial = w.answer.Partial || mayBeOthers
	w.missesBest = w.missesBest || mayBeOthers
}

// confirmedMoves is provedValues.movesTo, with the value of each move worked out afresh.
func (a *answerer) confirmedMoves(
	ctx context.Context, by *law, part rules.Part, wanted game.Value, most int,
) (moves []rules.Move, areAll bool, err error) {
	moves, areAll, err = by.movesTo(ctx, part, wanted, most)
	if err != nil {
		return nil, false, err
	}
	moves = smallestFirst(moves)
	areAll = areAll && len(moves) <= most
	moves = moves[:min(len(moves), most)]
	for _, move := range moves {
		value, known, err := a.sumValue(ctx, move.To)
		if err != nil {
			return nil, false, err
		}
		if !known || !agrees(value, wanted) {
			return nil, false, errDisagreement
		}
	}
	return moves, areAll, nil
}

// add weighs a move. It leaves out one whose worth is not known.
func (w *weighing) add(ctx context.Context, move rules.Move) error {
	answer := w.answer
	after := move.To
	if len(answer.State) > 1 { // the nim-sum changes by the values of the part that goes and of those that come
		after = append(slices.Clip(after), answer.State[move.From])
	}
	next, known, err := w.sumValue(ctx, after)
	if err != nil {
		return err
	}
	if known && len(answer.State) > 1 {
		known = next.Grundy != game.None
		if known {
			next = game.OfBigGrundy(numbers.NimSum(grundyOf(next), grundyOf(answer.Value)))
		}
	}
	if !known && answer.Outcome == game.Loss {
		next, known = outcomeValue(game.Win, w.Rules.Traits), true
	}
	if !known {
		w.noteOthers(true)
		return nil
	}
	answer.Choices = append(answer.Choices, session.Choice{Move: move, Next: next, Worth: game.Worth(next, nil, false)})
	return nil
}

// MovesToGrundy implements session.Prover.
func (a *answerer) MovesToGrundy(ctx context.Context, part rules.Part, grundy *big.Int, most int) ([]rules.Move, error) {
	a.follow()
	const forGrundy = true
	if obstacle, err := a.seek(ctx, part, forGrundy); obstacle != nil || err != nil {
		return nil, err
	}
	by, _ := a.lawFor(ctx, part)
	moves, _, err := a.confirmedMoves(ctx, by, part, game.OfBigGrundy(grundy), most)
	return moves, err
}
