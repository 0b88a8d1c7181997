package solve

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// tangle is a game whose moves lead anywhere, so that its waves are wide. It holds each node's successors.
type tangle [][]int64

func (g tangle) Traits() game.Traits                                { return game.Traits{} }
func (g tangle) Describe(p game.Position) string                    { return fmt.Sprint(p) }
func (g tangle) NewExpander(context.Context) (game.Expander, error) { return g, nil }
func (g tangle) Close()                                             {}

func (g tangle) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	moves := g[positions[0][0]]
	out.Words = moves
	out.Nodes = append(out.Nodes[:0], game.Node{End: int64(len(moves)), Width: 1})
	return nil
}

// plainValues decides, on pass k, the nodes whose remoteness is k.
func (g tangle) plainValues() []game.Value {
	values := make([]game.Value, len(g))
	changed := true
	for pass := int64(0); changed; pass++ {
		changed = false
		for node, moves := range g {
			if values[node].Outcome != game.Draw {
				continue
			}
			if outcome := outcomeOnPass(pass, moves, values); outcome != game.Draw {
				values[node] = game.Value{Outcome: outcome, Remoteness: pass}
				changed = true
			}
		}
	}
	return values
}

// outcomeOnPass judges a node by what the passes before this one have decided. A draw stands for not known.
func outcomeOnPass(pass int64, moves []int64, values []game.Value) game.Outcome {
	outcome := game.Loss
	for _, to := range moves {
		next := values[to]
		if next.Outcome == game.Draw || next.Remoteness >= pass {
			outcome = game.Draw
		} else if next.Outcome == game.Loss {
			return game.Win
		}
	}
	return outcome
}

func TestWideGraphsAgainstPlainPasses(t *testing.T) {
	for seed := range uint64(4) {
		chance := rand.New(rand.NewPCG(seed, 5))
		g := make(tangle, 60_000)
		var states []game.State
		for node := range g {
			for range chance.IntN(4 + 2*int(seed)) {
				g[node] = append(g[node], chance.Int64N(int64(len(g))))
			}
			states = append(states, game.State{{int64(node)}})
		}
		s := New(g, game.Limits{Threads: 1 + int(seed)})
		// A few come first, so that most nodes are found, not given.
		if _, err := s.Solve(t.Context(), states[:20]); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got, err := s.Solve(t.Context(), states)
		if err != nil || !s.Cyclic() || s.Positions() != int64(len(g)) {
			t.Fatalf("seed %d: %d positions, %v", seed, s.Positions(), err)
		}
		for node, want := range g.plainValues() {
			sameRemoteness := want.Outcome == game.Draw || got[node].Remoteness == want.Remoteness
			if got[node].Outcome != want.Outcome || !sameRemoteness {
				t.Fatalf("seed %d, node %d: got %v, want %v", seed, node, got[node], want)
			}
		}
		s.Close()
	}
}

// The count of positions at which the search gives way to layers has no meaning once a cycle has been met.
func TestAGraphWithManyEndsDoesNotTryLayers(t *testing.T) {
	const ends = 5 * roundSize
	g := make(tangle, 1+2*ends)
	g[0] = []int64{0} // a cycle, which is met at once
	for node := int64(1); node <= ends; node++ {
		g[0] = append(g[0], node)
		g[node] = []int64{node + ends}
	}
	s := New(g, game.Limits{Threads: 1})
	defer s.Close()
	s.SearchFirst = 1
	values, err := s.Solve(t.Context(), []game.State{{{0}}})
	if err != nil || values[0].Outcome != game.Draw {
		t.Errorf("got %v, %v", values, err)
	}
}
