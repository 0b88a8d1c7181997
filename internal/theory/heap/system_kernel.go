package heap

import (
	"context"
	"math/bits"
	"slices"
)

// systemKernel computes the values of a System heap by heap.
//
// It marks the options of a few splits, and then looks for each value that is still missing, many splits at a time.
// If few heaps have rare values (see sparse.go), it first marks the splits that have a rare part. No other split has
// a common value, so the search for one of those, which would go through every split in vain, is spared.
type systemKernel struct {
	*System
	kinds []kindIndex

	mask     uint16 // 0 while rare values are not used
	nextPlan int    // the count of heaps at which to choose the mask again

	valueBits uint16 // all the values, and all that moves add to them, ored together
	seen      valueMarks
	splits    []splitRun // of the heap in hand
	marked    int        // how many of each of those are marked one by one
}

// kindIndex is what is kept beside the values of one kind.
type kindIndex struct {
	mirror []uint16 // ends with the values in reverse
	rare   []int    // the heaps whose values are rare under the mask
}

// splitRun lines up the splits of one move: split i has the value first[i] ^ second[i] ^ plus.
// With a modulus only every so many of them are moves, from start on.
type splitRun struct {
	first, second []uint16
	start         int
	plus          uint16
}

// leastMarkedSplits is the fewest splits of each move that are marked one by one. Large values call for more.
const leastMarkedSplits = 256

func newSystemKernel(s *System) *systemKernel {
	k := &systemKernel{System: s, kinds: make([]kindIndex, len(s.Kinds)), nextPlan: firstPlan}
	for i := range s.Kinds {
		known := s.Kinds[i].Values
		s.Kinds[i].Values = nil
		for _, v := range known {
			k.add(i, v)
		}
		for _, move := range s.Kinds[i].Moves {
			k.valueBits |= move.Plus
		}
	}
	return k
}

func (k *systemKernel) extend(ctx context.Context, count int) error {
	const heapsPerContextCheck = 256
	for done := 0; ; done++ {
		kind, fewest := k.next()
		if fewest >= count {
			return nil
		}
		if done%heapsPerContextCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if fewest >= k.nextPlan {
			k.plan(fewest)
		}
		n := len(k.Kinds[kind].Values)
		v := k.value(kind, n)
		if v >= overflow {
			return tooLarge(n)
		}
		k.add(kind, uint16(v))
	}
}

// next gives the kind whose next heap comes first, and the fewest values that a kind has.
func (k *systemKernel) next() (kind, fewest int) {
	place := func(i int) int { return len(k.Kinds[i].Values)*len(k.Kinds) + k.Kinds[i].Rank }
	fewest = len(k.Kinds[0].Values)
	for i := range k.Kinds {
		fewest = min(fewest, len(k.Kinds[i].Values))
		if place(i) < place(kind) {
			kind = i
		}
	}
	return kind, fewest
}

// add appends the value of a kind's next heap.
func (k *systemKernel) add(kind int, v uint16) {
	index := &k.kinds[kind]
	n := len(k.Kinds[kind].Values)
	k.Kinds[kind].Values = append(k.Kinds[kind].Values, v)
	k.valueBits |= v
	if n == len(index.mirror) {
		index.mirror = append(make([]uint16, n+1), index.mirror...)
	}
	index.mirror[len(index.mirror)-1-n] = v
	if k.mask != 0 && k.isRare(v) {
		index.rare = append(index.rare, n)
	}
}

func (k *systemKernel) isRare(v uint16) bool { return bits.OnesCount16(v&k.mask)%2 == 0 }

// plan chooses the mask, or none, once each kind has so many heaps.
func (k *systemKernel) plan(heaps int) {
	// To mark the splits of one rare heap costs about as much as to test so many splits at once.
	const splitsPerRareHeap = 32
	k.nextPlan = 2 * heaps
	var all []uint16
	for _, kind := range k.Kinds {
		all = append(all, kind.Values...)
	}
	mask, rare := Mask(all)
	if rare*splitsPerRareHeap > len(all) {
		mask = 0
	}
	k.mask = mask
	for i, kind := range k.Kinds {
		k.kinds[i].rare = nil
		for n, v := range kind.Values {
			if mask != 0 && k.isRare(v) {
				k.kinds[i].rare = append(k.kinds[i].rare, n)
			}
		}
	}
}

