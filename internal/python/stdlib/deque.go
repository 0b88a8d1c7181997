package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

var dequeClass = &eval.Class[deque]{Type: eval.Type{Name: "deque", Unhashable: true, Sequence: true, Generic: true}}

func init() {
	class := dequeClass
	class.New = define("deque", "iterable=, maxlen=", newDeque)
	class.Len = func(self value) int { return class.Of(self).len() }
	class.Iter = func(_ *thread, self value) eval.Next { return class.Of(self).iterateFrom(left) }
	class.Reversed = func(_ *thread, self value) eval.Next { return class.Of(self).iterateFrom(right) }
	class.GetItem = func(_ *thread, self, key value) value { return *dequeItem(self, key) }
	class.SetItem = func(_ *thread, self, key, v value) { *dequeItem(self, key) = v }
	class.DelItem = dequeDelItem
	class.Attr = dequeAttr
	class.Copy = dequeCopyItems
	class.Compare = dequeCompare
	class.InPlace = dequeInPlace
	class.Binary = dequeBinary
	class.Repr = dequeRepr
	class.Methods = []*eval.Builtin{
		define("copy", "", func(t *thread, args []value) value { return dequeCopy(t, args[0]) }),
		define("pop", "", func(_ *thread, args []value) value { return class.Of(args[0]).pop(right) }),
		define("popleft", "", func(_ *thread, args []value) value { return class.Of(args[0]).pop(left) }),
		dequeMethod("append", "item, /", func(t *thread, d *deque, a []value) { d.push(t, a[0], right) }),
		dequeMethod("appendleft", "item, /", func(t *thread, d *deque, a []value) { d.push(t, a[0], left) }),
		dequeMethod("extend", "iterable, /", func(t *thread, d *deque, a []value) { d.extend(t, a[0], right) }),
		dequeMethod("extendleft", "iterable, /", func(t *thread, d *deque, a []value) { d.extend(t, a[0], left) }),
		dequeMethod("clear", "", func(_ *thread, d *deque, _ []value) { d.clear() }),
		dequeMethod("reverse", "", func(t *thread, d *deque, _ []value) { d.changeAsList(t, "reverse") }),
		dequeMethod("remove", "item, /", func(t *thread, d *deque, a []value) { d.changeAsList(t, "remove", a...) }),
		dequeMethod("insert", "index, item, /", dequeInsert),
		dequeMethod("rotate", "n=, /", dequeRotate),
	}
	class.Methods = append(class.Methods, eval.SequenceMethods...)
}

// dequeMethod makes a method that changes a deque and gives None. The instance is not among the args of change.
func dequeMethod(name, signature string, change func(t *thread, d *deque, args []value)) *eval.Builtin {
	return define(name, signature, func(t *thread, args []value) value {
		change(t, dequeClass.Of(args[0]), args[1:])
		return eval.None
	})
}

func newDeque(t *thread, args []value) value {
	iterable, maxlen := args[0], args[1]
	d := deque{maxlen: eval.None}
	if maxlen.Given() {
		d.maxlen = integer(natural(maxlen, "maxlen"))
	}
	d.extend(t, iterable.Or(eval.Tuple()), right)
	return dequeClass.Make(d)
}

// dequeItem gives the place of self[key].
func dequeItem(self, key value) *value {
	items := dequeClass.Of(self).items()
	return &items[eval.Index(self, key, len(items))]
}

func dequeDelItem(t *thread, self, key value) {
	d := dequeClass.Of(self)
	d.changeAsList(t, "pop", integer(eval.Index(self, key, d.len())))
}

func dequeAttr(_ *thread, self value, name string) value {
	if name != "maxlen" {
		return value{}
	}
	return dequeClass.Of(self).maxlen
}

func dequeCopy(t *thread, self value) value {
	return t.Call(dequeClass.Value(), self, dequeClass.Of(self).maxlen)
}

// dequeCopyItems makes a deque of what copyItem gives for each item.
func dequeCopyItems(t *thread, self value, copyItem func(value) value) value {
	d := dequeClass.Of(self)
	items := t.Copy(eval.List(d.items()...), copyItem)
	return t.Call(dequeClass.Value(), items, d.maxlen)
}

func dequeCompare(t *thread, op eval.Op, self, other value) (result, ok bool) {
	otherDeque := dequeClass.Of(other)
	if otherDeque == nil {
		return false, false
	}
	return t.CompareItems(op, dequeClass.Of(self).items(), otherDeque.items()), true
}

func dequeInPlace(t *thread, op eval.Op, self, other value) value {
	switch op {
	case eval.Add:
		dequeClass.Of(self).extend(t, other, right)
	case eval.Mul:
		dequeClass.Of(self).repeat(t, other)
	default:
		return value{}
	}
	return self
}

