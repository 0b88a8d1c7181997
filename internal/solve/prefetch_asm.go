//go:build amd64 && !purego

package solve

// prefetch starts to load the home slot of each key, so that the misses overlap.
//
//go:noescape
func prefetch(cells, keys []uint64)
