package stdlib

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// deque keeps its items in one run, with spare room before it.
type deque struct {
	store   []value
	head    int
	maxlen  value
	changes int // how often items have come or gone, which an iteration must not see
}

var dequeClass = &eval.Class[deque]{Type: eval.Type{Name: "deque", Unhashable: true, Sequence: true, Generic: true}}

func (d *deque) items() []value { return d.store[d.head:] }

func (d *deque) full() bool { return d.maxlen.Given() && len(d.items()) > eval.ToInt(d.maxlen) }

func (d *deque) push(t *thread, item value, left bool) {
	d.changes++
	switch items := d.items(); {
	case !left && len(d.store) == cap(d.store):
		d.store, d.head = t.Append(items, item), 0
	case !left:
		d.store = append(d.store, item)
	default:
		if d.head == 0 {
			t.Reserve(len(items), 32)
			d.head = len(items) + 4
			d.store = append(make([]value, d.head, d.head+len(items)), items...)
		}
		d.head--
		d.store[d.head] = item
	}
	if d.full() {
		d.pop(!left)
	}
}

func (d *deque) pop(left bool) (item value) {
	d.changes++
	switch items := d.items(); {
	case len(items) == 0:
		panic(eval.Raise(eval.IndexError, "pop from an empty deque"))
	case left:
		d.head++
		return items[0]
	default:
		d.store = d.store[:len(d.store)-1]
		return items[len(items)-1]
	}
}

func (d *deque) extend(t *thread, iterable value, left bool) {
	if dequeClass.Of(iterable) == d {
		iterable = eval.List(t.Collect(iterable)...)
	}
	t.Each(iterable, func(item value) bool {
		d.push(t, item, left)
		return true
	})
}

func (d *deque) repeat(t *thread, times value) {
	repeated := t.Binary(eval.Mul, eval.List(d.items()...), eval.ToInteger(times))
	d.clear()
	d.extend(t, repeated, false)
}

func (d *deque) clear() {
	d.store, d.head = nil, 0
	d.changes++
}

func (d *deque) iterate(backward bool) eval.Next {
	taken, size, changes := 0, len(d.items()), d.changes
	return func() (value, bool) {
		if taken == size && backward {
			return ended()
		}
		if d.changes != changes {
			panic(eval.Raise(eval.RuntimeError, "deque mutated during iteration"))
		}
		if taken == size {
			return ended()
		}
		taken++
		if backward {
			return d.items()[size-taken], true
		}
		return d.items()[taken-1], true
	}
}

// asList lends the items to a method of lists.
func (d *deque) asList(t *thread, method string, args ...value) value {
	list := eval.List(d.items()...)
	result := t.Call(t.GetAttr(list, method), args...)
	d.store, d.head = list.Items(), 0
	d.changes++
	return result
}

func dequeMethod(name, signature string, fn func(t *thread, d *deque, args []value)) *eval.Builtin {
	return define(name, signature, func(t *thread, a []value) value {
		fn(t, dequeClass.Of(a[0]), a[1:])
		return eval.None
	})
}

func init() {
	c := dequeClass
	c.New = define("deque", "iterable=, maxlen=", func(t *thread, a []value) value {
		d := deque{maxlen: a[1].Or(eval.None)}
		if d.maxlen.Given() {
			d.maxlen = integer(natural(d.maxlen, "maxlen"))
		}
		d.extend(t, a[0].Or(eval.Tuple()), false)
		return c.Make(d)
	})
	c.Len = func(self value) int { return len(c.Of(self).items()) }
	c.Iter = func(_ *thread, self value) eval.Next { return c.Of(self).iterate(false) }
	c.Reversed = func(_ *thread, self value) eval.Next { return c.Of(self).iterate(true) }
	c.GetItem = func(_ *thread, self, key value) value { return c.Of(self).items()[eval.Index(self, key, c.Len(self))] }
	c.SetItem = func(_ *thread, self, key, v value) { c.Of(self).items()[eval.Index(self, key, c.Len(self))] = v }
	c.DelItem = func(t *thread, self, key value) {
		c.Of(self).asList(t, "pop", integer(eval.Index(self, key, c.Len(self))))
	}
	c.Attr = func(_ *thread, self value, name string) value {
		return map[string]value{"maxlen": c.Of(self).maxlen}[name]
	}
	c.Copy = func(t *thread, self value, item func(value) value) value {
		return t.Call(c.Value(), t.Copy(eval.List(c.Of(self).items()...), item), c.Of(self).maxlen)
	}
	c.Compare = func(t *thread, op eval.Op, self, other value) (bool, bool) {
		return c.Of(other) != nil && t.CompareItems(op, c.Of(self).items(), c.Of(other).items()), c.Of(other) != nil
	}
	c.InPlace = func(t *thread, op eval.Op, self, other value) value {
		switch op {
		case eval.Add:
			c.Of(self).extend(t, other, false)
		case eval.Mul:
			c.Of(self).repeat(t, other)
		default:
			return value{}
		}
		return self
	}
	c.Binary = func(t *thread, op eval.Op, a, b value) value {
		if op == eval.Mul && a.IsInteger() {
			a, b = b, a
		}
		suits := op == eval.Add && c.Of(b) != nil || op == eval.Mul && b.IsInteger()
		if c.Of(a) == nil || !suits {
			return value{}
		}
		return c.InPlace(t, op, t.Call(c.Value(), a, c.Of(a).maxlen), b)
	}
	c.Repr = func(t *thread, self value) string {
		text := "deque([" + t.JoinReprs(c.Of(self).items()) + "]"
		if maxlen := c.Of(self).maxlen; maxlen.Given() {
			text += ", maxlen=" + t.Repr(maxlen)
		}
		return text + ")"
	}
	c.Methods = append([]*eval.Builtin{
		define("copy", "", func(t *thread, a []value) value { return t.Call(c.Value(), a[0], c.Of(a[0]).maxlen) }),
		dequeMethod("clear", "", func(_ *thread, d *deque, _ []value) { d.clear() }),
		dequeMethod("reverse", "", func(t *thread, d *deque, _ []value) { d.asList(t, "reverse") }),
		dequeMethod("remove", "item, /", func(t *thread, d *deque, a []value) { d.asList(t, "remove", a...) }),
		dequeMethod("insert", "index, item, /", func(t *thread, d *deque, a []value) {
			eval.ToInt(a[0]) // a fault here comes first
			if t.Equal(d.maxlen, integer(len(d.items()))) {
				panic(eval.Raise(eval.IndexError, "deque already at its maximum size"))
			}
			d.asList(t, "insert", a...)
		}),
		dequeMethod("rotate", "n=, /", func(t *thread, d *deque, a []value) {
			steps := eval.ToInt(a[0].Or(eval.Int(1))) % max(len(d.items()), 1)
			for range max(steps, -steps) {
				d.push(t, d.pop(steps < 0), steps > 0)
			}
			t.Work(max(steps, -steps))
		}),
	}, eval.SequenceMethods...)
	for side, left := range map[string]bool{"": false, "left": true} {
		c.Methods = append(c.Methods,
			dequeMethod("append"+side, "item, /", func(t *thread, d *deque, a []value) { d.push(t, a[0], left) }),
			dequeMethod("extend"+side, "iterable, /", func(t *thread, d *deque, a []value) { d.extend(t, a[0], left) }),
			define("pop"+side, "", func(_ *thread, a []value) value { return c.Of(a[0]).pop(left) }))
	}
}
