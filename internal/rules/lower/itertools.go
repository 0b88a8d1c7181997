package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the functions of Python's itertools. An argument that is left out is nil.

func (s *scope) chain(iterables *value) *value {
	outer := s.iterate(iterables)
	return s.generator(func(yield func(*value)) {
		s.run(outer, func(items *value) { s.step(callbackStep).each(items, yield) })
	})
}

func (s *scope) pairwise(iterable *value) *value {
	if iterable.kind == streamKind { // each item is taken twice below
		return s.pairsOfIterator(iterable)
	}
	if iterable.makers != nil { // and the loop may change an item in between
		return s.pairsOfIterator(s.iterator(s.iterate(iterable)))
	}
	st := s.indexedStream(iterable)
	count := s.greatest(s.minus(st.count, integer(1)), integer(0))
	pairAt := func(i *value) *value { return tuple(st.at(i), st.at(s.plus(i, integer(1)))) }
	return s.iterator(&stream{count: count, at: pairAt, atEnd: st.atEnd})
}

// pairsOfIterator is pairwise, by keeping each item until the next.
func (s *scope) pairsOfIterator(iterator *value) *value {
	st := s.iterate(iterator)
	return s.generator(func(yield func(*value)) {
		s.accumulateEach(st, unset, func(previous, item *value) *value {
			yield(tuple(previous, item))
			return item
		}, func(*value) {})
	})
}

// countFrom is itertools.count, as a very long range.
func (s *scope) countFrom(start, step *value) *value {
	const farEnough = 1 << 62
	start = s.countedInt(start, 0)
	step = s.countedInt(step, 1)
	return s.generator(func(yield func(*value)) {
		s.rangeLoop(start, integer(farEnough), step, yield)
		s.giveUp()
	})
}

// countedInt gives an argument of count. Python allows a float there, so that is refused, and not given up on.
func (l *lowering) countedInt(v *value, fallback int64) *value {
	if v != nil && v.kind == floatKind {
		l.refuse("a float is counted from")
	}
	return l.intOr(v, fallback)
}

// cartesianProduct is itertools.product.
func (s *scope) cartesianProduct(iterables, repeat *value) *value {
	repeat = s.intOr(repeat, 1)
	size := s.product(repeat, s.length(iterables))
	if !isSmallSize(size) || !repeat.fixed() || !s.length(iterables).fixed() {
		return s.productOfAnySize(iterables, repeat)
	}
	var pools []*value
	for i, iterable := range s.starItems(iterables) {
		pools = append(pools, s.step(i).pool(iterable))
	}
	return s.nestedLoops(size, func(s *scope, chosen []*value, body func(*value)) {
		s.each(pools[len(chosen)%len(pools)], body)
	})
}

// selection is a way of choosing indices of a pool, one after another.
type selection uint8

const (
	combinations                selection = iota // each is above the one before
	combinationsWithReplacement                  // each is not below the one before
	permutations                                 // each differs from all before
)

// of gives an iterator over the selections of some size from an iterable.
func (how selection) of(s *scope, iterable, size *value) *value {
	if given(size) == nil && how != permutations { // only they take None for the whole length
		s.giveUp()
	}
	pool := s.pool(iterable)
	if pool.kind == tupleKind {
		pool = s.array(pool)
	}
	size = cmp.Or(given(size), s.length(pool))
	if !isSmallSize(size) {
		return how.ofAnySize(s, pool, size)
	}
	rows := s.nestedLoops(size, func(s *scope, chosen []*value, body func(*value)) {
		s.eachNextIndex(how, pool, chosen, body)
	})
	return s.mapped(s.iterate(rows), func(indices *value) *value {
		items := tuple()
		for _, i := range indices.items {
			items.items = append(items.items, s.getItem(pool, i))
		}
		return items
	})
}

// eachNextIndex lowers a loop over the indices of a pool that may follow those chosen so far.
func (s *scope) eachNextIndex(how selection, pool *value, chosen []*value, body func(*value)) {
	start := integer(0)
	if len(chosen) > 0 {
		previous := chosen[len(chosen)-1]
		switch how {
		case combinations:
			start = s.plus(previous, integer(1))
		case combinationsWithReplacement:
			start = previous
		}
	}
	s.rangeLoop(start, s.length(pool), integer(1), func(i *value) {
		s.block(func(taken *label) {
			if how == permutations {
				for _, earlier := range chosen {
					s.jumpIf(relate(ir.Equal, i, earlier), taken)
				}
			}
			body(i)
		})
	})
}

// pool gives the items of an iterable, to be gone through many times.
func (s *scope) pool(iterable *value) *value {
	iterable = s.open(s.inOrder(iterable))
	if iterable.kind == rangeKind {
		return iterable
	}
	return s.snapshot(iterable)
}

// nestedLoops gives an iterator over tuples of a small constant size, by one loop within another for each place.
// It calls loop to lower each, with what the loops around it have chosen.
func (s *scope) nestedLoops(size *value, loop func(s *scope, chosen []*value, body func(*value))) *value {
	return s.generator(func(yield func(*value)) {
		var chooseRest func(chosen []*value)
		chooseRest = func(chosen []*value) {
			if len(chosen) == int(size.low) {
				yield(tuple(chosen...))
				return
			}
			loop(s.step(len(chosen)), chosen, func(v *value) { chooseRest(append(slices.Clip(chosen), v)) })
		}
		chooseRest(nil)
	})
}
