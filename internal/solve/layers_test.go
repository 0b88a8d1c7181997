package solve

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

// stones is a random game in which each move sets a bit, so that it has layers. With shortcuts it has none.
type stones struct {
	traits           game.Traits
	cells            int
	seed             uint64
	turns, shortcuts bool
}

func (g stones) Traits() game.Traits                                { return g.traits }
func (g stones) Describe(p game.Position) string                    { return fmt.Sprint(p) }
func (g stones) NewExpander(context.Context) (game.Expander, error) { return g, nil }
func (g stones) Close()                                             {}

func (g stones) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	board := positions[0][0]
	chance := rand.New(rand.NewPCG(g.seed, uint64(board))) // the same each time that the position is met
	if g.traits.Judged && board > 0 && chance.IntN(9) == 0 {
		out.AddFinal(game.FinalOf(game.Outcome(chance.IntN(3)-1)), 0)
		return nil
	}
	for cell := range g.cells {
		isTaken := board>>cell&1 != 0
		if isTaken || chance.IntN(5) == 0 {
			continue
		}
		next := board | 1<<cell
		if g.shortcuts && chance.IntN(49) == 0 {
			next |= 1
		}
		// The second word is not the root's, so that the first layout does not fit.
		move := game.Move{To: game.State{{next, -3}}, Again: g.turns && chance.IntN(7) == 0}
		if g.traits.Scoring {
			move.Points = chance.Int64N(1000) - 500
		}
		out.AddMove(move)
	}
	out.EndNode()
	out.Simplify()
	return nil
}

// killAtThirdCheckpoint spares a solver that has given layers up.
func killAtThirdCheckpoint(s *Solver, dump *bytes.Buffer) {
	saves := 0
	s.Checkpoint = &Checkpoint{Save: func() error {
		saves++
		if s.layered == nil {
			s.Checkpoint.Every = math.MaxInt64 / 2
		} else if saves == 3 {
			return cmp.Or(s.Dump(dump), errKilled)
		}
		return nil
	}}
}

// checkLayers holds layers against the search. Each solver of layers is killed at its third checkpoint,
// and the next takes over. With spill, the first has no memory for its layers.
func checkLayers(t *testing.T, g game.Game, root game.Position, threads int, spill, isLayered bool) {
	roots := []game.State{{root}}
	search := New(g, game.Limits{})
	defer search.Close()
	search.notLayered = true
	want, err := account(t, search, roots)
	if err != nil {
		t.Fatal(err)
	}

	var dump bytes.Buffer
	s := New(g, game.Limits{Threads: threads})
	defer func() { s.Close() }()
	config := s.layersConfig()
	if spill {
		config.Memory = 0
	}
	s.layered = layers.NewJob(root, config)
	killAtThirdCheckpoint(s, &dump)
	got, err := account(t, s, roots)
	for errors.Is(err, errKilled) {
		s.Close()
		s = restored(t, g, threads, &dump)
		killAtThirdCheckpoint(s, &dump)
		got, err = account(t, s, roots)
	}
	if err != nil || got != want {
		t.Fatalf("got %.200s, %v; want %.200s", got, err, want)
	}
	if s.Positions() != search.Positions() || s.Layered() != isLayered {
		t.Errorf("got %d positions of %d, and layered is %v", s.Positions(), search.Positions(), s.Layered())
	}
}

func TestLayersAgreeWithTheSearch(t *testing.T) {
	kinds := []game.Traits{{}, {Misere: true}, {Judged: true}, {Scoring: true}}
	for seed := range 3 * len(kinds) {
		g := stones{traits: kinds[seed%len(kinds)], cells: 13, seed: uint64(seed)}
		g.turns = seed >= 4
		g.shortcuts = seed >= 10
		if seed%5 == 4 { // so that a layer has several extents
			g.cells = 17
		}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			spill := seed%2 == 0
			checkLayers(t, g, game.Position{0, 0}, 1+seed%3, spill, !g.shortcuts)
		})
	}
}

// chain is a game with one line of play, through its positions in order.
type chain []game.Position

func (g chain) Traits() game.Traits                                { return game.Traits{} }
func (g chain) Describe(p game.Position) string                    { return fmt.Sprint(p) }
func (g chain) NewExpander(context.Context) (game.Expander, error) { return g, nil }
func (g chain) Close()                                             {}

func (g chain) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	at := slices.IndexFunc(g, func(p game.Position) bool { return slices.Equal(p, positions[0]) })
	if at+1 < len(g) {
		out.AddMove(game.Move{To: game.State{g[at+1]}})
	}
	out.EndNode()
	out.Simplify()
	return nil
}

func TestLayersWithAPositionOfNoWords(t *testing.T) {
	games := map[string]chain{
		"last":   {{3}, {2}, {1}, {}},
		"middle": {{3}, {2}, {}, {1}},
		"first":  {{}, {3}, {2}, {1}},
	}
	for name, g := range games {
		t.Run(name, func(t *testing.T) { checkLayers(t, g, g[0], 1, false, true) })
	}
}

func TestLayersTakeOverOnlyWhereMemoryIsShort(t *testing.T) {
	g := stones{cells: 15}
	var values []string
	for memory, wantsLayers := range map[int64]bool{1 << 30: false, 1 << 20: true} {
		s := New(g, game.Limits{Threads: 1})
		s.SearchFirst = 1000
		s.limits.Memory = memory // only the choice of method sees this, and not the budget
		s.budget.Take(1 << 19)   // which makes the table seem larger, wherever its memory comes from
		got, err := s.Solve(t.Context(), []game.State{{{0, 0}}})
		if err != nil || s.Layered() != wantsLayers {
			t.Errorf("with %d bytes: layered is %v, %v", memory, s.Layered(), err)
		}
		values = append(values, fmt.Sprint(got, s.Positions()))
		s.budget.GiveBack(1 << 19)
		s.Close()
	}
	if values[0] != values[1] {
		t.Errorf("got %s, and %s", values[0], values[1])
	}
}
