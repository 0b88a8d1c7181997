package eval

import "math"

// Range is a range whose bounds fit in 64 bits.
type Range struct{ Start, Stop, Step int64 }

func (r Range) count() uint64 {
	switch {
	case r.Step > 0 && r.Start < r.Stop:
		return (uint64(r.Stop-r.Start)-1)/uint64(r.Step) + 1
	case r.Step < 0 && r.Start > r.Stop:
		return (uint64(r.Start-r.Stop)-1)/uint64(-r.Step) + 1
	}
	return 0
}

// Value returns the range as a Python value.
func (r Range) Value() Value { return pointerValue(KindRange, &r) }

// span is any range. One with a huge bound is a value of bigRangeClass.
type span struct{ start, stop, step, count Value }

var bigRangeClass = &Class[span]{}

func (t *Thread) newRange(start, stop, step Value) Value {
	start, stop, step = ToInteger(start), ToInteger(stop), ToInteger(step)
	if Sign(step) == 0 {
		panic(Raise(ValueError, "range() arg 3 must not be zero"))
	}
	if start.IsInt() && stop.IsInt() && step.IsInt() {
		return Range{start.n, stop.n, step.n}.Value()
	}
	return bigRangeClass.Make(t.newSpan(start, stop, step))
}

func (t *Thread) newSpan(start, stop, step Value) span {
	count := t.Unary(Neg, t.Binary(FloorDiv, t.Binary(Sub, start, stop), step))
	if Sign(count) < 0 {
		count = Int(0)
	}
	return span{start, stop, step, count}
}

func (t *Thread) spanOf(v Value) span {
	if s := bigRangeClass.Of(v); s != nil {
		return *s
	}
	return t.newSpan(Int(v.Range().Start), Int(v.Range().Stop), Int(v.Range().Step))
}

func (s span) at(t *Thread, index Value) Value {
	return t.Binary(Add, s.start, t.Binary(Mul, index, s.step))
}

// index finds an item, or returns the zero Value.
func (s span) index(t *Thread, item Value) Value {
	if item.Kind() == KindFloat && item.Float() == math.Floor(item.Float()) && !math.IsInf(item.Float(), 0) {
		item = FloatToInt(item.Float())
	} else if !item.IsInteger() {
		return Value{}
	}
	i := t.Binary(FloorDiv, t.Binary(Sub, item, s.start), s.step)
	if Sign(i) < 0 || !t.Less(i, s.count) || !t.Equal(s.at(t, i), item) {
		return Value{}
	}
	return i
}

func (t *Thread) sliceRange(v Value, bounds slice) Value {
	s := t.spanOf(v)
	start, stop, step := bounds.indices(t, s.count)
	return t.newRange(s.at(t, start), s.at(t, stop), t.Binary(Mul, s.step, step))
}

// hash is the same for ranges with the same items.
func (s span) hash(t *Thread) int64 {
	switch s.count {
	case Int(0):
		return t.HashItems([]Value{s.count, None, None})
	case Int(1):
		return t.HashItems([]Value{s.count, s.start, None})
	}
	return t.HashItems([]Value{s.count, s.start, s.step})
}

func init() {
	RangeType.New = Define("range", "start, stop=, step=, /", func(t *Thread, a []Value) Value {
		if a[1].IsAbsent() {
			return t.newRange(Int(0), a[0], Int(1))
		}
		return t.newRange(a[0], a[1], a[2].Or(Int(1)))
	})
	RangeType.Attr = func(t *Thread, self Value, name string) Value {
		s := t.spanOf(self)
		return map[string]Value{"start": s.start, "stop": s.stop, "step": s.step}[name]
	}
	RangeType.Repr = func(t *Thread, self Value) string {
		s := t.spanOf(self)
		if s.step == Int(1) {
			return "range" + t.Repr(Tuple(s.start, s.stop))
		}
		return "range" + t.Repr(Tuple(s.start, s.stop, s.step))
	}
	RangeType.Hash = func(t *Thread, self Value) int64 { return t.spanOf(self).hash(t) }
	RangeType.Contains = func(t *Thread, self, item Value) bool { return !t.spanOf(self).index(t, item).IsAbsent() }
	RangeType.GetItem = func(t *Thread, self, key Value) Value {
		s := t.spanOf(self)
		if bounds := sliceClass.Of(key); bounds != nil {
			return t.sliceRange(self, *bounds)
		}
		key = ToInteger(key)
		if Sign(key) < 0 {
			key = t.Binary(Add, key, s.count)
		}
		if Sign(key) < 0 || !t.Less(key, s.count) {
			panic(Raise(IndexError, "range object index out of range"))
		}
		return s.at(t, key)
	}
	RangeType.Compare = func(t *Thread, op Op, self, other Value) (bool, bool) {
		if op != Eq || !other.Type().IsSubtype(RangeType) {
			return false, false
		}
		a, b := t.spanOf(self), t.spanOf(other)
		return t.Equal(a.count, b.count) && (a.count == Int(0) || t.Equal(a.start, b.start) && (a.count == Int(1) || t.Equal(a.step, b.step))), true
	}
	RangeType.Methods = []*Builtin{
		Define("count", "item, /", func(t *Thread, a []Value) Value { return ToInteger(Bool(t.Contains(a[0], a[1]))) }),
		Define("index", "item, /", func(t *Thread, a []Value) Value {
			if i := t.spanOf(a[0]).index(t, a[1]); !i.IsAbsent() {
				return i
			}
			panic(Raise(ValueError, "%s is not in range", t.Repr(a[1])))
		}),
	}
	bigRangeClass.Type = *RangeType
	bigRangeClass.Base = RangeType
	bigRangeClass.Len = func(self Value) int { return clampedInt(bigRangeClass.Of(self).count) }
	walk := func(t *Thread, s span, i, step Value) Next {
		return func() (Value, bool) {
			i = t.Binary(Add, i, step)
			return s.at(t, i), Sign(i) >= 0 && t.Less(i, s.count)
		}
	}
	bigRangeClass.Iter = func(t *Thread, self Value) Next { return walk(t, t.spanOf(self), Int(-1), Int(1)) }
	bigRangeClass.Reversed = func(t *Thread, self Value) Next { return walk(t, t.spanOf(self), t.spanOf(self).count, Int(-1)) }
}
