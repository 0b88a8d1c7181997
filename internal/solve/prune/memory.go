package prune

import (
	"math/bits"
	"slices"
	"sync/atomic"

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
// Workers read and write it together, each through an access. Its own methods need them to have stopped.
//
// A position's hash picks a bucket, which is whole lines of the cache: a header, and then two to four slots. A slot is
// a fact and then a key. If the first position is short, those of its length are their own keys, and their facts have
// rawKey set. Any other key is a position's length and words as varints, padded with zeros. Keys widen as positions
// grow.
type memory struct {
	budget *offheap.Budget
	cells  []uint64
	layout
	buckets   uint64
	rawLength int  // of the positions that are their own keys, or -1
	isFull    bool // there is no room to double

	_       [lineWords]uint64 // so that to write the counts does not take the fields above from other cores' caches
	stored  atomic.Uint64     // facts that have taken a slot since the last resize, even one that was in use
	missed  atomic.Uint64     // facts that were not kept, since their positions were too long
	tooLong atomic.Int64      // the bytes of the latest of those
}

// layout is the form of a bucket.
type layout struct {
	bucketWords int
	slots       int
	width       int // of a key, in words
}

const (
	lineWords    = 8
	wordBytes    = 8
	firstBuckets = 64
	longestRaw   = 6 // words, which is the most that leaves two slots in two lines
	// mostFirstKeyBytes keeps a huge first position from making every key huge.
	mostFirstKeyBytes = 63 * wordBytes
)

// layoutFor gives the smallest bucket that has two slots for keys of a width. It fills that with slots, and then the
// slots with keys.
func layoutFor(width int) layout {
	const leastSlots = 2
	lines := (1 + leastSlots*(1+width) + lineWords - 1) / lineWords
	room := lines*lineWords - 1
	slots := min(room/(1+width), mostSlots)
	return layout{bucketWords: lines * lineWords, slots: slots, width: room/slots - 1}
}

// widthFor gives a width of key that holds so many bytes, and half as many again.
func widthFor(bytes int) int { return (bytes*3/2)/wordBytes + 1 }

// newMemory returns a memory whose keys suit positions like a sample.
func newMemory(budget *offheap.Budget, sample game.Position) *memory {
	m := &memory{budget: budget, rawLength: len(sample), buckets: firstBuckets}
	width := max(len(sample), 1)
	if len(sample) > longestRaw {
		m.rawLength = -1
		width = min(widthFor(len(appendVarints(nil, sample))), mostFirstKeyBytes/wordBytes)
	}
	m.layout = layoutFor(width)
	m.cells = make([]uint64, firstBuckets*m.bucketWords) // less than what offheap maps
	return m
}

func (m *memory) free() { offheap.Free(m.budget, m.cells) }

// bucketIndex goes by the high bits of a hash, so that growing goes through memory in order.
func (m *memory) bucketIndex(hash uint64) uint64 {
	index, _ := bits.Mul64(hash, m.buckets)
	return index
}

func (m *memory) bucket(hash uint64) []uint64 {
	at := int(m.bucketIndex(hash)) * m.bucketWords
	return m.cells[at : at+m.bucketWords]
}

func (l *layout) slot(bucket []uint64, index int) []uint64 {
	at := 1 + index*(1+l.width)
	return bucket[at : at+1+l.width]
}

func (m *memory) wantsResize() bool { return m.wantsDoubling() || m.wantsWidening() }

// wantsDoubling says yes once a small memory has stored facts for five eighths of its slots. For a large one,
// to forget the cheapest facts costs less than to grow, until each slot has been written twice.
func (m *memory) wantsDoubling() bool {
	const manySlots = 1 << 21
	slots := m.buckets * uint64(m.slots)
	if m.isFull {
		return false
	}
	if slots < manySlots {
		return m.stored.Load() > slots*5/8
	}
	return m.stored.Load() > 2*slots
}

// wantsWidening says yes unless the positions that are too long for the keys are rare.
func (m *memory) wantsWidening() bool {
	const storedPerMissed = 16
	return m.missed.Load()*storedPerMissed > m.stored.Load()
}

// resize doubles the memory, or widens its keys. A search that cannot remember its positions takes exponential time,
// so it is better to have fewer buckets if there is no room for as many wide ones.
func (m *memory) resize() {
	if !m.wantsWidening() {
		m.isFull = !m.move(2*m.buckets, m.layout)
		return
	}
	m.missed.Store(0)
	wider := layoutFor(max(widthFor(int(m.tooLong.Load())), m.width))
	for buckets := m.buckets; buckets > 0; buckets /= 2 {
		if m.move(buckets, wider) {
			return
		}
	}
}

// move puts the facts in new buckets. It reports whether there was room.
func (m *memory) move(buckets uint64, to layout) bool {
	cells, err := offheap.Make[uint64](m.budget, int(buckets)*to.bucketWords)
	if err != nil {
		return false
	}
	old := &memory{budget: m.budget, cells: m.cells, layout: m.layout, rawLength: m.rawLength}
	m.cells = cells
	m.buckets = buckets
	m.layout = to
	m.stored.Store(0)
	writer := access{memory: m}
	old.each(func(p game.Position, f fact) { writer.put(p, hashOf(p), f, 0) })
	writer.tell()
	old.free()
	return true
}

// each visits every fact. A position holds only during its visit.
func (m *memory) each(visit func(game.Position, fact)) {
	reader := access{memory: m}
	var p game.Position
	for bucket := range slices.Chunk(m.cells, m.bucketWords) {
		for index := range m.slots {
			slot := m.slot(bucket, index)
			if slot[0] != 0 {
				p = reader.positionIn(p, slot)
				visit(p, fact(slot[0])&^rawKey)
			}
		}
	}
}

// sample gives up to so many of the positions that have facts.
func (m *memory) sample(most int) (positions []game.Position) {
	m.each(func(p game.Position, _ fact) {
		if len(positions) < most {
			positions = append(positions, slices.Clone(p))
		}
	})
	return positions
}

// rekeyed gives a new memory, for positions like a sample, that has each fact under a changed position.
// It leaves out those that cannot be changed, and some more if there is no room.
func (m *memory) rekeyed(sample game.Position, change func(game.Position) (game.Position, bool)) *memory {
	next := newMemory(m.budget, sample)
	next.move(m.buckets, next.layout)
	writer := access{memory: next}
	m.each(func(p game.Position, f fact) {
		if changed, fits := change(p); fits {
			writer.put(changed, hashOf(changed), f, 0)
		}
	})
	writer.tell()
	return next
}
