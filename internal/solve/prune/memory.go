package prune

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// fact is what is known of a position. 0 is nothing.
//
//	bits   by bounds               by heaps
//	0-27   the least value + mostScore    a bit for each heap that it is not worth, to bit 47
//	28-55  mostScore - the most value     from bit 48, the heap that it is worth, plus 1
//	56-62  the size of the work that it took, in bits
//	63     the key is the position's own words
type fact uint64

const (
	mostScore = 1 << 26
	mostHeap  = 48
	workAt    = 56
	plainKey  = 1 << 63
)

func (f fact) bounds() (low, high int64) {
	return int64(f&(1<<28-1)) - mostScore, mostScore - int64(f>>28&(1<<28-1))
}

func boundsFact(low, high int64) fact { return fact(low+mostScore) | fact(mostScore-high)<<28 }

func (f fact) heap() int          { return int(f>>mostHeap&0xff) - 1 }
func (f fact) isWorth(n int) bool { return f.heap() == n }
func (f fact) isNot(n int) bool   { return f>>n&1 != 0 || f.heap() >= 0 && f.heap() != n }
func (f fact) work() int          { return int(f >> workAt & 0x7f) }

func hashOf(p game.Position) uint64 {
	hash := uint64(len(p))
	for _, word := range p {
		high, low := bits.Mul64(hash^uint64(word)^0x2d358dccaa6c78a5, 0x8bb84b93962eacc9)
		hash = high ^ low
	}
	return hash * 0x9e3779b97f4a7c15
}

// memory holds facts under whole positions. It doubles while there is room, and then forgets the cheapest.
// Its keys widen as positions grow.
// A slot is a fact and then a key, and a position may be in either slot of its pair.
type memory struct {
	budget *offheap.Budget
	cells  []uint64
	width  int // of a key, in words
	plain  int // the length of the positions that are their own keys, or -1
	pairs  uint64
	stored uint64
	full   bool
	missed uint64 // facts that were not kept, since their positions were too long
	hashes []uint64
	key    []uint64
	bytes  []byte
}

const (
	plainWidth        = 3
	mostFirstKeyBytes = 63 * 8
)

// widthFor gives a width of key that holds so many bytes, and makes a slot a power of two words.
func widthFor(bytes int) int {
	width := plainWidth
	for 8*width < bytes {
		width = 2*width + 1
	}
	return width
}

func newMemory(budget *offheap.Budget, sample game.Position) *memory {
	m := &memory{budget: budget, width: plainWidth, plain: len(sample), pairs: 16}
	if len(sample) > plainWidth {
		m.plain = -1
		m.spell(sample)
		m.width = widthFor(min(len(m.bytes)*3/2, mostFirstKeyBytes))
	}
	m.key, m.cells = make([]uint64, m.width), make([]uint64, 2*int(m.pairs)*(m.width+1))
	return m
}

func (m *memory) spell(p game.Position) {
	m.bytes = binary.AppendUvarint(m.bytes[:0], uint64(len(p)))
	for _, word := range p {
		m.bytes = binary.AppendVarint(m.bytes, word)
	}
}

// setKey reports false for a position that is too long to keep.
func (m *memory) setKey(p game.Position) (kind fact, fits bool) {
	if len(p) == m.plain {
		m.key[0], m.key[1], m.key[2] = 0, 0, 0 // in this inner loop, quicker than a call of clear
		if m.width > plainWidth {
			clear(m.key)
		}
		for i, word := range p {
			m.key[i] = uint64(word)
		}
		return plainKey, true
	}
	m.spell(p)
	if len(m.bytes) > 8*m.width {
		return 0, false
	}
	m.bytes = append(m.bytes, make([]byte, 8*m.width-len(m.bytes))...)
	for i := range m.key {
		m.key[i] = binary.LittleEndian.Uint64(m.bytes[8*i:])
	}
	return 0, true
}

func (m *memory) pair(hash uint64) (first, second []uint64) {
	index, _ := bits.Mul64(hash, m.pairs) // by the high bits, so that growing goes through memory in order
	at, size := index*2*uint64(m.width+1), uint64(m.width+1)
	return m.cells[at : at+size], m.cells[at+size : at+2*size]
}

