package heap

import (
	"bytes"
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync/atomic"
)

// In many games some mask of bits splits the values in two: nearly every heap's
// value has odd parity under it, and is called common, and the few others are
// rare. Two common values have a rare xor. So a split to a common value must
// have a rare part, and those are few enough to try them all. That gives the
// least common value that is not an option: the heap's value, provided that
// every rare value below it is an option, which verify.go makes sure of.
//
// The work is bit-sliced. Each value has a bitmap of the recent heaps that have
// it. A split with a part a leads to v from just those heaps in the bitmap of
// v ^ G(a), moved up by a and the tokens taken. One such probe serves a block.
type sparse struct {
	*Sequence
	mask   uint16
	size   int      // more than any value
	common []uint16 // in order

	bitmaps []byte
	origin  int // the heap of each bitmap's first bit
	marked  int // the heaps below this are in them

	rare     []int    // the heaps with rare values, up to history
	distant  []int    // those beyond, which are tried one by one
	frequent []bool   // the values whose bitmaps are probed
	strays   []int    // recent heaps with common values that are not frequent
	exact    []probes // for each common value up to the last frequent one
	rows     []row
	learnt   []probes // for each rare value, the witnesses found so far
	epoch    int      // blocks between verifications
	reversed [][64]uint64
	slot     []uint16 // for each value, its row; the last row takes those that have none

	// near settles the splits that leave a heap of the same block. It is nil where few values are among the first.
	near    []uint32
	hasLine []bool
	lines   [blockHeaps]int32
}

const (
	// history is the largest part that is probed, and mostEpoch the most blocks in an epoch.
	history   = 1 << 17
	mostEpoch = 64
	// A bitmap has room for the history and many epochs. Its size is odd in cache lines, to spread over the cache.
	bitmapBytes = 2*history/8 + 5*64
	mostSparse  = 1024 // values
)

// probes is a list of them, in runs. A run that is not full repeats its first.
type probes struct {
	runs []run
	open [8]struct{ run, used int } // for each shift
}

func (p *probes) add(value uint16, distance int) {
	bytes := (distance + 7) / 8
	shift, offset := 8*bytes-distance, int32(int(value)*bitmapBytes-bytes)
	open := &p.open[shift]
	if open.used%len(run{}) == 0 {
		var fresh run
		for i := range fresh {
			fresh[i] = offset
		}
		fresh[0], open.run, open.used = int32(shift), len(p.runs), 1
		p.runs = append(p.runs, fresh)
	}
	p.runs[open.run][open.used] = offset
	open.used++
}

func isCommon(v, mask uint16) bool { return bits.OnesCount16(v&mask)%2 == 1 }

// Mask finds the mask under which the fewest of some values are rare, and their count.
func Mask(values []uint16) (mask uint16, rare int) {
	sums := make([]int, 1<<bits.Len16(slices.Max(values)))
	for _, v := range values {
		sums[v]++
	}
	for width := 1; width < len(sums); width *= 2 { // the Walsh-Hadamard transform
		for i := range sums {
			if i&width == 0 {
				sums[i], sums[i+width] = sums[i]+sums[i+width], sums[i]-sums[i+width]
			}
		}
	}
	least := slices.Index(sums, slices.Min(sums))
	return uint16(least), (len(values) + sums[least]) / 2
}

// plan chooses the method for the next stretch of heaps.
func (s *Sequence) plan() {
	count, old := len(s.Values), s.sparse
	recent := s.Values[count-min(count/4, 1<<18):]
	// Every rare heap so far has its cost, so all the values choose the mask; the recent ones say whether it will last.
	mask, _ := Mask(s.Values)
	lately := 0
	for _, v := range recent {
		if !isCommon(v, mask) {
			lately++
		}
	}
	size := max(1<<bits.Len16(s.top), 2)
	s.sparse, s.planned = nil, count+count/4
	if lately > len(recent)/100 || size > mostSparse || count < 4*(s.reach()+blockHeaps) {
		return
	}
	p := &sparse{Sequence: s, mask: mask, size: size, frequent: make([]bool, size), epoch: 1}
	counts := make([]int, size)
	for _, v := range recent {
		counts[v]++
	}
	rows := 1
	for v := range uint16(size) {
		if isCommon(v, mask) {
			p.common = append(p.common, v)
			p.frequent[v] = counts[v] > len(recent)/strayRatio
			if p.frequent[v] {
				rows = len(p.common)
			}
		}
	}
	var rare []int
	for n, v := range s.Values {
		if !isCommon(v, mask) && n > 0 {
			rare = append(rare, n)
		}
	}
	if len(rare) > count/3 || len(rare) > 1<<15 {
		return
	}
	if old != nil && old.size == size {
		p.bitmaps, p.origin, p.marked, p.learnt = old.bitmaps, old.origin, old.marked, old.learnt
	} else {
		p.bitmaps, p.learnt = make([]byte, size*bitmapBytes), make([]probes, size)
		p.origin = count&^7 - history - 64
		p.marked = max(p.origin, 1)
	}
	p.exact, p.rows, p.reversed = make([]probes, rows), make([]row, (rows+63)&^63+1), make([][64]uint64, (rows+63)/64)
	p.slot = slices.Repeat([]uint16{uint16(len(p.rows) - 1)}, size)
	low := 0
	for i, v := range p.common[:rows] {
		p.slot[v] = uint16(i)
		if i < nearValues {
			low += counts[v]
		}
	}
	if low > len(recent)/2 {
		p.near, p.hasLine = make([]uint32, size*nearLine), make([]bool, size)
	}
	p.listProbes(rare, counts)
	for n := max(1, count-history-s.reach()); n < count; n++ {
		p.noteStray(n, s.Values[n])
	}
	p.mark(s.Values)
	s.sparse, s.planned = p, 2*count
}

