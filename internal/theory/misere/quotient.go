package misere

import (
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// Quotient is the misère quotient of a game's heaps up to some size or, if it has a period, of all of them.
type Quotient struct {
	*Monoid
	Heaps  []Element    // the element of each, from heap 0
	Period *heap.Period // nil unless it is proved
	Growth []Growth
}

// Growth is a heap at which the partial quotient became larger.
type Growth struct{ Heap, Order, PPortion int }

// Largest is the last heap that was computed.
func (q *Quotient) Largest() int { return len(q.Heaps) - 1 }

// Covers reports whether the elements of some heaps, which are not negative, are known.
func (q *Quotient) Covers(heaps ...*big.Int) bool {
	isBeyond := func(n *big.Int) bool { return heap.Size(n) > q.Largest() }
	return q.Period != nil || !slices.ContainsFunc(heaps, isBeyond)
}

// ElementOf gives that of a sum of heaps that the quotient covers.
func (q *Quotient) ElementOf(heaps ...*big.Int) Element {
	product := Identity
	for _, n := range heaps {
		index := heap.Size(n)
		if index > q.Largest() {
			index = q.Period.Reduce(n)
		}
		product = q.Times(product, q.Heaps[index])
	}
	return product
}
