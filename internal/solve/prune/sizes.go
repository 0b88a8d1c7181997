package prune

// sizeCache keeps the sizes of options that were costly to glance at, so that the rules are not run again for each
// move that leads there. It knows a position by its hash alone, which is safe since a size only orders the moves.
//
// An entry is a hash whose low bits are replaced by a size. No size is 0: the end of play needs the rules' verdict.
type sizeCache struct {
	entries []uint64 // nil until one is stored
}

const (
	sizeIndexBits = 18
	sizeMask      = 1<<24 - 1
	// leastCachedWork is the work from which to run the rules again costs more than a look in the cache.
	leastCachedWork = 64
)

func (c *sizeCache) isEmpty() bool { return c.entries == nil }

// get gives 0 if the size is not known.
func (c *sizeCache) get(hash uint64) int {
	if c.isEmpty() {
		return 0
	}
	entry := c.entries[hash>>(64-sizeIndexBits)]
	if entry&^sizeMask != hash&^sizeMask {
		return 0
	}
	return int(entry & sizeMask)
}

func (c *sizeCache) put(hash uint64, size int) {
	if c.isEmpty() {
		c.entries = make([]uint64, 1<<sizeIndexBits)
	}
	c.entries[hash>>(64-sizeIndexBits)] = hash&^sizeMask | uint64(min(size, sizeMask))
}
