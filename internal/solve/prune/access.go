package prune

import (
	"encoding/binary"
	"runtime"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// access reads and writes a memory, for one goroutine.
//
// A bucket's header has a tag for each slot, and a version:
//
//	 63   56 55   48 47   40 39   32 31        0
//	+-------+-------+-------+-------+-----------+
//	| tag 3 | tag 2 | tag 1 | tag 0 |  version  |
//	+-------+-------+-------+-------+-----------+
//
// A tag is a byte of the position's hash, or 0 for an empty slot, so most look-ups of an unknown position end there.
// A writer makes the version odd while it is at work, and then even again. A reader takes no lock: it believes what it
// has read only if the header was the same before and after, and even. So a fact is never seen under another's key.
type access struct {
	*memory
	newlyStored, newlyMissed uint64 // since the memory was last told

	varints []byte   // scratch space
	key     []int64  // the same
	places  []uint64 // the same
}

const (
	mostSlots    = 4
	tagsAt       = 32
	tagBits      = 8
	versionMask  = 1<<tagsAt - 1
	beingWritten = 1 // the bit of a header
)

func tagOf(hash uint64) uint8 { return max(uint8(hash), 1) }

func tagIn(header uint64, slot int) uint8 { return uint8(header >> (tagsAt + tagBits*slot)) }

// rewritten gives the header that follows one, once a slot has been written.
func rewritten(header uint64, slot int, tag uint8) uint64 {
	header ^= uint64(tagIn(header, slot)^tag) << (tagsAt + tagBits*slot)
	return header&^versionMask | (header+2)&versionMask
}

// tell adds the latest counts to the memory's.
func (a *access) tell() {
	a.stored.Add(a.newlyStored)
	if a.newlyMissed > 0 {
		a.missed.Add(a.newlyMissed)
	}
	a.newlyStored, a.newlyMissed = 0, 0
}

func appendVarints(to []byte, p game.Position) []byte {
	to = binary.AppendUvarint(to, uint64(len(p)))
	for _, word := range p {
		to = binary.AppendVarint(to, word)
	}
	return to
}

// keyOf gives a position's key, and rawKey or 0 for its kind. The key may be too wide for a slot.
// It need not fill one, since no key of either kind is the start of another.
func (a *access) keyOf(p game.Position) (key []int64, kind fact) {
	if len(p) == a.rawLength {
		return p, rawKey
	}
	a.varints = appendVarints(a.varints[:0], p)
	words := (len(a.varints) + wordBytes - 1) / wordBytes
	a.varints = append(a.varints, make([]byte, wordBytes)...)
	a.key = a.key[:0]
	for i := range words {
		a.key = append(a.key, int64(binary.LittleEndian.Uint64(a.varints[wordBytes*i:])))
	}
	return a.key, 0
}

// positionIn undoes keyOf, for a slot that is in use. It reuses the memory of into.
func (a *access) positionIn(into game.Position, slot []uint64) game.Position {
	p, key := into[:0], slot[1:]
	if fact(slot[0])&rawKey != 0 {
		for _, word := range key[:a.rawLength] {
			p = append(p, int64(word))
		}
		return p
	}
	a.varints = a.varints[:0]
	for _, word := range key {
		a.varints = binary.LittleEndian.AppendUint64(a.varints, word)
	}
	length, at := binary.Uvarint(a.varints)
	for range length {
		word, size := binary.Varint(a.varints[at:])
		p = append(p, word)
		at += size
	}
	return p
}

// factFor gives the fact in a slot if that has a key of a kind, and otherwise 0.
func factFor(slot []uint64, key []int64, kind fact) fact {
	f := fact(atomic.LoadUint64(&slot[0]))
	if f&rawKey != kind || len(key) >= len(slot) {
		return 0
	}
	for i, word := range key {
		if atomic.LoadUint64(&slot[1+i]) != uint64(word) {
			return 0
		}
	}
	return f &^ rawKey
}

// prefetch starts to load the buckets of some options, so that other work hides the wait.
func (a *access) prefetch(options []option) {
	a.places = a.places[:0]
	for i := range options {
		a.places = append(a.places, a.bucketIndex(options[i].hash))
	}
	offheap.PrefetchAt(a.cells, a.places, a.bucketWords*wordBytes)
}

// get gives what is known of a position. It gives nothing while another worker writes the bucket.
func (a *access) get(p game.Position, hash uint64) fact {
	bucket := a.bucket(hash)
	header := atomic.LoadUint64(&bucket[0])
	tag := tagOf(hash)
	for index := range a.slots {
		if tagIn(header, index) != tag {
			continue
		}
		key, kind := a.keyOf(p)
		f := factFor(a.slot(bucket, index), key, kind)
		if f != 0 && header&beingWritten == 0 && atomic.LoadUint64(&bucket[0]) == header {
			return f
		}
	}
	return 0
}

// put keeps a fact that took a search of so many positions, unless its own position is too long.
func (a *access) put(p game.Position, hash uint64, f fact, searched int64) {
	key, kind := a.keyOf(p)
	if len(key) > a.width {
		a.newlyMissed++
		a.tooLong.Store(int64(len(key) * wordBytes))
		return
	}
	bucket := a.bucket(hash)
	header := lock(bucket)
	index := a.slotFor(bucket, key, kind)
	slot := a.slot(bucket, index)
	atomic.StoreUint64(&slot[0], uint64(f.withWork(searched)|kind))
	for i, word := range key {
		atomic.StoreUint64(&slot[1+i], uint64(word))
	}
	atomic.StoreUint64(&bucket[0], rewritten(header, index, tagOf(hash)))
}

// lock marks a bucket as being written, once no other worker is writing it. It gives the header without that mark.
func lock(bucket []uint64) (header uint64) {
	for {
		header = atomic.LoadUint64(&bucket[0]) &^ beingWritten
		if atomic.CompareAndSwapUint64(&bucket[0], header, header|beingWritten) {
			return header
		}
		runtime.Gosched()
	}
}

// slotFor gives the index of the slot of a locked bucket that has a key, or else of the one with the cheapest fact.
func (a *access) slotFor(bucket []uint64, key []int64, kind fact) int {
	cheapest, leastWork := 0, workMask+1
	for index := range a.slots {
		slot := a.slot(bucket, index)
		if factFor(slot, key, kind) != 0 {
			return index
		}
		if work := fact(slot[0]).work(); work < leastWork {
			cheapest, leastWork = index, work
		}
	}
	a.newlyStored++
	return cheapest
}
