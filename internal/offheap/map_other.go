//go:build !unix

package offheap

// counted is 0 here, since blocks are on the Go heap, which is counted already.
const counted = 0

func reserve(bytes int) ([]byte, error) { return make([]byte, bytes), nil }

func release([]byte) {}

func discard([]byte) {}
