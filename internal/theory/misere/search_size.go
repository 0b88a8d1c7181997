package misere

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// SearchSize is about the most sums that a search from some heaps can meet. It may be infinite.
// With splits, a heap may fall into any parts that are no larger in all. Otherwise it may become any smaller heap.
func SearchSize(heaps []*big.Int, splits bool) float64 {
	copies := map[int]int{}
	total := 0.0
	for _, n := range heaps {
		copies[heap.Size(n)]++
		total += float64(heap.Size(n))
	}
	size := 1.0
	for n, count := range copies {
		outcomes := float64(n) + 1
		if splits {
			outcomes = partitionsUpTo(float64(n))
		}
		// Equal heaps make a multiset, and there are C(outcomes + count - 1, count) of those.
		for i := range count {
			size *= (outcomes + float64(i)) / float64(i+1)
		}
	}
	return min(size, partitionsUpTo(total))
}

// partitionsUpTo counts those of all numbers up to n, by Hardy and Ramanujan's estimate, rounded up.
func partitionsUpTo(n float64) float64 {
	if n == 0 {
		return 1
	}
	return math.Ceil(math.Exp(math.Pi*math.Sqrt(2*n/3)) / (2 * math.Pi * math.Sqrt(2*n)))
}
