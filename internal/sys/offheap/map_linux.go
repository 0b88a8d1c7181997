//go:build !race

package offheap

import "golang.org/x/sys/unix"

const canExtend = true

// extend makes a block longer without copying it. It may move.
func extend(block []byte, bytes int) ([]byte, error) {
	block, err := unix.Mremap(block, bytes, unix.MREMAP_MAYMOVE)
	if err == nil {
		preferLargePages(block)
	}
	return block, err
}

// preferLargePages spares a table that is read at random most of its misses in the TLB.
func preferLargePages(block []byte) {
	const largePage = 2 << 20
	if len(block) >= largePage {
		unix.Madvise(block, unix.MADV_HUGEPAGE)
	}
}

// populate does nothing on a kernel that is too old for it.
func populate(block []byte) { unix.Madvise(block, unix.MADV_POPULATE_WRITE) }
