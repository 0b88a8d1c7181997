package solve

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
)

func TestBatchesAgreeWithThePlainSearch(t *testing.T) {
	stayed := 0
	for seed := range uint64(400) {
		chance := rand.New(rand.NewPCG(seed, 7))
		size := 2 + chance.IntN(9)
		if seed%10 == 0 {
			size = 20_000
		}
		if size > 10 && testing.Short() && seed%80 != 0 {
			continue
		}
		g := gametest.Random(chance, size)
		s := New(g, game.Limits{Threads: 1 + chance.IntN(4)})
		s.SmallUpTo = 0
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			checkAgainstPlain(t, s, g, []game.State{g.RandomState(chance)},
				[]game.State{g.RandomState(chance), {g.Position(size - 1)}})
		})
		if s.inBatches {
			stayed++
		}
		s.Close()
	}
	if stayed < 200 {
		t.Errorf("only %d games were solved in batches to the end", stayed)
	}
}

// heaps is Nim on heaps that are fields of one word, so far apart that the table cannot be dense.
// Its expander takes many positions at a time, as compiled rules do.
type heaps struct {
	traits  game.Traits
	points  int64 // the most that a move scores
	padding int   // words after the first, which are so large that the table cannot number them
	escapes bool  // the last position has a word that a long table cannot hold
	loops   bool  // the last position leads back to an earlier one
}

const heapBits = 12

func heapsOf(sizes ...int64) []game.State {
	var word int64
	for _, size := range sizes {
		word = word<<heapBits | size
	}
	return []game.State{{{word}}}
}

func (g heaps) Traits() game.Traits                                { return g.traits }
func (g heaps) Describe(p game.Position) string                    { return fmt.Sprint(p[0]) }
func (g heaps) NewExpander(context.Context) (game.Expander, error) { return g, nil }
func (g heaps) Close()                                             {}

func (g heaps) position(word int64) game.Position {
	p := game.Position{word}
	for i := range int64(g.padding) {
		p = append(p, (word+i)*0x61c8864680b583eb)
	}
	if g.escapes && word == 0 {
		p[1] = math.MinInt64
	}
	return p
}

func (g heaps) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	for _, p := range positions {
		add := func(to int64) {
			move := game.Move{To: game.State{g.position(to)}}
			if g.points > 0 {
				move.Points = (to*7919 + p[0]*104729) % g.points
			}
			out.AddMove(move)
		}
		for shift := 0; p[0]>>shift != 0; shift += heapBits {
			for taken := range p[0] >> shift % (1 << heapBits) {
				add(p[0] - (taken+1)<<shift)
			}
		}
		if g.loops && p[0] == 0 {
			add(1)
		}
		out.EndNode()
		out.Simplify()
	}
	return nil
}

func TestNarrowTables(t *testing.T) {
	scoring := game.Traits{Scoring: true}
	cases := []struct {
		name        string
		game        heaps
		roots       []game.State
		staysNarrow bool
	}{
		{"small Grundy values", heaps{}, heapsOf(7, 8, 9, 10), true},
		{"Grundy values past a word's mask", heaps{}, heapsOf(3, 9, 130), true},
		{"misere", heaps{traits: game.Traits{Misere: true}}, heapsOf(7, 8, 9, 10), true},
		{"few scores", heaps{traits: scoring, points: 9}, heapsOf(7, 8, 9, 10), true},
		{"more scores than codes", heaps{traits: scoring, points: 1_000_003}, heapsOf(7, 8, 9, 10), false},
		{"two large words", heaps{padding: 1}, heapsOf(7, 8, 9, 10), true},
		{"four large words, and scores", heaps{traits: scoring, points: 9, padding: 3}, heapsOf(7, 8, 9, 10), true},
		{"five large words", heaps{padding: 4}, heapsOf(5, 6, 7, 8), false},
		{"the least word", heaps{padding: 1, escapes: true}, heapsOf(5, 6, 7, 8), false},
		{"large words, many scores", heaps{traits: scoring, points: 1_000_003, padding: 1}, heapsOf(9, 9, 9, 9), false},
		{"a cycle", heaps{loops: true}, heapsOf(5, 6, 7, 8), false},
	}
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := New(c.game, game.Limits{Threads: 1 + i%3})
			defer s.Close()
			s.SmallUpTo = 0
			checkAgainstPlain(t, s, c.game, []game.State{{c.game.position(c.roots[0][0][0])}})
			if isNarrow := !s.table.HasCells(); isNarrow != c.staysNarrow {
				t.Errorf("narrow is %v", isNarrow)
			}
		})
	}
}

// slowing is heaps, but reaches a limit at one position.
type slowing struct{ heaps }

func (g slowing) NewExpander(context.Context) (game.Expander, error) { return g, nil }

func (g slowing) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	if positions[0][0] == 0 {
		return diag.Limitf("too slow")
	}
	return g.heaps.Expand(ctx, positions[:1], out)
}

func TestBatchesShowARealLineOfPlay(t *testing.T) {
	s := New(slowing{}, game.Limits{Threads: 1})
	defer s.Close()
	s.SmallUpTo = 0
	_, err := s.Solve(t.Context(), heapsOf(20, 20, 20, 20))
	heading := regexp.MustCompile(`heading: (\d+) -> (\d+) -> (\d+) -> (\d+) -> \.\.\.`)
	steps := heading.FindStringSubmatch(fmt.Sprint(err))
	if steps == nil || steps[1] != fmt.Sprint(heapsOf(20, 20, 20, 20)[0][0][0]) {
		t.Fatalf("got %v", err)
	}
	for i := 2; i < len(steps); i++ {
		from, _ := strconv.ParseInt(steps[i-1], 10, 64)
		var out game.Expansion
		heaps{}.Expand(t.Context(), []game.Position{{from}}, &out)
		isMove := false
		for _, move := range out.Moves(0) {
			isMove = isMove || fmt.Sprint(move.To[0][0]) == steps[i]
		}
		if !isMove {
			t.Errorf("%s does not lead to %s", steps[i-1], steps[i])
		}
	}
}
