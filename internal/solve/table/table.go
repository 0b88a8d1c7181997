package table

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Table maps positions to cells, in one of three forms:
//
//	dense   layout only    a position's number is the index of its cell
//	packed  layout, slots  a slot's key is the number, scrambled
//	wide    arena, slots   a slot's key is 32 bits of hash, then the position's place in the arena
//
// A slot is two words, a key and then its cell. Slots are probed linearly, from a place that the key's
// high half picks. Whole positions are always compared. Workers share a table without locks, and
// it changes form only while they are paused.
//
// A cell is 0, a value, or, with the lowest bit clear, a solver's own note. A reference to a
// position is the index of its cell, doubled, so that its lowest bit tells it from a value.
type Table struct {
	layout *Layout
	arena  *arena
	cells  []uint64
	slots  uint64 // 0 if dense
}

// Refusal is why a table could not take a position.
type Refusal uint8

// The refusals. ArenaFull calls for GrowArena, and the other two for Reshape.
const (
	Accepted Refusal = iota
	OutsideBox
	ArenaFull
	SlotsFull
)

// Inserter is one goroutine's state for adding to a table.
type Inserter struct {
	Added  int64 // slots filled
	writer arenaWriter
	arena  *arena   // that the writer's stretch is in
	keys   []uint64 // scratch space
}

// Empty returns a table with no room, which takes its form from the first positions that it refuses.
func Empty() *Table { return &Table{layout: NewLayout(EmptyBox())} }

// Free releases the table's memory.
func (t *Table) Free(budget *offheap.Budget) {
	offheap.Free(budget, t.cells)
	if t.arena != nil {
		offheap.Free(budget, t.arena.bytes)
	}
}

// Reset readies an inserter for a table that has replaced the one that it was filling.
func (in *Inserter) Reset(t *Table) {
	in.Added = 0
	if t.arena == nil || t.arena != in.arena {
		in.writer.at, in.writer.end = 0, 0
		in.arena = t.arena
	}
}

// Slots counts the table's slots. A dense table has none, and never runs out.
func (t *Table) Slots() uint64 { return t.slots }

func (t *Table) isDense() bool { return t.slots == 0 }

func (t *Table) isWide() bool { return t.layout == nil }

func (t *Table) isPacked() bool { return !t.isWide() && !t.isDense() }

// Cell gives a position's cell. While other workers may be using it, it must be read and written atomically.
func (t *Table) Cell(reference uint64) *uint64 { return &t.cells[reference>>1] }

// Load reads a position's cell.
func (t *Table) Load(reference uint64) uint64 { return atomic.LoadUint64(&t.cells[reference>>1]) }

// keyOf reads the word before a cell, in a table that has slots.
func (t *Table) keyOf(reference uint64) uint64 { return t.Load(reference - 2) }

// referenceTo gives the reference to the cell of the slot that starts at an index.
func referenceTo(slot uint64) uint64 { return (slot + 1) << 1 }

// The multipliers of scramble, and their inverses modulo 2^64.
const (
	mixFirst, unmixFirst   = 0xff51afd7ed558ccd, 0x4f74430c22a54005
	mixSecond, unmixSecond = 0xc4ceb9fe1a85ec53, 0x9cb4b2f8129337db
)

// scramble spreads numbers evenly over the slots. Each of its steps can be undone, so equal keys mean equal
// positions. Each also takes only 0 to 0, so adding 1 first keeps any number from the key of an empty slot.
func scramble(n uint64) uint64 {
	n = (n + 1) * mixFirst
	return (n ^ n>>32) * mixSecond
}

func unscramble(key uint64) uint64 {
	key *= unmixSecond
	return (key^key>>32)*unmixFirst - 1
}

// hashAt is where the hash starts in a wide key.
const hashAt = 32

// home is the index of the first slot to probe for a key. Only the key's high half
// counts, since a wide position's place is not known until it has been found.
func (t *Table) home(key uint64) uint64 {
	slot, _ := bits.Mul64(key&^(1<<hashAt-1), t.slots)
	return 2 * slot
}

// after gives the index of the next slot to probe.
func (t *Table) after(at uint64) uint64 {
	at += 2
	if at == uint64(len(t.cells)) {
		return 0
	}
	return at
}

// claim finds or adds a key, and returns a reference. If another worker takes the
// free slot first, it looks at that slot again, since the key may be the same.
func (t *Table) claim(in *Inserter, key uint64) uint64 {
	for at := t.home(key); ; {
		found := atomic.LoadUint64(&t.cells[at])
		switch {
		case found == key:
			return referenceTo(at)
		case found != 0:
			at = t.after(at)
		case atomic.CompareAndSwapUint64(&t.cells[at], 0, key):
			in.Added++
			return referenceTo(at)
		}
	}
}

