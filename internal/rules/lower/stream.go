package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// stream is an iteration that has not been lowered yet. Its consumer's code is
// put in at each place where it gives an item. Either each is set, or count
// and at; at is lowered for rising indices, once each.
type stream struct {
	each  func(body func(*value))
	count *value
	at    func(index *value) *value

	runsCode bool // taking an item runs some of the rules, which may raise or change something

	loop *ir.Code // in which it was made
	used bool
}

func (l *lowering) streaming(st *stream) *value {
	st.loop = l.loop
	return &value{kind: streamKind, stream: st}
}

func (l *lowering) pushing(each func(body func(*value))) *value {
	return l.streaming(&stream{each: each})
}

// iterate begins an iteration. An iterator has state, so it may be gone through just once.
func (s *scope) iterate(v *value) *stream {
	v = s.inOrder(v)
	if v = s.some(v); v.kind == constantKind && v.constant.Kind() == eval.KindDict {
		v = lift(s.fold(func(t *eval.Thread) eval.Value { return eval.Tuple(t.Collect(v.constant)...) }))
	}
	if v.kind == constantKind && v.flavour != 0 && s.unrolls(s.length(v)) {
		v = &value{kind: tupleKind, flavour: v.flavour, items: constantItems(v.constant)}
	}
	switch v = s.open(v); {
	case v.kind == streamKind:
		if v.stream.used || v.stream.loop != s.loop {
			s.refuse("an iterator is used more than once")
		}
		v.stream.used = true
		return v.stream
	case v.kind == rangeKind:
		return s.rangeStream(v)
	case v.kind == vectorKind:
		return &stream{each: func(body func(*value)) { s.eachLive(v, body) }}
	case v.kind == ropeKind && v.borrowed != 0:
		v = s.settle(s.rope(tupleFlavour, v)) // the loop may change the list that this copies
	case v.kind <= outcomeKind:
		s.giveUp()
	}
	if v = s.settle(s.asTuple(s.indexable(v))); v.kind == tupleKind && !s.unrolls(s.length(v)) && s.asArrayType(s.typeOrNever(v)) != nil {
		v = s.array(v)
	}
	st := &stream{count: s.length(v), at: func(i *value) *value { return s.item(v, i) }}
	if v.kind == tupleKind {
		st.each = func(body func(*value)) { s.unrolled(st, body) }
	}
	return st
}

// asTuple takes a list in registers as the tuple of its items.
func (l *lowering) asTuple(v *value) *value {
	if v.kind == tupleKind && v.flavour != textFlavour {
		return tuple(v.items...)
	}
	return v
}

func (l *lowering) typeOrNever(v *value) *typ {
	if t := l.typeOf(v); t != nil {
		return t
	}
	return &typ{kind: tupleKind, items: []*typ{nil}}
}

// mostUnrolled is the longest loop that is unrolled, and mostCopies the most copies of any code that this makes.
const (
	mostUnrolled = 9
	mostCopies   = 64
)

func (l *lowering) unrolls(count *value) bool {
	n, known := count.known()
	return known && (n <= 1 || !l.guesses.rolled && n <= mostUnrolled && int(n)*l.copies <= mostCopies)
}

func (l *lowering) unrolled(st *stream, body func(*value)) {
	copies := l.copies
	l.copies *= int(max(st.count.low, 1))
	for i := range st.count.low {
		body(st.at(integer(i)))
	}
	l.copies = copies
}

// each lowers a loop over an iterable.
func (s *scope) each(iterable *value, body func(*value)) { s.run(s.iterate(iterable), body) }

func (s *scope) run(st *stream, body func(*value)) {
	switch {
	case st.each != nil:
		st.each(body)
	case s.unrolls(st.count):
		s.unrolled(st, body)
	default:
		s.counted(integer(0), st.count, integer(1), func(i *value) { body(st.at(i)) })
	}
}

// counted lowers a loop over a range.
func (s *scope) counted(start, stop, step *value, body func(*value)) {
	// The counter passes stop by less than a step, which must not overflow.
	values, ended := bounds{start.low, max(stop.high-1, start.low)}, func(i ir.Operand) ir.Test { return ir.Compare(ir.NotLess, i, stop.word) }
	if step.high < 0 {
		step = s.limited(step, bounds{-1 << 32, -1})
		stop = s.limited(stop, bounds{math.MinInt64 - step.low, math.MaxInt64})
		values, ended = bounds{min(stop.low+1, start.high), start.high}, func(i ir.Operand) ir.Test { return ir.Compare(ir.NotLess, stop.word, i) }
	} else {
		step = s.limited(step, bounds{1, 1 << 32})
		stop = s.limited(stop, bounds{math.MinInt64, math.MaxInt64 - step.high + 1})
	}
	// A loop of known bounds pays its fuel before it starts, and a longer one as it goes.
	prepaid := start.within(bounds{-1 << 40, 1 << 40}) && stop.within(bounds{-1 << 40, 1 << 40}) && step.bounds == bounds{1, 1}
	if prepaid {
		s.burn(s.greatest(s.minus(stop, start), integer(0)).word)
	}
	counter := s.copied(start.word)
	s.repeat(s.site, func(exit *label) {
		if s.jumpIf(ended(counter), exit); !prepaid {
			s.burn(ir.Constant(1))
		}
		body(number(s.copied(counter), values))
		s.update(counter, ir.Add, counter, step.word)
	})
}

