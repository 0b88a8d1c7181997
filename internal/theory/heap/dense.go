package heap

import "bytes"

// The dense method goes through all the splits of every heap, so its time is quadratic in the heaps.

const (
	// A block is the heaps that are scanned at once. It grows with the threads.
	heapsPerTwoThreads = 48
	mostDenseBlock     = 4 * heapsPerTwoThreads
	mostDenseThreads   = 16
	// leastParallelHeap is the first whose scan is long enough to pay for starting goroutines.
	leastParallelHeap = 4096
)

// extendDense adds a block of heaps, toward so many in all.
func (s *Sequence) extendDense(count int) error {
	start := len(s.Values)
	if start >= leastParallelHeap && s.limits.Threads > 1 {
		return s.extendDenseInParallel(count)
	}
	for n := start; n < min(count, start+heapsPerTwoThreads); n++ {
		if err := s.add(s.scanValue(n)); err != nil {
			return err
		}
	}
	return nil
}

// extendDenseInParallel uses the fact that nearly all of a heap's splits leave only heaps from before its block.
// The mex of those is found on every core. It is the heap's value, unless one of the few other moves leads to it.
func (s *Sequence) extendDenseInParallel(count int) error {
	start := len(s.Values)
	size := min(count-start, s.limits.Threads/2*heapsPerTwoThreads, mostDenseBlock)
	threads := min(s.limits.Threads, mostDenseThreads)
	s.makeScanners(threads)

	var lowerBounds [mostDenseBlock]int
	var heaps jobCounter
	inParallel(threads, func(worker int) {
		for i := heaps.next(); i < size; i = heaps.next() {
			lowerBounds[i] = s.scanners[worker].mex(s, start+i, start, 0)
		}
	})

	for i, v := range lowerBounds[:size] {
		n := start + i
		if s.hasRecentOption(s.Values, n, start, uint16(v)) {
			v = s.scanners[0].mex(s, n, n, min(v+1, overflow))
		}
		if err := s.add(v); err != nil {
			return err
		}
	}
	return nil
}

// scanValue computes the value of heap n from all of its moves.
func (s *Sequence) scanValue(n int) int {
	s.makeScanners(1)
	return s.scanners[0].mex(s, n, n, 0)
}

func (s *Sequence) makeScanners(count int) {
	for len(s.scanners) < count {
		s.scanners = append(s.scanners, new(scanner))
	}
}

// scanner finds the mex of a heap's options.
//
// To mark an option takes a store, which cannot be done for many splits at once. So it marks only the first splits one
// by one, which leaves few values missing. It cuts the other splits into stretches, and goes round those. It tests
// many splits at once against a filter of the lowest missing values, and marks just those that pass.
// Once the least missing value has been in the filter for a whole round of the stretches, it is the mex.
type scanner struct {
	seen valueMarks
	// filteredSince holds, for each value, the turn at which it came into the filter. Turns count from 1.
	filteredSince [len(valueMarks{})]int32
}

// stretch is the splits of a total whose smaller part is from low to high.
type stretch struct{ total, low, high int }

const (
	// The splits that are marked one by one, for each amount that a move can take.
	leastMarked    = 1024
	markedPerValue = 8
	// The filter is renewed after each stretch. It changes less as time goes on, so the stretches grow.
	firstStretch   = 2048
	longestStretch = 4 * firstStretch
	// mostFiltered is how many values a filter is given.
	mostFiltered = 2 * filterBuckets
)

// mex gives the least value, from least on, that heap n has no move to.
// It counts only the moves that leave heaps below known.
func (c *scanner) mex(s *Sequence, n, known, least int) int {
	bound := min(s.valueBound(), overflow)
	seen := c.seen[:bound+1]
	clear(seen)
	clear(c.filteredSince[:bound+1])

	var onStack [64]stretch
	c.markUnsplit(s, n, known)
	stretches := c.markFirstSplits(s, n, known, max(leastMarked, markedPerValue*bound), onStack[:0])

	for turn := 1; ; turn++ {
		missing := bytes.IndexByte(seen[least:], 0)
		if missing < 0 {
			return overflow
		}
		least += missing
		if least == bound || len(stretches) == 0 {
			return least
		}
		// A value leaves the filter only when it is seen, so it has been tested on every turn since it came in.
		if since := int(c.filteredSince[least]); since > 0 && turn-since >= len(stretches) {
			return least
		}
		var wanted filter
		c.fillFilter(&wanted, least, bound, turn)
		next := stretches[(turn-1)%len(stretches)]
		larger, smaller := s.pairs(s.Values, next.total, next.low, next.high)
		markPairs(larger, smaller, &wanted, &c.seen)
	}
}

// markUnsplit marks the options of heap n that leave no heap, or one heap below known.
func (c *scanner) markUnsplit(s *Sequence, n, known int) {
	for _, take := range s.Leaves[1] {
		if take < n && n-take < known {
			c.seen[s.Values[n-take]] = 1
		}
	}
	if s.canTakeAll(n) {
		c.seen[0] = 1
	}
}

// markFirstSplits marks count splits of heap n into heaps below known, for each amount that a move can take.
// It appends the other such splits to rest.
func (c *scanner) markFirstSplits(s *Sequence, n, known, count int, rest []stretch) []stretch {
	for _, take := range s.Leaves[2] {
		total := n - take
		low := max(1, total-known+1)
		high := s.half(total)
		larger, smaller := s.pairs(s.Values, total, low, min(high, low+count-1))
		markAll(larger, smaller, &c.seen)
		low += count
		for size := firstStretch; low <= high; size = min(2*size, longestStretch) {
			rest = append(rest, stretch{total, low, min(high, low+size-1)})
			low += size
		}
	}
	return rest
}

// fillFilter adds the lowest missing values below bound, of which least is the first.
func (c *scanner) fillFilter(f *filter, least, bound, turn int) {
	seen := c.seen[:bound+1]
	v := least
	for count := 0; count < mostFiltered && v < bound; count++ {
		f.add(uint16(v), count*filterBuckets/mostFiltered)
		if c.filteredSince[v] == 0 {
			c.filteredSince[v] = int32(turn)
		}
		v += 1 + bytes.IndexByte(seen[v+1:], 0)
	}
}
