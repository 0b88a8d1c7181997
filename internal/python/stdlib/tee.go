package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// This file has tee and cycle, which give the items of one iteration more than once.

// recording keeps the items of an iteration as they are first asked for.
type recording struct {
	next eval.Next
	seen []value
}

// cursor is a place in a recording, which several cursors may share.
type cursor struct {
	*recording
	at int
}

func record(t *thread, iterable value) cursor {
	return cursor{recording: &recording{next: t.Iter(iterable)}}
}

func (c *cursor) advance(t *thread) (value, bool) {
	if c.at == len(c.seen) {
		item, more := c.next()
		if !more {
			return ended()
		}
		c.seen = t.Append(c.seen, item)
	}
	c.at++
	return c.seen[c.at-1], true
}

func cycle(t *thread, args []value) eval.Next {
	c := record(t, args[0])
	return func() (value, bool) {
		if item, more := c.advance(t); more {
			return item, true
		}
		c.at = 0
		return c.advance(t) // which ends only if there were no items at all
	}
}

var teeType = eval.IteratorType("_tee", "", nil)

func init() {
	teeType.New = define("_tee", "iterable, /", func(t *thread, args []value) value {
		return t.ShallowCopy(asTee(t, args[0]))
	})
}

func tee(t *thread, args []value) value {
	const defaultCount = 2
	n := natural(args[1].Or(eval.Int(defaultCount)), "n")
	if n == 0 {
		return eval.Tuple()
	}
	first := asTee(t, args[0])
	tees := []value{first}
	for len(tees) < n {
		tees = t.Append(tees, t.ShallowCopy(first))
	}
	return eval.Tuple(tees...)
}

// asTee gives an iterable as a tee, which it may be already.
func asTee(t *thread, iterable value) value {
	if iterable.Type() == teeType {
		return iterable
	}
	return newTee(t, record(t, iterable))
}

// newTee makes an iterator with a cursor of its own. A copy of it goes on from where that cursor then is.
func newTee(t *thread, c cursor) value {
	next := func() (value, bool) { return c.advance(t) }
	fork := func() value { return newTee(t, c) }
	return t.NewCopyableIterator(teeType, next, fork)
}
