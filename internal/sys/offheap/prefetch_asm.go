//go:build amd64 && !purego

package offheap

// Prefetch starts to load each key's cell in a table that is indexed by high bits, so that the misses overlap.
//
//go:noescape
func Prefetch(cells, keys []uint64)

// PrefetchAt starts to load the word at each of some places, which are counted in units of so many bytes.
//
//go:noescape
func PrefetchAt(words, places []uint64, bytes int)
