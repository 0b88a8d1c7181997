package table

import (
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// prefetched is how many slots start to load together.
const prefetched = 32

// oneIfReference lets a loop keep or drop an entry with no branch: it writes each, and moves on by this much.
func oneIfReference(entry uint64) int { return int(^entry & Solved) }

// oneUnlessZero has the same use. Either a word or its negation has the sign bit set, unless it is 0.
func oneUnlessZero(word uint64) int { return int((word | -word) >> 63) }

// lookUp puts an entry in place of each number. It lists the indices of the references, counting from first.
func (t *Table) lookUp(in *Inserter, numbers []uint64, words []int64, unsolved []uint32, first uint32) (count int) {
	switch {
	case t.isLong():
		return t.lookUpLong(in, numbers, words, unsolved, first)
	case t.isNarrow():
		return t.lookUpNarrowQuickly(in, numbers, unsolved, first)
	case t.isDense():
		return lookUpDense(t.cells, numbers, unsolved, first)
	}
	for i, n := range numbers {
		numbers[i] = scramble(n)
	}
	for i, key := range numbers {
		if i%prefetched == 0 {
			offheap.Prefetch(t.cells, numbers[i:min(i+prefetched, len(numbers))])
		}
		entry := t.entry(t.claim(in, key))
		numbers[i] = entry
		unsolved[count] = first + uint32(i)
		count += oneIfReference(entry)
	}
	return count
}

func lookUpDense(cells, numbers []uint64, unsolved []uint32, first uint32) (count int) {
	for i, n := range numbers {
		cell := atomic.LoadUint64(&cells[n])
		entry := n << 1
		if IsValue(cell) {
			entry = cell
		}
		numbers[i] = entry
		unsolved[count] = first + uint32(i)
		count += oneIfReference(cell)
	}
	return count
}
