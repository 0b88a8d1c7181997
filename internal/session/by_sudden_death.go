package session

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/sudden"
)

// bySuddenDeath solves a game that a verdict on any part ends, by Grundy values. Package sudden says how.
type bySuddenDeath struct{ *Session }

const suddenDeathMethod = "search with Sprague-Grundy sums of the moves that do not lose at once"

func (s bySuddenDeath) Cost(rules.State, Query) float64 {
	if !s.Rules.EndsAtAnyPart || s.Rules.Traits.Misere || s.Wanted == game.RemotenessMeasure {
		return Never
	}
	return Always
}

func (s bySuddenDeath) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	findings := make([]Finding, len(states))
	values, err := s.solve(ctx, states)
	if errors.Is(err, sudden.ErrNeedsAll) {
		return findings, nil
	}
	if err != nil {
		return nil, err
	}
	positions := s.suddenDeath.Load().Progress().Positions
	for i, value := range values {
		findings[i] = Finding{Value: value, Method: suddenDeathMethod, Positions: positions}
	}
	return findings, nil
}

func (s bySuddenDeath) solve(ctx context.Context, states []rules.State) ([]game.Value, error) {
	if _, err := s.prepare(ctx, states); err != nil {
		return nil, err
	}
	if s.suddenDeath.Load() == nil {
		s.suddenDeath.Store(sudden.New(s.game, s.options.Limits))
	}
	return s.suddenDeath.Load().Solve(ctx, s.encode(states))
}

func (s bySuddenDeath) Weigh(ctx context.Context, a *Answer, _ Query) error {
	if err := s.weighEveryMove(ctx, a, s.successors); err != nil {
		return err
	}
	// A move with no remoteness takes longer than any that has one, so a win at once comes first.
	a.Best = game.Rank(a.Choices, func(c *Choice) game.Value {
		worth := c.Worth
		if worth.Remoteness == game.None {
			worth.Remoteness = math.MaxInt64
		}
		return worth
	})
	a.BestCount = int64(a.Best)
	return nil
}

// successors is a successorValues.
func (s bySuddenDeath) successors(ctx context.Context, a *Answer, states []rules.State) ([]game.Value, error) {
	values, err := s.solve(ctx, append(slices.Clip(states), a.State))
	if errors.Is(err, sudden.ErrNeedsAll) {
		return s.searchSuccessors(ctx, a, states)
	}
	if err != nil {
		return nil, err
	}
	return values[:len(states)], nil
}

func (s *Session) closeSuddenDeath() {
	if solver := s.suddenDeath.Swap(nil); solver != nil {
		solver.Close()
	}
}
