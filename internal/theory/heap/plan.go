package heap

import (
	"cmp"
	"math/bits"
	"slices"
)

// A plan is the choice between the dense method and the sparse one, with the tables that the sparse one needs.
// It affects only the time that is taken, never a value.

const (
	firstPlan  = 2048    // the length at which the first plan is made
	mostRecent = 1 << 18 // values that are looked at, to foresee the next

	// The sparse method is used only within these bounds.
	mostSparseValues = 1024
	mostRareHeaps    = 1 << 15
	heapsPerRare     = 3   // at least, of all the heaps
	recentPerRare    = 100 // at least, of the recent ones

	// A value is frequent if more than one heap in heapsPerStray has it.
	// Below that it is cheaper to go through its heaps than to probe its bitmap.
	heapsPerStray = 700
)

// Mask finds the mask under which the fewest of some values are rare, and their count.
//
// The Walsh-Hadamard transform tries all masks at once. It turns the count of each value into, for each mask,
// the number of rare values less the number of common ones.
func Mask(values []uint16) (mask uint16, rare int) {
	sums := countValues(values, 1<<bits.Len16(slices.Max(values)))
	for bit := 1; bit < len(sums); bit *= 2 {
		for i := range sums {
			if i&bit == 0 {
				without, with := sums[i], sums[i+bit]
				sums[i] = without + with
				sums[i+bit] = without - with
			}
		}
	}
	best := slices.Index(sums, slices.Min(sums))
	return uint16(best), (len(values) + sums[best]) / 2
}

// countValues counts how often each value below a bound occurs.
func countValues(values []uint16, bound int) []int {
	counts := make([]int, bound)
	for _, v := range values {
		counts[v]++
	}
	return counts
}

// plan chooses the method for the next heaps, and says when to choose again.
func (s *Sequence) plan() {
	count := len(s.Values)
	s.sparse = s.newSparse(s.sparse)
	if s.sparse != nil {
		s.nextPlan = 2 * count
	} else {
		s.nextPlan = count + count/4
	}
}

// newSparse prepares the sparse method, or gives nil if that does not suit. old is the last plan's, and may be nil.
func (s *Sequence) newSparse(old *sparse) *sparse {
	count := len(s.Values)
	bound := max(s.valueBound(), 2)
	// The heaps of a block, and all that a move takes from them, must be small beside the heaps so far.
	// Then a part that lies in the block is always the larger one, and no move takes a whole heap.
	isLongEnough := count >= 4*(s.mostTaken()+blockHeaps)
	if bound > mostSparseValues || !isLongEnough {
		return nil
	}
	// Every rare heap so far has its cost, so all the values choose the mask. The recent ones say whether it will last.
	mask, _ := Mask(s.Values)
	recent := s.Values[count-min(count/4, mostRecent):]
	counts := countValues(recent, bound)
	if countRare(counts, mask) > len(recent)/recentPerRare {
		return nil
	}
	rare := rareHeaps(s.Values, mask)
	if len(rare) > min(count/heapsPerRare, mostRareHeaps) {
		return nil
	}

	p := &sparse{Sequence: s, mask: mask, bound: bound, epochBlocks: 1}
	p.makeBitmaps(old)
	p.makeRows(p.listCommon(counts, len(recent)))
	p.makeNearTable(counts, len(recent))
	p.listProbes(rare, counts)
	for n := max(1, count-history-s.mostTaken()); n < count; n++ {
		p.noteIfStray(n, s.Values[n])
	}
	return p
}

// countRare adds up the counts of the rare values.
func countRare(counts []int, mask uint16) (rare int) {
	for v, count := range counts {
		if !isCommon(uint16(v), mask) {
			rare += count
		}
	}
	return rare
}

// rareHeaps lists those with rare values. It leaves out heap 0, which is never a part.
func rareHeaps(values []uint16, mask uint16) (rare []int) {
	for n, v := range values {
		if !isCommon(v, mask) && n > 0 {
			rare = append(rare, n)
		}
	}
	return rare
}

// makeBitmaps marks the recent values. Bitmaps and witnesses do not depend on the mask, so old ones serve if they fit.
func (p *sparse) makeBitmaps(old *sparse) {
	if old != nil && old.bound == p.bound {
		p.bitmaps = old.bitmaps
		p.origin = old.origin
		p.marked = old.marked
		p.witnesses = old.witnesses
	} else {
		p.bitmaps = make([]byte, p.bound*bitmapBytes)
		p.origin = roundDownToByte(len(p.Values)) - keptHeaps
		p.marked = max(p.origin, 1) // heap 0 is never a part
		p.witnesses = make([]probes, p.bound)
	}
	p.mark(p.Values)
}

// listCommon finds the common values, and which are frequent among so many heaps. It gives how many need a row.
func (p *sparse) listCommon(counts []int, heaps int) (rows int) {
	rows = 1
	p.frequent = make([]bool, p.bound)
	for v := range uint16(p.bound) {
		if !isCommon(v, p.mask) {
			continue
		}
		p.common = append(p.common, v)
		if counts[v] > heaps/heapsPerStray {
			p.frequent[v] = true
			rows = len(p.common)
		}
	}
	return rows
}

// makeRows gives a row to each of the first common values.
func (p *sparse) makeRows(count int) {
	squares := (count + wordBits - 1) / wordBits
	spare := squares * wordBits // the row after those that the squares read
	p.rowProbes = make([]probes, count)
	p.rows = make([]row, spare+1)
	p.columns = make([]square, squares)
	p.rowOf = slices.Repeat([]uint16{uint16(spare)}, p.bound)
	for i, v := range p.common[:count] {
		p.rowOf[v] = uint16(i)
	}
}

// makeNearTable makes an empty one, if the values that it covers are those of more than half of so many heaps.
func (p *sparse) makeNearTable(counts []int, heaps int) {
	covered := 0
	for _, v := range p.common[:min(nearValues, len(p.rowProbes))] {
		covered += counts[v]
	}
	if covered > heaps/2 {
		p.near = make([]uint32, p.bound*nearLineWords)
		p.hasNearLine = make([]bool, p.bound)
	}
}

// listProbes does what addRare would for each rare heap. But it puts the probes of the fullest bitmaps first,
// so that a row which will fill up does so soon, and its other probes are skipped.
func (p *sparse) listProbes(rare []int, counts []int) {
	rareByValue := make([][]int, p.bound)
	for _, a := range rare {
		if p.isDistant(a) {
			p.distant = append(p.distant, a)
			continue
		}
		p.rare = append(p.rare, a)
		v := p.Values[a]
		rareByValue[v] = append(rareByValue[v], a)
	}
	fullest := slices.DeleteFunc(slices.Clone(p.common), func(v uint16) bool { return !p.frequent[v] })
	slices.SortStableFunc(fullest, func(a, b uint16) int { return cmp.Compare(counts[b], counts[a]) })
	for i := range p.rowProbes {
		for _, other := range fullest {
			for _, a := range rareByValue[other^p.common[i]] {
				p.addProbes(i, a, other)
			}
		}
	}
}
