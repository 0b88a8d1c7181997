package solve

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"

	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// table maps positions to cells, in one of three ways:
//
//	dense   layout only   a position's number is the index of its cell
//	packed  layout, slots a slot's key is the number, scrambled
//	wide    arena, slots  a slot's key is 32 bits of hash, then a place in the arena
//
// A slot is a key and then its cell, and slots are probed linearly from the
// key's high bits. Whole positions are always compared. Workers share a table
// without locks; it changes form only while they are paused.
//
// A cell is 0, a value, or, with the lowest bit clear, a searcher's note. A
// reference to a position is the index of its cell, doubled.
type table struct {
	layout *layout
	arena  *arena
	cells  []uint64
	slots  uint64 // 0 if dense
}

// refusal is why a table could not take a position.
type refusal uint8

const (
	taken refusal = iota
	outsideBox
	arenaFull
	slotsFull
)

func (t *table) load(reference uint64) uint64 { return atomic.LoadUint64(&t.cells[reference>>1]) }

// The multipliers of scramble, and their inverses modulo 2^64.
const (
	mixFirst, unmixFirst   = 0xff51afd7ed558ccd, 0x4f74430c22a54005
	mixSecond, unmixSecond = 0xc4ceb9fe1a85ec53, 0x9cb4b2f8129337db
)

// scramble is one to one, and never gives 0, the empty key, for a number below 2^63.
func scramble(n uint64) uint64 {
	n = (n + 1) * mixFirst
	return (n ^ n>>32) * mixSecond
}

func unscramble(key uint64) uint64 {
	key *= unmixSecond
	return (key^key>>32)*unmixFirst - 1
}

// home is the index of the first slot to probe for a key.
func (t *table) home(key uint64) uint64 {
	slot, _ := bits.Mul64(key&^(1<<32-1), t.slots)
	return 2 * slot
}

func (t *table) after(at uint64) uint64 {
	at += 2
	if at == uint64(len(t.cells)) {
		return 0
	}
	return at
}

// inserter is one goroutine's state for adding to a table.
type inserter struct {
	pen   pen
	added int64 // slots filled
}

// claim finds or adds a key, and returns a reference.
func (t *table) claim(in *inserter, key uint64) uint64 {
	for at := t.home(key); ; {
		switch found := atomic.LoadUint64(&t.cells[at]); {
		case found == key:
			return (at + 1) << 1
		case found != 0:
			at = t.after(at)
		case atomic.CompareAndSwapUint64(&t.cells[at], 0, key):
			in.added++
			return (at + 1) << 1
		}
	}
}

var recordSeed = maphash.MakeSeed()

func (t *table) claimWide(in *inserter, p game.Position) (uint64, refusal) {
	record := in.pen.spell(p)
	hash := maphash.Bytes(recordSeed, record)>>32 | 1
	for at := t.home(hash << 32); ; {
		switch found := atomic.LoadUint64(&t.cells[at]); {
		case found>>32 == hash && t.arena.holds(uint32(found), record):
			return (at + 1) << 1, taken
		case found != 0:
			at = t.after(at)
		default:
			place, ok := t.arena.write(&in.pen, record)
			if !ok {
				return 0, arenaFull
			}
			if atomic.CompareAndSwapUint64(&t.cells[at], 0, hash<<32|uint64(place)) {
				in.pen.keep(record)
				in.added++
				return (at + 1) << 1, taken
			}
		}
	}
}

// reference finds or adds a position. The caller has made sure of a free slot.
func (t *table) reference(in *inserter, p game.Position) (uint64, refusal) {
	if t.layout == nil {
		return t.claimWide(in, p)
	}
	switch n, fits := t.layout.number(p); {
	case !fits:
		return 0, outsideBox
	case t.slots == 0:
		return n << 1, taken
	default:
		return t.claim(in, scramble(n)), taken
	}
}

// entry gives a position's value if it has one, and the reference otherwise.
func (t *table) entry(reference uint64) uint64 {
	if cell := t.load(reference); cell&solved != 0 {
		return cell
	}
	return reference
}

// entries finds the entry of each of a node's plain moves. It appends to an empty slice that has room.
func (t *table) entries(in *inserter, to []uint64, words []int64, width int) ([]uint64, refusal) {
	if t.layout == nil {
		for len(words) > 0 {
			var p game.Position
			p, words = firstMove(words, width)
			reference, why := t.claimWide(in, p)
			if why != taken {
				return nil, why
			}
			to = append(to, t.entry(reference))
		}
		return to, taken
	}
	to, fit := t.layout.numbers(to, words, width)
	switch {
	case !fit:
		return nil, outsideBox
	case t.slots == 0:
		cells := t.cells
		for i, n := range to {
			cell := atomic.LoadUint64(&cells[n])
			if cell&solved == 0 {
				cell = n << 1
			}
			to[i] = cell
		}
	default:
		for i, n := range to {
			to[i] = scramble(n)
		}
		offheap.Prefetch(t.cells, to)
		for i, key := range to {
			to[i] = t.entry(t.claim(in, key))
		}
	}
	return to, taken
}

// position reads the position of a reference. It reuses the memory of into.
func (t *table) position(into game.Position, reference uint64) game.Position {
	if t.slots == 0 {
		return t.layout.position(into, reference>>1)
	}
	key := t.load(reference - 2)
	if t.layout == nil {
		return t.arena.position(into, uint32(key))
	}
	return t.layout.position(into, unscramble(key))
}

// isHuge reports whether a position is too long for a message, without reading it.
func (t *table) isHuge(reference uint64) bool {
	const bytesPerDigit = 5 // in a record, for a word of a huge int
	return t.arena != nil && t.arena.size(uint32(t.load(reference-2))) > bytesPerDigit*game.MostWordsShown
}

// references goes through those of the positions that the table holds.
func (t *table) references() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		step := 1 + min(t.slots, 1)
		for at := uint64(0); at < uint64(len(t.cells)); at += step {
			if t.cells[at] != 0 && !yield((at+step-1)<<1) {
				return
			}
		}
	}
}
