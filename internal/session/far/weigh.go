package far

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// weighing is the work on one answer's moves.
type weighing struct {
	*answerer
	answer *session.Answer
	noMove bool
	most   int // of the best moves that are wanted
	// missesBest says that there may be best moves beside those found.
	missesBest bool
}

// Weigh lists the moves of each part that has few. In any other it solves for the best ones.
func (a *answerer) Weigh(ctx context.Context, answer *session.Answer, query session.Query) error {
	a.follow()
	w := &weighing{answerer: a, answer: answer, noMove: query.NoMove, most: max(query.Best, 1)}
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

// mostWeighed is the most moves of a part that each get a value, unless all are asked for.
const mostWeighed = 32

// movesOf gives all the moves of a part or, if they are many, some of the best.
func (w *weighing) movesOf(ctx context.Context, part rules.Part, needsAll bool) ([]rules.Move, error) {
	by, own := w.lawFor(ctx, part)
	u := w.unlistedOf(ctx, part)
	most := int64(mostWeighed)
	if needsAll {
		most = mostListed
	}
	isForced := w.Proofs == session.ProofsAlways && !needsAll // so that tests take the way of huge positions
	hasFew := !isForced && (u == nil || u.hasAtMost(ctx, most)) && w.listsSoon(ctx, part)
	switch {
	case hasFew || by == nil: // a part that has no law has been searched
		moves, err := w.Rules.Moves(ctx, rules.State{part})
		if w.Proofs == session.ProofsInPlay {
			moves = smallestFirst(moves)
		}
		return moves, err
	case needsAll:
		return nil, session.ErrTooManyToList
	case w.noMove:
		w.noteOthers(u == nil || !u.hasNone(ctx))
		return nil, nil
	}
	var moves []rules.Move
	var err error
	if w.answer.Outcome == game.Loss || u != nil && u.hasNone(ctx) {
		moves, err = w.anyMove(ctx, u)
	} else {
		moves, err = w.bestMoves(ctx, by, part, own)
	}
	if err == errDisagreement || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	// Any other error is of automata that grew too large. The value stands, even with no move.
	w.noteOthers(err != nil)
	return w.asTheRulesGive(ctx, u, moves), nil
}

// anyMove gives one move, if there is one, where any is as good as another. u is nil if the rules cannot be read.
func (w *weighing) anyMove(ctx context.Context, u *unlisted) ([]rules.Move, error) {
	if u == nil || len(w.answer.Choices) > 0 {
		w.noteOthers(u == nil || !u.hasNone(ctx))
		return nil, nil
	}
	moves, err := u.Some(ctx)
	w.noteOthers(len(moves) > 0)
	return moves[:min(len(moves), 1)], err
}

// bestMoves solves for moves that keep the win or the draw, in a part with some value.
func (w *weighing) bestMoves(ctx context.Context, by *law, part rules.Part, own game.Value) ([]rules.Move, error) {
	isSum := len(w.answer.State) > 1
	wanted := outcomeValue(-w.answer.Outcome, w.Rules.Traits)
	if isSum && !by.hasGrundy {
		w.noteOthers(true)
		return nil, nil
	}
	if isSum { // the part must come to equal the nim-sum of all the others
		wanted = game.OfBigGrundy(numbers.NimSum(grundyOf(own), grundyOf(w.answer.Value)))
	}
	moves, areAll, err := w.confirmedMoves(ctx, by, part, wanted, w.most)
	w.answer.Partial = true
	w.missesBest = w.missesBest || !areAll
	return moves, err
}

// asTheRulesGive gives some moves their labels, and the order of the user's own position, if all can be listed.
func (w *weighing) asTheRulesGive(ctx context.Context, u *unlisted, moves []rules.Move) []rules.Move {
	if u == nil || len(moves) == 0 {
		return moves
	}
	state := rules.State{u.part}
	mayDiffer := state.Key() != state.RepKey() || strings.Contains(w.Rules.Syntax().Text, "Move")
	if !mayDiffer || !u.hasAtMost(ctx, mostListed) || !w.listsSoon(ctx, u.part) {
		return moves
	}
	listed, _ := w.Rules.Moves(ctx, state) // without them, the moves stay as they are
	for i, move := range moves {
		key := move.To.RepKey()
		if at := slices.IndexFunc(listed, func(own rules.Move) bool { return own.To.RepKey() == key }); at >= 0 {
			moves[i] = listed[at]
		}
	}
	return moves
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
func (a *answerer) MovesToGrundy(
	ctx context.Context, part rules.Part, grundy *big.Int, most int,
) ([]rules.Move, error) {
	a.follow()
	const forGrundy = true
	if obstacle, err := a.seek(ctx, part, forGrundy); obstacle != nil || err != nil {
		return nil, err
	}
	by, _ := a.lawFor(ctx, part)
	moves, _, err := a.confirmedMoves(ctx, by, part, game.OfBigGrundy(grundy), most)
	return moves, err
}
