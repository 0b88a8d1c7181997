package layers

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

func TestBitsAgreeWithThePlainWay(t *testing.T) {
	chance := rand.New(rand.NewPCG(2, 1))
	for range 500 {
		const count, stride = 9, 3
		f := field{mask: chance.Uint64()&chance.Uint64()&chance.Uint64() | 1<<chance.IntN(64), shift: chance.IntN(20)}
		low := int64(chance.Uint64())
		numbers := make([]int64, count*stride)
		for i := range numbers {
			numbers[i] = int64(chance.Uint64())
		}
		got, want := make([]uint64, 2*count), make([]uint64, 2*count)
		gotUnion := gatherBits(strided[uint64]{got, 2}, strided[int64]{numbers, stride}, count, low, f)
		wantUnion := gatherPlainly(strided[uint64]{want, 2}, strided[int64]{numbers, stride}, count, low, f)
		plain := slices.Clone(numbers)
		scatterBits(strided[int64]{numbers, stride}, strided[uint64]{got, 2}, count, f)
		scatterPlainly(strided[int64]{plain, stride}, strided[uint64]{want, 2}, count, f)
		if gotUnion != wantUnion || !slices.Equal(got, want) || !slices.Equal(numbers, plain) {
			t.Fatalf("they differ for %+v", f)
		}
	}
}

// randomPositions makes some whose words have a few bits that vary, anywhere in them.
func randomPositions(chance *rand.Rand) (positions []game.Position) {
	masks := make([]uint64, chance.IntN(7))
	for i := range masks {
		masks[i] = chance.Uint64() & chance.Uint64() >> chance.IntN(64)
	}
	offset := []int64{0, -5, 1 << 62}[chance.IntN(3)]
	for range 1 + chance.IntN(1<<chance.IntN(12)) {
		p := game.Position{}
		for _, mask := range masks[:len(masks)-chance.IntN(len(masks)/3+1)] {
			p = append(p, int64(chance.Uint64()&mask)+offset)
		}
		positions = append(positions, p)
	}
	return positions
}

// Positions are made into keys, sorted, stored and read back. They must come out as a plain sort gives them.
func TestKeysKeepPositionsAndTheirOrder(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 1))
	budget := offheap.NewBudget(1 << 30)
	widest := 0
	for trial := range 200 {
		positions := randomPositions(chance)
		var b bounds
		for _, p := range positions {
			b.add(p)
		}
		columns, _ := b.columns(chance.IntN(4))
		l := newLayout(columns)
		widest = max(widest, l.width)
		var r rows
		for _, p := range positions {
			l.addRow(&r, p)
		}
		given, fit := l.keys(new([]uint64), &r)
		sorter := keySorter{budget: budget}
		keys, ranks, err := sorter.ranked(slices.Clone(given), l.width)
		if err != nil || !fit {
			t.Fatalf("trial %d: fit is %v, %v", trial, fit, err)
		}
		for i, rank := range ranks {
			if !slices.Equal(keyAt(keys, l.width, int(rank)), keyAt(given, l.width, i)) {
				t.Fatalf("trial %d: key %d has the wrong rank", trial, i)
			}
		}

		slices.SortFunc(positions, game.Order)
		positions = slices.CompactFunc(positions, slices.Equal)
		from := chance.IntN(len(positions))
		to := from + chance.IntN(len(positions)-from)
		got := readBack(t, l, keys, keyRange{Low: keyAt(keys, l.width, from), High: keyAt(keys, l.width, to)})
		if !slices.EqualFunc(got, positions[from:to], slices.Equal) {
			t.Fatalf("trial %d: got %d positions, and not the %d wanted", trial, len(got), to-from)
		}
		sorter.free()
	}
	if widest < 4 {
		t.Errorf("the widest key had %d words", widest)
	}
}

// readBack stores some keys, and gives the positions of those in a range.
func readBack(t *testing.T, l *layout, keys []uint64, within keyRange) (positions []game.Position) {
	store := newSpillStore(offheap.NewBudget(1<<30), slabBytes)
	defer store.clear()
	p := pieces{store: store}
	piece, err := p.writeKeys("keys", keys, l.width)
	if err != nil {
		t.Fatal(err)
	}
	err = p.eachKeys(piece, piece.allBlocks(), within, func(keys []uint64) error {
		var r rows
		l.unpack(&r, keys)
		for i := range r.lengths {
			positions = append(positions, l.position(&r, i))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return positions
}

func TestSkipPastFindsASharedKey(t *testing.T) {
	chance := rand.New(rand.NewPCG(4, 1))
	sorted := func() (keys []uint64) {
		for range 1 + chance.IntN(1<<chance.IntN(7)) {
			keys = append(keys, chance.Uint64N(400))
		}
		slices.Sort(keys)
		return slices.Compact(keys)
	}
	for range 2000 {
		own, others := sorted(), sorted()
		want := slices.ContainsFunc(own, func(key uint64) bool { return slices.Contains(others, key) })
		half := len(others) / 2
		rest, early := skipPast(own, others[:half], 1)
		if _, late := skipPast(rest, others[half:], 1); (early || late) != want {
			t.Fatalf("%v and %v: want %v", own, others, want)
		}
	}
}

// A large solve has a file of more than 4 GiB. Most of this one is a hole, which takes no disk.
func TestPagesFarIntoTheFile(t *testing.T) {
	if _, known := FreeDisk(t.TempDir()); !known {
		t.Skip("a hole may take disk here")
	}
	store := newSpillStore(offheap.NewBudget(1<<40), 0)
	defer store.clear()
	store.inMemory = false
	want := bytes.Repeat([]byte("far"), store.pageBytes)
	write := func(w io.Writer) error {
		_, err := w.Write(want)
		return err
	}
	store.filePages = 1<<35/int64(store.pageBytes) - 1
	if err := store.Write("far", write); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, len(want))
	_, err := store.pieces["far"].ReadAt(got, 0)
	info, _ := store.file.Stat()
	if err != nil || !bytes.Equal(got, want) || info.Size() != store.diskInUse() {
		t.Errorf("got %.20q, %v, in a file of %d bytes", got, err, info.Size())
	}
}
