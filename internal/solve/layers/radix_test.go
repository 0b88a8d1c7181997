package layers

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomKeys makes some that differ only in some of their 63 bits.
func randomKeys(chance *rand.Rand) []uint64 {
	keys := make([]uint64, chance.IntN(1<<chance.IntN(15)))
	mask := chance.Uint64() >> (1 + chance.IntN(62))
	for i := range keys {
		keys[i] = chance.Uint64() & mask
	}
	return keys
}

func TestSortPairs(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		given := randomKeys(chance)
		want := slices.Sorted(slices.Values(given))
		spare := make([]uint64, len(given))

		keys := slices.Clone(given)
		sortKeys(keys, spare)
		if !slices.Equal(keys, want) {
			t.Fatalf("trial %d: %d keys are not sorted", trial, len(keys))
		}

		keys = slices.Clone(given)
		tags := make([]uint32, len(keys))
		for i := range tags {
			tags[i] = uint32(i)
		}
		sortPairs(keys, spare, tags, make([]uint32, len(keys)))
		keptItsTag := func(key uint64, tag uint32) bool { return given[tag] == key }
		if !slices.Equal(keys, want) || !slices.EqualFunc(keys, tags, keptItsTag) {
			t.Fatalf("trial %d: %d keys with tags are not sorted", trial, len(keys))
		}
	}
}
