package session

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
)

// byTheory answers for a built-in game by its theorem. theory_moves.go finds the best moves among too many to list.
type byTheory struct{ *Session }

func (s byTheory) Cost(state rules.State, _ Query) float64 {
	switch {
	case s.Theory(state) == nil:
		return Never
	case s.AlwaysTheory:
		return Always
	}
	return builtin.QuickWork
}

func (s byTheory) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	return findEach(ctx, states, func(ctx context.Context, state rules.State) (Finding, error) {
		value, known, err := s.TheoryValue(ctx, state)
		if !known || s.Wanted != "" && value.Number(s.Wanted) == nil {
			return Finding{}, err
		}
		return Finding{Value: value, Method: s.theory.Name, ByTheory: true}, nil
	})
}

// mostListed is the most moves that are listed where the theory could do without.
const mostListed = 10_000

func (s byTheory) Weigh(ctx context.Context, a *Answer, query Query) error {
	canConstruct := s.theory.Best != nil
	if canConstruct && !query.All {
		moves := &theoryMoves{Session: s.Session, answer: a, most: max(query.Best, 1)}
		return s.theory.Within(ctx, func() error { return moves.construct(ctx) })
	}
	count, err := s.Rules.CountMoves(ctx, a.State, mostListed)
	if err != nil {
		return err
	}
	if canConstruct && count == mostListed {
		return tooManyToList()
	}
	return s.weighListedMoves(ctx, a)
}

// weighListedMoves goes through the moves, and leaves out those that the theory cannot weigh.
func (s byTheory) weighListedMoves(ctx context.Context, a *Answer) error {
	var theoryErr error
	rulesErr := s.Rules.EachMove(ctx, a.State, func(move rules.Move) bool {
		next, known, err := s.TheoryValue(ctx, move.Within(a.State).To)
		if err != nil {
			theoryErr = err
			return false
		}
		if !known && isPlainLoss(a.Value) { // every move from a loss leads to a win
			next, known = outcomeAlone(game.Win), true
		}
		if known {
			a.Choices = append(a.Choices, Choice{move, next, game.Worth(next, move.Points, move.Again)})
		} else {
			a.Partial = true
		}
		return true
	})
	if theoryErr != nil {
		return theoryErr
	}
	a.rank()
	if a.Partial {
		a.BestCount = game.None
	}
	return rulesErr
}

// isPlainLoss reports whether a position is lost, in a game that is not played for points.
func isPlainLoss(value game.Value) bool { return value.Outcome == game.Loss && value.Score == nil }

// Theory gives the game's theory if it holds for every part of a state, and otherwise nil.
func (s *Session) Theory(state rules.State) *builtin.Theory {
	if _, holds := s.searchWork(state); !holds {
		return nil
	}
	return s.theory
}

// IsBeyondSearch reports whether the theory holds for a state, and knows that a search of it would be slow.
func (s *Session) IsBeyondSearch(state rules.State) bool {
	return s.isWorthTrying(byTheory{s}, state, Query{})
}

// TheoryValue gives the value of a state, if the theory knows it.
func (s *Session) TheoryValue(ctx context.Context, state rules.State) (_ game.Value, known bool, err error) {
	state = s.joined(state)
	if s.Theory(state) == nil {
		return game.Value{}, false, nil
	}
	return s.valueByParts(state, func(part rules.Part) (value game.Value, known bool, err error) {
		err = s.theory.Within(ctx, func() (err error) {
			value, err = s.theory.Value(ctx, part.Args.Items())
			return err
		})
		return value, err == nil && value != builtin.Unknown, err
	})
}

// searchWork is about how many moves a search of a state's largest part would make. Only a theory that holds can tell.
func (s *Session) searchWork(state rules.State) (most float64, known bool) {
	if s.theory == nil {
		return 0, false
	}
	for _, part := range s.joined(state) {
		work := s.theory.Work(part.Args.Items())
		if work == builtin.Outside {
			return 0, false
		}
		most = max(most, work)
	}
	return most, true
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
	whole := s.theory.Join(parts)
	if whole == nil {
		return state
	}
	args := eval.Tuple(whole...)
	return rules.State{{Args: args, Rep: args}}
}