var recordSeed = maphash.MakeSeed()

// claimWide is claim for a wide table. The record is written before its key is, so whoever sees the key can read it.
func (t *Table) claimWide(in *Inserter, p game.Position) (uint64, Refusal) {
	record := in.writer.encode(p)
	hash := maphash.Bytes(recordSeed, record)>>hashAt | 1 // never 0, which is an empty slot
	for at := t.home(hash << hashAt); ; {
		found := atomic.LoadUint64(&t.cells[at])
		switch {
		case found>>hashAt == hash && t.arena.holds(uint32(found), record):
			return referenceTo(at), Accepted
		case found != 0:
			at = t.after(at)
		default:
			place, ok := t.arena.write(&in.writer, record)
			if !ok {
				return 0, ArenaFull
			}
			if atomic.CompareAndSwapUint64(&t.cells[at], 0, hash<<hashAt|uint64(place)) {
				in.writer.keep(record)
				in.Added++
				return referenceTo(at), Accepted
			}
		}
	}
}

// reference finds or adds a position. The caller has made sure of a free slot.
func (t *Table) reference(in *Inserter, p game.Position) (uint64, Refusal) {
	if t.isWide() {
		return t.claimWide(in, p)
	}
	n, fits := t.layout.Number(p)
	switch {
	case !fits:
		return 0, OutsideBox
	case t.isDense():
		return n << 1, Accepted
	}
	return t.claim(in, scramble(n)), Accepted
}

// Position reads the position of a reference. It reuses the memory of into.
func (t *Table) Position(into game.Position, reference uint64) game.Position {
	if t.isDense() {
		return t.layout.Position(into, reference>>1)
	}
	key := t.keyOf(reference)
	if t.isWide() {
		return t.arena.position(into, uint32(key))
	}
	return t.layout.Position(into, unscramble(key))
}

// IsHuge reports whether a position is too long for a message, without reading it.
func (t *Table) IsHuge(reference uint64) bool {
	const bytesPerDigit = 5 // in a record, for a word of a huge int
	return t.arena != nil && t.arena.size(uint32(t.keyOf(reference))) > bytesPerDigit*game.MostWordsShown
}

// References goes through those of the positions that the table holds. A dense table
// has no keys, so there it can tell only the positions whose cells are not 0.
func (t *Table) References() iter.Seq[uint64] { return t.ShareOfReferences(0, 1) }

// ShareOfReferences is References for one of some even shares of the table.
func (t *Table) ShareOfReferences(index, shares int) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		step := uint64(2)
		if t.isDense() {
			step = 1
		}
		places := uint64(len(t.cells)) / step
		from := places * uint64(index) / uint64(shares) * step
		to := places * uint64(index+1) / uint64(shares) * step
		for at := from; at < to; at += step {
			if t.cells[at] == 0 {
				continue
			}
			if cell := at + step - 1; !yield(cell << 1) {
				return
			}
		}
	}
}

// Sample gives at most so many of the References, from all over the table. If there are no more, it gives them all.
func (t *Table) Sample(most int) (references []uint64) {
	for reference := range t.References() {
		if len(references) == most {
			return t.firstOfEachShare(most)
		}
		references = append(references, reference)
	}
	return references
}

func (t *Table) firstOfEachShare(shares int) (references []uint64) {
	for index := range shares {
		for reference := range t.ShareOfReferences(index, shares) {
			references = append(references, reference)
			break
		}
	}
	return references
}

// ReferenceOf finds a position that the table holds.
func (t *Table) ReferenceOf(p game.Position) uint64 {
	reference, _ := t.reference(new(Inserter), p)
	return reference
}

// EachSolved visits the solved positions with their values, in the order of game.Order, until a visit fails.
func (t *Table) EachSolved(budget *offheap.Budget, visit func(p game.Position, value uint64) error) error {
	// What is sorted is the numbers of a packed table, and the references of any other.
	var order []uint64
	defer func() { offheap.Free(budget, order) }()
	for item := range t.References() {
		if !IsValue(t.Load(item)) {
			continue
		}
		if t.isPacked() {
			item = unscramble(t.keyOf(item))
		}
		var err error
		order, err = offheap.Append(budget, order, item)
		if err != nil {
			return err
		}
	}
	var p, q game.Position
	if t.isWide() {
		slices.SortFunc(order, func(a, b uint64) int {
			p, q = t.Position(p, a), t.Position(q, b)
			return game.Order(p, q)
		})
	} else {
		slices.Sort(order)
	}
	for _, item := range order {
		reference := item
		if t.isPacked() {
			reference = t.claim(new(Inserter), scramble(item))
		}
		p = t.Position(p, reference)
		if err := visit(p, t.Load(reference)); err != nil {
			return err
		}
	}
	return nil
}
