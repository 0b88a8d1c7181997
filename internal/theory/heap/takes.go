package heap

import (
	"bytes"
	"slices"
)

// These are the methods for a game with no split, in which a move just takes one of some amounts.

const (
	// takesBlock is how many heaps are worked on at once. An amount is large if it is at least that.
	takesBlock = 2048
	// A worker applies the large amounts to so many heaps at a time, whose rows then stay in its cache.
	takesGroup = 32
	// largeTakesPerWorker is how many large amounts pay for one more goroutine.
	largeTakesPerWorker = 64
	// With more amounts than sieveTakes, outcomes are quicker to find by a sieve.
	sieveTakes = 64
)

// optionTable has a row for each heap of a block. In that is a byte for each value, which is 1 for an option.
type optionTable struct {
	marks      []uint8
	start, end int // the block's first heap, and the one after its last
	width      int // of a row; its last byte stands for all larger values too
}

// rows gives those of the heaps from first up to end.
func (t optionTable) rows(first, end int) []uint8 {
	return t.marks[(first-t.start)*t.width : (end-t.start)*t.width]
}

// extendTakes adds a block of heaps, toward so many in all.
//
// With many amounts, such as the squares, going heap by heap would read all over the sequence. But a large amount
// leads to a heap from before the block. So each large amount is applied to a run of heaps, on every core,
// and just the small ones heap by heap.
func (s *Sequence) extendTakes(count int) error {
	start := len(s.Values)
	end := min(count, start+takesBlock)
	takes := s.takes(end)
	if s.Outcomes && len(takes) > sieveTakes {
		s.extendSieve(count)
		return nil
	}
	// No mex passes the bound of the values, nor the number of moves, of which one may take the whole heap.
	width := min(len(takes)+1, s.valueBound()) + 1
	if len(s.optionRows) < takesBlock*width {
		s.optionRows = make([]uint8, takesBlock*width)
	}
	table := optionTable{marks: s.optionRows, start: start, end: end, width: width}

	firstLarge, _ := slices.BinarySearch(takes, takesBlock)
	small, large := takes[:firstLarge], takes[firstLarge:]
	var groups jobCounter
	inParallel(min(s.limits.Threads, 1+len(large)/largeTakesPerWorker), func(int) {
		for {
			first := start + takesGroup*groups.next()
			if first >= end {
				return
			}
			s.markLargeTakes(table, large, first, min(first+takesGroup, end))
		}
	})
	return s.finishBlock(table, small)
}

// markLargeTakes starts the rows of the heaps from first up to end, with the options that large amounts give.
func (s *Sequence) markLargeTakes(table optionTable, large []int, first, end int) {
	rows := table.rows(first, end)
	clear(rows)
	width := table.width
	for _, take := range large {
		from := max(first, take+1) // the first heap of which this amount leaves something
		if from >= end {
			break
		}
		rowStart := (from - first) * width
		for _, v := range s.Values[from-take : end-take] {
			rows[rowStart+min(int(v), width-1)] = 1
			rowStart += width
		}
	}
}

// finishBlock goes heap by heap. It marks the options that small amounts give, and appends the heap's value.
func (s *Sequence) finishBlock(table optionTable, small []int) error {
	last := table.width - 1
	for n := table.start; n < table.end; n++ {
		seen := table.rows(n, n+1)
		for _, take := range small {
			if take < n {
				seen[min(int(s.Values[n-take]), last)] = 1
			}
		}
		if s.canTakeAll(n) {
			seen[s.valueOfNoHeap()] = 1
		}
		v := bytes.IndexByte(seen, 0)
		winsByHavingNoMove := s.Misere && bytes.IndexByte(seen, 1) < 0
		if winsByHavingNoMove || s.Outcomes && v != 0 {
			v = 1
		}
		if v >= overflow {
			return tooLarge(n)
		}
		s.Values = append(s.Values, uint16(v))
		if v >= last {
			break // the rows are too narrow for what follows, so a new block starts here
		}
	}
	return nil
}

// valueOfNoHeap is that of the position after a whole heap is taken. In misère play it is a win.
func (s *Sequence) valueOfNoHeap() int {
	if s.Misere {
		return 1
	}
	return 0
}

// extendSieve adds some outcomes, toward so many in all. With many amounts losses are few.
// So it goes through the losses, and marks as wins the heaps that have a move to each.
func (s *Sequence) extendSieve(count int) {
	// Each call goes through all the earlier losses, so the more of those there are, the more heaps it adds.
	const (
		leastAdded = 1 << 12
		mostAdded  = 1 << 20
	)
	start := len(s.Values)
	end := min(count, start+max(start/4, leastAdded), start+mostAdded)
	takes := s.takes(end)
	movesToLoss := make([]bool, end-start)
	for n := range end {
		if n >= start {
			var value uint16
			if movesToLoss[n-start] || s.winsAtOnce(n, takes[0]) {
				value = 1
			}
			s.Values = append(s.Values, value)
		}
		// Heap 0 is left to winsAtOnce, since a game has its own list of the amounts that may leave nothing.
		if n == 0 || s.Values[n] != 0 {
			continue
		}
		first, _ := slices.BinarySearch(takes, start-n)
		for _, take := range takes[first:] {
			if n+take >= end {
				break
			}
			movesToLoss[n+take-start] = true
		}
	}
}

// winsAtOnce reports whether heap n wins by being taken whole or, in misère play, by having no move.
func (s *Sequence) winsAtOnce(n, leastTake int) bool {
	if s.Misere {
		return n <= leastTake && !s.canTakeAll(n)
	}
	return s.canTakeAll(n)
}
