package heap

import (
	"bytes"
	"math"
	"math/bits"
	"sync/atomic"
)

// scanner finds the least value that no move of a heap leads to. It marks the
// first splits one by one, which leaves few values missing. Then it goes round
// the rest, testing many at once against a filter of the lowest missing values,
// until one of those has stayed missing for a whole round.
type scanner struct {
	seen  [1 << 16]uint8
	since [1 << 16]int32 // for a value in the filter, 1 more than the stretch at which it came in
}

const (
	stretch     = 2048 // splits between changes of the filter
	mostTracked = 16
	// denseBlock is how many heaps are scanned at once, each without the splits that leave another of them.
	denseBlock = 48
)

// mex gives the least value from a given one on that heap n has no move to,
// counting only the moves that leave heaps below known.
func (c *scanner) mex(s *Sequence, values []uint16, n, known, from int) int {
	bound := min(1<<bits.Len16(s.top), math.MaxUint16)
	seen := c.seen[:bound+1]
	clear(seen)
	clear(c.since[:bound+1])
	for _, take := range s.Leaves[1] {
		if take < n && n-take < known {
			seen[values[n-take]] = 1
		}
	}
	if s.leavesNone(n) {
		seen[0] = 1
	}
	type part struct{ total, low, high int }
	var storage [64]part
	firstMarked := max(1024, 8*bound) // splits, for each amount that can be taken
	stretches := storage[:0]
	for _, take := range s.Leaves[2] {
		total := n - take
		low, high := max(1, total-known+1), s.half(total)
		x, y := s.pairs(values, total, low, min(high, low+firstMarked-1))
		markAll(x, y, &c.seen)
		for low, size := low+firstMarked, stretch; low <= high; low, size = low+size, min(2*size, 4*stretch) {
			stretches = append(stretches, part{total, low, min(high, low+size-1)})
		}
	}
	for round := 0; ; round++ {
		missing := bytes.IndexByte(seen[from:], 0)
		from += missing
		if missing < 0 {
			return math.MaxUint16
		}
		if from == bound || c.since[from] > 0 && round-int(c.since[from]-1) >= len(stretches) || len(stretches) == 0 {
			return from
		}
		var f filter
		for v, tracked := from, 0; tracked < mostTracked && v < bound; tracked++ {
			f.add(uint16(v), tracked*8/mostTracked)
			if c.since[v] == 0 {
				c.since[v] = int32(round + 1)
			}
			v += 1 + bytes.IndexByte(seen[v+1:], 0)
		}
		p := stretches[round%len(stretches)]
		x, y := s.pairs(values, p.total, p.low, p.high)
		markPairs(x, y, &f, &c.seen)
	}
}

func (s *Sequence) scanner(worker int) *scanner {
	for len(s.scans) <= worker {
		s.scans = append(s.scans, new(scanner))
	}
	return s.scans[worker]
}

// extendDense adds a block of heaps. Most of each one's splits leave only heaps
// from before the block, so those are scanned on every core.
func (s *Sequence) extendDense(count int) error {
	start := len(s.Values)
	if start < 4096 || s.limits.Threads == 1 {
		for n := start; n < min(count, start+denseBlock); n++ {
			if err := s.add(s.scanner(0).mex(s, s.Values, n, n, 0)); err != nil {
				return err
			}
		}
		return nil
	}
	var far [denseBlock * 4]int
	var next atomic.Int32
	size, threads := min(count-start, denseBlock*min(s.limits.Threads/2, 4)), min(s.limits.Threads, 16)
	s.scanner(threads - 1)
	together(threads, func(worker int) {
		for i := int(next.Add(1)) - 1; i < size; i = int(next.Add(1)) - 1 {
			far[i] = s.scans[worker].mex(s, s.Values, start+i, start, 0)
		}
	})
	for i, v := range far[:size] {
		if n := start + i; s.leavesNear(s.Values, n, start, uint16(v)) {
			v = s.scans[0].mex(s, s.Values, n, n, min(v+1, math.MaxUint16))
		}
		if err := s.add(v); err != nil {
			return err
		}
	}
	return nil
}

// leavesNear reports whether a heap has a move of a value that leaves one heap, or two of which the larger is start or more.
func (s *Sequence) leavesNear(values []uint16, n, start int, v uint16) bool {
	for _, take := range s.Leaves[2] {
		if x, y := s.pairs(values, n-take, 1, n-take-start); findPair(x, y, v) >= 0 {
			return true
		}
	}
	return s.leavesOne(values, n, v)
}

func (s *Sequence) add(v int) error {
	if v >= math.MaxUint16 {
		return tooLarge(len(s.Values))
	}
	s.Values = append(s.Values, uint16(v))
	s.takeIn(len(s.Values))
	return nil
}