// value computes that of heap n of a kind.
func (k *systemKernel) value(kind, n int) int {
	bound := min(1<<bits.Len16(k.valueBits), overflow) // no option is as large
	clear(k.seen[:bound+1])
	k.splits = k.splits[:0]
	k.marked = max(leastMarkedSplits, markedPerValue*bound)
	for i := range k.Kinds[kind].Moves {
		if move := &k.Kinds[kind].Moves[i]; move.Residue == n%k.Modulus {
			k.mark(move, n-move.Take)
		}
	}
	if k.Outcomes {
		winsByHavingNoMove := k.Misere && !slices.Contains(k.seen[:bound+1], 1)
		if k.seen[0] == 1 || winsByHavingNoMove {
			return 1
		}
		return 0
	}
	v := 0
	for v < bound && (k.seen[v] == 1 || k.hasSplitTo(uint16(v))) {
		v++
	}
	return v
}

// mark marks the options of a move that leaves some tokens. Of its splits it marks only some, and lines up all.
func (k *systemKernel) mark(move *SystemMove, total int) {
	switch {
	case len(move.Parts) == 0:
		k.seen[move.Plus] = 1
	case total < 0:
	case len(move.Parts) == 1:
		k.seen[k.Kinds[move.Parts[0]].Values[total]^move.Plus] = 1
	default:
		k.markSplits(move, total)
	}
}

func (k *systemKernel) markSplits(move *SystemMove, total int) {
	first, second := &k.kinds[move.Parts[0]], &k.kinds[move.Parts[1]]
	run := splitRun{
		first:  k.Kinds[move.Parts[0]].Values[:total+1],
		second: second.mirror[len(second.mirror)-1-total:],
		start:  move.FirstResidue,
		plus:   move.Plus,
	}
	markOne := func(i int) {
		if 0 <= i && i <= total && (k.Modulus == 1 || i%k.Modulus == run.start) {
			k.seen[run.first[i]^run.second[i]^run.plus] = 1
		}
	}
	for i := range min(total+1, k.marked) {
		markOne(i)
	}
	for _, rare := range first.rare {
		markOne(rare)
	}
	for _, rare := range second.rare {
		markOne(total - rare)
	}
	if isSymmetric := first == second && k.Modulus == 1; isSymmetric {
		run.first, run.second = run.first[:total/2+1], run.second[:total/2+1]
	}
	k.splits = append(k.splits, run)
}

// hasSplitTo reports whether a split of the heap in hand, among those that are not marked, has some value.
// It takes the moves in turn, in ever longer stretches, since one may soon reach a value that another never does.
func (k *systemKernel) hasSplitTo(v uint16) bool {
	for from := k.marked; ; from *= 2 {
		looked := false
		for _, run := range k.splits {
			// Under the mask 0 every value is rare.
			if from >= len(run.first) || !k.isRare(v^run.plus) {
				continue
			}
			looked = true
			if k.hasPair(run, from, min(2*from, len(run.first)), v^run.plus) {
				return true
			}
		}
		if !looked {
			return false
		}
	}
}

// hasPair reports whether the two parts of some split, from one index up to another, have a certain nim-sum.
func (k *systemKernel) hasPair(run splitRun, from, end int, nimSum uint16) bool {
	if k.Modulus == 1 {
		return findPair(run.first[from:end], run.second[from:end], nimSum) >= 0
	}
	// This starts a little early, which only looks at a split twice.
	for i := from - from%k.Modulus + run.start; i < end; i += k.Modulus {
		if run.first[i]^run.second[i] == nimSum {
			return true
		}
	}
	return false
}
