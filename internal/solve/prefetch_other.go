//go:build !amd64 || purego

package solve

import (
	"math/bits"
	"sync/atomic"
)

// prefetch loads the home slot of each key. No load waits for another, so the misses overlap.
func prefetch(cells, keys []uint64) {
	for _, key := range keys {
		at, _ := bits.Mul64(key, uint64(len(cells)))
		atomic.LoadUint64(&cells[at])
	}
}
