package prune

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
	"github.com/grundy-dev/grundy/internal/solve"
)

func TestAgreesWithTheFullSolve(t *testing.T) {
	answered := map[game.Traits]int{}
	for seed := range uint64(1500) {
		chance := rand.New(rand.NewPCG(seed, 3))
		sizes := 10
		if seed%3 == 2 {
			sizes = 300
		}
		size := 2 + chance.IntN(sizes)
		g := gametest.Random(chance, size)
		quick := New(g, game.Limits{Threads: 1 + int(seed%2)})
		full := solve.New(g, oneThread)
		if seed%5 < 2 { // so that moves come in runs
			quick.firstRun = 1
		}
		for node := size - 1; node >= max(size-10, 0); node-- {
			err := compare(t, quick, full, game.State{g.Position(node)})
			if errors.Is(err, ErrNeedsAll) {
				continue
			}
			if err != nil {
				t.Fatalf("seed %d, node %d: %v", seed, node, err)
			}
			answered[g.Traits()]++
		}
		quick.Close()
		full.Close()
	}
	// To hand a position over is never wrong, so each kind of game must be seen to get answers.
	kinds := []game.Traits{{}, {Misere: true}, {Judged: true}, {Judged: true, Misere: true}, {Scoring: true}}
	for _, kind := range kinds {
		if answered[kind] < 300 {
			t.Errorf("only %d positions were answered in games that are %+v", answered[kind], kind)
		}
	}
}

// compare holds the value of a state, and of the move that the pruned search chooses there, against the full solve.
func compare(t *testing.T, quick *Searcher, full *solve.Solver, state game.State) error {
	moves := movesOf(t, quick.game, state)
	got, best, err := quick.Solve(t.Context(), state, listing(moves))
	if err != nil {
		return err
	}
	if (best < 0) != (len(moves) == 0) {
		return fmt.Errorf("move %d of %d was chosen", best, len(moves))
	}
	states := []game.State{state}
	if best >= 0 {
		states = append(states, moves[best].To)
	}
	want, err := full.Solve(t.Context(), states)
	if err != nil {
		return fmt.Errorf("the full solve: %w", err)
	}
	if best >= 0 {
		want[1] = game.Worth(want[1], moves[best].AllPoints(), moves[best].Again)
	}
	for i := range states {
		if want[i].Outcome != got.Outcome || want[i].Score.String() != got.Score.String() {
			return fmt.Errorf("got %v, want %v", got, want)
		}
	}
	return nil
}

// Each move has fewer points than a fact can hold, but a line of them has more.
func TestLargePointsAreAnsweredRightlyOrHandedOver(t *testing.T) {
	const source = `
from grundy import Move
scoring = True
def start(): return -2
def moves(n):
    if n == -2:
        yield Move(-1, again=%s)
    elif n == -1:
        yield Move(99, points=-5)
        yield Move(0)
    elif n < 7:
        yield Move(n + 1, points=%d, again=n != 2)`
	for _, points := range []int64{1000, -1000, 30_000_000, -30_000_000, math.MinInt64} {
		for _, again := range []string{"False", "True"} {
			g, start := load(t, fmt.Sprintf(source, again, points))
			quick, full := New(g, oneThread), solve.New(g, oneThread)
			err := compare(t, quick, full, start)
			mayHandOver := points < -1000 || points > 1000
			if err != nil && !(mayHandOver && errors.Is(err, ErrNeedsAll)) {
				t.Errorf("%d points, again=%s: %v", points, again, err)
			}
			quick.Close()
			full.Close()
		}
	}
}
