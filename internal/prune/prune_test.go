package prune

import (
	"math/rand/v2"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
	"github.com/grundy-dev/grundy/internal/solve"
)

func TestAgreesWithTheFullSolve(t *testing.T) {
	answered := 0
	for seed := range uint64(1500) {
		chance := rand.New(rand.NewPCG(seed, 3))
		size := 2 + chance.IntN([]int{10, 10, 300}[seed%3])
		g := gametest.Random(chance, size)
		quick, full := New(g, game.Limits{Threads: 1 + int(seed%2)}), solve.New(g, game.Limits{Threads: 1})
		if seed%5 < 2 { // so that moves come in runs
			quick.firstRun = 1
		}
		expander, _ := g.NewExpander(t.Context())
		for node := size - 1; node >= max(size-10, 0); node-- {
			var out game.Expansion
			state := game.State{g.Position(node)}
			expander.Expand(t.Context(), state, &out)
			moves := out.Moves(0)
			got, best, err := quick.Solve(t.Context(), state, func(most int) ([]game.Move, bool, error) {
				return moves[:min(most, len(moves))], len(moves) <= most, nil
			})
			if err == ErrNeedsAll {
				continue
			} else if answered++; err != nil || (best < 0) != (len(moves) == 0) {
				t.Fatalf("seed %d: move %d, %v", seed, best, err)
			}
			states := []game.State{state}
			if best >= 0 {
				states = append(states, moves[best].To)
			}
			want, err := full.Solve(t.Context(), states)
			if best >= 0 && err == nil {
				want[1] = game.Worth(want[1], moves[best].AllPoints(), moves[best].Again)
			}
			for _, v := range want {
				if v.Outcome != got.Outcome || v.Score != nil && v.Score.Cmp(got.Score) != 0 {
					t.Fatalf("seed %d, node %d: got %v, want %v", seed, node, got, want)
				}
			}
		}
		quick.Close()
		full.Close()
	}
	if answered < 5000 {
		t.Errorf("only %d positions were answered", answered)
	}
}
