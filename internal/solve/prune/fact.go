package prune

import "math/bits"

// fact is what is known of a position. 0 is nothing. In a search by bounds:
//
//	    63    62  56 55                        28 27                          0
//	+--------+------+----------------------------+-----------------------------+
//	| rawKey | work | mostScore - the most value | the least value + mostScore |
//	+--------+------+----------------------------+-----------------------------+
//
// A field of 0 is no bound. In a search by heaps:
//
//	    63    62  56 55                    48 47                                       0
//	+--------+------+------------------------+------------------------------------------+
//	| rawKey | work | 1 + the heap it equals | a bit for each heap that it is not worth |
//	+--------+------+------------------------+------------------------------------------+
//
// work is the bit length of the count of positions that were searched to find the fact. It is at least 1 in
// the memory, so no fact there is 0. rawKey is the memory's own, and says how the slot's key is written.
type fact uint64

const (
	mostScore = 1 << 26
	boundBits = 28
	boundMask = 1<<boundBits - 1

	mostHeap = 48 // heaps are below this
	heapAt   = mostHeap
	heapMask = 1<<8 - 1

	workAt   = 56
	workMask = 1<<7 - 1
	findings = 1<<workAt - 1 // the bits below the work

	rawKey = 1 << 63
)

// unbounded stands for a bound that is not known. It cannot be mostScore: the points of several moves may add up to
// more than that, and a move's own points would then make it look like a bound that is known.
const unbounded = 1 << 62

// boundsFact takes bounds that are each unbounded, or nearer to 0 than mostScore.
func boundsFact(low, high int64) fact {
	return fact(max(low+mostScore, 0)) | fact(max(mostScore-high, 0))<<boundBits
}

func (f fact) bounds() (low, high int64) {
	low, high = -unbounded, unbounded
	if field := int64(f & boundMask); field != 0 {
		low = field - mostScore
	}
	if field := int64(f >> boundBits & boundMask); field != 0 {
		high = mostScore - field
	}
	return low, high
}

// worthFact says that a position is worth a heap.
func worthFact(heap int) fact { return fact(heap+1) << heapAt }

// aboveFact says that a position is worth neither a heap nor any smaller one.
func aboveFact(heap int) fact { return 1<<(heap+1) - 1 }

// heap gives the one that the position is worth, or -1 if that is not known.
func (f fact) heap() int { return int(f>>heapAt&heapMask) - 1 }

func (f fact) isWorth(heap int) bool { return f.heap() == heap }

func (f fact) isNotWorth(heap int) bool { return f>>heap&1 != 0 || f.heap() >= 0 && f.heap() != heap }

func (f fact) work() int { return int(f >> workAt & workMask) }

// withWorkOf gives a new fact the work of the one that it replaces.
func (f fact) withWorkOf(old fact) fact { return f | old&^findings }

// withWork raises a fact's work to that of a search of so many positions.
func (f fact) withWork(positions int64) fact {
	work := max(bits.Len64(uint64(positions)), f.work(), 1)
	return f&findings | fact(work)<<workAt
}
