package prune

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// hashOf multiplies each word in, and folds the two halves of the product together.
func hashOf(p game.Position) uint64 {
	const salt, multiplier = 0x2d358dccaa6c78a5, 0x8bb84b93962eacc9
	hash := uint64(len(p))
	for _, word := range p {
		high, low := bits.Mul64(hash^uint64(word)^salt, multiplier)
		hash = high ^ low
	}
	return hash * goldenRatio
}

// memory holds facts under whole positions. It doubles while there is room, and then forgets the cheapest.
//
// A slot is a fact and then a key. A position's hash picks a pair of slots, and it may be in either.
// If the first position is short, those of its length are their own keys, and their facts have rawKey set.
// Any other key is a position's length and words as varints. Both are padded with zeros, and
// keys widen as positions grow.
type memory struct {
	budget    *offheap.Budget
	cells     []uint64
	pairs     uint64
	width     int    // of a key, in words
	rawLength int    // of the positions that are their own keys, or -1
	stored    uint64 // facts that have taken a slot, even one that was in use
	full      bool   // there is no room to double
	missed    uint64 // facts that were not kept, since their positions were too long

	key     []uint64 // of the position that is being looked for
	varints []byte   // of the position that was encoded last
	hashes  []uint64 // scratch space
}

const (
	firstPairs        = 16
	narrowestKey      = 3 // words
	mostFirstKeyBytes = 63 * 8
)

// widthFor gives a width of key that holds so many bytes, and makes a slot a power of two words.
func widthFor(bytes int) int {
	width := narrowestKey
	for 8*width < bytes {
		width = 2*width + 1
	}
	return width
}

// newMemory returns a memory whose keys suit positions like a sample.
func newMemory(budget *offheap.Budget, sample game.Position) *memory {
	m := &memory{budget: budget, width: narrowestKey, rawLength: len(sample), pairs: firstPairs}
	if len(sample) > narrowestKey {
		m.rawLength = -1
		m.encode(sample)
		withRoom := len(m.varints) * 3 / 2
		m.width = widthFor(min(withRoom, mostFirstKeyBytes))
	}
	m.key = make([]uint64, m.width)
	m.cells = make([]uint64, cellsFor(m.pairs, m.width))
	return m
}

func cellsFor(pairs uint64, width int) int { return 2 * int(pairs) * (1 + width) }

func (m *memory) encode(p game.Position) {
	m.varints = binary.AppendUvarint(m.varints[:0], uint64(len(p)))
	for _, word := range p {
		m.varints = binary.AppendVarint(m.varints, word)
	}
}

// setKey writes a position in m.key, and gives rawKey or 0 for its kind. It reports false if the position is too long.
func (m *memory) setKey(p game.Position) (kind fact, fits bool) {
	if len(p) == m.rawLength {
		// In this inner loop, three stores are quicker than a call of clear.
		m.key[0] = 0
		m.key[1] = 0
		m.key[2] = 0
		if m.width > narrowestKey {
			clear(m.key)
		}
		for i, word := range p {
			m.key[i] = uint64(word)
		}
		return rawKey, true
	}
	m.encode(p)
	padding := 8*m.width - len(m.varints)
	if padding < 0 {
		return 0, false
	}
	m.varints = append(m.varints, make([]byte, padding)...)
	for i := range m.key {
		m.key[i] = binary.LittleEndian.Uint64(m.varints[8*i:])
	}
	return 0, true
}

// keyPosition undoes setKey, for the key of a fact. It reuses the memory of into.
func (m *memory) keyPosition(into game.Position, f fact) game.Position {
	p := into[:0]
	if f&rawKey != 0 {
		for _, word := range m.key[:m.rawLength] {
			p = append(p, int64(word))
		}
		return p
	}
	m.varints = m.varints[:0]
	for _, word := range m.key {
		m.varints = binary.LittleEndian.AppendUint64(m.varints, word)
	}
	length, at := binary.Uvarint(m.varints)
	for range length {
		word, size := binary.Varint(m.varints[at:])
		p = append(p, word)
		at += size
	}
	return p
}

