package eval

import (
	"math"
	"slices"
)

func (l *list) remove(t *Thread, i int) Value {
	item := l.items[i]
	if i == 0 { // lists serve as queues
		l.items = l.items[1:]
	} else {
		t.Work((len(l.items) - i) >> 4)
		l.items = slices.Delete(l.items, i, i+1)
	}
	return item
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
	t.Work(len(items) >> 3)
	if len(l.items)+len(items) > cap(l.items) {
		t.Reserve(len(l.items)+len(items), valueBytes)
	}
	l.items = append(l.items, items...)
}

// SequenceMethods are count and index, for any type that can be iterated.
var SequenceMethods = []*Builtin{
	{Name: "count", Signature: "item, /"},
	{Name: "index", Signature: "item, start=, stop=, /"},
}

// procedure makes a method of lists that returns None.
func procedure(name, signature string, change func(t *Thread, l *list, args []Value)) *Builtin {
	return Define(name, signature, func(t *Thread, a []Value) Value {
		change(t, a[0].list(), a[1:])
		return None
	})
}

func init() {
	SequenceMethods[0].Fn = func(t *Thread, a []Value) Value {
		count, items := int64(0), t.view(a[0])
		t.Work(len(items) >> 3)
		for _, item := range items {
			count += Bool(t.Equal(item, a[1])).Int()
		}
		return Int(count)
	}
	SequenceMethods[1].Fn = func(t *Thread, a []Value) Value {
		items := t.view(a[0])
		bounds := slice{ToInteger(a[2].Or(Int(0))), ToInteger(a[3].Or(Int(math.MaxInt64))), None}
		start, _, count := bounds.over(len(items))
		if i := t.find(items[start:start+count], a[1]); i >= 0 {
			return Int(int64(start + i))
		}
		panic(Raise(ValueError, "%s is not in %s", t.Repr(a[1]), a[0].TypeName()))
	}
	TupleType.Methods = SequenceMethods
	TupleType.New = Define("tuple", "iterable=, /", func(t *Thread, a []Value) Value {
		if a[0].Kind() == KindTuple {
			return Tuple(a[0].tuple()...)
		}
		return Tuple(t.Collect(a[0].Or(Tuple()))...)
	})
	ListType.New = Define("list", "iterable=, /", func(t *Thread, a []Value) Value { return List(t.Collect(a[0].Or(Tuple()))...) })
	ListType.InPlace = func(t *Thread, op Op, self, other Value) Value {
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
	ListType.Methods = append([]*Builtin{
		procedure("append", "item, /", func(t *Thread, l *list, a []Value) { l.items = t.Append(l.items, a[0]) }),
		procedure("extend", "iterable, /", func(t *Thread, l *list, a []Value) { l.extend(t, a[0]) }),
		procedure("insert", "index, item, /", func(t *Thread, l *list, a []Value) {
			at, _, after := slice{Int(int64(ToInt(a[0]))), None, None}.over(len(l.items))
			t.Work(after >> 4)
			l.items = t.Append(l.items, Value{})
			copy(l.items[at+1:], l.items[at:])
			l.items[at] = a[1]
		}),
		procedure("remove", "item, /", func(t *Thread, l *list, a []Value) {
			i := t.find(l.items, a[0])
			if i < 0 {
				panic(Raise(ValueError, "list.remove(x): x not in list"))
			}
			l.remove(t, i)
		}),
		procedure("sort", "*, key=, reverse=", func(t *Thread, l *list, a []Value) {
			items := l.items
			l.items = nil // as in CPython, a key function finds the list empty
			defer func() { l.items = items }()
			t.Sort(items, a[0], toFlag(a[1]))
			if l.items != nil {
				panic(Raise(ValueError, "list modified during sort"))
			}
		}),
		procedure("reverse", "", func(t *Thread, l *list, _ []Value) {
			t.Work(len(l.items) >> 3)
			slices.Reverse(l.items)
		}),
		procedure("clear", "", func(_ *Thread, l *list, _ []Value) { l.items = nil }),
		Define("pop", "index=, /", func(t *Thread, a []Value) Value {
			index := Int(int64(ToInt(a[1].Or(Int(-1)))))
			if len(a[0].Items()) == 0 {
				panic(Raise(IndexError, "pop from empty list"))
			}
			return a[0].list().remove(t, Index(a[0], index, len(a[0].Items())))
		}),
		Define("copy", "", func(t *Thread, a []Value) Value { return List(t.Collect(a[0])...) }),
	}, SequenceMethods...)
}
