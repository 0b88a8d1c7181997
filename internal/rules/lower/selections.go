package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has product, combinations and permutations where the size of their tuples is not a small constant.
// One loop then counts through an array of indices, as an odometer does.

// odometer says which indices may stand at each place.
type odometer struct {
	places *value
	// first gives the least index for the place after the one that has an index. The first place starts at 0.
	first func(index *value) *value
	// limit gives the index that is too great for a place.
	limit    func(place *value) *value
	distinct bool // no two places have one index
	// item gives what an index stands for at a place.
	item func(s *scope, place, index *value) *value
}

// tuplesOf gives an iterator over the readings of an odometer, each as a tuple of items.
func (s *scope) tuplesOf(o odometer) *value {
	o.places = s.limited(o.places, bounds{0, anyLength.high - 1})
	indexType := &typ{kind: intKind, bounds: bounds{-1, anyLength.high}}
	return s.generator(func(yield func(*value)) {
		indices := s.allocate(tupleFlavour, indexType, s.plus(o.places, integer(1)))
		s.storeItem(indices, integer(0), integer(-1))
		place := s.copied(zero)
		s.rulesLoop(s.site, func(exit *label) {
			s.nextReading(o, indices, place, exit)
			itemAt := func(i *value) *value { return o.item(s, i, number(s.rawItem(indices, i).word, anyLength)) }
			yield(s.rope(tupleFlavour, s.step(callbackStep).gather(&stream{count: o.places, at: itemAt})))
			s.decrement(place)
		})
	})
}

// nextReading moves on the index at a place, which is in a register, and fills in all the places after it.
// It jumps if there is no more.
func (l *lowering) nextReading(o odometer, indices *value, place ir.Operand, exit *label) {
	l.plainLoop(func(complete *label) {
		l.jumpIf(isNegative(place), exit)
		l.jumpIf(ir.Compare(ir.Equal, place, o.places.word), complete)
		l.spendFuel(one)
		here := number(l.copied(place), anyLength)
		index := l.plus(l.rawItem(indices, here), integer(1))
		l.storeItem(indices, here, index)
		l.block(func(next *label) {
			l.when(relate(ir.NotLess, index, o.limit(here)), func() {
				l.decrement(place)
				l.jump(next)
			})
			if o.distinct {
				l.eachIndex(here, func(i *value) { l.jumpIf(relate(ir.Equal, l.rawItem(indices, i), index), next) })
			}
			l.increment(place)
			l.storeItem(indices, number(place, anyLength), l.minus(o.first(index), integer(1)))
		})
	})
}

func fromZero(*value) *value { return integer(0) }

// ofAnySize is selection.of for a size that is not a small constant.
func (how selection) ofAnySize(s *scope, pool, size *value) *value {
	length := s.limited(s.length(pool), anyLength)
	o := odometer{places: s.limited(s.asInt(size), anyLength), first: fromZero, distinct: how == permutations}
	o.limit = func(*value) *value { return length }
	o.item = func(s *scope, _, index *value) *value { return s.getItem(pool, index) }
	switch how {
	case combinations:
		o.first = func(index *value) *value { return s.plus(index, integer(1)) }
		// Enough items must be left for the places that follow.
		o.limit = func(place *value) *value { return s.plus(s.minus(length, o.places), s.plus(place, integer(1))) }
	case combinationsWithReplacement:
		o.first = unchanged
	}
	return s.tuplesOf(o)
}

// productOfAnySize is itertools.product for a number of iterables, or of repeats, that is not a small constant.
func (s *scope) productOfAnySize(iterables, repeat *value) *value {
	listed := func(s *scope, iterable *value) *value { return s.snapshot(iterable) }
	pools := s.array(s.step(operandStep).changedItems(s.rope(tupleFlavour, iterables), listed))
	poolAt := func(place *value) *value {
		return s.rawItem(pools, s.modulo(place, s.greatest(pools.length, integer(1))))
	}
	return s.tuplesOf(odometer{
		places: s.product(s.limited(repeat, anyLength), pools.length),
		first:  fromZero,
		limit:  func(place *value) *value { return s.length(poolAt(place)) },
		item:   func(s *scope, place, index *value) *value { return s.getItem(poolAt(place), index) },
	})
}

// isSmallSize reports whether tuples of a size are made by one loop for each place.
func isSmallSize(size *value) bool {
	places, known := size.known()
	return known && 0 <= places && places <= mostSteps
}
