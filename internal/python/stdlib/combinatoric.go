package stdlib

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// This file has product, combinations and permutations. Each keeps an index into a pool of items for each place
// of the tuple that it gives. They differ in how they step from one list of indices to the next.

// bytesPerPlace is the memory of one place of a tuple: its index and its item.
const bytesPerPlace = 24

// tuplesOf gives a tuple for the indices as they are, and then another after each step that succeeds.
func tuplesOf(t *thread, indices []int, itemAt func(place, index int) value, step func() bool) eval.Next {
	const placesPerWork = 4 // filling this many places counts as one step towards the limits
	started := false
	return func() (value, bool) {
		if started && !step() {
			return ended()
		}
		started = true
		t.Work(len(indices) / placesPerWork)
		items := make([]value, len(indices))
		for place, index := range indices {
			items[place] = itemAt(place, index)
		}
		return eval.Tuple(items...), true
	}
}

// spacedIndices gives 0, gap, 2*gap and so on.
func spacedIndices(t *thread, places, gap int) []int {
	t.Reserve(places, bytesPerPlace)
	indices := make([]int, places)
	for place := range indices {
		indices[place] = place * gap
	}
	return indices
}

func product(t *thread, args []value) eval.Next {
	repeats := natural(args[1].Or(eval.Int(1)), "repeat")
	var pools [][]value
	hasEmptyPool := false
	for _, iterable := range args[0].Items() {
		pool := t.Collect(iterable)
		pools = append(pools, pool)
		hasEmptyPool = hasEmptyPool || len(pool) == 0
	}
	t.Reserve(repeats, bytesPerPlace*len(pools)) // which fails before the product below can overflow
	indices := spacedIndices(t, repeats*len(pools), 0)
	if hasEmptyPool && repeats > 0 {
		return ended
	}
	itemAt := func(place, index int) value { return pools[place%len(pools)][index] }
	return tuplesOf(t, indices, itemAt, func() bool { return nextProduct(indices, pools) })
}

// nextProduct steps like an odometer: the last index rises, and carries into the one before when it runs out.
func nextProduct(indices []int, pools [][]value) bool {
	for place := len(indices) - 1; place >= 0; place-- {
		indices[place]++
		if indices[place] < len(pools[place%len(pools)]) {
			return true
		}
		indices[place] = 0
	}
	return false
}

func combinations(t *thread, args []value) eval.Next {
	return spacedCombinations(t, args[0], args[1], 1)
}

func combinationsWithReplacement(t *thread, args []value) eval.Next {
	return spacedCombinations(t, args[0], args[1], 0)
}

// spacedCombinations gives the tuples of r items whose indices rise by at least gap from place to place.
func spacedCombinations(t *thread, iterable, r value, gap int) eval.Next {
	eval.ToInt(r) // a fault in the type of r is raised before one in the iterable
	pool := t.Collect(iterable)
	places := natural(r, "r")
	if places > 0 && (places-1)*gap >= len(pool) { // even the first tuple would run past the pool
		return ended
	}
	indices := spacedIndices(t, places, gap)
	itemAt := func(_, index int) value { return pool[index] }
	return tuplesOf(t, indices, itemAt, func() bool { return nextCombination(indices, len(pool), gap) })
}

// nextCombination raises the last index that can rise, and makes those after it as low as they can be.
func nextCombination(indices []int, poolSize, gap int) bool {
	last := len(indices) - 1
	for place := last; place >= 0; place-- {
		highest := poolSize - 1 - (last-place)*gap // which leaves room for the places after
		if indices[place] < highest {
			indices[place]++
			for later := place + 1; later <= last; later++ {
				indices[later] = indices[later-1] + gap
			}
			return true
		}
	}
	return false
}

// permutations keeps an order of the whole pool, and gives its first r places.
func permutations(t *thread, args []value) eval.Next {
	pool := t.Collect(args[0])
	indices := spacedIndices(t, len(pool), 1)
	places := len(pool)
	if r := args[1]; r.Given() {
		places = natural(r, "r")
	}
	if places > len(pool) {
		return ended
	}
	itemAt := func(_, index int) value { return pool[index] }
	return tuplesOf(t, indices[:places], itemAt, func() bool {
		// The unused indices are rising. Reversed, they are in their last order, so the next
		// permutation of the whole differs within the places that are used.
		slices.Reverse(indices[places:])
		return nextPermutation(indices)
	})
}

// nextPermutation steps to the next order of the indices, lexicographically.
func nextPermutation(indices []int) bool {
	// The pivot is the place before the longest falling tail. That tail is in its last order, so the pivot must rise.
	pivot := len(indices) - 2
	for pivot >= 0 && indices[pivot] > indices[pivot+1] {
		pivot--
	}
	if pivot < 0 {
		return false
	}
	// The tail starts again in rising order. It stays so when the pivot swaps with the least index that is larger.
	tail := indices[pivot+1:]
	slices.Reverse(tail)
	larger, _ := slices.BinarySearch(tail, indices[pivot])
	indices[pivot], tail[larger] = tail[larger], indices[pivot]
	return true
}