// strayRatio is how much rarer than one in a heap a value must be for it to be
// cheaper to go through its heaps than to probe its bitmap.
const strayRatio = 700

// listProbes puts the fullest bitmaps first, so that a row which will fill up does so soon.
func (p *sparse) listProbes(rare []int, counts []int) {
	byValue := make([][]int, p.size)
	for _, a := range rare {
		if a+p.reach() > history {
			p.distant = append(p.distant, a)
		} else {
			p.rare, byValue[p.Values[a]] = append(p.rare, a), append(byValue[p.Values[a]], a)
		}
	}
	fullest := slices.DeleteFunc(slices.Clone(p.common), func(v uint16) bool { return !p.frequent[v] })
	slices.SortStableFunc(fullest, func(a, b uint16) int { return cmp.Compare(counts[b], counts[a]) })
	for i := range p.exact {
		for _, u := range fullest {
			for _, a := range byValue[u^p.common[i]] {
				for _, take := range p.Leaves[2] {
					p.exact[i].add(u, a+take)
				}
			}
		}
	}
}

func (p *sparse) addRare(a int) {
	if a+p.reach() > history {
		p.distant = append(p.distant, a)
		return
	}
	p.rare = append(p.rare, a)
	for i := range p.exact {
		if u := p.common[i] ^ p.Values[a]; p.frequent[u] {
			for _, take := range p.Leaves[2] {
				p.exact[i].add(u, a+take)
			}
		}
	}
}

func (p *sparse) noteStray(n int, v uint16) {
	if !p.frequent[v] && isCommon(v, p.mask) {
		p.strays = append(p.strays, n)
	}
}

// mark puts the latest values in the bitmaps.
func (p *sparse) mark(values []uint16) {
	for ; p.marked < len(values); p.marked++ {
		bit := p.marked - p.origin
		p.bitmaps[int(values[p.marked])*bitmapBytes+bit/8] |= 1 << (bit % 8)
	}
}

// retract takes back the values from a heap on.
func (p *sparse) retract(values []uint16, from int) {
	for ; p.marked > from; p.marked-- {
		bit := p.marked - 1 - p.origin
		p.bitmaps[int(values[p.marked-1])*bitmapBytes+bit/8] &^= 1 << (bit % 8)
	}
	kept, _ := slices.BinarySearch(p.strays, from)
	p.strays = p.strays[:kept]
}

// slide makes room for two more epochs after the verified values.
func (p *sparse) slide() {
	if (p.marked-p.origin)/8+(mostEpoch+2)*blockBytes < bitmapBytes {
		return
	}
	by := (len(p.Values) - history - 64 - p.origin) / 8
	for bitmap := range slices.Chunk(p.bitmaps, bitmapBytes) {
		if bytes.Count(bitmap, []byte{0}) < len(bitmap) { // leaves unused pages untouched
			clear(bitmap[copy(bitmap, bitmap[by:]):])
		}
	}
	p.origin += 8 * by
}

// extend adds values until there are so many, or the plan no longer suits. One
// goroutine guesses an epoch while the others verify the one before.
func (p *sparse) extend(ctx context.Context, count int) error {
	guessed, failures := p.Values, 0
	for len(p.Values) < count && ctx.Err() == nil {
		p.slide()
		check, before, outgrown := p.newCheck(guessed), len(guessed), false
		var next atomic.Int32
		together(min(p.limits.Threads, 1+len(check.tasks), p.epoch), func(worker int) {
			for blocks := 0; worker == 0 && blocks < p.epoch && len(guessed) < count && !outgrown; blocks++ {
				guessed, outgrown = p.guessBlock(guessed, count)
			}
			for task := int(next.Add(1)) - 1; task < len(check.tasks); task = int(next.Add(1)) - 1 {
				check.run(task)
			}
		})
		wrong := min(int(check.wrong.Load()), before)
		p.Values, p.epoch = guessed[:wrong], min(2*p.epoch, mostEpoch)
		p.takeIn(wrong)
		p.done.Store(int64(wrong))
		if wrong == before && (!outgrown || len(guessed) > before) {
			continue
		}
		// This heap's value is rare, or larger than any so far.
		p.retract(guessed, wrong)
		if err := p.add(p.scanner(0).mex(p.Sequence, p.Values, wrong, wrong, 0)); err != nil {
			return err
		}
		failures++
		if int(p.Values[wrong]) >= p.size || failures > 64+wrong/64 {
			p.planned, p.size = 0, 0
			return nil
		}
		guessed, p.epoch = p.Values, 1
		p.mark(guessed)
		if !isCommon(guessed[wrong], p.mask) {
			p.addRare(wrong)
		}
		p.noteStray(wrong, guessed[wrong])
	}
	p.retract(guessed, len(p.Values))
	return nil
}
