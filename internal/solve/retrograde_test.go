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
	out.Nodes, out.Words = append(out.Nodes[:0], game.Node{End: int64(len(moves)), Width: 1}), moves
	return nil
}

// plainValues decides, on pass k, the nodes whose remoteness is k.
func (g tangle) plainValues() []game.Value {
	values := make([]game.Value, len(g))
	for pass, changed := int64(0), true; changed; pass++ {
		changed = false
		for node, moves := range g {
			wins, loses := false, true
			for _, to := range moves {
				known := values[to].Outcome != game.Draw && values[to].Remoteness < pass
				wins, loses = wins || known && values[to].Outcome == game.Loss, loses && known && values[to].Outcome == game.Win
			}
			if values[node].Outcome == game.Draw && (wins || loses) {
				values[node], changed = game.Value{Outcome: map[bool]game.Outcome{true: game.Win, false: game.Loss}[wins], Remoteness: pass}, true
			}
		}
	}
	return values
}

func TestWideGraphsAgainstPlainPasses(t *testing.T) {
	for seed := range uint64(4) {
		chance, g := rand.New(rand.NewPCG(seed, 5)), make(tangle, 60_000)
		var states []game.State
		for node := range g {
			for range chance.IntN(4 + 2*int(seed)) {
				g[node] = append(g[node], chance.Int64N(int64(len(g))))
			}
			states = append(states, game.State{{int64(node)}})
		}
		s := New(g, game.Limits{Threads: 1 + int(seed)})
		s.Solve(t.Context(), states[:20]) // so that most nodes are found, not given
		got, err := s.Solve(t.Context(), states)
		if err != nil || !s.Cyclic() || s.Positions() != int64(len(g)) {
			t.Fatalf("seed %d: %d positions, %v", seed, s.Positions(), err)
		}
		for node, want := range g.plainValues() {
			if got[node].Outcome != want.Outcome || want.Outcome != game.Draw && got[node].Remoteness != want.Remoteness {
				t.Fatalf("seed %d, node %d: got %v, want %v", seed, node, got[node], want)
			}
		}
		s.Close()
	}
}
