package table

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

func TestNarrowKeysCanBeUndone(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 4))
	numbers := []uint64{0, 1<<narrowNumberBits - 1}
	for range 1000 {
		numbers = append(numbers, chance.Uint64N(1<<narrowNumberBits)>>chance.IntN(narrowNumberBits))
	}
	for _, n := range numbers {
		if key := narrowKey(n); key == 0 || key&codeMask != 0 || narrowNumber(key|codeMask) != n {
			t.Fatalf("%d has the key %x", n, key)
		}
	}
}

// The tables are filled to the last slot, so that probes pass many buckets, and go round the end.
func TestTheQuickLookUpIsThePlainOne(t *testing.T) {
	const slots = 256
	chance := rand.New(rand.NewPCG(1, 5))
	for range 50 {
		palette := NewPalette()
		plain := &Table{palette: palette, slots: slots, cells: make([]uint64, slots)}
		quick := &Table{palette: palette, slots: slots, cells: make([]uint64, slots)}
		var plainIn, quickIn Inserter
		stride := 1 + chance.Uint64N(1<<40)
		for range 40 {
			want := make([]uint64, chance.IntN(70))
			for i := range want {
				want[i] = chance.Uint64N(slots) * stride
			}
			got := slices.Clone(want)
			wantUnsolved, gotUnsolved := make([]uint32, len(want)), make([]uint32, len(want))
			wantUnsolved = wantUnsolved[:plain.lookUpNarrow(&plainIn, want, wantUnsolved, 7)]
			gotUnsolved = gotUnsolved[:quick.lookUpNarrowQuickly(&quickIn, got, gotUnsolved, 7)]
			if !slices.Equal(got, want) || !slices.Equal(gotUnsolved, wantUnsolved) || plainIn.Added != quickIn.Added {
				t.Fatalf("got %v and %v, want %v and %v", got, gotUnsolved, want, wantUnsolved)
			}
			for _, index := range wantUnsolved[:len(wantUnsolved)/2] {
				cell := []uint64{1 << 1, 1 << 62, Solved, chance.Uint64() | Solved}[chance.IntN(4)]
				plain.Store(&plainIn, want[index-7], cell)
				quick.Store(&quickIn, want[index-7], cell)
			}
		}
	}
}

// Tables grow, and change to a form with whole cells, with several goroutines at work.
func TestReshapingKeepsEveryCell(t *testing.T) {
	t.Run("numbered", func(t *testing.T) {
		checkReshaping(t, func(i int64) game.Position { return game.Position{i * i, i % 5} })
	})
	t.Run("long", func(t *testing.T) {
		checkReshaping(t, func(i int64) game.Position { return game.Position{i << 40, -i << 30, i % 5} })
	})
}

func checkReshaping(t *testing.T, positionOf func(i int64) game.Position) {
	const count = 60_000
	budget := offheap.NewBudget(1 << 30)
	valueOf := func(i int64) uint64 { return uint64(i%1000)<<grundyAt | Solved }
	table := Empty()
	defer func() { table.Free(budget) }()
	var in Inserter
	var references []uint64
	needs := &Needs{Budget: budget, Workers: 3, More: 1, Box: EmptyBox(), Palette: NewPalette()}
	needs.Box.Add(positionOf(0))
	needs.Box.Add(positionOf(count - 1))
	needs.EachReference = func(visit func(*uint64)) {
		for i := range references {
			visit(&references[i])
		}
	}
	reshape := func() {
		var err error
		needs.Filled = int64(len(references))
		var filled int64
		table, filled, err = table.Reshape(needs)
		if err != nil || filled != needs.Filled || table.HasCells() != (needs.Palette == nil) {
			t.Fatalf("%d of %d slots are filled, %v", filled, needs.Filled, err)
		}
		for i, reference := range references {
			p := table.Position(nil, reference)
			if !slices.Equal(p, positionOf(int64(i))) || table.Load(reference) != valueOf(int64(i)) {
				t.Fatalf("position %d has become %v, with the cell %x", i, p, table.Load(reference))
			}
		}
	}
	for i := range int64(count) {
		if i >= table.Capacity() {
			reshape()
		}
		reference := table.ReferenceOf(&in, positionOf(i))
		table.Store(&in, reference, valueOf(i))
		references = append(references, reference)
	}
	reshape()
	needs.Palette = nil
	reshape()
	reshape()
}

func TestCombineQuicklyIsCombine(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 6))
	combiner := NewCombiner(NewCodec(game.Traits{}))
	for range 20_000 {
		entries := make([]uint64, 1+chance.IntN(1<<chance.IntN(10)))
		grundies := []uint64{1, 3, 64, 65, 200}[chance.IntN(5)]
		flags := uint64(chance.IntN(4)) << 1
		outcomes := 1 + chance.IntN(3)
		for i := range entries {
			rank := RankOf(game.Outcome(1-chance.IntN(outcomes)), chance.Uint32N(5))
			entries[i] = rank | chance.Uint64N(grundies)<<grundyAt | chance.Uint64()&flags | Solved
		}
		want, wantErr := combiner.Combine(slices.Clone(entries), true)
		if got, err := combiner.CombineQuickly(slices.Clone(entries), true); got != want || err != wantErr {
			t.Fatalf("%x: got %x, %v; want %x, %v", entries, got, err, want, wantErr)
		}
	}
}

func TestLongPositionsWithOneHashStayApart(t *testing.T) {
	const slots = 64
	table := &Table{palette: NewPalette(), slots: slots, rowWords: 2}
	if err := table.allocate(offheap.NewBudget(1 << 20)); err != nil {
		t.Fatal(err)
	}
	// The second word undoes whatever the first has done to the hash.
	var words []int64
	for first := range int64(5) {
		high, low := bits.Mul64(mixSecond*2&math.MaxUint64^uint64(first)^unmixFirst, mixFirst)
		words = append(words, first, int64(high^low))
	}
	var in Inserter
	for round := range 2 {
		entries, _ := table.hashRows(nil, words)
		if entries[0] != entries[4] {
			t.Fatalf("the hashes differ: %x", entries)
		}
		unsolved := table.lookUpLong(&in, entries, words, make([]uint32, len(entries)), 0)
		for i, entry := range entries {
			value := uint64(i)<<grundyAt | Solved
			if round == 0 && slices.Equal(table.Position(nil, entry), words[2*i:2*i+2]) {
				table.Store(&in, entry, value)
			} else if entry != value || unsolved != 0 {
				t.Fatalf("round %d: position %d has the entry %x", round, i, entry)
			}
		}
	}
}
