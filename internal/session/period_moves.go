package session

import (
	"context"
	"math/big"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/proof/periodic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// ErrTooManyToList is the error of a query for every move of a position that has too many.
var ErrTooManyToList = diag.Limitf("this position has too many moves to list").Fixf("drop %v", diag.Option("moves"))

// Weigh lists the moves of each part that is near. Those of a heap come from the rules that its proof established.
func (s byPeriod) Weigh(ctx context.Context, a *Answer, query Query) error {
	seen := map[string]bool{} // equal parts have the same moves
	for i := range a.State {
		key := a.State[i : i+1].Key()
		if seen[key] {
			continue
		}
		seen[key] = true
		moves, err := s.movesToWeigh(ctx, a, i, query)
		if err != nil {
			return err
		}
		for _, move := range moves {
			move.From = i
			next, err := s.valueAfter(ctx, a, move)
			if err != nil {
				return err
			}
			a.Choices = append(a.Choices, Choice{move, next, game.Worth(next, nil, false)})
		}
	}
	a.rank()
	// The winning moves may all be in a part whose moves are not known.
	if a.Best > 0 && a.Choices[0].Worth.Outcome != a.Outcome {
		a.Choices, a.Best = nil, 0
	}
	if a.Partial {
		a.BestCount = game.None
	}
	return nil
}

// valueAfter gives the value that a move leads to. In a sum, it changes the nim-sum by the values of the part that
// goes and of those that come.
func (s byPeriod) valueAfter(ctx context.Context, a *Answer, move rules.Move) (game.Value, error) {
	next, _, err := s.stateValue(ctx, move.To)
	if err != nil || len(a.State) == 1 {
		return next, err
	}
	gone, _, err := s.stateValue(ctx, a.State[move.From:move.From+1])
	if err != nil {
		return next, err
	}
	return game.OfBigGrundy(nimSumOf(a.Value, gone, next)), nil
}

func nimSumOf(values ...game.Value) *big.Int {
	heaps := make([]*big.Int, len(values))
	for i, value := range values {
		heaps[i] = value.Number(game.GrundyMeasure)
	}
	return numbers.NimSum(heaps...)
}

// movesToWeigh gives all the moves of one part or, if they are too many, some of the best.
func (s byPeriod) movesToWeigh(ctx context.Context, a *Answer, index int, query Query) ([]rules.Move, error) {
	part := a.State[index]
	family, own := s.familyOf(part)
	if family != nil {
		if h, isHeap := family.HeapOf(part.Rep); isHeap {
			// A move wins if it leaves a nim-sum of 0.
			target := new(big.Int)
			if len(a.State) > 1 {
				target = nimSumOf(a.Value, family.gameValue(own))
			}
			return s.heapMoves(ctx, a, part, family.bestMoves(h, a.Outcome, target, query))
		}
	}
	if family != nil || s.UnlistedMoves(ctx, part) == nil {
		return s.Rules.Moves(ctx, rules.State{part})
	}
	if query.All {
		return nil, ErrTooManyToList
	}
	a.Partial = true
	value, _, err := s.stateValue(ctx, rules.State{part})
	if err != nil || a.Outcome == game.Loss {
		return nil, err
	}
	return s.MovesToGrundy(ctx, part, nimSumOf(a.Value, value), max(query.Best, 1))
}

// foundMoves is the states that some of a heap's moves lead to.
type foundMoves struct {
	states []rules.State
	areAll bool
	// isCutShort says that all were asked for, and that they are too many.
	isCutShort bool
}

// bestMoves gives all the moves of a heap that has few. Of any other it gives some that lead to a value or, if the
// whole position is lost, any one.
func (f *heapFamily) bestMoves(h periodic.Heap, outcome game.Outcome, target *big.Int, query Query) (found foundMoves) {
	takesAll := query.All || !f.Splits()
	most := max(query.Best, 1)
	switch {
	case takesAll:
		most = mostListed
	case outcome == game.Loss:
		most = 1
	}
	seen := map[string]bool{}
	visitedAll := f.EachMove(h, func(value uint16, parts func() []eval.Value) bool {
		if !takesAll && outcome == game.Win && !(target.IsUint64() && target.Uint64() == uint64(value)) {
			return true
		}
		var state rules.State
		for _, args := range parts() {
			state = append(state, rules.Part{Args: args, Rep: args})
		}
		if key := state.Key(); !seen[key] {
			seen[key] = true
			found.states = append(found.states, state)
		}
		return len(found.states) < most
	})
	found.areAll = takesAll && visitedAll
	found.isCutShort = query.All && !visitedAll
	return found
}

// heapMoves makes the moves that lead to some states.
func (s byPeriod) heapMoves(ctx context.Context, a *Answer, part rules.Part, found foundMoves) ([]rules.Move, error) {
	if found.isCutShort {
		return nil, ErrTooManyToList
	}
	a.Partial = a.Partial || !found.areAll
	if found.areAll {
		if moves, areListed := s.quicklyListed(ctx, part); areListed {
			return moves, nil
		}
	}
	moves := make([]rules.Move, len(found.states))
	for i, state := range found.states {
		moves[i] = s.moveTo(ctx, part, state)
	}
	return moves, ctx.Err()
}

// quicklyListed gives the moves of a position that is known to have few, with their labels.
// It reports false if the rules are slow to list them, as they are if they try each of 10^18 amounts.
func (s *Session) quicklyListed(ctx context.Context, part rules.Part) ([]rules.Move, bool) {
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	moves, err := s.Rules.Moves(brief, rules.State{part})
	return moves, err == nil
}

// moveTo makes a move that is known to lead from a position to a state. It is the rules' own, if that can be found.
func (s *Session) moveTo(ctx context.Context, part rules.Part, to rules.State) rules.Move {
	if unlisted := s.UnlistedMoves(ctx, part); unlisted != nil {
		if move, isFound, err := unlisted.To(ctx, to); isFound && err == nil {
			return move
		}
	}
	return rules.Move{To: to, Count: len(to)}
}