// prefetch starts to load the slots of some options, so that other work hides the wait.
func (m *memory) prefetch(options []option) {
	m.hashes = m.hashes[:0]
	for i := range options {
		m.hashes = append(m.hashes, options[i].hash)
	}
	offheap.Prefetch(m.cells, m.hashes)
}

func (m *memory) holds(slot []uint64, kind fact) bool {
	return slot[1] == m.key[0] && slot[0] != 0 && fact(slot[0])&plainKey == kind && slices.Equal(slot[1:], m.key)
}

func (m *memory) get(p game.Position, hash uint64) fact {
	kind, fits := m.setKey(p)
	if first, second := m.pair(hash); fits && m.holds(first, kind) {
		return fact(first[0]) &^ plainKey
	} else if fits && m.holds(second, kind) {
		return fact(second[0]) &^ plainKey
	}
	return 0
}

// From manyPairs on, to forget the cheapest facts costs less than to grow, until each slot has been written twice.
const manyPairs = 1 << 20

func (m *memory) put(p game.Position, hash uint64, f fact, work int64) {
	if m.stored > m.pairs+m.pairs/4 && !m.full && (m.pairs < manyPairs || m.stored > 4*m.pairs) {
		m.full = !m.resize(2*m.pairs, m.width)
	}
	kind, fits := m.setKey(p)
	if !fits {
		m.widen()
		kind, fits = m.setKey(p)
	}
	if fits {
		m.place(hash, f&(1<<workAt-1)|fact(max(bits.Len64(uint64(work)), f.work(), 1))<<workAt|kind)
	}
}

func (m *memory) place(hash uint64, f fact) {
	first, second := m.pair(hash)
	if !m.holds(first, f&plainKey) && (m.holds(second, f&plainKey) || fact(second[0]).work() < fact(first[0]).work()) {
		first = second
	}
	if !m.holds(first, f&plainKey) {
		m.stored++
	}
	first[0] = uint64(f)
	copy(first[1:], m.key)
}

// storedPerMissed is how rare long positions must be for the keys to stay too narrow for them.
const storedPerMissed = 16

// widen makes the keys hold the position that was last spelled, unless such are rare. A search that cannot remember
// its positions takes exponential time, so it is better to have fewer slots if there is no room for as many.
func (m *memory) widen() {
	m.missed++
	if m.missed*storedPerMissed <= m.stored {
		return
	}
	m.missed = 0
	width := widthFor(len(m.bytes))
	for pairs := m.pairs; pairs > 0; pairs /= 2 {
		if m.resize(pairs, width) {
			return
		}
	}
}

// resize moves the facts to new slots, with keys at least as wide. It reports whether there was room.
func (m *memory) resize(pairs uint64, width int) bool {
	cells, err := offheap.Make[uint64](m.budget, 2*int(pairs)*(width+1))
	if err != nil {
		return false
	}
	old, oldWidth := m.cells, m.width
	m.cells, m.pairs, m.width, m.stored = cells, pairs, width, 0
	m.key = make([]uint64, width) // what a narrower key leaves of it stays 0, as a key's padding is
	var p game.Position
	for slot := range slices.Chunk(old, oldWidth+1) {
		if f := fact(slot[0]); f != 0 {
			copy(m.key, slot[1:])
			p = m.position(p[:0], f)
			m.place(hashOf(p), f)
		}
	}
	offheap.Free(m.budget, old)
	return true
}

// position reads the key back.
func (m *memory) position(p game.Position, f fact) game.Position {
	if f&plainKey != 0 {
		for _, word := range m.key[:m.plain] {
			p = append(p, int64(word))
		}
		return p
	}
	m.bytes = m.bytes[:0]
	for _, word := range m.key {
		m.bytes = binary.LittleEndian.AppendUint64(m.bytes, word)
	}
	length, at := binary.Uvarint(m.bytes)
	for range length {
		word, size := binary.Varint(m.bytes[at:])
		p, at = append(p, word), at+size
	}
	return p
}
