package store

import (
	"math/bits"
	"slices"
)

// sortEntries sorts entries by their keys, a digit at a time from the lowest. That is several times as fast as to
// compare them. It moves them to and fro between two slices, and gives the one that they end in, and the other.
func sortEntries(entries, spare []entry) (sorted, unused []entry) {
	const digitBits = 11
	const digitMask = 1<<digitBits - 1

	var used, previous uint64
	isSorted := true
	for _, e := range entries {
		used |= e.key
		isSorted = isSorted && previous <= e.key
		previous = e.key
	}
	if isSorted {
		return entries, spare
	}
	spare = slices.Grow(spare[:0], len(entries))[:len(entries)]
	for shift := 0; shift < bits.Len64(used); shift += digitBits {
		var places [1 << digitBits]int32 // at first how many entries have each digit, and then where the next one goes
		for _, e := range entries {
			places[e.key>>shift&digitMask]++
		}
		var place int32
		for digit, count := range places {
			places[digit] = place
			place += count
		}
		for _, e := range entries {
			digit := e.key >> shift & digitMask
			spare[places[digit]] = e
			places[digit]++
		}
		entries, spare = spare, entries
	}
	return entries, spare
}
