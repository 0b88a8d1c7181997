package heap

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
)

// check verifies an epoch of guesses: that each heap has a move to every rare
// value below its guess. The parts that have shown this for other heaps are
// probed first. Where none of those serves, the splits are scanned, and the part
// that is found is learnt. If there is none, the guess is wrong.
type check struct {
	*sparse
	values []uint16
	start  int // the first heap, rounded down to a byte
	tasks  []task
	wrong  atomic.Int64 // the first heap that was guessed wrongly
}

// task is the rare values from high down to low.
type task struct {
	low, high int
	above     []row // for each block, the guessed heaps whose value is greater than high
}

const valuesPerTask = 16

func (p *sparse) newCheck(values []uint16) *check {
	c := &check{sparse: p, values: values, start: len(p.Values) &^ 7}
	c.wrong.Store(math.MaxInt64)
	if len(values) == len(p.Values) {
		return c
	}
	above := make([]row, (len(values)-c.start+blockHeaps-1)/blockHeaps)
	for high := int(slices.Max(values[len(p.Values):])); high >= 0; high -= valuesPerTask {
		t := task{max(high-valuesPerTask+1, 0), high, slices.Clone(above)}
		for v := t.high; v >= t.low; v-- {
			c.include(above, v)
		}
		c.tasks = append(c.tasks, t)
	}
	return c
}

// include adds the guessed heaps that have a value. It reads no byte that a later guess is marked in.
func (c *check) include(rows []row, v int) {
	if !isCommon(uint16(v), c.mask) {
		return
	}
	bitmap := c.bitmaps[v*bitmapBytes+(c.start-c.origin)/8:]
	for block := range rows {
		bytes := bitmap[block*blockBytes:][:blockBytes]
		for w := range 7 {
			rows[block][w] |= binary.LittleEndian.Uint64(bytes[8*w:])
		}
		rows[block][7] |= binary.LittleEndian.Uint64(bytes[55:]) >> 8
	}
}

func (c *check) run(number int) {
	t := c.tasks[number]
	for v := t.high; v >= t.low; v-- {
		c.include(t.above, v)
		if isCommon(uint16(v), c.mask) {
			continue
		}
		for block := range t.above {
			if first := c.start + block*blockHeaps; t.above[block] != (row{}) && int64(first) < c.wrong.Load() {
				c.verify(uint16(v), first, &t.above[block])
			}
		}
	}
}

func (c *check) verify(v uint16, first int, needed *row) {
	var covered row
	for w := range covered {
		covered[w] = ^needed[w]
	}
	if orRuns(c.bitmaps, (first-c.origin)/8, c.learnt[v].runs, &covered) {
		return
	}
	for w := range covered {
		for left := ^covered[w]; left != 0; left &= left - 1 {
			n := first + 64*w + bits.TrailingZeros64(left)
			if n >= len(c.Values) && !c.leavesOne(c.values, n, v) && !c.findWitness(n, v) {
				for wrong := c.wrong.Load(); int64(n) < wrong && !c.wrong.CompareAndSwap(wrong, int64(n)); {
					wrong = c.wrong.Load()
				}
				return
			}
		}
	}
}

// mostLearnt is the most runs of witnesses for a value. Beyond that, scanning is as quick.
const mostLearnt = 600

// findWitness scans the splits of a heap for one to a value, those with small parts first.
func (c *check) findWitness(n int, v uint16) bool {
	for low, size := 1, 512; low <= n/2; low, size = low+size, 2*size {
		for _, take := range c.Leaves[2] {
			high := min(low+size-1, c.half(n-take))
			x, y := c.pairs(c.values, n-take, low, high)
			if i := findPair(x, y, v); i >= 0 {
				// The part is the smaller for every later heap too, so it never makes two equal ones.
				if a := high - i; a+take <= history && 2*a+take < c.start && len(c.learnt[v].runs) < mostLearnt {
					c.learnt[v].add(x[i], a+take)
				}
				return true
			}
		}
	}
	return false
}
