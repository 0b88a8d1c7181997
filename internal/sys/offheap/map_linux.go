//go:build !race

package offheap

import "golang.org/x/sys/unix"

const canExtend = true

func extend(block []byte, bytes int) ([]byte, error) {
	block, err := unix.Mremap(block, bytes, unix.MREMAP_MAYMOVE)
	if err == nil {
		preferLargePages(block)
	}
	return block, err
}

// preferLargePages spares a table that is read at random most of its misses in the TLB.
func preferLargePages(block []byte) {
	if len(block) >= 2<<20 {
		unix.Madvise(block, unix.MADV_HUGEPAGE)
	}
}
