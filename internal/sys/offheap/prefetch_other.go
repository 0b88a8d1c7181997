//go:build !amd64 || purego

package offheap

import (
	"math/bits"
	"sync/atomic"
)

// Prefetch loads each key's cell in a table that is indexed by high bits.
// No load waits for another, so the misses overlap.
func Prefetch(cells, keys []uint64) {
	for _, key := range keys {
		at, _ := bits.Mul64(key, uint64(len(cells)))
		atomic.LoadUint64(&cells[at])
	}
}

// PrefetchAt loads the word at each of some places, which are counted in units of so many bytes.
func PrefetchAt(words, places []uint64, bytes int) {
	const wordBytes = 8
	for _, place := range places {
		atomic.LoadUint64(&words[place*uint64(bytes)/wordBytes])
	}
}
