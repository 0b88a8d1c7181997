package session

import (
	"context"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// byRemainder knows the game of taking one or two, for heaps from 100 on.
type byRemainder struct{}

func (byRemainder) Cost(rules.State, Query) float64 { return Always }

func (byRemainder) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	return findEach(ctx, states, func(_ context.Context, state rules.State) (Finding, error) {
		n := state[0].Args.Items()[0].Int()
		if n < 100 {
			return Finding{}, nil
		}
		return Finding{Value: game.OfGrundy(n % 3), Method: "a remainder"}, nil
	})
}

// Weigh only leaves a mark, by which the test sees that it was called.
func (byRemainder) Weigh(_ context.Context, a *Answer, _ Query) error {
	a.Partial = true
	return nil
}

func TestAnAnswererIsHandedIn(t *testing.T) {
	const source = "def moves(n): return range(max(n - 2, 0), n)"
	newAnswerer := func(*Session) Answerer { return byRemainder{} }
	s := openRules(t, source, Options{Answerers: []func(*Session) Answerer{newAnswerer}})

	huge := position(t, s, "10**18")
	small := position(t, s, "8")
	findings, err := s.Values(t.Context(), []rules.State{huge.State, small.State})
	if err != nil {
		t.Fatal(err)
	}
	if got := findings[0]; got.Grundy != 1 || got.Method != "a remainder" {
		t.Errorf("10**18 has the Grundy value %d by %s", got.Grundy, got.Method)
	}
	if got := findings[1]; got.Grundy != 2 || got.Method != searchMethod {
		t.Errorf("8 has the Grundy value %d by %s", got.Grundy, got.Method)
	}
	if !solved(t, s, huge).Partial {
		t.Error("the moves were not weighed by the answerer that found the value")
	}
}
