package eval

import (
	"math/bits"
	"runtime"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// The limits on time, memory and recursion. Code that may run long calls Work, code that may allocate much calls
// Reserve first, and Go recursion over values goes through Nested.

const (
	// stepsBetweenChecks is how many steps run between checks of the limits.
	stepsBetweenChecks = 1 << 15
	// largeAllocation is the size from which the memory limit is checked first.
	largeAllocation = 1 << 20
	// impossibleAllocation stands for any size that is beyond every limit.
	impossibleAllocation = 1 << 62
)

// A step is about the time of one round of a Python loop. These say how much of other work counts as one. They need
// only be rough, since steps decide when the clock is read, and the clock decides when to stop.
const (
	stepsPerCall = 2

	hashedItemsPerStep = 4
	itemsPerStep       = 8 // compared or copied
	movedItemsPerStep  = 16

	decodedBytesPerStep   = 16 // hashed, or counted as characters
	allocatedBytesPerStep = 32
	searchedBytesPerStep  = 32 // by a method of str
	scannedBytesPerStep   = 64 // by the operator in
	comparedBytesPerStep  = 256
)

// Work counts steps, and now and then checks time, memory and cancellation.
func (t *Thread) Work(steps int) {
	t.stepsLeft -= steps
	if t.stepsLeft < 0 {
		t.checkLimits()
	}
}

// Steps counts the work that the module's code has done. Unlike its time, that is the same on any machine.
func (m *Module) Steps() int { return m.thread.stepsChecked + stepsBetweenChecks - m.thread.stepsLeft }

func (t *Thread) checkLimits() {
	t.stepsChecked += stepsBetweenChecks - t.stepsLeft
	t.stepsLeft = stepsBetweenChecks
	t.checkTime()
	t.checkMemory(0)
}

// checkTime stops a call that is cancelled or has run too long. The clock starts at the first check, and not with the
// call, so that the many short calls never read it.
func (t *Thread) checkTime() {
	if err := t.ctx.Err(); err != nil {
		panic(&Exception{fatal: diag.From(err)})
	}
	if t.began.IsZero() {
		t.began = time.Now()
		return
	}
	if time.Since(t.began) > t.limits.CallTimeout {
		err := diag.Limitf("one call into the rules ran for more than %v", t.limits.CallTimeout).
			Fixf("check that this code ends, or allow more with %v", diag.Option("call-timeout"))
		panic(&Exception{fatal: err})
	}
}

// hasRoom reports whether so many more bytes fit within the limit, once garbage is collected.
func (t *Thread) hasRoom(wanted int64) bool {
	if wanted > t.limits.Memory || !machine.ProcessHasRoom(wanted) {
		return false
	}
	fits := func() bool { return machine.GoMemory()-t.baseline <= t.limits.Memory-wanted }
	if fits() {
		return true
	}
	runtime.GC()
	return fits()
}

func (t *Thread) checkMemory(wanted int64) {
	if t.hasRoom(wanted) {
		return
	}
	err := diag.Limitf("the rules ask for more than the memory limit of %s", diag.Bytes(t.limits.Memory)).
		Fixf("build smaller values, or allow more with %v", diag.Option("memory"))
	panic(&Exception{fatal: err})
}

// Reserve is called before allocating count things of size bytes. It is safe from overflow.
func (t *Thread) Reserve(count, size int) {
	const small = 1 << 9 // two such numbers make no large allocation
	if uint(count|size) < small {
		t.stepsLeft -= count * size / allocatedBytesPerStep // the next call of Work checks the limits
		return
	}
	t.reserveMuch(count, size)
}

func (t *Thread) reserveMuch(count, size int) {
	high, bytes := bits.Mul64(uint64(max(count, 0)), uint64(size))
	if high != 0 || bytes > impossibleAllocation {
		bytes = impossibleAllocation
	}
	if bytes >= largeAllocation {
		t.checkMemory(int64(bytes))
	}
	t.Work(int(bytes / allocatedBytesPerStep))
}

// Append is Go's append, within the memory limit.
func (t *Thread) Append(items []Value, v Value) []Value {
	if len(items) == cap(items) {
		items = t.grow(items)
	}
	return append(items, v)
}

// grow makes room for another item, or at least checks that there is memory for append to make it.
func (t *Thread) grow(items []Value) []Value {
	const firstCapacity, mostDoubled = 4, 32
	if len(items) > mostDoubled {
		t.Reserve(len(items)+len(items)/4, valueBytes) // Go grows a large slice by a quarter
		return items
	}
	larger := t.NewItems(max(2*len(items), firstCapacity))
	copyItems(larger, items)
	return larger[:len(items)]
}

// Long runs work that cannot check the limits itself, and abandons it when one is
// reached. The work must not use the Thread. It runs on unseen, so Big is better where it will do.
func (t *Thread) Long(work func()) { t.Big().Await(work) }

// Big gives arithmetic on huge ints that stops at the thread's limits.
func (t *Thread) Big() numbers.Big { return numbers.Big{Check: t.checkLimits} }

// Nested guards Go recursion over nested values.
func (t *Thread) Nested(work func()) {
	t.descend()
	if t.stack > stackLoad {
		t.onNewStack(work)
	} else {
		work()
	}
	t.ascend()
}

// descend counts a level of Go recursion as a call. ascend must follow it, unless an exception is raised.
func (t *Thread) descend() {
	t.stack += nestingLoad
	t.calls++
	if t.calls > t.limits.MaxCalls {
		t.tooDeep()
	}
	t.Work(1)
}

func (t *Thread) ascend() {
	t.stack -= nestingLoad
	t.calls--
}

func (t *Thread) tooDeep() {
	err := diag.Limitf("the rules nest more than %s", diag.Count(int64(t.limits.MaxCalls), "call")).
		Fixf("check that the recursion ends, or allow more with %v", diag.Option("max-calls"))
	panic(&Exception{fatal: err})
}
