package eval

func init() {
	RangeType.New = Define("range", "start, stop=, step=, /", rangeNew)
	RangeType.Attr = rangeAttr
	RangeType.Repr = rangeRepr
	RangeType.Hash = rangeHash
	RangeType.Contains = rangeContains
	RangeType.GetItem = rangeGetItem
	RangeType.Compare = rangeCompare
	RangeType.Methods = []*Builtin{
		Define("count", "item, /", rangeCount),
		Define("index", "item, /", rangeIndex),
	}

	// A big range has the same name and slots, and three more for what is done directly with a KindRange.
	bigRangeClass.Type = *RangeType
	bigRangeClass.Base = RangeType
	bigRangeClass.Len = bigRangeLen
	bigRangeClass.Iter = bigRangeIter
	bigRangeClass.Reversed = bigRangeReversed
}

func rangeNew(t *Thread, args []Value) Value {
	if args[1].IsAbsent() { // the one argument is the stop
		return t.newRange(Int(0), args[0], Int(1))
	}
	return t.newRange(args[0], args[1], args[2].Or(Int(1)))
}

func rangeAttr(t *Thread, self Value, name string) Value {
	s := t.spanOf(self)
	return slice{s.start, s.stop, s.step}.part(name)
}

func rangeRepr(t *Thread, self Value) string {
	s := t.spanOf(self)
	if s.step == Int(1) {
		return "range" + t.Repr(Tuple(s.start, s.stop))
	}
	return "range" + t.Repr(Tuple(s.start, s.stop, s.step))
}

func rangeHash(t *Thread, self Value) int64 { return t.spanOf(self).hash(t) }

func rangeContains(t *Thread, self, item Value) bool {
	return !t.spanOf(self).index(t, item).IsAbsent()
}

func rangeGetItem(t *Thread, self, key Value) Value {
	if bounds := sliceClass.Of(key); bounds != nil {
		return t.sliceRange(self, *bounds)
	}
	s := t.spanOf(self)
	i := ToInteger(key)
	if Sign(i) < 0 {
		i = t.Binary(Add, i, s.count)
	}
	if !s.hasIndex(t, i) {
		panic(Raise(IndexError, "range object index out of range"))
	}
	return s.at(t, i)
}

func rangeCompare(t *Thread, op Op, self, other Value) (equal, ok bool) {
	if op != Eq || !other.Type().IsSubtype(RangeType) {
		return false, false
	}
	return t.spanOf(self).equal(t, t.spanOf(other)), true
}

func rangeCount(t *Thread, args []Value) Value {
	if t.Contains(args[0], args[1]) {
		return Int(1)
	}
	return Int(0)
}

func rangeIndex(t *Thread, args []Value) Value {
	self, item := args[0], args[1]
	if i := t.spanOf(self).index(t, item); !i.IsAbsent() {
		return i
	}
	panic(Raise(ValueError, "%s is not in range", t.Repr(item)))
}

func bigRangeLen(self Value) int { return clampedInt(bigRangeClass.Of(self).count) }

func bigRangeIter(t *Thread, self Value) Next { return t.spanOf(self).iterate(t, Int(-1), Int(1)) }

func bigRangeReversed(t *Thread, self Value) Next {
	s := t.spanOf(self)
	return s.iterate(t, s.count, Int(-1))
}
