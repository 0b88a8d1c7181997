// Package eval runs Python. It compiles a syntax tree to Go closures over
// unboxed values, and knows nothing of games.
//
// module.go is the host's way in. The compile files turn statements and
// expressions into closures; thread.go, call.go and generator.go run them. The
// other files each hold one kind of value or one family of operations. A new
// builtin or method is a row in the table beside its kin.
package eval

import (
	"context"
	"math/bits"
	"runtime"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

const (
	// fuelLoad is how many steps run between checks of the limits.
	fuelLoad = 1 << 15
	// stackLoad is how many levels of syntax tree may be at work on one
	// goroutine. Deeper calls go on in a new one, since Go ends the process at
	// a gigabyte of stack.
	stackLoad = 1 << 18
	// largeAllocation is the size from which the memory limit is checked first.
	largeAllocation = 1 << 20
)

// Thread is the state of the one goroutine that runs a module. Its methods, and
// Raise, report a Python exception or a limit by panicking, so they are for use
// within a Builtin, a Type's slot or Module.Try.
type Thread struct {
	position
	module   *Module
	ctx      context.Context
	limits   game.Limits
	baseline int64 // the Go heap's size when the module was made
	fuel     int
	began    time.Time // of the present call from the host, once it has burnt a load of fuel
	pool     []*frame
	args     []Value // the arguments of the builtins at work
	origin   site
}

// position is how deep a thread is. An exception unwinds without any cleaning
// up, so whatever catches one puts this back.
type position struct {
	top      *frame
	pooled   int // frames of the pool in use
	calls    int
	stack    int
	handling *Exception
}

// frame is one call of a Python function.
type frame struct {
	t      *Thread
	slots  []Value
	at     site // set before anything that may fail
	result Value
	caller *frame
	code   *code
	gen    *generator // nil for a plain function
}

// Work counts steps, and now and then checks time, memory and cancellation.
func (t *Thread) Work(steps int) {
	t.fuel -= steps
	if t.fuel < 0 {
		t.refuel()
	}
}

func (t *Thread) refuel() {
	t.fuel = fuelLoad
	t.checkTime()
	t.checkMemory(0)
}

func (t *Thread) checkTime() {
	if err := t.ctx.Err(); err != nil {
		panic(&Exception{fatal: diag.From(err)})
	}
	if t.began.IsZero() {
		t.began = time.Now()
	} else if time.Since(t.began) > t.limits.CallTimeout {
		panic(&Exception{fatal: diag.Limitf("one call into the rules ran for more than %v", t.limits.CallTimeout).
			Fixf("check that this code ends, or allow more with --call-timeout")})
	}
}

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
	panic(&Exception{fatal: diag.Limitf("the rules ask for more than the memory limit of %s", diag.Bytes(t.limits.Memory)).
		Fixf("build smaller values, or allow more with --memory")})
}

// Reserve is called before allocating count things of size bytes. It is safe from overflow.
func (t *Thread) Reserve(count, size int) {
	high, bytes := bits.Mul64(uint64(max(count, 0)), uint64(size))
	if high != 0 || bytes > 1<<62 {
		bytes = 1 << 62
	}
	if bytes >= largeAllocation {
		t.checkMemory(int64(bytes))
	}
	t.Work(int(bytes >> 5))
}

// Append is Go's append, within the memory limit.
func (t *Thread) Append(items []Value, v Value) []Value {
	if len(items) == cap(items) {
		if items == nil {
			return append(make([]Value, 0, 8), v)
		}
		t.Reserve(len(items)+len(items)/4, valueBytes)
	}
	return append(items, v)
}

// Long runs work that cannot check the limits itself, and abandons it when one is
// reached. The work must not use the Thread. It runs on unseen, so Big is better where it will do.
func (t *Thread) Long(work func()) { t.Big().Await(work) }

// Big gives arithmetic on huge ints that stops at the thread's limits.
func (t *Thread) Big() numbers.Big { return numbers.Big{Check: t.refuel} }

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

func (t *Thread) descend() {
	t.stack += 2
	t.calls++
	if t.calls > t.limits.MaxCalls {
		t.tooDeep()
	}
	t.Work(1)
}

func (t *Thread) ascend() {
	t.stack -= 2
	t.calls--
}

func (t *Thread) tooDeep() {
	panic(&Exception{fatal: diag.Limitf("the rules nest more than %s", diag.Count(int64(t.limits.MaxCalls), "call")).
		Fixf("check that the recursion ends, or allow more with --max-calls")})
}

func (t *Thread) onNewStack(work func()) {
	stack, done := t.stack, make(chan any)
	t.stack = 0
	go func() {
		defer func() { done <- recover() }()
		work()
	}()
	if fault := <-done; fault != nil {
		panic(fault)
	}
	t.stack = stack
}

// run runs a frame's code, from the start or from where it was suspended.
func (t *Thread) run(f *frame) (how flow) {
	c := f.code
	t.calls++
	if t.calls > t.limits.MaxCalls {
		t.tooDeep()
	}
	t.Work(2)
	f.caller, t.top = t.top, f
	t.stack += c.height
	if t.stack > stackLoad {
		how = t.runOnNewStack(f)
	} else {
		how = c.body(f)
	}
	t.stack -= c.height
	t.calls--
	t.top = f.caller
	return how
}

func (t *Thread) runOnNewStack(f *frame) (how flow) {
	t.onNewStack(func() { how = f.code.body(f) })
	return how
}

// protect runs work, and returns the exception that it raised, if any.
func (t *Thread) protect(work func()) (raised *Exception) {
	before, args := t.position, len(t.args)
	defer func() {
		switch fault := recover().(type) {
		case nil:
			return
		case *Exception:
			raised = fault
		default:
			panic(fault)
		}
		if raised.trace == nil {
			for f := t.top; f != nil; f = f.caller {
				raised.trace = append(raised.trace, call{f.code.name, f.at})
			}
		}
		for f := t.top; f != before.top; f = f.caller {
			if f.gen != nil {
				f.gen.state = finished
			}
		}
		t.position, t.args = before, t.args[:args]
	}()
	work()
	return nil
}
