package eval

import "slices"

// iteratorTypes are the builtins that give iterators. In Python each is a type, and not a function.
func iteratorTypes() []*Type {
	return []*Type{
		IteratorType("enumerate", "iterable, start=", beginEnumerate),
		IteratorType("filter", "test, iterable, /", beginFilter),
		IteratorType("map", "function, iterable, /, *more", beginMap),
		IteratorType("zip", "*iterables, strict=", beginZip),
		reversedType(),
	}
}

func beginEnumerate(t *Thread, args []Value) Next {
	items := t.open(args[0])
	start := ToInteger(args[1].Or(Int(0)))
	index := t.Binary(Sub, start, Int(1))
	return func() (Value, bool) {
		item, more := items.advance()
		if !more {
			return Value{}, false
		}
		index = t.intArithmetic(Add, index, Int(1))
		return t.pair(index, item), true
	}
}

func beginFilter(t *Thread, args []Value) Next { return t.Filter(args[0], args[1], true) }

func beginMap(t *Thread, args []Value) Next {
	fn := args[0]
	first := args[1]
	others := args[2]
	nexts := t.Iters(append([]Value{first}, others.tuple()...))
	if next, _ := LookupBuiltin("next"); fn == next && len(nexts) == 1 {
		return t.firstOfEach(nexts[0])
	}
	return func() (Value, bool) {
		base := len(t.args)
		for _, next := range nexts {
			item, more := next()
			if !more {
				t.args = t.args[:base]
				return Value{}, false
			}
			t.args = append(t.args, item)
		}
		return t.callPushed(fn, base, nil), true
	}
}

// firstOfEach is map(next, iterators). In CPython the StopIteration of the first iterator that has ended also ends
// the map. Here no exception ends an iterator (see strayStop), so this idiom has code of its own.
func (t *Thread) firstOfEach(iterators Next) Next {
	ended := Tuple(None) // a new tuple, so that no item is identical to it
	return func() (Value, bool) {
		iterator, more := iterators()
		if !more {
			return Value{}, false
		}
		item := t.advance(iterator, ended)
		return item, item != ended
	}
}

func beginZip(t *Thread, args []Value) Next {
	nexts := t.Iters(args[0].tuple())
	strict := args[1].Truth()
	return func() (Value, bool) {
		items := t.NewItems(len(nexts))
		for i, next := range nexts {
			var more bool
			items[i], more = next()
			if more {
				continue
			}
			// The lengths are equal only if the first ends first, and all the others end too.
			if strict && (i > 0 || slices.ContainsFunc(nexts[1:], givesItem)) {
				panic(Raise(ValueError, "zip() arguments differ in length"))
			}
			return Value{}, false
		}
		return Tuple(items...), len(items) > 0
	}
}

// givesItem takes an item, and reports whether there was one.
func givesItem(next Next) bool {
	_, more := next()
	return more
}

// reversedType differs from the other types, since a reversed range is the iterator of another range.
func reversedType() *Type {
	typ := IteratorType("reversed", "", nil)
	typ.New = Define("reversed", "sequence, /", func(t *Thread, args []Value) Value {
		sequence := args[0]
		if sequence.Type().User != nil {
			if own := t.special(sequence, "__reversed__"); !own.IsAbsent() {
				return own
			}
		}
		if sequence.Kind() == KindRange {
			backward := t.getSlice(sequence, slice{None, None, Int(-1)})
			return t.iter(backward, Value{})
		}
		return t.NewIterator(typ, t.reversed(sequence))
	})
	return typ
}

// Iters begins an iteration over each of some values.
func (t *Thread) Iters(iterables []Value) []Next {
	nexts := make([]Next, len(iterables))
	for i, iterable := range iterables {
		nexts[i] = t.Iter(iterable)
	}
	return nexts
}

// Filter gives the items for which a test, or their own truth if that is None, comes out as wanted.
func (t *Thread) Filter(test, iterable Value, wanted bool) Next {
	next := t.Iter(iterable)
	return func() (Value, bool) {
		for item, more := next(); more; item, more = next() {
			verdict := item
			if !test.IsNone() {
				verdict = t.Call(test, item)
			}
			if verdict.Truth() == wanted {
				return item, true
			}
		}
		return Value{}, false
	}
}
