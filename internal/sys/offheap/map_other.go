//go:build !unix || race

package offheap

// Blocks are on the Go heap here, which is counted already. The race detector sees no other memory.
const counted = 0

func reserve(bytes int) ([]byte, error) { return make([]byte, bytes), nil }

func release([]byte) {}

func discard([]byte) {}
