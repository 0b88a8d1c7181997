package session

import (
	"context"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/solve/listing"
	"github.com/grundy-dev/grundy/internal/theory/smith"
)

// bySmith settles a sum of games with cycles by the Smith values of its parts, where a search would take it whole.
type bySmith struct{ *Session }

const smithMethod = "Smith's values of the parts"

func (s bySmith) Cost(state rules.State, _ Query) float64 {
	if len(state) < 2 || !s.mayHaveSmithValues() || s.Wanted == game.RemotenessMeasure {
		return Never
	}
	return Always
}

func (s bySmith) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	findings := make([]Finding, len(states))
	solver, err := s.prepare(ctx, states)
	if err != nil {
		return nil, err
	}
	// The search has to solve the parts anyway, and keeps them.
	encoded := s.encode(states)
	stopWatching := s.watchGrowth(ctx, encoded)
	addsUp, err := solver.AddsUp(ctx, encoded)
	stopWatching()
	if addsUp || err != nil || !solver.Cyclic() {
		return findings, err
	}
	nodes, err := s.smithNodes(ctx, states, math.MaxInt64)
	if err != nil {
		return findings, err
	}
	for i, parts := range nodes {
		if s.smith.isSmallSum(parts) {
			continue
		}
		if addsUp, err := solver.AddsUp(ctx, encoded[i:i+1]); addsUp || err != nil {
			continue // the search gives its Grundy value, or meets the error again
		}
		findings[i] = Finding{Value: s.smith.valueOf(parts), Method: smithMethod, Positions: int64(len(s.smith.Moves))}
	}
	return findings, nil
}

// isSmallSum reports whether a search of some parts as a whole would be quick.
// If so, it is after any move too, unless that splits a part.
func (g *smithGraph) isSmallSum(parts []listing.Node) bool {
	size := 1
	for _, part := range parts {
		if g.reach[part] == 0 {
			g.reach[part] = g.Reach(part, smallSearch+1)
		}
		size *= g.reach[part]
		if size > smallSearch {
			return false
		}
	}
	return true
}

func (g *smithGraph) valueOf(parts []listing.Node) game.Value {
	sum := g.Of(parts...)
	value := outcomeAlone(sum.Outcome())
	value.Smith = sum
	return value
}

// Weigh puts first the winning moves that bring the end nearest. A player who always takes the first wins.
func (s bySmith) Weigh(ctx context.Context, a *Answer, _ Query) error {
	distances := map[*game.Smith]smith.Distance{} // each move has a Smith of its own, which follows it as it is ranked
	valuesOf := func(ctx context.Context, _ *Answer, states []rules.State) (values []game.Value, err error) {
		nodes, err := s.smithNodes(ctx, states, math.MaxInt64)
		for _, parts := range nodes {
			value := s.smith.valueOf(parts)
			distances[value.Smith] = s.smith.Distance(parts...)
			values = append(values, value)
		}
		return values, err
	}
	if err := s.weighEveryMove(ctx, a, valuesOf); err != nil || a.Outcome != game.Win {
		return err
	}
	nodes, err := s.smithNodes(ctx, []rules.State{a.State}, math.MaxInt64)
	if err != nil {
		return err
	}
	before := s.smith.Distance(slices.Concat(nodes...)...)
	slices.SortStableFunc(a.Choices[:a.Best], func(x, y Choice) int {
		return before.CompareMoves(distances[x.Next.Smith], distances[y.Next.Smith])
	})
	return nil
}
