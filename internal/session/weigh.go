package session

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// successorValues gives the values of the states that an answer's moves lead to, in a form that lets them be ranked.
type successorValues func(ctx context.Context, a *Answer, states []rules.State) ([]game.Value, error)

// weighEveryMove lists all of an answer's moves, and ranks them by the values that they lead to.
func (s *Session) weighEveryMove(ctx context.Context, a *Answer, valuesOf successorValues) error {
	// In a sum that Grundy values settle, a move changes the nim-sum by the values of the part that it removes
	// and of those that it puts in its place. Only those are asked for, however many parts the sum has.
	byChange := len(a.State) > 1 && a.Grundy != game.None
	var states []rules.State
	err := s.Rules.EachMove(ctx, a.State, func(move rules.Move) bool {
		a.Choices = append(a.Choices, Choice{Move: move})
		if byChange {
			states = append(states, append(slices.Clip(move.To), a.State[move.From]))
		} else {
			states = append(states, move.Within(a.State).To)
		}
		return true
	})
	if err != nil {
		return err
	}
	values, err := valuesOf(ctx, a, states)
	if err != nil {
		return err
	}
	for i, next := range values {
		if byChange {
			next = game.OfGrundy(next.Grundy ^ a.Grundy)
		}
		choice := &a.Choices[i]
		choice.Next = next
		choice.Worth = game.Worth(next, choice.Points, choice.Again)
	}
	a.rank()
	return nil
}

// rank sorts the choices, and counts the best.
func (a *Answer) rank() {
	a.Best = game.Rank(a.Choices, func(c *Choice) game.Value { return c.Worth })
	a.BestCount = int64(a.Best)
}
