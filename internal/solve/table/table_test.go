package table

import (
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// nearbyPositions makes three short positions whose words lie close together, sometimes at the very end of int64.
func nearbyPositions(chance *rand.Rand) []game.Position {
	centre := int64(chance.Uint64()) >> chance.IntN(64)
	if chance.IntN(4) == 0 {
		centre = math.MaxInt64 - centre&7
	}
	positions := make([]game.Position, 3)
	for i := range positions {
		for range chance.IntN(4) {
			positions[i] = append(positions[i], centre+chance.Int64N(1<<chance.IntN(30)))
		}
	}
	return positions
}

func TestPacking(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 3))
	for range 5000 {
		positions := nearbyPositions(chance)
		b := EmptyBox()
		for _, p := range positions {
			b.Add(p)
		}
		padded, packs := b.Padded()
		if !packs {
			continue
		}
		layout := NewLayout(padded)
		for _, p := range positions {
			n, fits := layout.Number(p)
			key := scramble(n)
			if !fits || key == 0 || !slices.Equal(layout.Position(nil, unscramble(key)), p) {
				t.Fatalf("%v does not survive %v", p, padded)
			}
		}
	}
}

func TestBigScoresAreExact(t *testing.T) {
	codec := NewCodec(game.Traits{Scoring: true})
	for _, n := range []int64{0, -1, 1<<60 - 1, 1 << 60, -1 << 60, -1 << 63} {
		if got := codec.Unpack(codec.packScore(n)).Score; got.Cmp(big.NewInt(n)) != 0 {
			t.Errorf("got %v, want %d", got, n)
		}
	}
}

func TestCombineFindsTheValuesOfNimHeaps(t *testing.T) {
	codec := NewCodec(game.Traits{})
	combiner := NewCombiner(codec)
	heaps := []uint64{codec.Ending(game.Node{}, nil)}
	for size := int64(1); size < 100; size++ {
		word, err := combiner.Combine(slices.Clone(heaps), true)
		want := game.Value{Outcome: game.Win, Grundy: size, Remoteness: 1}
		if got := codec.Unpack(word); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("heap %d: got %v, %v", size, got, err)
		}
		heaps = append(heaps, word)
	}
	if got := codec.Unpack(Joined([]uint64{heaps[5], heaps[3]})); !reflect.DeepEqual(got, game.OfGrundy(6)) {
		t.Errorf("5 + 3 is %v", got)
	}
}

func TestReferencesSurviveEachChangeOfForm(t *testing.T) {
	steps := []struct {
		position game.Position
		hasForm  func(*Table) bool
	}{
		{game.Position{1, 2}, (*Table).isDense},
		{game.Position{1 << 40, 3}, (*Table).isPacked},
		{game.Position{math.MinInt64, math.MaxInt64}, (*Table).isWide},
	}
	budget := offheap.NewBudget(1 << 30)
	positions := Empty()
	defer func() { positions.Free(budget) }()
	var in Inserter
	var references []uint64
	eachReference := func(visit func(*uint64)) {
		for i := range references {
			visit(&references[i])
		}
	}
	for _, step := range steps {
		p := step.position
		if _, refusal := positions.reference(&in, p); refusal != OutsideBox {
			t.Fatalf("%v: the refusal is %d", p, refusal)
		}
		needs := Needs{Budget: budget, More: 1, Box: EmptyBox(), EachReference: eachReference}
		needs.Box.Add(p)
		next, _, err := positions.Reshape(&needs)
		if err != nil {
			t.Fatal(err)
		}
		positions = next
		in.Reset(positions)
		entries, refusal := positions.PlainEntries(&in, make([]uint64, 0, 1), p, len(p))
		if refusal != Accepted || !step.hasForm(positions) {
			t.Fatalf("%v: the refusal is %d, by a table of %d slots", p, refusal, positions.Slots())
		}
		references = append(references, entries...)
		for i, reference := range references {
			if got := positions.Position(nil, reference); !slices.Equal(got, steps[i].position) {
				t.Errorf("after %v, %v has become %v", p, steps[i].position, got)
			}
		}
	}
}
