package eval

// Next gives the next item of an iteration, or false at its end.
type Next func() (Value, bool)

// Iter begins an iteration.
func (t *Thread) Iter(iterable Value) Next {
	c := t.open(iterable)
	return func() (Value, bool) {
		t.Work(1)
		return c.advance()
	}
}

// Each passes the items of an iterable to yield, until it returns false.
func (t *Thread) Each(iterable Value, yield func(Value) bool) {
	c := t.open(iterable)
	if c.gen != nil {
		c.gen.each(yield)
		return
	}
	for item, more := c.advance(); more && yield(item); item, more = c.advance() {
		t.Work(1)
	}
}

// Collect returns the items of an iterable in a new slice.
func (t *Thread) Collect(iterable Value) []Value {
	var items []Value
	switch iterable.Kind() {
	case KindTuple, KindList:
		t.Reserve(len(iterable.Items()), valueBytes)
		return t.cloneItems(iterable.Items())
	case KindStr:
		t.Reserve(iterable.length(), valueBytes)
		return t.letters(iterable)
	case KindGenerator:
		return t.collectGenerated(iterable.generator())
	case KindRange, KindSet, KindFrozenSet, KindDict:
		count := t.Len(iterable)
		t.Reserve(count, valueBytes)
		items = t.NewItems(count)[:0]
	case KindObject:
		if rest, ok := t.drainSequence(iterable); ok {
			return rest
		}
	}
	c := t.open(iterable)
	for item, more := c.advance(); more; item, more = c.advance() {
		items = t.Append(items, item)
	}
	return items
}

// mostPushed is how many items of a generator are gathered on the stack of arguments, before it is known how much room
// they need. Above them on the stack is the count so far.
const mostPushed = 128

// makeSinks makes the functions to which a generator passes its items, and which keep their state on the stack of
// arguments. At a yield the generator itself has nothing on that stack.
func (t *Thread) makeSinks() {
	t.pushItem = func(item Value) bool {
		top := len(t.args) - 1
		count := t.args[top].n + 1
		t.args[top] = item
		t.args = append(t.args, Int(count))
		return count < mostPushed
	}
	t.addItem = func(item Value) bool {
		top := len(t.args) - 1
		total := t.addToTotal(t.args[top], item)
		t.args[top] = total
		return true
	}
}

func (t *Thread) collectGenerated(g *generator) []Value {
	base := len(t.args)
	t.args = append(t.args, Int(0))
	ended := g.each(t.pushItem)
	items := t.cloneItems(t.args[base : len(t.args)-1])
	t.args = t.args[:base]
	if ended {
		return items
	}
	return t.collectRest(g, items)
}

// collectRest is a function of its own, so that its closure does not make collectGenerated allocate.
func (t *Thread) collectRest(g *generator, items []Value) []Value {
	g.each(func(item Value) bool {
		items = t.Append(items, item)
		return true
	})
	return items
}

// sum is Python's sum(iterable, start).
func (t *Thread) sum(iterable, total Value) Value {
	if iterable.Kind() == KindGenerator {
		t.args = append(t.args, total)
		iterable.generator().each(t.addItem)
		top := len(t.args) - 1
		total, t.args = t.args[top], t.args[:top]
		return total
	}
	c := t.open(iterable)
	for item, more := c.advance(); more; item, more = c.advance() {
		t.Work(1)
		total = t.addToTotal(total, item)
	}
	return total
}

func (t *Thread) addToTotal(total, item Value) Value {
	if total.IsInt() && (item.IsInt() || item.Kind() == KindBool) {
		if sum := total.n + item.Int(); sumFits(total.n, item.Int(), sum) {
			return Int(sum)
		}
	}
	return t.add(total, item)
}

// view is Collect for a caller that only reads the items, and at once.
func (t *Thread) view(iterable Value) []Value {
	if iterable.isSequence() {
		return iterable.Items()
	}
	return t.Collect(iterable)
}

// take returns the first items, up to a number of them, for unpacking.
func (t *Thread) take(iterable Value, most int) []Value {
	if iterable.IsNumber() || iterable.IsNone() {
		panic(Raise(TypeError, "cannot unpack non-iterable %s object", iterable.TypeName()))
	}
	items := t.NewItems(most)[:0]
	c := t.open(iterable)
	for len(items) < most {
		item, more := c.advance()
		if !more {
			break
		}
		items = append(items, item)
	}
	return items
}

// reversed begins an iteration from the end.
func (t *Thread) reversed(v Value) Next {
	switch v.Kind() {
	case KindDict:
		return v.Dict().iterate(t, keyOf, true)
	case KindStr:
		v = Tuple(t.Collect(v)...)
	}
	if reverse := v.Type().Reversed; reverse != nil {
		return reverse(t, v)
	}
	if !v.isSequence() {
		panic(Raise(TypeError, "'%s' object is not reversible", v.TypeName()))
	}
	at := len(v.Items())
	return func() (Value, bool) {
		at--
		if at < 0 || at >= len(v.Items()) { // a list may have shrunk meanwhile
			return Value{}, false
		}
		return v.Items()[at], true
	}
}

// every reports whether a test holds of all the items. It takes no item after the first that fails.
func (t *Thread) every(iterable Value, test func(Value) bool) bool {
	c := t.open(iterable)
	if c.gen != nil {
		return c.gen.each(test)
	}
	for item, more := c.advance(); more; item, more = c.advance() {
		if !test(item) {
			return false
		}
		t.Work(1)
	}
	return true
}
