package eval

import (
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
)

// Go ends the process when a goroutine's stack reaches a gigabyte. So Thread.stack estimates how deep the stack is,
// in levels of syntax tree, and beyond stackLoad the work goes on in a new goroutine.
const (
	stackLoad   = 1 << 18
	callLoad    = 4 // what a call adds, besides the height of the callee's tree
	nestingLoad = 2 // what a level of Go recursion over a nested value adds
)

// Thread is the state of the one goroutine that runs a module. Its methods, and
// Raise, report a Python exception or a limit by panicking, so they are for use
// within a Builtin, a Type's slot or Module.Try.
type Thread struct {
	depth
	module       *Module
	ctx          context.Context
	limits       game.Limits
	baseline     int64     // the Go heap's size when the module was made
	stepsChecked int       // the steps up to the last check of the limits
	stepsLeft    int       // the steps left until the next check of the limits
	began        time.Time // of the first check within the present call from the host; zero before it
	pool         []*frame  // frames to use again; the first t.pooled are in use
	args         []Value   // a stack of the arguments of the calls at work
	origin       site      // of the latest yield or return

	slabs      slabs
	slabCounts slabCounts
	// These take the items of a generator. They are made once, since to make a closure takes an allocation.
	pushItem, addItem func(Value) bool

	settingUp  bool // see SetUp
	mismatches int  // see Module.Mismatches
}

// depth is how deep in calls a thread is. An exception unwinds without any cleaning up, so protect puts this back.
type depth struct {
	top      *frame     // the innermost call
	pooled   int        // how many frames of the pool are in use
	calls    int        // what Limits.MaxCalls bounds
	stack    int        // the load on this goroutine's stack: see stackLoad
	handling *Exception // what a bare raise raises
}

// frame is one call of a Python function.
type frame struct {
	t      *Thread
	slots  []Value // its variables, and the temporaries of its statements
	at     site    // the node at work, for messages; it is set before anything that may fail
	result Value   // what was returned or yielded
	caller *frame
	code   *code
	gen    *generator // nil for a plain function
}

// onNewStack runs work on a new goroutine, waits for it, and passes on any panic.
func (t *Thread) onNewStack(work func()) {
	stack := t.stack
	done := make(chan any)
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
	t.Work(stepsPerCall)
	f.caller = t.top
	t.top = f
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

// runOnNewStack is a function of its own, so that its closure does not make run allocate.
func (t *Thread) runOnNewStack(f *frame) (how flow) {
	t.onNewStack(func() { how = f.code.body(f) })
	return how
}

// protect runs work, and returns the exception that it raised, if any. Any other panic goes on.
func (t *Thread) protect(work func()) (raised *Exception) {
	before := t.depth
	pushed := len(t.args)
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *Exception:
			raised = fault
			if raised.Type == TypeError || raised.Type == AttributeError {
				t.mismatches++
			}
			t.unwind(raised, before)
			t.args = t.args[:pushed]
		default:
			panic(fault)
		}
	}()
	work()
	return nil
}

// unwind goes back to an earlier depth after an exception. The frames are still as they were when it was raised, so
// this is where it gets its trace. The generators that it has left cannot go on.
func (t *Thread) unwind(raised *Exception, to depth) {
	if raised.trace == nil {
		for f := t.top; f != nil; f = f.caller {
			raised.trace = append(raised.trace, call{f.code.name, f.at})
		}
	}
	for f := t.top; f != to.top; f = f.caller {
		if f.gen != nil {
			f.gen.state = finished
		}
	}
	t.depth = to
}
