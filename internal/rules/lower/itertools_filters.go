package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the functions of itertools that go once through an iterable. An argument that is left out is nil.

// endless is the count of a stream that never ends. Fuel runs out long before. It is too great for rangeLoop to spend
// the fuel for all the turns at once.
const endless = 1 << 50

// untilStopped gives an iterator over what visit yields for each item of an iterable, until that jumps to its label.
// Before the first item, begin lowers what sets up any state, and gives visit.
func (s *scope) untilStopped(iterable *value, begin func(yield func(*value), stop *label) (visit func(*value))) *value {
	st := s.iterate(iterable)
	return s.generator(func(yield func(*value)) {
		s.block(func(stop *label) {
			visit := begin(yield, stop)
			s.run(st, func(item *value) { visit(s.materialize(item)) })
		})
	})
}

// passes gives the condition that a function gives a true value for an item.
func (s *scope) passes(test, item *value) ir.Test {
	return s.truthOf(s.step(callbackStep).apply(test, item))
}

func (s *scope) takeWhile(test, iterable *value) *value {
	return s.untilStopped(iterable, func(yield func(*value), stop *label) func(*value) {
		return func(item *value) {
			s.jumpIf(s.passes(test, item).Not(), stop)
			yield(item)
		}
	})
}

func (s *scope) dropWhile(test, iterable *value) *value {
	return s.untilStopped(iterable, func(yield func(*value), _ *label) func(*value) {
		started := s.copied(zero)
		return func(item *value) {
			s.block(func(dropped *label) {
				s.when(isZero(started), func() { s.jumpIf(s.passes(test, item), dropped) })
				s.set(started, one)
				yield(item)
			})
		}
	})
}

func (s *scope) filterFalse(test, iterable *value) *value {
	fails := func(s *scope, held []*value, args arguments) *value {
		if held[0].kind == noneKind {
			return s.boolean(s.truthOf(args.positional[0].value).Not())
		}
		return s.boolean(s.truthOf(s.call(held[0], args)).Not())
	}
	return s.filter(boundFunction(fails, test), iterable)
}

func (s *scope) starMap(fn, iterable *value) *value {
	caller := s.step(callbackStep).withoutHandlers() // the calls may be made after a try around this has ended
	return s.mapped(s.iterate(iterable), func(args *value) *value { return caller.call(fn, starred(args)) })
}

func (s *scope) compress(iterable, selectors *value) *value {
	pairs := s.iterator(s.step(operandStep).inStep([]*value{iterable, selectors}))
	return s.untilStopped(pairs, func(yield func(*value), _ *label) func(*value) {
		return func(pair *value) { s.when(s.truthOf(pair.items[1]), func() { yield(pair.items[0]) }) }
	})
}

// islice gives up where the start is past the stop, since Python then takes more items than the stop says.
func (s *scope) islice(iterable, start, stop, step *value) *value {
	if stop == nil {
		start, stop = nil, start
	}
	first := s.limited(s.intOr(given(start), 0), bounds{0, endless})
	end := s.limited(s.intOr(given(stop), endless), bounds{0, endless})
	by := s.limited(s.intOr(given(step), 1), bounds{1, endless})
	s.giveUpIf(relate(ir.Less, end, first))
	return s.untilStopped(iterable, func(yield func(*value), done *label) func(*value) {
		taken := s.copied(zero)
		next := s.copied(first.word)
		s.jumpIf(relate(ir.Equal, end, integer(0)), done)
		return func(item *value) {
			s.when(ir.Compare(ir.Equal, taken, next), func() {
				s.addTo(next, by.word)
				yield(item)
			})
			s.increment(taken)
			s.jumpIf(ir.Compare(ir.Equal, taken, end.word), done)
		}
	})
}

// runningTotals is itertools.accumulate.
func (s *scope) runningTotals(iterable, fn, initial *value) *value {
	if initial != nil && initial.kind == maybeKind {
		s.refuse("accumulate starts from what may be None")
	}
	if given(initial) != nil {
		iterable = s.step(operandStep).chain(tuple(tuple(s.materialize(initial)), iterable))
	}
	st := s.iterate(iterable)
	combine := func(total, item *value) *value {
		if given(fn) == nil {
			return s.binary(eval.Add, total, item)
		}
		return s.step(callbackStep).apply(fn, total, item)
	}
	return s.generator(func(yield func(*value)) { s.accumulateEach(st, unset, combine, yield) })
}

// repeat is itertools.repeat.
func (s *scope) repeat(item, times *value) *value {
	item = s.materialize(item)
	count := s.greatest(s.intOr(times, endless), integer(0))
	return s.iterator(&stream{count: count, at: func(*value) *value { return item }})
}
