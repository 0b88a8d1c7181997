package session

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
)

// Theory gives the game's theory if it holds for every part of a state, and otherwise nil.
func (s *Session) Theory(state rules.State) *builtin.Theory {
	if s.work(state) == builtin.Outside {
		return nil
	}
	return s.theory
}

// joined gives a sum as one position, where the theory can.
func (s *Session) joined(state rules.State) rules.State {
	if s.theory == nil || s.theory.Join == nil || len(state) < 2 {
		return state
	}
	var parts []builtin.Position
	for _, part := range state {
		parts = append(parts, part.Args.Items())
	}
	if whole := s.theory.Join(parts); whole != nil {
		return rules.State{{Args: eval.Tuple(whole...), Rep: eval.Tuple(whole...)}}
	}
	return state
}

// work is the most that a part of a state would take to search.
func (s *Session) work(state rules.State) (most float64) {
	if s.theory == nil {
		return builtin.Outside
	}
	for _, part := range s.joined(state) {
		work := s.theory.Work(part.Args.Items())
		most = max(most, work)
		if work == builtin.Outside {
			return work
		}
	}
	return most
}

// IsBeyondSearch reports whether the theory holds for a state, and knows that a search of it would be slow.
func (s *Session) IsBeyondSearch(state rules.State) bool { return s.work(state) > s.quickWork() }

// beyondSearch gives the value of a state that a search would be slow for, if the theory knows it.
func (s *Session) beyondSearch(ctx context.Context, state rules.State) (value game.Value, known bool, err error) {
	if s.work(state) <= s.quickWork() {
		return value, false, nil
	}
	value, known, err = s.TheoryValue(ctx, state)
	return value, known && (s.Wanted == "" || value.Number(s.Wanted) != nil), err
}

func (s *Session) quickWork() float64 {
	if s.AlwaysTheory {
		return -0.5
	}
	return builtin.QuickWork
}

func (s *Session) TheoryValue(ctx context.Context, state rules.State) (value game.Value, known bool, err error) {
	state = s.joined(state)
	if s.work(state) == builtin.Outside || len(state) != 1 && s.Rules.Traits.Misere {
		return value, false, nil
	}
	nimSum := new(big.Int)
	for _, part := range state {
		err = s.theory.Within(ctx, func() (err error) {
			value, err = s.theory.Value(ctx, part.Args.Items())
			return err
		})
		if err != nil || value == builtin.Unknown {
			return value, false, err
		}
		if len(state) == 1 {
			return value, true, nil
		}
		if value.Grundy == game.None {
			return value, false, nil
		}
		nimSum.Xor(nimSum, value.Number(game.GrundyMeasure))
	}
	return game.OfBigGrundy(nimSum), true, nil
}

// mostListed is the most moves that are listed where the theory could do without.
const mostListed = 10_000

func (s *Session) weighByTheory(ctx context.Context, a *Answer, query Query) error {
	if s.theory.Best != nil && !query.All {
		return s.theory.Within(ctx, func() error { return s.constructMoves(ctx, a, max(query.Best, 1)) })
	}
	if count, err := s.Rules.CountMoves(ctx, a.State, mostListed); err != nil {
		return err
	} else if count == mostListed && s.theory.Best != nil {
		return diag.Limitf("this position has more than %s, which is too many to list", diag.Count(mostListed, "move")).Fixf("drop --moves")
	}
	var fault error
	err := s.Rules.EachMove(ctx, a.State, func(move rules.Move) bool {
		var next game.Value
		var known bool
		next, known, fault = s.TheoryValue(ctx, move.Within(a.State).To)
		if !known && a.Outcome == game.Loss && a.Score == nil {
			next, known = game.Value{Outcome: game.Win, Grundy: game.None, Remoteness: game.None}, true
		}
		a.Partial = a.Partial || !known
		if known {
			a.Choices = append(a.Choices, Choice{move, next, game.Worth(next, move.Points, move.Again)})
		}
		return fault == nil
	})
	if fault != nil {
		return fault
	}
	a.Best = game.Rank(a.Choices, func(c *Choice) game.Value { return c.Worth })
	a.BestCount = int64(a.Best)
	if a.Partial {
		a.BestCount = game.None
	}
	return err
}

// constructMoves takes best moves from the theory, without going through the others.
func (s *Session) constructMoves(ctx context.Context, a *Answer, most int) error {
	worth, seen := game.Value{Outcome: a.Outcome, Grundy: game.None, Remoteness: a.Remoteness, Score: a.Score}, map[string]bool{}
	take := func(part int, choice builtin.Choice) error {
		a.Partial, a.BestCount = true, a.BestCount+1
		if len(a.Choices) >= most {
			return nil
		}
		move, err := s.Rules.Choose(ctx, a.State, part, choice)
		next := game.Value{Outcome: -a.Outcome, Grundy: game.None, Remoteness: max(a.Remoteness-1, game.None)}
		if a.Score != nil {
			next = game.Worth(a.Value, move.Points, false)
		} else if a.Outcome == game.Win && a.Grundy != game.None {
			next.Grundy = 0
		}
		a.Choices, a.Best = append(a.Choices, Choice{move, next, worth}), a.Best+1
		return err
	}
	for i, part := range a.State {
		key, p, target := a.State[i:i+1].Key(), part.Args.Items(), new(big.Int)
		if seen[key] {
			continue
		}
		seen[key] = true
		if a.Outcome == game.Loss && a.Score == nil {
			if choice := s.theory.Any(p); choice != nil {
				defer func() { a.BestCount = game.None }()
				a.Partial = true
				if len(choice) > 0 {
					return take(i, choice)
				}
			}
			continue
		}
		if len(a.State) > 1 {
			own, err := s.theory.Value(ctx, p)
			if err != nil {
				return err
			}
			target.Xor(own.Number(game.GrundyMeasure), a.Number(game.GrundyMeasure))
		}
		for choice := range s.theory.Best(p, target) {
			if err := take(i, slices.Clone(choice)); err != nil {
				return err
			}
			if !s.theory.Complete && len(a.Choices) == most {
				break
			}
		}
	}
	if !s.theory.Complete && a.Partial {
		a.BestCount = game.None
	}
	return nil
}
