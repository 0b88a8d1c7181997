package table

import (
	"math/bits"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Table maps positions to cells, in one of five forms:
//
//	dense   layout only    a position's number is the index of its cell
//	packed  layout, slots  a slot's key is the number, scrambled
//	narrow  layout, slots  the same, but with the cell in the key's word (narrow.go)
//	long    rows, slots    narrow, but a hash is the number, and a row has the position's words (long.go)
//	wide    arena, slots   a slot's key is 32 bits of hash, then the position's place in the arena (wide.go)
//
// Any other slot is two words, a key and then its cell. Slots are probed linearly, from a place that the key's
// high half picks. Whole positions are always compared. Workers share a table without locks, and
// it changes form only while they are paused.
//
// A cell is 0, a value, or, with the lowest bit clear, a solver's own note. A reference to a
// position is the index of its cell, doubled, so that its lowest bit tells it from a value.
type Table struct {
	layout  *Layout
	arena   *arena
	palette *Palette // nil unless narrow or long
	cells   []uint64
	slots   uint64 // 0 if dense

	rows     []uint64
	rowWords int // 0 unless long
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
	Added    int64 // slots filled
	writer   arenaWriter
	arena    *arena   // that the writer's stretch is in
	keys     []uint64 // scratch space
	unsolved []uint32 // scratch space
	codes    recentCodes
}

// Empty returns a table with no room, which takes its form from the first positions that it refuses.
func Empty() *Table { return &Table{layout: NewLayout(EmptyBox())} }

// Free releases the table's memory.
func (t *Table) Free(budget *offheap.Budget) {
	t.freeSlots(budget)
	if t.arena != nil {
		offheap.Free(budget, t.arena.bytes)
	}
}

// freeSlots releases all but the arena, which a larger table takes over.
func (t *Table) freeSlots(budget *offheap.Budget) {
	offheap.Free(budget, t.cells)
	offheap.Free(budget, t.rows)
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

func (t *Table) isWide() bool { return t.arena != nil }

func (t *Table) hasNumbers() bool { return t.layout != nil }

// isNarrow is true of a long table too.
func (t *Table) isNarrow() bool { return t.palette != nil }

func (t *Table) isPacked() bool { return !t.isWide() && !t.isDense() && !t.isNarrow() }

// HasCells reports whether Cell may be called, as it may unless the table is narrow.
func (t *Table) HasCells() bool { return !t.isNarrow() }

// slotWords gives the size of a slot or, in a dense table, of a cell.
func (t *Table) slotWords() uint64 {
	if t.isDense() || t.isNarrow() {
		return 1
	}
	return 2
}

// Cell gives a position's cell. While other workers may be using it, it must be read and written atomically.
func (t *Table) Cell(reference uint64) *uint64 { return &t.cells[reference>>1] }

// keyOf reads the key of a position, in a table that has slots.
func (t *Table) keyOf(reference uint64) uint64 {
	if t.isNarrow() {
		return t.word(reference) &^ codeMask
	}
	return t.word(reference - 2)
}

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

// claimKey is claim for a table of any form that has slots.
func (t *Table) claimKey(in *Inserter, key uint64) uint64 {
	if t.isNarrow() {
		return t.claimNarrow(in, key)
	}
	return t.claim(in, key)
}

// reference finds or adds a position. The caller has made sure of a free slot.
func (t *Table) reference(in *Inserter, p game.Position) (uint64, Refusal) {
	if t.isWide() {
		return t.claimWide(in, p, hashOf(p))
	}
	if t.isLong() {
		return t.claimLong(in, p)
	}
	n, fits := t.layout.Number(p)
	if !fits {
		return 0, OutsideBox
	}
	return t.claimNumber(in, n), Accepted
}

// claimNumber is reference for a position's number.
func (t *Table) claimNumber(in *Inserter, n uint64) uint64 {
	switch {
	case t.isDense():
		return n << 1
	case t.isNarrow():
		return t.claimNarrow(in, narrowKey(n))
	}
	return t.claim(in, scramble(n))
}

// number undoes claimNumber.
func (t *Table) number(reference uint64) uint64 {
	switch {
	case t.isDense():
		return reference >> 1
	case t.isNarrow():
		return narrowNumber(t.word(reference))
	}
	return unscramble(t.keyOf(reference))
}

// Position reads the position of a reference. It reuses the memory of into.
func (t *Table) Position(into game.Position, reference uint64) game.Position {
	if !t.hasNumbers() {
		return t.appendSpelled(into[:0], reference)
	}
	return t.layout.Position(into, t.number(reference))
}

// appendSpelled appends the words of a position, in a table that has no numbers.
func (t *Table) appendSpelled(into game.Position, reference uint64) game.Position {
	if t.isLong() {
		return t.appendRow(into, reference)
	}
	return t.arena.appendPosition(into, uint32(t.keyOf(reference)))
}

// IsHuge reports whether a position is too long for a message, without reading it.
func (t *Table) IsHuge(reference uint64) bool {
	const bytesPerDigit = 5 // in a record, for a word of a huge int
	return t.arena != nil && t.arena.size(uint32(t.keyOf(reference))) > bytesPerDigit*game.MostWordsShown
}
