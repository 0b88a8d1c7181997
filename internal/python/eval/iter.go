package eval

import (
	"slices"
	"unicode/utf8"
)

// Next gives the next item of an iteration, or false at its end.
type Next func() (Value, bool)

// cursor is a place in an iteration. For the common kinds it needs no allocation. Which fields are in use depends on
// what is iterated:
//
//	a tuple or a list   seq, and the index at
//	a str               seq, and the offset at in bytes
//	a range             the next number at, step, and how many are left
//	a generator         gen
//	anything else       next
type cursor struct {
	seq      Value
	at, step int64
	left     uint64
	gen      *generator
	next     Next
	done     bool // the for loop that keeps it has gone on to its else clause
}

// open begins an iteration, or raises TypeError.
func (t *Thread) open(v Value) cursor {
	switch v.Kind() {
	case KindTuple, KindList, KindStr:
		return cursor{seq: v}
	case KindRange:
		r := v.Range()
		return cursor{at: r.Start, step: r.Step, left: r.count()}
	case KindGenerator:
		return cursor{gen: v.generator()}
	case KindSet, KindFrozenSet:
		return cursor{next: v.Set().iterate()}
	case KindDict:
		return cursor{next: v.Dict().iterate(keyOf, false)}
	}
	iterate := v.Type().Iter
	if iterate == nil {
		e := Raise(TypeError, "'%s' object is not iterable", v.TypeName())
		if v.IsInteger() {
			e.Fixf("to count, use range(...); to go through digits, use str(...)")
		}
		panic(e)
	}
	return cursor{next: iterate(t, v)}
}

// advance gives the next item. At the end of a generator it gives what that returned, with false.
func (c *cursor) advance() (Value, bool) {
	switch {
	case c.left > 0:
		number := c.at
		c.at += c.step
		c.left--
		return Int(number), true
	case c.seq.isSequence():
		if items := c.seq.Items(); c.at < int64(len(items)) {
			item := items[c.at]
			c.at++
			return item, true
		}
		c.seq = Value{} // it stays ended, even if the list grows later
	case c.gen != nil:
		return c.gen.next()
	case c.next != nil:
		item, more := c.next()
		if !more {
			c.next = nil
		}
		return item, more
	case c.at < int64(c.seq.length()) && !c.seq.IsAbsent(): // a str
		rest := c.seq.Str()[c.at:]
		if rest[0] < utf8.RuneSelf {
			c.at++
			return asciiStr(rest[:1]), true
		}
		_, size := utf8.DecodeRuneInString(rest)
		c.at += int64(size)
		return Str(rest[:size]), true
	}
	return Value{}, false
}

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
		return slices.Clone(iterable.Items())
	case KindRange, KindStr, KindSet, KindFrozenSet, KindDict:
		count := t.Len(iterable)
		t.Reserve(count, valueBytes)
		items = make([]Value, 0, count)
	}
	c := t.open(iterable)
	if c.gen != nil {
		return t.collectGenerated(c.gen)
	}
	for item, more := c.advance(); more; item, more = c.advance() {
		items = t.Append(items, item)
	}
	return items
}

// collectGenerated is a function of its own, so that its closure does not make Collect allocate for other iterables.
func (t *Thread) collectGenerated(g *generator) (items []Value) {
	g.each(func(item Value) bool {
		items = t.Append(items, item)
		return true
	})
	return items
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
	items := make([]Value, 0, most)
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
		return v.Dict().iterate(keyOf, true)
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
	all := true
	t.Each(iterable, func(item Value) bool {
		all = test(item)
		return all
	})
	return all
}
