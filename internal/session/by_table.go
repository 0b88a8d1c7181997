package session

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/store"
)

// byTable looks positions up in the saved table that the game was opened from.
type byTable struct{ *Session }

const tableMethod = "a saved table"

// IsFromTable reports whether the value was looked up in a saved table.
func (f Finding) IsFromTable() bool { return f.Method == tableMethod }

// savedTable is a strategy table that stands behind a game.
type savedTable struct {
	*store.Table
	codec shape.Codec
	stale bool // the game has been changed, so the table says nothing of it
}

func (s byTable) Cost(state rules.State, _ Query) float64 {
	// A table holds no game that start has set up.
	if s.saved == nil || s.saved.stale || setupOf(state) != nil {
		return Never
	}
	return Always
}

func (s byTable) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	return findEach(ctx, states, func(_ context.Context, state rules.State) (Finding, error) {
		value, found, err := s.lookUp(state)
		// Release 1 saved no Grundy value for any rules that have a result.
		lacksWanted := s.Wanted == game.GrundyMeasure && value.Grundy == game.None && s.Rules.HasPlainResult()
		if !found || lacksWanted {
			return Finding{}, err
		}
		return Finding{Value: value, Method: tableMethod, KnowsSuccessors: true}, err
	})
}

func (s byTable) lookUp(state rules.State) (value game.Value, found bool, err error) {
	table := s.saved
	if !table.Wholes && !s.Rules.Traits.Partizan {
		return s.valueByParts(state, func(part rules.Part) (game.Value, bool, error) {
			return table.LookUp(s.storedWords(part))
		})
	}
	parts := make(game.State, len(state))
	for i, part := range state {
		parts[i] = s.storedWords(part)
	}
	if s.Rules.Traits.Partizan {
		return table.LookUp(rules.Turned(state.Turn(), parts))
	}
	return table.LookUp(solve.Whole(parts))
}

// storedWords gives those under which the table would hold a part.
func (s byTable) storedWords(part rules.Part) game.Position {
	position := part.Rep
	if !s.saved.HasClasses && s.Rules.KeepsClasses() {
		// This fails only at a limit. The position is then not found, and a search takes over.
		_ = s.Rules.Module().Try(func(t *eval.Thread) { position = shape.WithoutRecords(t, position) })
	}
	return s.saved.codec.Append(nil, position)
}

func (s byTable) Weigh(ctx context.Context, a *Answer, _ Query) error {
	return s.weighEveryMove(ctx, a, s.successors)
}

// successors is a successorValues. If the table cannot rank one of the moves, a search ranks them all.
func (s byTable) successors(ctx context.Context, a *Answer, states []rules.State) ([]game.Value, error) {
	values := make([]game.Value, len(states))
	for i, state := range states {
		value, found, err := s.lookUp(state)
		if err != nil {
			return nil, err
		}
		// Where a position has no Grundy value, its moves are ranked by their remoteness.
		lacksRemoteness := a.Grundy == game.None && isSettledBySums(value)
		if !found || lacksRemoteness {
			if _, err := s.prepare(ctx, append(slices.Clip(states), a.State)); err != nil {
				return nil, err
			}
			return s.searchSuccessors(ctx, a, states)
		}
		if isSettledBySums(a.Value) { // some moves would have a remoteness, and others none
			value.Remoteness = game.None
		}
		values[i] = value
	}
	return values, nil
}

// isSettledBySums reports whether a value rests on the nim-sum of some parts, which tells no remoteness.
func isSettledBySums(value game.Value) bool {
	return value.Grundy != game.None && value.Remoteness == game.None
}
