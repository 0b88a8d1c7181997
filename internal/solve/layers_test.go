package solve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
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
	p := positions[0]
	luck := func(n int) uint64 { return scramble(uint64(p[0])<<8+uint64(p[1])<<40+uint64(n)+g.seed<<50) >> 40 }
	if p[0] > 0 && luck(99)%9 == 0 && g.traits.Judged {
		out.AddFinal(game.Final(1+luck(98)%3), 0)
		return nil
	}
	for cell := range g.cells {
		move := game.Move{To: game.State{{p[0] | 1<<cell, -3}}, Again: g.turns && luck(cell)%7 == 0}
		if g.shortcuts && luck(cell)%49 == 0 {
			move.To[0][0] |= 1
		}
		if g.traits.Scoring {
			move.Points = int64(luck(cell)%1000) - 500
		}
		if p[0]>>cell&1 == 0 && luck(cell)%5 != 0 {
			out.AddMove(move)
		}
	}
	out.EndNode()
	out.Simplify()
	return nil
}

func allValues(t *testing.T, s *Solver) map[string]string {
	values := map[string]string{}
	var last game.Position
	if err := s.Each(t.Context(), func(p game.Position, v game.Value, first bool) error {
		if !first && game.Order(last, p) >= 0 {
			return fmt.Errorf("%v follows %v", p, last)
		}
		values[fmt.Sprint(p)], last = fmt.Sprint(v), slices.Clone(p)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestLayersAgreeWithTheSearch(t *testing.T) {
	root, errKilled := []game.State{{{0, 0}}}, errors.New("killed")
	for seed, traits := range slices.Repeat([]game.Traits{{}, {Misere: true}, {Judged: true}, {Scoring: true}}, 3) {
		g := stones{traits, 13 + 4*(seed%5/4), uint64(seed), seed >= 4, seed >= 10}
		search := New(g, game.Limits{})
		search.notLayered = true
		want, _ := search.Solve(t.Context(), root)
		// Each solver is killed at its third checkpoint, and the next takes over.
		var dump bytes.Buffer
		var s *Solver
		var got []game.Value
		for err := errKilled; err != nil; {
			if s != nil {
				s.Close()
			}
			s = New(g, game.Limits{Threads: 1 + seed%3})
			s.SearchFirst = 1
			if !errors.Is(err, errKilled) || s.Restore(&dump) != nil {
				t.Fatalf("seed %d: %v", seed, err)
			} else if s.layers == nil {
				s.layers = s.newLayers(root[0][0])
				s.layers.shelf.quota = int64(seed%2) << 30
			}
			saves := 0
			s.Checkpoint = &Checkpoint{}
			s.Checkpoint.Save = func() error {
				saves++
				if s.layers == nil {
					s.Checkpoint.Every = 1 << 60
				} else if saves == 3 {
					return errors.Join(s.Dump(&dump), errKilled)
				}
				return nil
			}
			got, err = s.Solve(t.Context(), root)
		}
		if fmt.Sprint(got, s.Positions(), allValues(t, s)) != fmt.Sprint(want, search.Positions(), allValues(t, search)) || s.Layered() == g.shortcuts {
			t.Errorf("seed %d: got %v over %d, layered %v; want %v over %d", seed, got, s.Positions(), s.Layered(), want, search.Positions())
		}
		s.Close()
		search.Close()
	}
}

func TestSortPairs(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		keys, mask := make([]uint64, chance.IntN(1<<chance.IntN(15))), chance.Uint64()>>(1+chance.IntN(62))
		tags := make([]uint32, len(keys))
		for i := range keys {
			keys[i], tags[i] = chance.Uint64()&mask, uint32(i)
		}
		given := slices.Clone(keys)
		sortPairs(keys, make([]uint64, len(keys)), tags, make([]uint32, len(keys)))
		if !slices.EqualFunc(keys, tags, func(key uint64, tag uint32) bool { return given[tag] == key }) || !slices.Equal(keys, sortKeys(given, slices.Clone(given))) || !slices.IsSorted(keys) {
			t.Fatalf("%d keys under %x are not sorted", len(keys), mask)
		}
	}
}
