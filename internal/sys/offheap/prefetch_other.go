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