// eachLive goes through a list whose length may change meanwhile.
func (s *scope) eachLive(vector *value, body func(*value)) {
	counter, size := s.copied(ir.Constant(0)), s.length(vector)
	s.repeat(s.site, func(exit *label) {
		array, i := s.array(vector), number(s.copied(counter), anyLength)
		if vector.flavour.isSet() {
			s.giveUpIf(relate(ir.NotEqual, array.length, size))
		}
		s.jumpIf(relate(ir.NotLess, i, array.length), exit)
		s.burn(ir.Constant(1))
		body(s.rawItem(array, i))
		s.update(counter, ir.Add, counter, ir.Constant(1))
	})
}

func (s *scope) newRange(start, stop, step *value) *value {
	s.giveUpIf(relate(ir.Equal, step, integer(0)))
	return &value{kind: rangeKind, items: []*value{start, stop, step}}
}

func (l *lowering) rangeLength(r *value) *value {
	start, stop, step := r.items[0], r.items[1], r.items[2]
	if step.high < 0 {
		start, stop, step = stop, start, l.minus(integer(0), step)
	}
	span := l.greatest(l.minus(stop, start), integer(0))
	if step = l.limited(step, bounds{1, math.MaxInt64}); step.high == 1 {
		return span
	}
	return l.divide(l.plus(span, l.minus(step, integer(1))), step, false)
}

func (l *lowering) rangeItem(r, index *value) *value {
	return l.plus(r.items[0], l.product(index, r.items[2]))
}

func (s *scope) rangeStream(r *value) *stream {
	st := &stream{count: s.rangeLength(r), at: func(i *value) *value { return s.rangeItem(r, i) }}
	if !st.count.fixed() || st.count.low > mostUnrolled {
		st.each = func(body func(*value)) { s.counted(r.items[0], r.items[1], r.items[2], body) }
	}
	return st
}

// indexed gives an iteration that can be taken in step with others.
func (s *scope) indexed(v *value) *stream {
	if v = s.inOrder(v); v.kind == vectorKind {
		array := s.array(v)
		return &stream{count: array.length, at: func(i *value) *value {
			now := s.array(v)
			s.giveUpIf(relate(ir.NotEqual, now.length, array.length))
			return s.rawItem(now, i)
		}}
	}
	st := s.iterate(v)
	if st.at == nil {
		s.refuse("a generator with a condition is taken in step with something else")
	}
	return st
}

// mapped gives what a function makes of each item of an iteration, and of its index.
func (s *scope) mapped(st *stream, change func(item *value) *value) *value {
	result := &stream{count: st.count, runsCode: true}
	if st.at != nil {
		result.at = func(i *value) *value { return change(st.at(i)) }
	}
	if st.each != nil {
		result.each = func(body func(*value)) { st.each(func(item *value) { body(change(item)) }) }
	}
	return s.streaming(result)
}

// collect makes a new tuple or list of the items of an iterable.
func (s *scope) collect(f flavour, iterable *value) *value {
	if iterable = s.open(s.inOrder(iterable)); iterable.isSequence() {
		return s.rope(f, iterable)
	}
	return s.rope(f, s.gather(s.iterate(iterable)))
}

// gather runs an iteration, and gives its items as a tuple or a new array.
func (s *scope) gather(st *stream) *value {
	if st.at != nil && st.count.fixed() && st.count.low <= mostRegisters && (!s.guesses.rolled || st.count.low <= 2) {
		result := tuple()
		s.unrolled(st, func(item *value) { result.items = append(result.items, s.settle(item)) })
		return result
	}
	maker := s.with(0).site
	settled := func(item *value) *value {
		item = s.settle(item)
		s.require([]site{maker}, s.typeOf(item), false)
		return item
	}
	if st.count != nil {
		array, filled := s.allocate(tupleFlavour, s.itemsOf(maker), st.count), s.copied(ir.Constant(0))
		s.run(st, func(item *value) {
			s.storeItem(array, number(filled, anyLength), settled(item))
			s.update(filled, ir.Add, filled, ir.Constant(1))
		})
		return array
	}
	vector := s.vector(s.allocate(tupleFlavour, s.itemsOf(maker), integer(8)))
	s.store(vector.word, vectorLength, ir.Constant(0))
	s.run(st, func(item *value) { s.insert(vector, nil, settled(item)) })
	return s.array(vector)
}

// accumulate folds the items of an iterable into a total, which starts as first and may be unset.
func (s *scope) accumulate(iterable, first *value, step func(total, item *value) *value) *value {
	total := s.newVariable(name{site: s.site})
	s.put(total, s.settle(first))
	s.each(iterable, func(item *value) {
		item = s.settle(item)
		switch so := s.mustGet(total); {
		case so.kind == unsetKind:
			s.put(total, item)
		case so.flavour == orUnset:
			s.either(func(empty *label) { s.jumpIf(ir.Compare(ir.Equal, so.word, ir.Constant(0)), empty) },
				func() { s.put(total, s.settle(step(s.some(so.items[0]), item))) }, func() { s.put(total, item) })
		default:
			s.put(total, s.settle(step(so, item)))
		}
	})
	result := s.mustGet(total)
	s.put(total, nil)
	return result
}

func (l *lowering) mustGet(v variable) *value {
	if l.get(v) == nil {
		l.refuse("the values here are of different types")
	}
	return l.get(v)
}
