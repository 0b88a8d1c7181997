package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has slices with any step. A part of a slice that is left out is none.

// sliceIndices gives the indices that a slice takes of a sequence of some length: the first, the step, and how many.
func (s *scope) sliceIndices(lower, upper, step, length *value) (first, by, count *value) {
	const mostStep = 1 << 30
	by = s.limited(s.intOr(given(step), 1), bounds{-mostStep, mostStep})
	s.giveUpIf(relate(ir.Equal, by, integer(0)))
	// countOf gives the number of strides that start within a span.
	countOf := func(span, stride *value) *value {
		stride = s.greatest(stride, integer(1)) // as it is, but the bounds must say so
		roundedUp := s.plus(s.greatest(span, integer(0)), s.minus(stride, integer(1)))
		return s.floorDiv(roundedUp, stride)
	}
	both := s.choose(func(give func(*value)) {
		s.when(relate(ir.Less, integer(0), by), func() {
			start, stop := s.sliceBounds(lower, upper, length)
			give(tuple(start, countOf(s.minus(stop, start), by)))
		})
		start := s.backwardBound(lower, length, s.minus(length, integer(1)))
		stop := s.backwardBound(upper, length, integer(-1))
		give(tuple(start, countOf(s.minus(start, stop), s.negated(by))))
	})
	return both.items[0], by, both.items[1]
}

// backwardBound turns a bound of a slice that runs backward into an index, from -1 to the last.
func (l *lowering) backwardBound(key, length, fallback *value) *value {
	if key.kind == noneKind {
		return fallback
	}
	index := l.asInt(key)
	fromEnd := l.greatest(l.fromEnd(index, length), integer(-1))
	word := l.pick(relate(ir.Less, index, integer(0)), fromEnd.word, index.word)
	if index.low >= 0 {
		fromEnd = index
	}
	either := bounds{min(max(index.low, 0), fromEnd.low), max(index.high, fromEnd.high)}
	return l.least(number(word, either), l.minus(length, integer(1)))
}

// steppedSlice is Python's v[lower:upper:step], for a tuple or an array.
func (s *scope) steppedSlice(v, lower, upper, step *value) *value {
	first, by, count := s.sliceIndices(lower, upper, step, s.length(v))
	items := s.itemsAt(v, count, func(i *value) *value { return s.plus(first, s.product(i, by)) })
	return s.rope(v.flavour, items)
}

// rangeSlice is Python's r[lower:upper:step], for a range.
func (s *scope) rangeSlice(r, lower, upper, step *value) *value {
	first, by, count := s.sliceIndices(lower, upper, step, s.length(r))
	_, _, stride := r.rangeParts()
	start := s.rangeItem(r, first)
	stride = s.product(stride, by)
	return rangeValue(start, s.plus(start, s.product(count, stride)), stride)
}

// setSteppedSlice is Python's list[lower:upper:step] = iterable. It gives up unless the length stays the same.
func (s *scope) setSteppedSlice(list, lower, upper, step, iterable *value) {
	items := s.array(s.snapshot(iterable))
	array := s.array(s.changeableList(s.sliceable(list), items.item, sameLength))
	first, by, count := s.sliceIndices(lower, upper, step, array.length)
	s.giveUpIf(relate(ir.NotEqual, count, items.length))
	s.eachIndex(items.length, func(i *value) {
		s.storeItem(array, s.plus(first, s.product(i, by)), s.rawItem(items, i))
	})
}
