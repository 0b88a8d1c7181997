// Package offheap hands out large arrays that the garbage collector neither
// scans nor sizes its heap by, and keeps them within a limit.
package offheap

import (
	"errors"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Plain is a type with no pointers in it.
type Plain interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int32 | ~int64
}

// leastMapped is the size in bytes from which an array leaves the Go heap.
const leastMapped = 128 << 10

// Budget counts arrays, and the growth of the Go heap, against a limit. It is safe for concurrent use.
type Budget struct {
	limit    int64
	baseline int64
	used     atomic.Int64
}

// NewBudget returns a budget of so many bytes.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit, baseline: machine.GoMemory()} }

// Used returns the bytes in use.
func (b *Budget) Used() int64 { return b.used.Load() + max(0, machine.GoMemory()-b.baseline) }

// Held returns the bytes in use outside the Go heap.
func (b *Budget) Held() int64 { return b.used.Load() }

// Room returns the bytes that are left.
func (b *Budget) Room() int64 { return b.limit - b.Used() }

// ErrFull matches the error of a budget that has no room.
var ErrFull = errors.New("no room")

// Check fails unless there is room for so many more bytes.
func (b *Budget) Check(bytes int64) error {
	if bytes > b.Room() && bytes <= b.limit-b.used.Load() {
		runtime.GC()
	}
	if bytes > b.Room() || !machine.ProcessHasRoom(bytes) {
		full := game.MemoryReached(b.limit)
		full.Cause = ErrFull
		return full
	}
	return nil
}

// Take counts memory that is held in some other way, such as a file on a tmpfs, if there is room for it.
func (b *Budget) Take(bytes int64) error {
	if err := b.Check(bytes); err != nil {
		return err
	}
	b.count(bytes)
	return nil
}

// GiveBack undoes Take.
func (b *Budget) GiveBack(bytes int64) { b.count(-bytes) }

func (b *Budget) count(bytes int64) {
	b.used.Add(bytes)
	machine.CountOutsideHeap(bytes)
}

func bytesOf[T Plain](count int) int64 { return min(int64(count), 1<<59) * int64(unsafe.Sizeof(T(0))) }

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
		return nil, diag.Limitf("the system would not give another %s of memory: %v", diag.Bytes(bytes), err).Fixf("set --memory to what it can give")
	}
	b.count(bytes * counted)
	return unsafe.Slice((*T)(unsafe.Pointer(&block[0])), count), nil
}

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
	count := max(len(array)+more, cap(array)+cap(array)/4+1024)
	if block := asBytes(array); len(block) >= leastMapped && canExtend {
		extra := bytesOf[T](count) - int64(len(block))
		if err := b.Check(extra); err != nil {
			return array, err
		}
		if block, err := extend(block, int(bytesOf[T](count))); err == nil {
			b.count(extra)
			return unsafe.Slice((*T)(unsafe.Pointer(&block[0])), count)[:len(array)], nil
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

// Forget says that the items before end will not be read again, so that their
// pages can go back to the system before the array is freed.
func Forget[T Plain](array []T, end int) {
	if block := asBytes(array); len(block) >= leastMapped {
		discard(block[:bytesOf[T](end)&^(64<<10-1)])
	}
}
