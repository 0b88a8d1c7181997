package lower

import (
	"cmp"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has Python's builtins that make or take an iterator. An argument that is left out is nil.

func (s *scope) iter(iterable *value) *value {
	if iterable.kind == streamKind {
		return iterable
	}
	if s.guesses.resumed[s.site] {
		return s.resumable(s.materialize(iterable))
	}
	st := s.iterate(iterable)
	st.maker = s.site
	return s.iterator(st)
}

// next lowers a loop that is left at its first item.
func (s *scope) next(iterator, fallback *value) *value {
	if iterator.isInstance() {
		s.refuse("next is given %s", describe(iterator))
	}
	if iterator.kind != streamKind {
		s.giveUp()
	}
	return s.choose(func(give func(*value)) {
		s.each(iterator, give)
		if fallback == nil {
			s.raise(eval.StopIteration)
		}
		give(fallback)
	})
}

func (s *scope) zip(iterables, strict *value) *value {
	isStrict := s.truthOf(cmp.Or(strict, none))
	if s.inRegisters(s.rope(tupleFlavour, iterables)).kind != tupleKind {
		s.giveUpIf(isStrict)
		return s.transposed(iterables)
	}
	items := s.starItems(s.materialize(iterables))
	st := s.inStep(items)
	if isStrict.Is == ir.Never {
		return s.iterator(st)
	}
	for _, item := range items {
		if item.kind == streamKind || st.count == nil {
			s.refuse("a strict zip is given an iterator")
		}
		s.when(isStrict, func() { s.giveUpIf(relate(ir.NotEqual, s.length(item), st.count)) })
	}
	return s.iterator(st)
}

// inStep gives the stream of the tuples that have an item of each of some iterables.
func (s *scope) inStep(iterables []*value) *stream {
	if len(iterables) == 0 {
		return s.iterate(tuple())
	}
	if slices.ContainsFunc(iterables, isGenerator) {
		return s.inStepWithGenerator(iterables)
	}
	streams := make([]*stream, len(iterables))
	count := integer(math.MaxInt64)
	for i, iterable := range iterables {
		streams[i] = s.step(i).indexedStream(iterable)
		count = s.least(count, streams[i].count)
	}
	// Python takes one more item from each iteration before the first that ends. Where that would run some of the
	// rules, the position is left to the evaluator.
	shortestSoFar := integer(math.MaxInt64)
	runsCode := false
	for _, st := range streams {
		shortestSoFar = s.least(shortestSoFar, st.count)
		if st.runsCode {
			s.giveUpIf(relate(ir.Less, count, shortestSoFar))
			runsCode = true
		}
	}
	return &stream{count: count, runsCode: runsCode, atEnd: checksAtEnd(streams), at: func(index *value) *value {
		row := tuple()
		for _, st := range streams {
			row.items = append(row.items, s.materialize(st.at(index)))
		}
		return row
	}}
}

func (s *scope) enumerate(iterable, start *value) *value {
	start = s.intOr(start, 0)
	st := s.iterate(iterable)
	if st.at != nil {
		pairAt := func(i *value) *value { return tuple(s.plus(start, i), st.at(i)) }
		return s.iterator(&stream{count: st.count, runsCode: st.runsCode, atEnd: st.atEnd, at: pairAt})
	}
	return s.generator(func(yield func(*value)) {
		const mostItems = 1 << 40 // fuel runs out long before
		counter := s.copied(zero)
		s.run(st, func(item *value) {
			i := number(s.copied(counter), bounds{0, mostItems})
			s.increment(counter)
			yield(tuple(s.plus(start, i), item))
		})
	})
}

func (s *scope) reversed(sequence *value) *value {
	sequence = s.notNone(sequence)
	if sequence.isInstance() {
		return s.onlySpecial(sequence, "__reversed__")
	}
	if sequence.kind == streamKind || sequence.flavour.isSet() {
		s.giveUp()
	}
	st := s.indexedStream(sequence)
	return s.iterator(&stream{count: st.count, atEnd: st.atEnd, at: func(i *value) *value {
		last := s.minus(st.count, integer(1))
		return st.at(s.minus(last, i))
	}})
}

// mapItems is Python's map(fn, iterable, *more).
func (s *scope) mapItems(fn, iterable, more *value) *value {
	others := s.starItems(more)
	if len(others) == 0 {
		return s.mapped(s.iterate(iterable), func(item *value) *value { return s.step(callbackStep).apply(fn, item) })
	}
	rows := s.inStep(append([]*value{iterable}, others...))
	return s.mapped(rows, func(row *value) *value { return s.apply(fn, row.items...) })
}

func (s *scope) filter(test, iterable *value) *value {
	st := s.iterate(iterable)
	return s.generator(func(yield func(*value)) {
		s.run(st, func(item *value) {
			item = s.materialize(item)
			verdict := item
			if test.kind != noneKind {
				verdict = s.step(callbackStep).apply(test, item)
			}
			s.when(s.truthOf(verdict), func() { yield(item) })
		})
	})
}
