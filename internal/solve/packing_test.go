package solve

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
)

// plainSolver never packs, and searches one position at a time.
func plainSolver(g game.Game) *Solver {
	s := New(g, game.Limits{Threads: 1})
	s.SmallUpTo = math.MaxInt64
	return s
}

// checkAgainstPlain solves some sets of roots in turn, and compares the values, the count and all that is known.
func checkAgainstPlain(t *testing.T, s *Solver, g game.Game, sets ...[]game.State) {
	t.Helper()
	plain := plainSolver(g)
	defer plain.Close()
	for _, roots := range sets {
		want, wantErr := plain.Solve(t.Context(), roots)
		got, err := s.Solve(t.Context(), roots)
		if fmt.Sprint(got, err) != fmt.Sprint(want, wantErr) {
			t.Fatalf("%v: got %v, %v; want %v, %v", roots, got, err, want, wantErr)
		}
	}
	if plain.Wholes() { // how much was solved before the parts were given up depends on the order
		return
	}
	want, _ := account(t, plain, nil)
	got, err := account(t, s, nil)
	if err != nil || got != want || s.Positions() != plain.Positions() {
		t.Fatalf("got %d positions of %d: %.200s, %v; want %.200s", s.Positions(), plain.Positions(), got, err, want)
	}
}

func TestPackedGamesAgreeWithPlainOnes(t *testing.T) {
	var widened, expanded int64
	for seed := range uint64(600) {
		chance := rand.New(rand.NewPCG(seed, 5))
		size := 2 + chance.IntN(9)
		if seed%3 == 0 {
			size = 150
		}
		if seed%200 == 0 {
			size = 20_000
		}
		if testing.Short() && seed >= 200 {
			break
		}
		g := gametest.Random(chance, size)
		packable := &gametest.Packable{Game: g, WordBits: []int{5, 20, 63}[chance.IntN(3)]}
		s := New(packable, game.Limits{Threads: 1 + chance.IntN(3)})
		s.SmallUpTo = int64(chance.IntN(2) * size / 4)
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			checkAgainstPlain(t, s, g, []game.State{g.RandomState(chance)},
				[]game.State{g.RandomState(chance), {g.Position(size - 1)}})
		})
		s.Close()
		if open := packable.Open.Load(); open != 0 {
			t.Fatalf("seed %d: %d packings and expanders are left open", seed, open)
		}
		widened += max(packable.Packings.Load()-1, 0)
		expanded += packable.Expanded.Load()
	}
	if widened < 50 || expanded < 5000 {
		t.Errorf("only %d packings were widened, and %d keys expanded", widened, expanded)
	}
}

func TestPositionsThatKeepGrowingAreUnpacked(t *testing.T) {
	doubling := func(n int64, to []int64) []int64 {
		if n >= 1<<50 {
			return to
		}
		return append(to, 2*n)
	}
	g := &gametest.Packable{Game: counter{steps: doubling}, WordBits: 63}
	s := New(g, game.Limits{})
	defer s.Close()
	s.SmallUpTo = 0
	values, err := s.Solve(t.Context(), []game.State{{{1}}})
	if err != nil || values[0].Remoteness != 50 || g.Packings.Load() != mostPackings || g.Open.Load() != 0 {
		t.Errorf("got %v, %v, after %d packings", values, err, g.Packings.Load())
	}
}

func TestMessagesShowPositionsAndNotKeys(t *testing.T) {
	upward := func(n int64, to []int64) []int64 { return append(to, n+1) }
	s := New(&gametest.Packable{Game: counter{steps: upward}, WordBits: 5}, game.Limits{MaxDepth: 1000})
	defer s.Close()
	s.SmallUpTo = 0
	_, err := s.Solve(t.Context(), []game.State{{{100}}})
	if err == nil || !strings.Contains(err.Error(), "100 -> 101 -> 102 -> 103 -> ... -> 1097 -> 1098 -> 1099 -> 1100") {
		t.Errorf("got %v", err)
	}
}

// A solver that packs is killed at a checkpoint, and one that does not goes on from its dump.
func TestDumpsHoldPositionsAndNotKeys(t *testing.T) {
	for seed := range uint64(60) {
		chance := rand.New(rand.NewPCG(seed, 6))
		g := gametest.Random(chance, 300)
		roots := []game.State{{g.Position(299)}}
		s := New(&gametest.Packable{Game: g, WordBits: 20}, game.Limits{})
		s.SmallUpTo = 0
		var dump bytes.Buffer
		if _, err := s.Solve(t.Context(), []game.State{{g.Position(100)}}); err != nil {
			t.Fatal(err)
		}
		killAtSecondCheckpoint(s, &dump)
		_, err := s.Solve(t.Context(), roots)
		if !errors.Is(err, errKilled) {
			err = s.Dump(&dump)
			if err != nil {
				t.Fatal(err)
			}
		}
		s.Close()
		s = restored(t, g, 1, &dump)
		checkAgainstPlain(t, s, g, []game.State{{g.Position(100)}}, roots)
		s.Close()
	}
}