// pair gives the two slots of a hash.
func (m *memory) pair(hash uint64) (first, second []uint64) {
	index, _ := bits.Mul64(hash, m.pairs) // by the high bits, so that growing goes through memory in order
	size := uint64(1 + m.width)
	at := index * 2 * size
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

// holds reports whether a slot is in use for m.key, of a kind. The first word alone rules most slots out.
func (m *memory) holds(slot []uint64, kind fact) bool {
	return slot[1] == m.key[0] && slot[0] != 0 && fact(slot[0])&rawKey == kind && slices.Equal(slot[1:], m.key)
}

func (m *memory) get(p game.Position, hash uint64) fact {
	kind, fits := m.setKey(p)
	if !fits {
		return 0
	}
	first, second := m.pair(hash)
	if m.holds(first, kind) {
		return fact(first[0]) &^ rawKey
	}
	if m.holds(second, kind) {
		return fact(second[0]) &^ rawKey
	}
	return 0
}

// put keeps a fact that took a search of so many positions, unless its own position is too long.
func (m *memory) put(p game.Position, hash uint64, f fact, searched int64) {
	if m.shouldDouble() {
		m.full = !m.resize(2*m.pairs, m.width)
	}
	kind, fits := m.setKey(p)
	if !fits {
		m.widen()
		kind, fits = m.setKey(p)
	}
	if fits {
		m.place(hash, f.withWork(searched)|kind)
	}
}

// shouldDouble says yes once a small memory has stored facts for five eighths of its slots. For a large one,
// to forget the cheapest facts costs less than to grow, until each slot has been written twice.
func (m *memory) shouldDouble() bool {
	const manyPairs = 1 << 20
	if m.full {
		return false
	}
	if m.pairs < manyPairs {
		return m.stored > m.pairs+m.pairs/4
	}
	return m.stored > 4*m.pairs
}

// place writes a fact under m.key: in the slot that has that key, or else over the cheaper fact of the pair.
func (m *memory) place(hash uint64, f fact) {
	first, second := m.pair(hash)
	slot := first
	switch {
	case m.holds(first, f&rawKey):
	case m.holds(second, f&rawKey):
		slot = second
	default:
		m.stored++
		if fact(second[0]).work() < fact(first[0]).work() {
			slot = second
		}
	}
	slot[0] = uint64(f)
	copy(slot[1:], m.key)
}

// storedPerMissed is how rare long positions must be for the keys to stay too narrow for them.
const storedPerMissed = 16

// widen makes the keys hold the position that was encoded last, unless such are rare. A search that cannot remember
// its positions takes exponential time, so it is better to have fewer slots if there is no room for as many.
func (m *memory) widen() {
	m.missed++
	if m.missed*storedPerMissed <= m.stored {
		return
	}
	m.missed = 0
	width := widthFor(len(m.varints))
	for pairs := m.pairs; pairs > 0; pairs /= 2 {
		if m.resize(pairs, width) {
			return
		}
	}
}

// resize moves the facts to new slots, with keys at least as wide. It reports whether there was room.
func (m *memory) resize(pairs uint64, width int) bool {
	cells, err := offheap.Make[uint64](m.budget, cellsFor(pairs, width))
	if err != nil {
		return false
	}
	old, oldWidth := m.cells, m.width
	m.cells = cells
	m.pairs = pairs
	m.width = width
	m.stored = 0
	m.key = make([]uint64, width) // what a narrower key leaves of it stays 0, as a key's padding is
	var p game.Position
	for slot := range slices.Chunk(old, 1+oldWidth) {
		if f := fact(slot[0]); f != 0 {
			copy(m.key, slot[1:])
			p = m.keyPosition(p, f)
			m.place(hashOf(p), f)
		}
	}
	offheap.Free(m.budget, old)
	return true
}
