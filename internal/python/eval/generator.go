package eval

// generator is a call of a generator function, or a generator expression. It needs no goroutine, and is run in one
// of two ways.
//
// By next, an item at a time. A yield returns the flow suspended through the statements around it, and each of those
// notes in the frame where it was (see frame.mark). To resume, the body is run from its start with resuming set. Each
// statement then goes straight to the part that it noted, down to the yield, which clears resuming and goes on.
//
// By each, for a consumer that takes item after item, such as sum or the solver. The consumer is a function, the
// sink, and a yield just calls it. Nothing is suspended unless the sink returns false, or the yield is within a try.
type generator struct {
	frame
	state       generatorState
	resuming    bool
	sink        func(Value) bool // nil when it is run by next
	sinkStopped bool             // the sink has had the latest item, and returned false
	emitting    bool             // the sink is at work, or has raised
	delegate    *generator       // of the yield from at work, if that passes its items straight to the sink
	thrown      *Exception       // to raise at the yield on resuming: see throwInto
	cursors     []cursor         // the places of its loops
}

type generatorState uint8

const (
	fresh generatorState = iota
	paused
	running
	finished
)

// newGenerator makes a generator that has not started, and returns its frame.
func newGenerator(t *Thread, c *code) *frame {
	g := t.slabs.generators.one(t)
	g.t = t
	g.code = c
	g.slots = t.NewItems(c.slots)
	g.cursors = t.slabs.cursors.cut(t, c.cursors)
	g.gen = g
	return &g.frame
}

func (g *generator) canResume() bool { return g.state < running }

func (v Value) generator() *generator { return (*generator)(v.p) }

// resume runs the generator until it is suspended, and reports whether it was.
func (g *generator) resume(sink func(Value) bool) bool {
	if !g.canResume() {
		return g.cannotResume()
	}
	g.resuming = g.state == paused
	g.state = running
	g.sink = sink
	g.sinkStopped = false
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

// cannotResume raises if the generator is at work. One that has finished just gives no item.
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

// next gives the next item or, with false, what the generator returned.
func (g *generator) next() (Value, bool) {
	if g.state == finished && !g.inConsumer() {
		return None, false // what it returned is told only once
	}
	more := g.resume(nil)
	return g.result, more
}

// each passes items to sink, and reports whether they ran out before it returned false.
func (g *generator) each(sink func(Value) bool) bool {
	for g.resume(sink) {
		if g.sinkStopped || !sink(g.result) {
			return false
		}
	}
	return true
}

// emit yields a value: to the sink if it can, and otherwise by suspending. Within a try the sink must not run, since
// what it raised would be caught there.
func (g *generator) emit(v Value, inTry bool) flow {
	if g.sink != nil && !inTry {
		g.t.calls-- // the consumer's calls are not within the generator
		g.emitting = true
		more := g.sink(v)
		g.emitting = false
		g.t.calls++
		if more {
			return onward
		}
		g.sinkStopped = true
	}
	g.result = v
	return suspended
}

func init() {
	generatorType.Methods = []*Builtin{
		Define("__next__", "", nextMethod),
	}
}

// mark reads the number that a statement keeps in a temporary slot, to know where to resume.
// Such a slot holds no Python value, only the number.
func (f *frame) mark(slot int) int { return int(f.slots[slot].n) }

func (f *frame) setMark(slot, mark int) { f.slots[slot].n = int64(mark) }

// flag is mark for a choice between two parts.
func (f *frame) flag(slot int) bool { return f.slots[slot].n != 0 }

func (f *frame) setFlag(slot int, flag bool) { f.slots[slot].n = int64(oneIf(flag)) }
