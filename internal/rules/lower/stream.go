package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// stream is an iteration that has not been lowered yet. No iterator exists when the code runs: the consumer's code is
// put in at each place where the stream gives an item. A stream has each, or count and at, or all of them.
type stream struct {
	// each lowers the whole loop, around a body.
	each func(body func(*value))

	// count is the number of items, and at lowers the code for one. That runs for rising indices, once for each.
	count *value
	at    func(index *value) *value

	runsCode bool // taking an item runs some of the rules, which may raise or change something

	atEnd []func() // each lowers a check that follows the last item

	listed *value // all the items, if they are the elements of a Counter, in an array that nothing else uses

	maker site // of the call of iter that made it, if one did
	// resume begins one more use of an iterator that keeps its place, and has only a maker besides.
	resume func(s *scope) *stream

	loop *ir.Code // the innermost in which it was made
	used bool
}

// iterator makes a value of a stream.
func (l *lowering) iterator(st *stream) *value {
	st.loop = l.loop
	return &value{kind: streamKind, stream: st}
}

// generator makes an iterator of code that yields its items, whose number is not known.
func (l *lowering) generator(each func(yield func(*value))) *value {
	return l.iterator(&stream{each: each})
}

// each lowers a loop over an iterable.
func (s *scope) each(iterable *value, body func(*value)) { s.run(s.iterate(iterable), body) }

// run lowers a loop over a stream.
func (s *scope) run(st *stream, body func(*value)) {
	switch {
	case s.isRowOfCells(st):
		s.unrollLong(st.count, func(i int64) { body(st.at(integer(i))) })
	case st.each != nil:
		st.each(body)
	case s.shouldUnroll(st.count):
		s.unroll(st, body)
	default:
		s.rangeLoop(integer(0), st.count, integer(1), func(i *value) { body(st.at(i)) })
	}
	for _, check := range st.atEnd {
		check()
	}
}

// iterate begins an iteration, as Python's iter does.
func (s *scope) iterate(v *value) *stream {
	v = s.notNone(s.inOrder(v))
	if st := s.unrolledTable(v); st != nil {
		return st
	}
	if v.kind == constantKind && v.flavour != noFlavour && s.shouldUnroll(s.length(v)) {
		// Each copy of the body then has its item as a constant, which it would not if that came from a table.
		v = &value{kind: tupleKind, flavour: v.flavour, items: constantItems(v.constant)}
	}
	v = s.open(v)
	switch v.kind {
	case streamKind:
		if v.stream.resume != nil {
			return v.stream.resume(s)
		}
		return s.claim(v.stream)
	case variantKind:
		return s.variantStream(v)
	case rangeKind:
		return s.rangeStream(v)
	case maskKind:
		return s.maskStream(v)
	case dictKind, viewKind:
		return s.dictStream(v)
	case vectorKind:
		if v.flavour == dequeFlavour {
			return s.dequeStream(v)
		}
		return &stream{each: func(body func(*value)) { s.eachOfVector(v, body) }}
	case ropeKind:
		if v.borrows { // the loop may change the list that this is a copy of
			return s.sequenceStream(s.materialize(s.rope(tupleFlavour, v)))
		}
	case neverKind, noneKind, unsetKind, intKind, longKind, floatKind, outcomeKind:
		s.giveUp()
	}
	return s.sequenceStream(v)
}

// claim takes the stream of an iterator. A second use would go on where the first stopped, which is modelled
// only for iter. So there may be just one, and not within a loop that the iterator was made outside.
func (l *lowering) claim(st *stream) *stream {
	if st.used || st.loop != l.loop {
		if st.maker != (site{}) {
			l.guesses.resumed[st.maker] = true
			startAgain()
		}
		l.refuse("an iterator is used more than once")
	}
	st.used = true
	return st
}

// sequenceStream goes through a sequence whose length cannot change.
func (s *scope) sequenceStream(v *value) *stream {
	v = s.indexable(v)
	if v.kind == tupleKind && v.flavour != textFlavour {
		v = tuple(v.items...) // a list in registers must not be kept as one
	}
	v = s.materialize(v)
	if v.kind == tupleKind && !s.shouldUnroll(s.length(v)) && s.fitsArray(v) {
		v = s.array(v)
	}
	st := &stream{count: s.length(v), at: func(i *value) *value { return s.item(v, i) }}
	if v.kind == tupleKind { // registers cannot be indexed, so the loop must be unrolled, however long
		st.each = func(body func(*value)) { s.unroll(st, body) }
	}
	return st
}

// fitsArray reports whether the items of a tuple have one type.
func (l *lowering) fitsArray(v *value) bool {
	t := l.typeOf(v)
	return t != nil && l.asArrayType(t) != nil && !l.asArrayType(t).holdsVariant()
}

