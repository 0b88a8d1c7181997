package session

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
	"github.com/grundy-dev/grundy/internal/theory/heap"
	"github.com/grundy-dev/grundy/internal/theory/misere"
)

// Weigh has the rules list the moves if they are few. Otherwise it makes the best ones from the game's code.
func (s byQuotient) Weigh(ctx context.Context, a *Answer, query Query) error {
	quotient := s.heaps.builder.Quotient()
	heaps, _ := heapsOf(a.State)
	code := s.heaps.rules.Code
	if code == nil || hasFewMoves(*code, heaps) {
		return s.weighEveryMove(ctx, a, func(_ context.Context, _ *Answer, states []rules.State) ([]game.Value, error) {
			return misereValues(quotient, states), nil
		})
	}
	if query.All {
		return tooManyToList()
	}
	a.Partial = true
	a.BestCount = game.None
	moves := quotientMoves{Session: s.Session, quotient: quotient, code: *code, answer: a, heaps: heaps}
	return moves.construct(ctx, max(query.Best, 1))
}

func tooManyToList() error {
	return diag.Limitf("this position has more than %s, which is too many to list", diag.Count(mostListed, "move")).
		Fixf("drop %v", diag.Option("moves"))
}

// hasFewMoves reports whether some heaps have no more than are listed.
func hasFewMoves(code heap.Game, heaps []*big.Int) bool {
	count := 0
	for _, n := range heaps {
		for range code.Moves(heap.Size(n), math.MaxInt) {
			count++
			if count > mostListed {
				return false
			}
		}
	}
	return true
}

// misereValues gives those of the states that moves leave. Any part that the quotient does not cover has no move.
func misereValues(quotient *misere.Quotient, states []rules.State) []game.Value {
	values := make([]game.Value, len(states))
	for i, state := range states {
		var heaps []*big.Int
		for _, part := range state {
			if n, isHeap := heapOf(part); isHeap && quotient.Covers(n) {
				heaps = append(heaps, n)
			}
		}
		values[i] = misereValue(quotient, heaps)
	}
	return values
}

// quotientMoves finds an answer's best moves without going through the others: there may be 10^18.
type quotientMoves struct {
	*Session
	quotient *misere.Quotient
	code     heap.Game
	answer   *Answer
	heaps    []*big.Int
}

// construct takes so many winning moves or, in a lost position, any one move.
func (q quotientMoves) construct(ctx context.Context, most int) error {
	a := q.answer
	if a.Outcome == game.Loss {
		most = 1
	}
	mostSmaller := math.MaxInt
	if q.quotient.Period != nil {
		mostSmaller = q.quotient.Period.LargestSmallerPart()
	}
	others := q.elementsOfOthers()
	tried := map[string]bool{} // equal heaps have the same moves
	for i, n := range q.heaps {
		if tried[n.String()] {
			continue
		}
		tried[n.String()] = true
		for move := range q.code.Moves(heap.Size(n), mostSmaller) {
			after := q.quotient.Times(others[i], q.quotient.ElementOf(move.Leaves(n)...))
			if a.Outcome == game.Win && !q.quotient.IsP(after) {
				continue
			}
			if err := q.take(ctx, i, move); err != nil || len(a.Choices) == most {
				return err
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// elementsOfOthers gives, for each heap, the element of all the others together.
func (q quotientMoves) elementsOfOthers() []misere.Element {
	others := make([]misere.Element, len(q.heaps))
	before, after := misere.Identity, misere.Identity
	for i, n := range q.heaps {
		others[i] = before
		before = q.quotient.Times(before, q.quotient.ElementOf(n))
	}
	for i, n := range slices.Backward(q.heaps) {
		others[i] = q.quotient.Times(others[i], after)
		after = q.quotient.Times(after, q.quotient.ElementOf(n))
	}
	return others
}

func (q quotientMoves) take(ctx context.Context, part int, move heap.Move) error {
	a := q.answer
	made, err := q.make(ctx, part, move)
	if err != nil {
		return err
	}
	a.Choices = append(a.Choices, Choice{Move: made, Next: outcomeAlone(-a.Outcome), Worth: a.Value})
	a.Best++
	return nil
}

// make has a built-in game's rules make a move. Any other rules can only list all of theirs, so it has no label.
func (q quotientMoves) make(ctx context.Context, part int, move heap.Move) (rules.Move, error) {
	if choice := builtin.SplittingChoice(q.builtIn, move); choice != nil {
		return q.Rules.Choose(ctx, q.answer.State, part, choice)
	}
	made := rules.Move{From: part}
	for _, n := range move.Leaves(q.heaps[part]) {
		left, err := q.Rules.At(ctx, []eval.Value{eval.BigInt(n)})
		if err != nil {
			return made, err
		}
		made.To = append(made.To, left...)
	}
	made.Count = len(made.To)
	return made, nil
}
