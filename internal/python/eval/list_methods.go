package eval

import (
	"math"
	"slices"
)

// SequenceMethods are count and index, for any type that can be iterated.
var SequenceMethods = []*Builtin{
	Define("count", "item, /", sequenceCount),
	Define("index", "item, start=, stop=, /", sequenceIndex),
}

func init() {
	TupleType.New = Define("tuple", "iterable=, /", tupleNew)
	TupleType.Methods = SequenceMethods

	ListType.New = Define("list", "iterable=, /", listNew)
	ListType.InPlace = listInPlace
	ListType.Methods = append([]*Builtin{
		Define("append", "item, /", listAppend),
		Define("extend", "iterable, /", listExtend),
		Define("insert", "index, item, /", listInsert),
		Define("remove", "item, /", listRemove),
		Define("sort", "*, key=, reverse=", listSort),
		Define("reverse", "", listReverse),
		Define("clear", "", listClear),
		Define("pop", "index=, /", listPop),
		Define("copy", "", listCopy),
	}, SequenceMethods...)
}

func sequenceCount(t *Thread, args []Value) Value {
	items := t.view(args[0])
	sought := args[1]
	t.Work(len(items) / itemsPerStep)
	var count int64
	for _, item := range items {
		if t.Equal(item, sought) {
			count++
		}
	}
	return Int(count)
}

func sequenceIndex(t *Thread, args []Value) Value {
	self, sought := args[0], args[1]
	items := t.view(self)
	from := ToInteger(args[2].Or(Int(0)))
	to := ToInteger(args[3].Or(Int(math.MaxInt64)))
	start, _, count := slice{from, to, None}.over(len(items))
	if i := t.find(items[start:start+count], sought); i >= 0 {
		return Int(int64(start + i))
	}
	panic(Raise(ValueError, "%s is not in %s", t.Repr(sought), self.TypeName()))
}

func tupleNew(t *Thread, args []Value) Value { return t.tupleOf(args[0].Or(Tuple())) }

func (t *Thread) tupleOf(iterable Value) Value {
	if iterable.Kind() == KindTuple {
		return Tuple(iterable.tuple()...) // the same items, but no subtype
	}
	return Tuple(t.Collect(iterable)...)
}

func listNew(t *Thread, args []Value) Value { return t.newList(t.Collect(args[0].Or(Tuple()))) }

func listCopy(t *Thread, args []Value) Value { return t.newList(t.Collect(args[0])) }

// listInPlace is += and *=.
func listInPlace(t *Thread, op Op, self, other Value) Value {
	switch op {
	case Add:
		self.list().extend(t, other)
	case Mul:
		self.SetItems(t.repeat(self, other).Items())
	default:
		return Value{}
	}
	return self
}

func listAppend(t *Thread, args []Value) Value { return appendShortcut(t, args[0], args[1]) }

func listExtend(t *Thread, args []Value) Value {
	args[0].list().extend(t, args[1])
	return None
}

func (l *list) extend(t *Thread, iterable Value) {
	if !iterable.isSequence() && iterable.Kind() != KindRange { // the iteration may read the list as it grows
		t.Each(iterable, func(item Value) bool {
			l.items = t.Append(l.items, item)
			return true
		})
		return
	}
	items := t.view(iterable)
	t.Work(len(items) / itemsPerStep)
	if len(l.items)+len(items) > cap(l.items) {
		t.Reserve(len(l.items)+len(items), valueBytes)
	}
	l.items = append(l.items, items...)
}

func listInsert(t *Thread, args []Value) Value {
	l := args[0].list()
	index := Int(int64(ToInt(args[1])))
	at, _, moved := slice{index, None, None}.over(len(l.items)) // the items of l[index:] move up
	t.Work(moved / movedItemsPerStep)
	l.items = t.Append(l.items, Value{})
	copy(l.items[at+1:], l.items[at:])
	l.items[at] = args[2]
	return None
}

func listRemove(t *Thread, args []Value) Value {
	l := args[0].list()
	i := t.find(l.items, args[1])
	if i < 0 {
		panic(Raise(ValueError, "list.remove(x): x not in list"))
	}
	l.remove(t, i)
	return None
}

func listPop(t *Thread, args []Value) Value {
	self := args[0]
	index := Int(int64(ToInt(args[1].Or(Int(-1)))))
	l := self.list()
	if len(l.items) == 0 {
		panic(Raise(IndexError, "pop from empty list"))
	}
	return l.remove(t, Index(self, index, len(l.items)))
}

// remove takes out the item at an index, and returns it.
func (l *list) remove(t *Thread, i int) Value {
	item := l.items[i]
	if i == 0 { // nothing is moved, since rules often use a list as a queue
		l.items = l.items[1:]
	} else {
		t.Work((len(l.items) - i) / movedItemsPerStep)
		l.items = slices.Delete(l.items, i, i+1)
	}
	return item
}

func listSort(t *Thread, args []Value) Value {
	l := args[0].list()
	key, reverse := args[1], args[2]
	items := l.items
	l.items = nil // as in CPython, a key function finds the list empty
	defer func() { l.items = items }()
	t.Sort(items, key, toFlag(reverse))
	if l.items != nil {
		panic(Raise(ValueError, "list modified during sort"))
	}
	return None
}

func listReverse(t *Thread, args []Value) Value {
	items := args[0].Items()
	t.Work(len(items) / itemsPerStep)
	slices.Reverse(items)
	return None
}

func listClear(_ *Thread, args []Value) Value {
	args[0].SetItems(nil)
	return None
}
