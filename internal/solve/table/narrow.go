package table

import (
	"math/bits"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// A narrow table is like a packed one in half the memory. Its slot is one word:
//
//	 63                            12 11                     0
//	+--------------------------------+------------------------+
//	| the key: a number, scrambled   | the code of the cell   |
//	+--------------------------------+------------------------+
//
// Probing starts at the first slot of a bucket, which is a cache line. So a key is nearly always found by
// comparing it with one whole bucket, which takes a few vector instructions, and no branch that is hard to foresee.
const (
	bucketSlots = 8
	// narrowNumberBits leaves a bit free, so that a number can have 1 added.
	narrowNumberBits = 64 - codeBits - 1
)

// narrowKey is scramble for the high bits of a word.
func narrowKey(n uint64) uint64 {
	n = (n + 1) << codeBits * mixFirst
	return (n ^ n>>32&^codeMask) * mixSecond
}

// narrowNumber undoes narrowKey. It takes a whole slot.
func narrowNumber(slot uint64) uint64 {
	key := slot &^ codeMask * unmixSecond
	return (key^key>>32&^codeMask)*unmixFirst>>codeBits - 1
}

// bucketOf gives the index of the first bucket to probe for a key.
func (t *Table) bucketOf(key uint64) uint64 {
	bucket, _ := bits.Mul64(key, t.slots/bucketSlots)
	return bucket
}

// claimNarrow is claim for a narrow table.
func (t *Table) claimNarrow(in *Inserter, key uint64) uint64 {
	for at := t.bucketOf(key) * bucketSlots; ; {
		found := atomic.LoadUint64(&t.cells[at])
		switch {
		case found&^codeMask == key:
			return at << 1
		case found != 0 && at+1 == t.slots:
			at = 0
		case found != 0:
			at++
		case atomic.CompareAndSwapUint64(&t.cells[at], 0, key):
			in.Added++
			return at << 1
		}
	}
}

// lookUpNarrow is lookUp for a narrow table, on any processor.
func (t *Table) lookUpNarrow(in *Inserter, numbers []uint64, unsolved []uint32, first uint32) (count int) {
	for i, n := range numbers {
		numbers[i] = narrowKey(n)
	}
	for i, key := range numbers {
		if i%prefetched == 0 {
			offheap.Prefetch(t.cells, numbers[i:min(i+prefetched, len(numbers))])
		}
		entry := t.entry(t.claimNarrow(in, key))
		numbers[i] = entry
		unsolved[count] = first + uint32(i)
		count += oneIfReference(entry)
	}
	return count
}
