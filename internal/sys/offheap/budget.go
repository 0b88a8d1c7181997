package offheap

import (
	"errors"
	"runtime"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Budget counts arrays, and the growth of the Go heap, against a limit. It is safe for concurrent use.
type Budget struct {
	limit    int64
	baseline int64        // the size of the Go heap when the budget was made
	used     atomic.Int64 // outside the Go heap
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
	fitsWithoutHeap := bytes <= b.limit-b.used.Load()
	if fitsWithoutHeap && bytes > b.Room() { // what is in the way may be garbage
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
