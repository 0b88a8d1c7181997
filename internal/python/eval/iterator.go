package eval

import "cmp"

// iterator is a Python iterator that is written in Go.
type iterator struct {
	typ  *Type // first, which makes this an instance as a Class's are
	next Next  // nil once it has ended
	t    *Thread
	over *cursor      // the place in a tuple, list, str or range, if that is all the state there is
	fork func() Value // nil, or what makes a shallow copy
}

// IteratorType makes the type of a kind of iterator, such as itertools.chain. begin gets the arguments of a call of
// the type, as a Builtin does. If it is nil, the type cannot be called.
func IteratorType(name, signature string, begin func(t *Thread, args []Value) Next) *Type {
	typ := &Type{Name: name, iterator: true}
	typ.Iter = func(t *Thread, self Value) Next { return (*iterator)(self.p).advance }
	typ.Copy = copyIterator
	typ.Methods = []*Builtin{Define("__next__", "", nextMethod)}
	if begin != nil {
		typ.New = Define(name, signature, func(t *Thread, args []Value) Value {
			return t.NewIterator(typ, begin(t, args))
		})
	}
	return typ
}

// nextMethod is the __next__ of iterators and generators.
func nextMethod(t *Thread, args []Value) Value { return t.advance(args[0], Value{}) }

// NewIterator makes a Python iterator. Once next has returned false it is not called again.
func (t *Thread) NewIterator(typ *Type, next Next) Value {
	return pointerValue(KindObject, &iterator{typ: typ, next: next, t: t})
}

// NewCopyableIterator is NewIterator for one that copy.copy can copy, by calling fork.
func (t *Thread) NewCopyableIterator(typ *Type, next Next, fork func() Value) Value {
	return pointerValue(KindObject, &iterator{typ: typ, next: next, t: t, fork: fork})
}

// iteratorAt makes an iterator whose whole state is a cursor, so that it can be copied.
func (t *Thread) iteratorAt(typ *Type, place cursor) Value {
	return pointerValue(KindObject, &iterator{typ: typ, next: place.advance, t: t, over: &place})
}

// IteratorOver makes an iterator over some items, which must not be changed afterwards.
func (t *Thread) IteratorOver(typ *Type, items []Value) Value {
	return t.iteratorAt(typ, t.open(Tuple(items...)))
}

// drainSequence takes all the items that are left, if v is an iterator over a tuple or a list.
func (t *Thread) drainSequence(v Value) (rest []Value, ok bool) {
	if typ := v.objectType(); !typ.iterator || typ.User != nil {
		return nil, false
	}
	place := (*iterator)(v.p).over
	if place == nil || place.over != overSequence {
		return nil, false
	}
	place.over = overNothing
	items := place.seq.Items()
	return t.Collect(Tuple(items[min(int(place.at), len(items)):]...)), true
}

func copyIterator(t *Thread, self Value, item func(Value) Value) Value {
	it := (*iterator)(self.p)
	if it.fork != nil && isShallow(item) {
		return it.fork()
	}
	if it.over == nil {
		panic(Refuse("a %s cannot be copied in rules", it.typ.Name).Fixf("make it a list first, or use itertools.tee"))
	}
	place := *it.over
	place.seq = item(place.seq)
	return t.iteratorAt(it.typ, place)
}

// isShallow tells the item function of a shallow copy from that of a deep one, which would make another list.
func isShallow(item func(Value) Value) bool {
	sample := List()
	return item(sample) == sample
}

// iteratorKinds holds the types of what iter gives, by the type of what it was given.
var iteratorKinds = map[*Type]*Type{}

// otherIterator is the type of what iter gives for anything else.
var otherIterator *Type

func init() {
	otherIterator = IteratorType("iterator", "", nil)
	for _, source := range []*Type{TupleType, ListType, StrType, RangeType, SetType} {
		iteratorKinds[source] = IteratorType(source.Name+"_iterator", "", nil)
	}
}

// iter is Python's iter(source) or, with a sentinel, iter(function, sentinel).
func (t *Thread) iter(source, sentinel Value) Value {
	if !sentinel.IsAbsent() {
		return t.callUntil(source, sentinel)
	}
	if own := t.ownIterator(source); !own.IsAbsent() {
		return own
	}
	if isIterator(source) && source.Type().User == nil {
		return source
	}
	typ := cmp.Or(iteratorKinds[source.Type()], otherIterator)
	place := t.open(source)
	if place.over == overOther || place.over == overSet {
		return t.NewIterator(typ, place.advance)
	}
	return t.iteratorAt(typ, place)
}

// callUntil is iter(function, sentinel). A StopIteration from the function also ends it.
func (t *Thread) callUntil(function, sentinel Value) Value {
	if !Callable(function) {
		panic(Raise(TypeError, "iter(v, w): v must be callable"))
	}
	return t.NewIterator(otherIterator, func() (item Value, more bool) {
		_, raised := attempt(t, t.top, func(*frame) flow {
			item = t.Call(function)
			return onward
		})
		if raised != nil && raised.Type != StopIteration {
			panic(raised)
		}
		return item, raised == nil && !t.Equal(item, sentinel)
	})
}

func (it *iterator) advance() (Value, bool) {
	if it.next == nil {
		return Value{}, false
	}
	it.t.descend() // iterators may be chained without end
	it.t.module.iterating++
	item, more := it.next()
	it.t.module.iterating--
	it.t.ascend()
	if !more {
		it.next = nil
	}
	if it.next == nil { // which a call from within next may have brought about
		return Value{}, false
	}
	return item, more
}

func isIterator(v Value) bool { return v.Kind() == KindGenerator || v.Type().iterator }

// advance is Python's next(v, fallback).
func (t *Thread) advance(v, fallback Value) Value {
	if !isIterator(v) {
		panic(Raise(TypeError, "'%s' object is not an iterator", v.TypeName()).Fixf("wrap it in iter(...)"))
	}
	if v.Type().User != nil && fallback.IsAbsent() {
		return t.special(v, "__next__")
	}
	var c cursor
	if v.Type().User != nil {
		c = cursor{over: overOther, next: t.nextOf(v)}
	} else {
		c = t.open(v)
	}
	switch item, more := c.advance(); {
	case more:
		return item
	case !fallback.IsAbsent():
		return fallback
	case item.Given(): // a generator has returned it
		panic(RaiseWith(StopIteration, item))
	}
	panic(RaiseWith(StopIteration).Fixf("give next a default, as in next(items, None)"))
}