// dequeBinary is deque + deque, deque * int and int * deque.
func dequeBinary(t *thread, op eval.Op, a, b value) value {
	if op == eval.Mul && a.IsInteger() {
		a, b = b, a
	}
	joins := op == eval.Add && dequeClass.Of(b) != nil
	repeats := op == eval.Mul && b.IsInteger()
	if dequeClass.Of(a) == nil || !joins && !repeats {
		return value{}
	}
	return dequeInPlace(t, op, dequeCopy(t, a), b)
}

func dequeRepr(t *thread, self value) string {
	d := dequeClass.Of(self)
	text := "deque([" + t.JoinReprs(d.items()) + "]"
	if d.maxlen.Given() {
		text += ", maxlen=" + t.Repr(d.maxlen)
	}
	return text + ")"
}

func dequeInsert(t *thread, d *deque, args []value) {
	eval.ToInt(args[0]) // a fault in the index is raised before that of a full deque
	if t.Equal(d.maxlen, integer(d.len())) {
		panic(eval.Raise(eval.IndexError, "deque already at its maximum size"))
	}
	d.changeAsList(t, "insert", args...)
}

// dequeRotate moves n items from the right end to the left or, if n is negative, the other way.
func dequeRotate(t *thread, d *deque, args []value) {
	n := eval.ToInt(args[0].Or(eval.Int(1)))
	steps := n % max(d.len(), 1)
	from := right
	if steps < 0 {
		from = left
		steps = -steps
	}
	for range steps {
		d.push(t, d.pop(from), from.opposite())
	}
	t.Work(steps)
}

// deque keeps its items in one run, with spare room at both ends:
//
//	| spare | items | spare |
//	0       head    len     cap of the buffer
type deque struct {
	buffer  []value
	head    int
	maxlen  value // an int or None
	changes int   // how often items have come or gone, which must not happen during an iteration
}

func (d *deque) items() []value { return d.buffer[d.head:] }

func (d *deque) len() int { return len(d.buffer) - d.head }

// push adds an item at one end. If that is more than maxlen, it drops one from the other end.
func (d *deque) push(t *thread, item value, end side) {
	d.changes++
	switch {
	case end == left:
		if d.head == 0 {
			d.growLeft(t)
		}
		d.head--
		d.buffer[d.head] = item
	case len(d.buffer) < cap(d.buffer):
		d.buffer = append(d.buffer, item)
	default: // the items move to a larger buffer, without the spare room on their left
		d.buffer = t.Append(d.items(), item)
		d.head = 0
	}
	if d.maxlen.Given() && d.len() > eval.ToInt(d.maxlen) {
		d.pop(end.opposite())
	}
}

// growLeft makes room on the left for as many items again, so that a push takes constant time on average.
func (d *deque) growLeft(t *thread) {
	const (
		leastRoom    = 4
		bytesPerItem = 32 // the item's value, and the spare room for one more
	)
	items := d.items()
	t.Reserve(len(items), bytesPerItem)
	d.head = len(items) + leastRoom
	room := make([]value, d.head, d.head+len(items))
	d.buffer = append(room, items...)
}

func (d *deque) pop(end side) value {
	d.changes++
	items := d.items()
	if len(items) == 0 {
		panic(eval.Raise(eval.IndexError, "pop from an empty deque"))
	}
	if end == left {
		d.head++
		return items[0]
	}
	d.buffer = d.buffer[:len(d.buffer)-1]
	return items[len(items)-1]
}

func (d *deque) extend(t *thread, iterable value, end side) {
	if dequeClass.Of(iterable) == d { // a deque cannot be iterated while it grows
		iterable = eval.List(t.Collect(iterable)...)
	}
	t.Each(iterable, func(item value) bool {
		d.push(t, item, end)
		return true
	})
}

func (d *deque) repeat(t *thread, times value) {
	repeated := t.Binary(eval.Mul, eval.List(d.items()...), eval.ToInteger(times))
	d.clear()
	d.extend(t, repeated, right)
}

func (d *deque) clear() {
	d.buffer = nil
	d.head = 0
	d.changes++
}

func (d *deque) iterateFrom(end side) eval.Next {
	size := d.len()
	changes := d.changes
	taken := 0
	return func() (value, bool) {
		// In CPython a change after the last item is a fault when going forward, but not when going backward.
		if taken == size && end == right {
			return ended()
		}
		if d.changes != changes {
			panic(eval.Raise(eval.RuntimeError, "deque mutated during iteration"))
		}
		if taken == size {
			return ended()
		}
		taken++
		if end == right {
			return d.items()[size-taken], true
		}
		return d.items()[taken-1], true
	}
}

// changeAsList changes the items with a method of list.
func (d *deque) changeAsList(t *thread, method string, args ...value) {
	list := eval.List(d.items()...)
	t.Call(t.GetAttr(list, method), args...)
	d.buffer = list.Items()
	d.head = 0
	d.changes++
}
