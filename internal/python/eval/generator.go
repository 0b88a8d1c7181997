package eval

// A generator needs no goroutine. A yield returns through the statements around
// it, each of which notes in the frame where it was, and resuming walks down the
// same way. A consumer that takes every item is handed them as they come
// instead, with no suspending at all.
type generator struct {
	frame
	state    generatorState
	resuming bool
	sink     func(Value) bool // nil, or the consumer; false from it suspends
	refused  bool             // the sink has had the latest item, and returned false
	emitting bool             // the sink is at work, or has raised
	delegate *generator       // of the yield from at work, if that has been lent the sink
	cursors  []cursor
}

type generatorState uint8

const (
	fresh generatorState = iota
	paused
	running
	finished
)

func newGenerator(t *Thread, c *code) *frame {
	g := &generator{frame: frame{t: t, code: c, slots: make([]Value, c.slots)}, cursors: make([]cursor, c.cursors)}
	g.gen = g
	return &g.frame
}

func (v Value) generator() *generator { return (*generator)(v.p) }

// resume runs the generator until it is suspended, and reports whether it was.
func (g *generator) resume(sink func(Value) bool) bool {
	if g.state >= running {
		return g.cannotResume()
	}
	g.resuming, g.state, g.sink, g.refused = g.state == paused, running, sink, false
	how := g.t.run(&g.frame)
	if how == suspended {
		g.state = paused
		return true
	}
	g.state = finished
	if how != returned {
		g.result = None
	}
	return false
}

// inConsumer reports whether the generator is at a yield, with its consumer running on top of it.
func (g *generator) inConsumer() bool {
	for g.delegate != nil {
		g = g.delegate
	}
	return g.emitting
}

func (g *generator) cannotResume() bool {
	if g.inConsumer() { // it has not noted where it is
		panic(Refuse("a generator cannot be resumed within, or after a fault in, a call that takes all its items").
			Fixf("make it a list first, with list(...)"))
	}
	if g.state == running {
		panic(Raise(ValueError, "generator already executing"))
	}
	return false
}

func (g *generator) next() (Value, bool) {
	if g.state == finished && !g.inConsumer() {
		return None, false // what it returned is told only once
	}
	more := g.resume(nil)
	return g.result, more
}

// each hands items to sink, and reports whether they ran out before it refused one.
func (g *generator) each(sink func(Value) bool) bool {
	for g.resume(sink) {
		if g.refused || !sink(g.result) {
			return false
		}
	}
	return true
}

// emit yields a value. Within a try the consumer must not run, since what it
// raised would be caught there.
func (g *generator) emit(v Value, guarded bool) flow {
	if g.sink != nil && !guarded {
		g.t.calls-- // the consumer's calls are not within the generator
		g.emitting = true
		more := g.sink(v)
		g.emitting = false
		g.t.calls++
		if more {
			return onward
		}
		g.refused = true
	}
	g.result = v
	return suspended
}

func init() {
	generatorType.Methods = []*Builtin{
		Define("__next__", "", func(t *Thread, a []Value) Value { return t.advance(a[0], Value{}) }),
	}
}
