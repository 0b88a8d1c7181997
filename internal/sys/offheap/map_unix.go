//go:build unix && !race

package offheap

import "golang.org/x/sys/unix"

// counted is 1 where blocks are outside the Go heap, and so need counting.
const counted = 1

func reserve(bytes int) ([]byte, error) {
	block, err := unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err == nil {
		preferLargePages(block)
	}
	return block, err
}

func release(block []byte) { unix.Munmap(block) }

// discard gives the pages of part of a block back to the system.
func discard(block []byte) { unix.Madvise(block, unix.MADV_DONTNEED) }
