// Package offheap hands out large arrays that the garbage collector neither
// scans nor sizes its heap by, and keeps them within a limit.
//
// A Budget (budget.go) counts memory against the limit. Make, Grow, Append and Free (offheap.go) manage arrays
// within one. The map_ files get blocks from each system, and Prefetch hides the wait for a large table's cells.
package offheap

import (
	"unsafe"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Plain is a type with no pointers in it.
type Plain interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int16 | ~int32 | ~int64
}

// leastMapped is the size in bytes from which an array leaves the Go heap.
const leastMapped = 128 << 10

// bytesOf gives the size of an array. An absurd count is cut down, so that it is refused and does not overflow.
func bytesOf[T Plain](count int) int64 {
	const mostItems = 1 << 59
	return min(int64(count), mostItems) * int64(unsafe.Sizeof(T(0)))
}

// asArray views a block as items. That is safe since they hold no pointers, and a block is aligned for any of them.
func asArray[T Plain](block []byte, count int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&block[0])), count)
}

// Make returns an array of zeros, which must be given to Free.
func Make[T Plain](b *Budget, count int) ([]T, error) {
	bytes := bytesOf[T](count)
	if bytes < leastMapped {
		return make([]T, count), nil
	}
	if err := b.Check(bytes); err != nil {
		return nil, err
	}
	block, err := reserve(int(bytes))
	if err != nil {
		return nil, diag.Limitf("the system would not give another %s of memory: %v", diag.Bytes(bytes), err).
			Fixf("set %v to what it can give", diag.Option("memory"))
	}
	b.count(bytes * counted)
	return asArray[T](block, count), nil
}

// asBytes undoes asArray. It goes by the capacity, so it gives the whole block, whatever the length.
func asBytes[T Plain](array []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(array))), bytesOf[T](cap(array)))
}

// Free takes back an array from Make or Grow, cut to any length.
func Free[T Plain](b *Budget, array []T) {
	if block := asBytes(array); len(block) >= leastMapped {
		release(block)
		b.count(-int64(len(block)) * counted)
	}
}

// Grow returns the array with capacity for so many more items. On failure the array is unchanged.
func Grow[T Plain](b *Budget, array []T, more int) ([]T, error) {
	if len(array)+more <= cap(array) {
		return array, nil
	}
	const leastGrowth = 1024
	count := max(len(array)+more, cap(array)+cap(array)/4+leastGrowth)
	// Where the system can extend a block, the old and the new are never both in memory.
	if block := asBytes(array); len(block) >= leastMapped && canExtend {
		extra := bytesOf[T](count) - int64(len(block))
		if err := b.Check(extra); err != nil {
			return array, err
		}
		if block, err := extend(block, int(bytesOf[T](count))); err == nil {
			b.count(extra)
			return asArray[T](block, count)[:len(array)], nil
		}
	}
	larger, err := Make[T](b, count)
	if err != nil {
		return array, err
	}
	larger = larger[:copy(larger, array)]
	Free(b, array)
	return larger, nil
}

// Append is Go's append for an array from Grow, or for nil.
func Append[T Plain](b *Budget, array []T, items ...T) ([]T, error) {
	array, err := Grow(b, array, len(items))
	if err != nil {
		return array, err
	}
	return append(array, items...), nil
}

// Forget says that the items from start up to end will not be read again, so that their
// pages can go back to the system before the array is freed.
func Forget[T Plain](array []T, start, end int) {
	const largestPage = 64 << 10 // only whole pages can go back
	from := (bytesOf[T](start) + largestPage - 1) &^ (largestPage - 1)
	to := bytesOf[T](end) &^ (largestPage - 1)
	if block := asBytes(array); len(block) >= leastMapped && from < to {
		discard(block[from:to])
	}
}

// Populate gets the pages of an array from the system now, where that can be done, and not one by one as they are
// first written. It changes no item, so it may run while another goroutine uses the array.
func Populate[T Plain](array []T) {
	if block := asBytes(array); len(block) >= leastMapped {
		populate(block)
	}
}
