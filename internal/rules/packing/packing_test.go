package packing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

func of(kind shape.Kind, items ...*shape.Shape) *shape.Shape {
	return &shape.Shape{Kind: kind, Items: items}
}

var (
	anInt = of(shape.Int)
	aStr  = of(shape.Str)
)

func text(s string) (words game.Position) {
	for _, r := range s {
		words = append(words, int64(r))
	}
	return words
}

func TestSizesOfKeys(t *testing.T) {
	cell := of(shape.Tuple, anInt, anInt)
	for name, c := range map[string]struct {
		argument  *shape.Shape
		positions []game.Position
		bits      []int
	}{
		"two letters":       {aStr, []game.Position{text("++++++"), text("+--+++")}, []int{6}},
		"far letters":       {aStr, []game.Position{text(".●○"), text("○.●")}, []int{6}},
		"a varying length":  {aStr, []game.Position{text("aab"), text("b")}, []int{2 + 3}},
		"cells":             {of(shape.Set, cell), []game.Position{{0, 0, 4, 6}, {1, 1}}, []int{5 * 7}},
		"many members":      {of(shape.Set, anInt), []game.Position{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 69}, {}}, []int{63, 7}},
		"far members":       {of(shape.Set, anInt), []game.Position{{0, 1000}, {5}}, []int{2 + 2*10}},
		"a sorted hand":     {of(shape.Seq, anInt), []game.Position{{0, 0, 1, 3, 3, 5, 7, 7}, {}}, []int{8 + 7}},
		"falling rows":      {of(shape.Seq, anInt), []game.Position{{7, 7, 5, 3, 3, 1, 0, 0}, {}}, []int{8 + 7}},
		"spare bits":        {of(shape.Seq, anInt), []game.Position{{99, 0, 99, 0}, {0, 99, 0, 99}}, []int{4 * (7 + 1)}},
		"a fixed parameter": {of(shape.Tuple, aStr, anInt), []game.Position{{2, 'a', 'b', 0}, {2, 'a', 'b', 3}}, []int{2}},
	} {
		plan := Learn(of(shape.Tuple, c.argument), c.positions, nil)
		if plan == nil || !slices.Equal(plan.KeyBits(), c.bits) {
			t.Errorf("%s: got %+v, want keys of %v bits", name, plan.Root, c.bits)
		}
	}
}

func TestWhatHasNoPlan(t *testing.T) {
	for name, c := range map[string]struct {
		positions *shape.Shape
		samples   []game.Position
	}{
		"one position": {of(shape.Tuple, anInt), []game.Position{{1}, {1}}},
		"no one type":  {of(shape.Tuple, of(shape.Any)), []game.Position{{8}, {16}}},
		"an escape":    {of(shape.Tuple, anInt), []game.Position{{1}, {shape.Escape, 8}}},
		"64 bits":      {of(shape.Tuple, anInt), []game.Position{{math.MinInt64 + 1}, {math.MaxInt64}}},
		"a long key":   {of(shape.Seq, anInt), []game.Position{slices.Repeat([]int64{1 << 40, 0}, 9), {}}},
	} {
		if plan := Learn(c.positions, c.samples, nil); plan != nil {
			t.Errorf("%s: got keys of %v bits", name, plan.KeyBits())
		}
	}
}

func randomShape(chance *rand.Rand, depth int) *shape.Shape {
	choice := chance.IntN(10)
	if depth == 0 {
		choice = chance.IntN(3)
	}
	switch choice {
	case 0:
		return of(shape.Bool)
	case 1:
		return aStr
	case 3:
		return of(shape.Seq, randomShape(chance, depth-1))
	case 4:
		return of(shape.Set, []*shape.Shape{anInt, of(shape.Tuple, anInt, anInt)}[chance.IntN(2)])
	case 5:
		return of(shape.Optional, randomShape(chance, 0))
	case 6:
		return of(shape.Tuple, slices.Repeat([]*shape.Shape{randomShape(chance, depth-1)}, 2+chance.IntN(3))...)
	case 7:
		return of(shape.Tuple, randomShape(chance, depth-1), of(shape.None), randomShape(chance, depth-1))
	}
	return anInt
}

// valueSource draws values that vary more as its spread grows.
type valueSource struct {
	*rand.Rand
	spread int
	low    int64
	sorts  bool
}

func (v valueSource) appendValue(words []int64, s *shape.Shape) []int64 {
	switch s.Kind {
	case shape.Bool:
		return append(words, int64(v.IntN(min(v.spread, 2))))
	case shape.Int:
		return append(words, v.low+int64(v.IntN(v.spread)))
	case shape.Optional:
		if v.IntN(v.spread) == 0 {
			return append(words, make([]int64, s.NoneWidth())...)
		}
		return v.appendValue(append(words, 1), s.Items[0])
	case shape.Tuple:
		for _, item := range s.Items {
			words = v.appendValue(words, item)
		}
	case shape.Str, shape.Seq, shape.Set:
		return v.appendSequence(words, s)
	}
	return words
}

func (v valueSource) appendSequence(words []int64, s *shape.Shape) []int64 {
	items := make([][]int64, 1+v.IntN(v.spread))
	for i := range items {
		if s.Kind == shape.Str {
			items[i] = []int64{int64([]rune("x.o●ab")[v.IntN(min(v.spread, 6))])}
		} else {
			items[i] = v.appendValue(nil, s.Items[0])
		}
	}
	if s.Kind == shape.Set || v.sorts {
		slices.SortFunc(items, slices.Compare)
	}
	if s.Kind == shape.Set {
		items = slices.CompactFunc(items, slices.Equal)
	} else if v.low < 0 {
		slices.Reverse(items)
	}
	return append(append(words, int64(len(items))), slices.Concat(items...)...)
}

// A plan is widened as a solver would widen it: by just the position that has no key. Every position that ever had a
// key must keep one, which gives it back.
func TestRandomPlansKeepTheirPositions(t *testing.T) {
	checked := 0
	for seed := range uint64(500) {
		chance := rand.New(rand.NewPCG(seed, 0))
		s := of(shape.Tuple, randomShape(chance, 2), randomShape(chance, 2))
		source := valueSource{Rand: chance, low: []int64{0, -3, 1000}[chance.IntN(3)], sorts: chance.IntN(2) == 0}
		end := openEndOf(s)
		draw := func() game.Position { return end.withoutLength(source.appendValue(nil, s)) }
		source.spread = 2
		known := []game.Position{draw(), draw(), draw()}
		plan := Learn(s, known, nil)
		for step := 0; step < 40 && plan != nil; step++ {
			source.spread = 2 + step/5
			source.sorts = source.sorts && chance.IntN(30) > 0
			p := draw()
			known = append(known, p)
			if _, fits := plan.Key(nil, p); !fits {
				plan = Learn(s, []game.Position{p}, plan)
			}
			if plan == nil {
				break
			}
			if err := checkKeys(plan, known); err != nil {
				t.Fatalf("seed %d, %v: %v", seed, s, err)
			}
			checked++
		}
	}
	if checked < 7000 {
		t.Errorf("only %d plans were checked", checked)
	}
}

func checkKeys(plan *Plan, positions []game.Position) error {
	for _, p := range positions {
		key, fits := plan.Key(nil, p)
		if !fits || !slices.Equal(plan.Position(nil, key), p) {
			return fmt.Errorf("%v has the key %v (%v)", p, key, fits)
		}
		for i, bits := range plan.KeyBits() {
			if bits > WordBits || key[i]>>bits != 0 {
				return fmt.Errorf("the key %v is not within %v bits", key, plan.KeyBits())
			}
		}
	}
	return nil
}
