package lower

import (
	"cmp"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the functions that make one value of the items of an iterable. An argument that is left out is nil.

// combiner gives the total that follows another and an item.
type combiner func(total, item *value) *value

// accumulate combines the items of an iterable into a total, which starts as first.
// If that is unset, the first item takes its place, and the result may be unset too.
func (s *scope) accumulate(iterable, first *value, combine combiner) *value {
	first = s.materialize(first)
	return s.accumulateEach(s.iterate(iterable), first, combine, func(*value) {})
}

// accumulateEach is accumulate for a stream. After each item it gives visit the total so far.
func (s *scope) accumulateEach(st *stream, first *value, combine combiner, visit func(total *value)) *value {
	total := s.newVariable(variableID{site: s.site})
	s.put(total, first)
	s.run(st, func(item *value) {
		item = s.materialize(item)
		start := func() { s.put(total, item) }
		addTo := func(soFar *value) { s.put(total, s.materialize(combine(soFar, item))) }
		switch soFar := s.readTotal(total); {
		case soFar.kind == unsetKind:
			start()
		case soFar.flavour == orUnset:
			s.ifElse(nonZero(soFar.word), func() { addTo(s.notNone(soFar.inner())) }, start)
		default:
			addTo(soFar)
		}
		visit(s.readTotal(total))
	})
	result := s.readTotal(total)
	s.put(total, nil) // so that later blocks need not carry it
	return result
}

func (l *lowering) readTotal(total variable) *value {
	v := l.get(total)
	if v == nil {
		l.refuseTypes("the values here are of different types")
	}
	return v
}

// finishTotal gives what finish makes of a total. Where that is unset it gives a fallback, or gives up if that is nil.
func (s *scope) finishTotal(total, fallback *value, finish func(*value) *value) *value {
	if total.kind != unsetKind && total.flavour != orUnset {
		return finish(total)
	}
	return s.choose(func(give func(*value)) {
		if total.kind != unsetKind {
			s.when(nonZero(total.word), func() { give(finish(s.notNone(total.inner()))) })
		}
		give(s.orGiveUp(fallback))
	})
}

func unchanged(v *value) *value { return v }

func (s *scope) sum(iterable, start *value) *value {
	first := s.notText(cmp.Or(start, integer(0)))
	return s.accumulate(iterable, first, func(total, item *value) *value { return s.binary(eval.Add, total, item) })
}

func (s *scope) prod(iterable, start *value) *value {
	multiply := func(total, item *value) *value { return s.binary(eval.Mul, total, item) }
	return s.accumulate(iterable, cmp.Or(start, integer(1)), multiply)
}

func (s *scope) gcd(ints *value) *value {
	divisor := func(total, item *value) *value { return s.commonDivisor(total, s.asInt(item)) }
	return s.accumulate(ints, integer(0), divisor)
}

func (s *scope) reduce(fn, iterable, initial *value) *value {
	total := s.accumulate(iterable, cmp.Or(initial, unset), func(total, item *value) *value {
		return s.step(callbackStep).apply(fn, total, item)
	})
	return s.finishTotal(total, nil, unchanged)
}

func (s *scope) anyOf(iterable *value) *value { return s.firstWithTruth(iterable, true) }

func (s *scope) allOf(iterable *value) *value { return s.firstWithTruth(iterable, false) }

// firstWithTruth gives a truth as soon as an item has it, and the opposite if none has.
func (s *scope) firstWithTruth(iterable *value, sought bool) *value {
	return s.choose(func(give func(*value)) {
		s.each(iterable, func(item *value) {
			s.when(testIs(s.truthOf(item), sought), func() { give(truth(sought)) })
		})
		give(truth(!sought))
	})
}

// extreme is min or max.
type extreme uint8

const (
	minimum extreme = iota
	maximum
)

// of lowers a call, whose positional arguments are one iterable or several items. Of equal items it gives the first.
func (which extreme) of(s *scope, args, key, fallback *value) *value {
	items := s.inRegisters(s.rope(tupleFlavour, args))
	if items.kind == tupleKind && len(items.items) == 1 {
		items = items.items[0]
	} else {
		s.giveUpIf(relate(ir.Less, s.length(items), integer(2)))
		if fallback != nil { // Python allows a default only with one iterable
			s.giveUp()
		}
	}
	if given(key) == nil {
		best := s.accumulate(items, unset, func(best, item *value) *value { return which.better(s, best, item) })
		return s.finishTotal(best, fallback, unchanged)
	}
	// Each item is paired with its key, so that the key is worked out once.
	pairs := s.mapped(s.iterate(items), func(item *value) *value {
		item = s.materialize(item)
		return tuple(s.step(callbackStep).apply(key, item), item)
	})
	best := s.accumulate(pairs, unset, func(best, pair *value) *value {
		return which.betterByKey(s, best, pair, best.items[0], pair.items[0])
	})
	return s.finishTotal(best, fallback, func(pair *value) *value { return pair.items[1] })
}

// better gives the best so far, or an item that beats it. For ints that needs no branch.
func (which extreme) better(s *scope, best, item *value) *value {
	switch {
	case best.kind != intKind || item.kind != intKind:
		return which.betterByKey(s, best, item, best, item)
	case which == maximum:
		return s.greatest(best, item)
	}
	return s.least(best, item)
}

func (which extreme) betterByKey(s *scope, best, item, bestKey, itemKey *value) *value {
	lower, higher := itemKey, bestKey // if the item is better
	if which == maximum {
		lower, higher = bestKey, itemKey
	}
	return s.choose(func(give func(*value)) {
		s.when(s.less(lower, higher), func() { give(item) })
		give(best)
	})
}
