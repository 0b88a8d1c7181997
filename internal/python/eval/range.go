package eval

import "math"

// Range is a range whose bounds fit in 64 bits.
type Range struct{ Start, Stop, Step int64 }

// count is the number of items. It is unsigned, since the bounds may be further apart than an int64 can say.
func (r Range) count() uint64 {
	switch {
	case r.Step == 1 && r.Start < r.Stop: // which spares a division
		return uint64(r.Stop - r.Start)
	case r.Step > 0 && r.Start < r.Stop:
		return (uint64(r.Stop-r.Start)-1)/uint64(r.Step) + 1
	case r.Step < 0 && r.Start > r.Stop:
		return (uint64(r.Start-r.Stop)-1)/uint64(-r.Step) + 1
	}
	return 0
}

// Value returns the range as a Python value.
func (r Range) Value() Value { return pointerValue(KindRange, &r) }

// span is any range, in Python's ints. One with a bound beyond 64 bits is a value of bigRangeClass. Only looping over
// a Range must be fast, so all else is written once, for spans.
type span struct{ start, stop, step, count Value }

var bigRangeClass = &Class[span]{}

func (t *Thread) newRange(start, stop, step Value) Value {
	start = ToInteger(start)
	stop = ToInteger(stop)
	step = ToInteger(step)
	if Sign(step) == 0 {
		panic(Raise(ValueError, "range() arg 3 must not be zero"))
	}
	if start.IsInt() && stop.IsInt() && step.IsInt() {
		return Range{start.n, stop.n, step.n}.Value()
	}
	return bigRangeClass.Make(t.newSpan(start, stop, step))
}

func (t *Thread) newSpan(start, stop, step Value) span {
	// The count is (stop - start) / step rounded up, which is -((start - stop) // step).
	count := t.Unary(Neg, t.Binary(FloorDiv, t.Binary(Sub, start, stop), step))
	if Sign(count) < 0 {
		count = Int(0)
	}
	return span{start, stop, step, count}
}

// spanOf takes a range of either kind.
func (t *Thread) spanOf(v Value) span {
	if s := bigRangeClass.Of(v); s != nil {
		return *s
	}
	return t.newSpan(Int(v.Range().Start), Int(v.Range().Stop), Int(v.Range().Step))
}

// at gives the item at an index, which may lie outside the range.
func (s span) at(t *Thread, index Value) Value {
	return t.Binary(Add, s.start, t.Binary(Mul, index, s.step))
}

// index finds an item, or returns the zero Value.
func (s span) index(t *Thread, item Value) Value {
	if c := item.operandClass(); c != nil && c.defined("__eq__") != nil {
		panic(Refuse("a %s cannot be sought in a range in rules", item.TypeName()).Fixf("convert it with int(...)"))
	}
	item = item.Plain()
	if item.Kind() == KindFloat && isWhole(item.Float()) {
		item = FloatToInt(item.Float())
	}
	if !item.IsInteger() {
		return Value{}
	}
	i := t.Binary(FloorDiv, t.Binary(Sub, item, s.start), s.step)
	if !s.hasIndex(t, i) || !t.Equal(s.at(t, i), item) {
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

func isWhole(x float64) bool { return x == math.Floor(x) && !math.IsInf(x, 0) }

func (s span) hasIndex(t *Thread, i Value) bool { return Sign(i) >= 0 && t.Less(i, s.count) }

// equal reports whether two ranges have the same items.
func (s span) equal(t *Thread, other span) bool {
	switch {
	case !t.Equal(s.count, other.count):
		return false
	case s.count == Int(0):
		return true
	case s.count == Int(1):
		return t.Equal(s.start, other.start)
	}
	return t.Equal(s.start, other.start) && t.Equal(s.step, other.step)
}

// iterate goes through the items that come after the index i, in a direction that is 1 or -1.
func (s span) iterate(t *Thread, i, direction Value) Next {
	return func() (Value, bool) {
		i = t.Binary(Add, i, direction)
		return s.at(t, i), s.hasIndex(t, i)
	}
}
