package eval

// slice is start:stop:step. A part that was left out is None, or absent.
type slice struct{ start, stop, step Value }

var sliceClass = &Class[slice]{Type{Name: "slice", Unhashable: true, AttrNames: []string{"start", "stop", "step"}}}

func init() {
	sliceClass.New = Define("slice", "start, stop=, step=, /", sliceNew)
	sliceClass.Attr = sliceAttr
	sliceClass.Repr = sliceRepr
	sliceClass.Compare = sliceCompare
	sliceClass.Copy = sliceCopy
	sliceClass.Methods = []*Builtin{Define("indices", "length, /", sliceIndices)}
}

func sliceNew(_ *Thread, args []Value) Value {
	if args[1].IsAbsent() { // the one argument is the stop
		return sliceClass.Make(slice{None, args[0], None})
	}
	return sliceClass.Make(slice{args[0], args[1], args[2].Or(None)})
}

func sliceAttr(_ *Thread, self Value, name string) Value { return sliceClass.Of(self).part(name) }

func sliceRepr(t *Thread, self Value) string {
	return "slice(" + t.JoinReprs(sliceClass.Of(self).parts()) + ")"
}

func sliceCompare(t *Thread, op Op, self, other Value) (result, ok bool) {
	a, b := sliceClass.Of(self), sliceClass.Of(other)
	if b == nil {
		return false, false
	}
	return t.CompareItems(op, a.parts(), b.parts()), true
}

func sliceCopy(_ *Thread, self Value, item func(Value) Value) Value {
	s := sliceClass.Of(self)
	copied := slice{item(s.start), item(s.stop), item(s.step)}
	if copied == *s {
		return self
	}
	return sliceClass.Make(copied)
}

func sliceIndices(t *Thread, args []Value) Value {
	length := ToInteger(args[1])
	if Sign(length) < 0 {
		panic(Raise(ValueError, "length should not be negative"))
	}
	return Tuple(sliceClass.Of(args[0]).indices(t, length))
}

// over gives the indices that a slice takes from a sequence of a given length: count of them, from start, step apart.
func (s slice) over(length int) (start, step, count int) {
	step = 1
	if s.step.Given() {
		step = clampedInt(s.step)
		if step == 0 {
			panic(Raise(ValueError, "slice step cannot be zero"))
		}
	}
	// A bound is kept between low and high. Going backward, -1 is the place before the first item.
	low, high := 0, length
	if step < 0 {
		low, high = -1, length-1
	}
	bound := func(v Value, fallback int) int {
		if !v.Given() {
			return fallback
		}
		i := clampedInt(v)
		if i < 0 {
			i += length
		}
		return max(low, min(high, i))
	}
	if step > 0 {
		start = bound(s.start, low)
		if span := bound(s.stop, high) - start; span > 0 {
			count = (span-1)/step + 1
		}
	} else {
		start = bound(s.start, high)
		if span := start - bound(s.stop, low); span > 0 {
			count = (span-1)/-step + 1
		}
	}
	return start, step, count
}

// indices is over for a length of any size. It gives the start, the stop and the step.
func (s slice) indices(t *Thread, length Value) (start, stop, step Value) {
	step = Int(1)
	if s.step.Given() {
		step = ToInteger(s.step)
	}
	if Sign(step) == 0 {
		panic(Raise(ValueError, "slice step cannot be zero"))
	}
	low, high := Int(0), length
	if Sign(step) < 0 {
		low, high = Int(-1), t.Binary(Sub, length, Int(1))
	}
	bound := func(v, fallback Value) Value {
		if !v.Given() {
			return fallback
		}
		v = ToInteger(v)
		if Sign(v) < 0 {
			v = t.Binary(Add, v, length)
		}
		switch {
		case t.Less(v, low):
			return low
		case t.Less(high, v):
			return high
		}
		return v
	}
	if Sign(step) < 0 {
		return bound(s.start, high), bound(s.stop, low), step
	}
	return bound(s.start, low), bound(s.stop, high), step
}

func (s *slice) parts() []Value { return []Value{s.start, s.stop, s.step} }

// part gives the attribute of a name, or the zero Value.
func (s slice) part(name string) Value {
	switch name {
	case "start":
		return s.start
	case "stop":
		return s.stop
	case "step":
		return s.step
	}
	return Value{}
}

// getRun is v[from:to], where either may be None.
func (t *Thread) getRun(v, from, to Value) Value {
	isSequence := v.isSequence()
	hasPlainBounds := (from.IsInt() || from.IsNone()) && (to.IsInt() || to.IsNone())
	if !hasPlainBounds || !isSequence && !v.isASCIIStr() {
		return t.getSlice(v, slice{from, to, None})
	}
	length := v.length()
	if isSequence {
		length = len(v.Items())
	}
	start := boundWithin(from, 0, length)
	end := max(start, boundWithin(to, length, length))
	switch {
	case !isSequence:
		return asciiStr(v.Str()[start:end])
	case v.n == listBits:
		t.Reserve(end-start, valueBytes)
		return t.newList(t.cloneItems(v.Items()[start:end]))
	}
	return Tuple(v.tuple()[start:end]...)
}

// boundWithin gives the index, from 0 to length, that an int or None stands for as a bound of a slice.
func boundWithin(bound Value, fallback, length int) int {
	switch {
	case !bound.IsInt():
		return fallback
	case bound.n < 0:
		return int(max(bound.n+int64(length), 0))
	}
	return int(min(bound.n, int64(length)))
}
