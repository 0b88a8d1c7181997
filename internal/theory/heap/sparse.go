package heap

import (
	"context"
	"math/bits"
)

// sparse is the state of the sparse method, whose time is linear in the heaps.
//
// In many games some mask of bits splits the values in two. Nearly every heap's value has an odd number of bits under
// the mask, and is called common. The few others are rare. The nim-sum of two common values is rare. So a split to a
// common value must have a rare part, and those are few enough to try them all.
//
// That gives a guess: the least common value that is not an option (guess.go). The guess is the heap's value, provided
// that every rare value below it is an option. Nearly all splits lead to rare values, so a split to each is soon found
// (verify.go). If there is none, the dense method gives that heap's value, and the later guesses are thrown away.
//
// Both halves work on a block of heaps at a time, with a bit for each heap (bitmaps.go).
// An epoch is the blocks that are guessed between one verification and the next.
type sparse struct {
	*Sequence
	mask        uint16
	bound       int      // a power of 2 above every value
	common      []uint16 // the common values below bound, in order
	epochBlocks int

	// bitmaps says, for each value, which of the recent heaps have it.
	bitmaps []byte
	origin  int // the heap of each bitmap's first bit, a multiple of 8
	marked  int // the heaps below this are in the bitmaps

	// A split to a common value has one rare part and one common part. These lists of heaps are in order.
	rare     []int  // the heaps with rare values that are small enough to be probed for
	distant  []int  // the other heaps with rare values, which are tried one by one
	frequent []bool // by value: whether it is common, and so many heaps have it that its bitmap is probed
	strays   []int  // the recent heaps whose values are common but not frequent, which are tried one by one

	// For guessing, each common value up to the last frequent one has a row. Row i is that of common[i].
	rowProbes []probes // those that find the splits to each row's value
	rows      []row    // the heaps of the block that have each row's value as an option
	rowOf     []uint16 // by value; the values with no row share the last of rows, which is never read
	columns   []square // 64 heaps of the rows, transposed: one square for each 64 rows

	// near gives the options that come from a part in the same block. It is nil where it would not pay.
	near        []uint32
	hasNearLine []bool // by value
	nearOffsets [blockHeaps]int32

	// witnesses holds, for each rare value, the probes that have found splits to it so far.
	witnesses []probes
}

const mostEpochBlocks = 64

func isCommon(v, mask uint16) bool { return bits.OnesCount16(v&mask)%2 == 1 }

// extend adds values until there are so many, or the plan no longer suits.
func (p *sparse) extend(ctx context.Context, count int) error {
	// A failed guess costs a dense scan. If more than about one in so many fails, it is time to plan again.
	const heapsPerFailure = 64
	failures := 0
	guessed := p.Values // the verified values, and then the guesses, in the same memory
	for len(p.Values) < count && ctx.Err() == nil {
		var failed bool
		guessed, failed = p.advance(guessed, count)
		if !failed {
			continue
		}
		// The next heap's value is rare, or larger than any so far.
		n := len(p.Values)
		p.retract(guessed, n)
		if err := p.add(p.scanValue(n)); err != nil {
			return err
		}
		failures++
		if int(p.Values[n]) >= p.bound || failures > heapsPerFailure+n/heapsPerFailure {
			p.abandonPlan()
			return nil
		}
		p.resumeAfter(n)
		guessed = p.Values
	}
	p.retract(guessed, len(p.Values))
	return nil
}

// advance verifies the guesses so far, and meanwhile guesses the next epoch. It adds the right ones to Values.
// It gives the values with the new guesses, and reports whether the heap after Values needs the dense method.
func (p *sparse) advance(guessed []uint16, count int) (_ []uint16, failed bool) {
	p.slide()
	checked := len(guessed)
	check := p.newCheck(guessed)
	outgrown := false
	var tasks jobCounter
	inParallel(min(p.limits.Threads, 1+len(check.tasks), p.epochBlocks), func(worker int) {
		if worker == 0 {
			guessed, outgrown = p.guessEpoch(guessed, count)
		}
		for i := tasks.next(); i < len(check.tasks); i = tasks.next() {
			check.run(check.tasks[i])
		}
	})

	right := min(int(check.firstWrong.Load()), checked)
	p.Values = guessed[:right]
	p.index()
	p.done.Store(int64(right))
	p.epochBlocks = min(2*p.epochBlocks, mostEpochBlocks)

	// A heap for which there is no guess must wait until all the guesses before it have been verified.
	stuck := outgrown && len(guessed) == checked
	return guessed, right < checked || stuck
}

// resumeAfter takes in heap n, whose value the dense method has found.
func (p *sparse) resumeAfter(n int) {
	p.epochBlocks = 1 // rare heaps come in clusters, and a short epoch wastes few guesses
	p.mark(p.Values)
	if !isCommon(p.Values[n], p.mask) {
		p.addRare(n)
	}
	p.noteIfStray(n, p.Values[n])
}

// abandonPlan has the next step plan again, and use none of this plan's tables.
func (p *sparse) abandonPlan() {
	p.nextPlan = 0
	p.bound = 0
}

// isDistant reports whether a split with the part a may leave its other part too far back for the bitmaps.
func (p *sparse) isDistant(a int) bool { return a+p.mostTaken() > history }

// addRare takes in a heap that has a rare value, as a part of later splits.
func (p *sparse) addRare(a int) {
	if p.isDistant(a) {
		p.distant = append(p.distant, a)
		return
	}
	p.rare = append(p.rare, a)
	for i := range p.rowProbes {
		if other := p.common[i] ^ p.Values[a]; p.frequent[other] {
			p.addProbes(i, a, other)
		}
	}
}

// addProbes has row i find the splits into the part a, and a part whose value is other.
func (p *sparse) addProbes(i, a int, other uint16) {
	for _, take := range p.Leaves[2] {
		p.rowProbes[i].add(other, a+take)
	}
}

func (p *sparse) noteIfStray(n int, v uint16) {
	if !p.frequent[v] && isCommon(v, p.mask) {
		p.strays = append(p.strays, n)
	}
}
