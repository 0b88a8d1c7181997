package heap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A long run of zeros gives many near misses, which use up the budget for direct comparison.
func TestLastOccurrenceAgainstPlainSearch(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		values := make([]uint16, 1+chance.IntN(1500))
		for range chance.IntN(4) {
			values[chance.IntN(len(values))] = 1 << (8 * chance.IntN(2)) // 1 and 256 have the same bytes
		}
		window := 1 + chance.IntN(len(values)/2+1)
		stride := 1 + chance.IntN(3)
		want := len(values) - window - stride
		for want >= 0 && !slices.Equal(values[want:want+window], values[len(values)-window:]) {
			want -= stride
		}
		want = max(want, -1)
		if got := lastOccurrence(values, window, stride); got != want {
			t.Fatalf("%d values, window %d, stride %d: got %d, want %d", len(values), window, stride, got, want)
		}
	}
}
