package heap

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
)

// check verifies an epoch of guesses: that each heap has a move to every rare value below its guess.
//
// A witness is a split that shows this. The witnesses of earlier heaps are probed first, and they nearly always serve.
// For a heap where none does, the splits are scanned, and the one that is found becomes a new witness.
// If there is none, the guess is wrong.
type check struct {
	*sparse
	guessed    []uint16 // the verified values, and then the guesses
	start      int      // the first heap of the first block
	tasks      []task
	firstWrong atomic.Int64 // the first heap that is known to be guessed wrongly
}

// task is the rare values from high down to low. No two tasks share a value, so they share no list of witnesses.
type task struct {
	low, high int
	above     []row // for each block, the heaps whose guess is greater than high
}

const valuesPerTask = 16

// newCheck makes the tasks for the guesses that come after Values.
func (p *sparse) newCheck(guessed []uint16) *check {
	c := &check{sparse: p, guessed: guessed, start: roundDownToByte(len(p.Values))}
	c.firstWrong.Store(math.MaxInt64)
	guesses := guessed[len(p.Values):]
	if len(guesses) == 0 {
		return c
	}
	blocks := (len(guessed) - c.start + blockHeaps - 1) / blockHeaps
	above := make([]row, blocks)
	for high := int(slices.Max(guesses)); high >= 0; high -= valuesPerTask {
		t := task{low: max(high-valuesPerTask+1, 0), high: high, above: slices.Clone(above)}
		c.tasks = append(c.tasks, t)
		for v := t.high; v >= t.low; v-- {
			if isCommon(uint16(v), c.mask) {
				c.addHeapsWith(v, above)
			}
		}
	}
	return c
}

// addHeapsWith adds to each block's row the heaps that have the value v.
func (c *check) addHeapsWith(v int, rows []row) {
	const lastWord = rowWords - 1
	bitmap := c.bitmaps[v*bitmapBytes+c.byteOf(c.start):]
	for block := range rows {
		bytes := bitmap[block*blockBytes:][:blockBytes]
		for w := range lastWord {
			rows[block][w] |= binary.LittleEndian.Uint64(bytes[8*w:])
		}
		// The last word has only seven bytes, and is read from one byte earlier.
		// The byte after it belongs to the next block, which another goroutine may be marking.
		rows[block][lastWord] |= binary.LittleEndian.Uint64(bytes[blockBytes-8:]) >> 8
	}
}

// run goes down through a task's values, and keeps t.above as the heaps whose guess is greater.
func (c *check) run(t task) {
	for v := t.high; v >= t.low; v-- {
		if isCommon(uint16(v), c.mask) {
			c.addHeapsWith(v, t.above)
			continue
		}
		for block := range t.above {
			first := c.start + block*blockHeaps
			// The guesses after a wrong one will be thrown away in any case.
			if t.above[block] != (row{}) && int64(first) < c.firstWrong.Load() {
				c.verify(uint16(v), first, &t.above[block])
			}
		}
	}
}

// verify makes sure that some heaps have a move to the value v. They are in the block that begins with heap first.
func (c *check) verify(v uint16, first int, heaps *row) {
	var covered row // the heaps that have such a move, or need none
	for w := range covered {
		covered[w] = ^heaps[w]
	}
	if full := orRuns(c.bitmaps, c.byteOf(first), c.witnesses[v].runs, &covered); full {
		return
	}
	for w := range covered {
		for left := ^covered[w]; left != 0; left &= left - 1 {
			n := first + wordBits*w + bits.TrailingZeros64(left)
			if n < len(c.Values) { // the first block may begin with a few verified heaps
				continue
			}
			if !c.hasUnsplitOption(c.guessed, n, v) && !c.findWitness(n, v) {
				c.noteWrong(n)
				return
			}
		}
	}
}

// noteWrong lowers firstWrong to n, unless another task has found an earlier heap.
func (c *check) noteWrong(n int) {
	for {
		first := c.firstWrong.Load()
		if first <= int64(n) || c.firstWrong.CompareAndSwap(first, int64(n)) {
			return
		}
	}
}

// findWitness scans the splits of heap n for one to the value v, and reports whether there is one.
// It looks at small parts first, since only those can be probed for.
func (c *check) findWitness(n int, v uint16) bool {
	const firstScan = 512
	low := 1
	for size := firstScan; low <= n/2; size *= 2 {
		for _, take := range c.Leaves[2] {
			high := min(low+size-1, c.half(n-take))
			larger, smaller := c.pairs(c.guessed, n-take, low, high)
			if i := findPair(larger, smaller, v); i >= 0 {
				c.keepWitness(v, take, high-i, larger[i])
				return true
			}
		}
		low += size
	}
	return false
}

// keepWitness adds a probe for a split to v. That takes some tokens, and leaves a and a part whose value is other.
func (c *check) keepWitness(v uint16, take, a int, other uint16) {
	const mostRuns = 600 // beyond so many, scanning is as quick
	// A probe cannot tell whether the two parts are equal, which a game may forbid.
	// So a must be the smaller part for every heap that will be probed.
	staysSmaller := 2*a+take < c.start
	if staysSmaller && a+take <= history && len(c.witnesses[v].runs) < mostRuns {
		c.witnesses[v].add(other, a+take)
	}
}
