package solve

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
)

func solveAll(t *testing.T, g game.Game, limits game.Limits, states ...game.State) []game.Value {
	t.Helper()
	s := New(g, limits)
	defer s.Close()
	values, err := s.Solve(context.Background(), states)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestAgainstMinimax(t *testing.T) {
	for seed := range uint64(3000) {
		chance := rand.New(rand.NewPCG(seed, 1))
		g := gametest.Random(chance, 2+chance.IntN(9))
		s := New(g, game.Limits{Threads: 1 + chance.IntN(3)})
		for range 3 {
			states := []game.State{g.RandomState(chance), g.RandomState(chance)}
			values, err := s.Solve(context.Background(), states)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			for i, state := range states {
				if want := gametest.Minimax(g, state); fmt.Sprint(values[i]) != fmt.Sprint(want) {
					t.Fatalf("seed %d, %v: got %v, want %v", seed, state, values[i], want)
				}
			}
		}
		s.Close()
	}
}

// Big games make the table change form while several workers are at it.
func TestFormsAndThreadsAgree(t *testing.T) {
	for seed := range uint64(12) {
		var first []game.Value
		for spelling := range gametest.Spellings {
			if testing.Short() && spelling != 0 && spelling != int(seed)%gametest.Spellings {
				continue
			}
			g := gametest.Random(rand.New(rand.NewPCG(seed, 2)), 30_000)
			g.Spelling = spelling
			var states []game.State
			for node := 29_999; node > 0; node -= 999 {
				states = append(states, game.State{g.Position(node)})
			}
			values := solveAll(t, g, game.Limits{Threads: 1 + spelling%4}, states...)
			if first == nil {
				first = values
			} else if fmt.Sprint(values) != fmt.Sprint(first) {
				t.Errorf("seed %d, spelling %d: got %v, want %v", seed, spelling, values, first)
			}
		}
	}
}

// counter moves from n to each of what steps gives.
type counter struct {
	traits game.Traits
	steps  func(n int64, to []int64) []int64
}

func (c counter) Traits() game.Traits                                { return c.traits }
func (c counter) Describe(p game.Position) string                    { return fmt.Sprint(p[0]) }
func (c counter) NewExpander(context.Context) (game.Expander, error) { return c, nil }
func (c counter) Close()                                             {}

func (c counter) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Words = c.steps(positions[0][0], out.Words[:0])
	out.Nodes = append(out.Nodes[:0], game.Node{End: int64(len(out.Words)), Width: 1})
	return nil
}

func countdown(n int64, to []int64) []int64 {
	if n == 0 {
		return to
	}
	return append(to, n-1)
}

func TestTenMillionMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	got := solveAll(t, counter{steps: countdown}, game.Limits{}, game.State{{10_000_001}})
	want := []game.Value{{Outcome: game.Win, Grundy: 1, Remoteness: 10_000_001}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLimitsLeaveTheSolverSound(t *testing.T) {
	upward := func(n int64, to []int64) []int64 {
		if n < 100 {
			return countdown(n, to)
		}
		return append(to, n+1)
	}
	const heading = "play was heading: 100 -> 101 -> 102 -> 103 -> ... -> 1097 -> 1098 -> 1099 -> 1100"
	cases := map[string]game.Limits{
		"longer than 1,000 moves; " + heading: {MaxDepth: 1000},
		"the memory limit of 8 MiB":           {Memory: 8 << 20},
	}
	for want, limits := range cases {
		s := New(counter{steps: upward}, limits)
		for range 2 {
			_, err := s.Solve(t.Context(), []game.State{{{100}}})
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		s.Close()
	}
}

func TestCancellingLeavesTheSolverSound(t *testing.T) {
	s := New(counter{steps: countdown}, game.Limits{})
	defer s.Close()
	root := []game.State{{{100_000}}}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Solve(cancelled, root); err == nil {
		t.Error("a cancelled solve went on")
	}
	values, err := s.Solve(t.Context(), root)
	if err != nil || values[0].Remoteness != 100_000 || s.Positions() != 100_001 {
		t.Errorf("got %v, %v, from %d positions", values, err, s.Positions())
	}
}

func TestCycleInAScoringGame(t *testing.T) {
	roundAndRound := func(n int64, to []int64) []int64 { return append(to, (n+1)%3) }
	s := New(counter{game.Traits{Scoring: true}, roundAndRound}, game.Limits{})
	defer s.Close()
	_, err := s.Solve(t.Context(), []game.State{{{7}}})
	if err == nil || !strings.Contains(err.Error(), "2 -> 0 -> 1 -> 2") {
		t.Errorf("got %v", err)
	}
}
