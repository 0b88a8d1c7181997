package solve

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
)

// Each solver is killed at its second checkpoint, and the next takes over.
func TestGraphsAndWholeSumsResume(t *testing.T) {
	errKilled, inGraphs, inWholes := errors.New("killed"), 0, 0
	for seed := range uint64(1500) {
		chance := rand.New(rand.NewPCG(seed, 4))
		g := gametest.Random(chance, 4+chance.IntN([]int{8, 8, 200}[seed%3]))
		root, steady := []game.State{g.RandomState(chance)}, New(g, game.Limits{})
		want, _ := steady.Solve(t.Context(), root)
		var dump bytes.Buffer
		for err := errKilled; err != nil; {
			s, saves := New(g, game.Limits{Threads: 1 + int(seed%2)}), 0
			if !errors.Is(err, errKilled) || s.Restore(&dump) != nil {
				t.Fatalf("seed %d: %v", seed, err)
			} else if s.graph != nil {
				inGraphs++
			} else if s.Wholes() {
				inWholes++
			}
			s.Checkpoint = &Checkpoint{Save: func() error {
				// The parts of a sum are solved again before its whole goes on.
				if s.Wholes() && s.graph != nil {
					return nil
				}
				saves++
				if saves == 2 {
					return errors.Join(s.Dump(&dump), errKilled)
				}
				return nil
			}}
			var got []game.Value
			got, err = s.Solve(t.Context(), root)
			if err == nil && fmt.Sprint(got, allValues(t, s)) != fmt.Sprint(want, allValues(t, steady)) {
				t.Fatalf("seed %d: got %v, want %v", seed, got, want)
			}
			s.Close()
		}
		steady.Close()
	}
	if inGraphs < 100 || inWholes < 5 {
		t.Errorf("only %d resumed in a graph, and %d in whole sums", inGraphs, inWholes)
	}
}
