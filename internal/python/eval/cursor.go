package eval

import "unicode/utf8"

// cursor is a place in an iteration. For the common kinds it needs no allocation.
type cursor struct {
	seq      Value
	at, step int64
	left     uint64
	gen      *generator
	next     Next
	t        *Thread
	over     iterated
	done     bool // the for loop that keeps it has gone on to its else clause
}

// iterated says what a cursor goes through, and so which of its fields are in use.
type iterated uint8

const (
	overNothing   iterated = iota // it has ended
	overRange                     // the next number at, step, and how many are left
	overSequence                  // seq, a tuple or a list, and the index at
	overStr                       // seq, and the offset at in bytes
	overNumbered                  // as enumerate gives them: seq, a sequence or an ASCII str, the index at, and t
	overSet                       // seq, the slot at, and in step its size at the start
	overGenerator                 // gen
	overOther                     // next
)

// open begins an iteration, or raises TypeError.
func (t *Thread) open(v Value) cursor {
	switch v.Kind() {
	case KindTuple, KindList:
		return cursor{over: overSequence, seq: v}
	case KindStr:
		return cursor{over: overStr, seq: v}
	case KindRange:
		r := v.Range()
		return cursor{over: overRange, at: r.Start, step: r.Step, left: r.count()}
	case KindGenerator:
		return cursor{over: overGenerator, gen: v.generator()}
	case KindSet, KindFrozenSet:
		return cursor{over: overSet, seq: v, step: int64(v.Set().used)}
	case KindDict:
		return cursor{over: overOther, next: v.Dict().iterate(t, keyOf, false)}
	}
	iterate := v.Type().Iter
	if iterate == nil {
		e := Raise(TypeError, "'%s' object is not iterable", v.TypeName())
		if v.IsInteger() {
			e.Fixf("to count, use range(...); to go through digits, use str(...)")
		}
		panic(e)
	}
	return cursor{over: overOther, next: iterate(t, v)}
}

// advance gives the next item. At the end of a generator it gives what that returned, with false.
func (c *cursor) advance() (Value, bool) {
	if c.left > 0 {
		number := c.at
		c.at += c.step
		c.left--
		return Int(number), true
	}
	if c.over == overSequence {
		if items := c.seq.Items(); c.at < int64(len(items)) {
			item := items[c.at]
			c.at++
			return item, true
		}
	}
	return c.advanceOther()
}

// advanceOther is the rest of advance, which stays simple enough to need no frame on Go's stack.
func (c *cursor) advanceOther() (item Value, more bool) {
	switch c.over {
	case overGenerator:
		return c.gen.next()
	case overStr:
		item = c.nextCharacter()
	case overNumbered:
		item = c.nextNumbered()
	case overSet:
		item = c.nextMember()
	case overOther:
		item, more = c.next()
		if more {
			return item, true
		}
		c.over = overNothing
		return item, false
	}
	if item.IsAbsent() {
		c.over = overNothing // it stays ended, even if a list grows later
		return Value{}, false
	}
	return item, true
}

// These three give the zero Value at the end.

func (c *cursor) nextCharacter() Value {
	rest := c.seq.Str()[c.at:]
	switch {
	case rest == "":
		return Value{}
	case rest[0] < utf8.RuneSelf:
		c.at++
		return asciiStr(rest[:1])
	}
	_, size := utf8.DecodeRuneInString(rest)
	c.at += int64(size)
	return Str(rest[:size])
}

func (c *cursor) nextNumbered() Value {
	index := c.at
	var item Value
	if !c.seq.isSequence() {
		item = c.nextCharacter()
	} else if items := c.seq.Items(); index < int64(len(items)) {
		item = items[index]
		c.at++
	}
	if item.IsAbsent() {
		return Value{}
	}
	return c.t.pair(Int(index), item)
}

func (c *cursor) nextMember() Value {
	s := c.seq.Set()
	if int64(s.used) != c.step {
		panic(Raise(RuntimeError, "Set changed size during iteration").Fixf(loopOverCopy))
	}
	for at := int(c.at); at < len(s.table); at++ {
		if key := s.table[at].key; !key.IsAbsent() {
			c.at = int64(at + 1)
			return key
		}
	}
	return Value{}
}