// eachOfVector goes through a list whose length may change meanwhile. For a set, such a change is an error.
func (s *scope) eachOfVector(vector *value, body func(*value)) {
	counter := s.copied(zero)
	firstLength := s.length(vector)
	s.rulesLoop(s.site, func(exit *label) {
		array := s.array(vector)
		i := number(s.copied(counter), anyLength)
		if vector.flavour.isSet() {
			s.giveUpIf(relate(ir.NotEqual, array.length, firstLength))
		}
		s.jumpIf(relate(ir.NotLess, i, array.length), exit)
		s.spendFuel(one)
		body(s.rawItem(array, i))
		s.increment(counter)
	})
}

const (
	mostUnrolled = 9  // the turns of a loop that is unrolled
	mostCopies   = 64 // of any code, which unrolling makes when such loops are nested
)

// shouldUnroll reports whether a loop of so many turns is best lowered as that many copies of its body.
func (l *lowering) shouldUnroll(count *value) bool {
	n, known := count.known()
	if !known {
		return false
	}
	if n <= 1 {
		return true
	}
	return !l.guesses.rolled && n <= mostUnrolled && int(n)*l.copies <= mostCopies
}

// unroll lowers a copy of a body for each item of a stream, whose count is a constant.
func (l *lowering) unroll(st *stream, body func(*value)) {
	copies := l.copies
	l.copies *= int(max(st.count.low, 1))
	for i := range st.count.low {
		body(st.at(integer(i)))
	}
	l.copies = copies
}

// indexedStream begins an iteration that has count and at, and so can be taken in step with others.
func (s *scope) indexedStream(v *value) *stream {
	v = s.inOrder(v)
	if v.kind == variantKind {
		return s.indexedVariant(v)
	}
	if v.kind == maskKind {
		return s.indexedMaskStream(v)
	}
	if v.kind == vectorKind && v.flavour != dequeFlavour {
		length := s.array(v).length
		return &stream{count: length, at: func(i *value) *value {
			now := s.array(v)
			s.giveUpIf(relate(ir.NotEqual, now.length, length))
			return s.rawItem(now, i)
		}}
	}
	st := s.iterate(v)
	if st.at == nil {
		s.refuse("a generator with a condition is taken in step with something else")
	}
	return st
}

// mapped gives an iterator over what some of the rules make of each item of a stream.
func (s *scope) mapped(st *stream, change func(item *value) *value) *value {
	result := &stream{count: st.count, runsCode: true, atEnd: st.atEnd}
	if st.at != nil {
		result.at = func(i *value) *value { return change(st.at(i)) }
	}
	if st.each != nil {
		result.each = func(body func(*value)) {
			st.each(func(item *value) { body(change(item)) })
		}
	}
	return s.iterator(result)
}

// collect makes a new tuple or list of the items of an iterable, as a rope.
func (s *scope) collect(f flavour, iterable *value) *value {
	iterable = s.open(s.inOrder(iterable))
	if iterable.isSequence() {
		return s.rope(f, iterable)
	}
	if iterable.isListed() {
		return s.rope(f, s.claim(iterable.stream).listed)
	}
	return s.rope(f, s.gather(s.iterate(iterable)))
}

// snapshot gives the items of an iterable as a tuple or an array that no later change can touch.
func (s *scope) snapshot(iterable *value) *value {
	return s.materialize(s.collect(tupleFlavour, iterable))
}

// gather runs a stream, and gives its items as a tuple or a new array.
func (s *scope) gather(st *stream) *value {
	if s.gathersInRegisters(st) {
		result := tuple()
		s.unroll(st, func(item *value) { result.items = append(result.items, s.materialize(item)) })
		return result
	}
	// The array is made before its items are seen, so their type is guessed.
	maker := s.step(gatherStep).site
	runChecked := func(keep func(item *value)) {
		s.run(st, func(item *value) {
			item = s.materialize(item)
			s.requireItems([]site{maker}, s.typeOf(item), sameLength)
			keep(item)
		})
	}
	if st.count != nil {
		array := s.allocate(tupleFlavour, s.guessedItems(maker), st.count)
		filled := s.copied(zero)
		runChecked(func(item *value) { s.pushItem(array, filled, item) })
		return array
	}
	const firstRoom = 8
	vector := s.emptyVector(tupleFlavour, s.guessedItems(maker), integer(firstRoom))
	runChecked(func(item *value) { s.appendItem(vector, item) })
	return s.array(vector)
}

// gathersInRegisters reports whether a stream has so few items that the loop that gathers them is unrolled.
func (l *lowering) gathersInRegisters(st *stream) bool {
	const mostIfRolled = 2
	if st.at == nil || !st.count.fixed() {
		return false
	}
	if l.guesses.rolled {
		return st.count.low <= mostIfRolled
	}
	return st.count.low <= mostRegisters
}
