package lower

import (
	"cmp"
	"math"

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
	return s.mapped(s.iterate(iterable), func(args *value) *value { return s.step(callbackStep).call(fn, starred(args)) })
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

// cycle is itertools.cycle.
func (s *scope) cycle(iterable *value) *value {
	iterable = s.open(s.notNone(iterable))
	// A loop over a cycle has no end, after which to look for changes.
	if !iterable.isSequence() && iterable.kind != rangeKind {
		s.refuse("cycle is given an iterator")
	}
	items := s.listedEarly("cycle", iterable)
	count := number(s.pick(s.truthOf(items.array), ir.Constant(endless), zero), bounds{0, endless})
	itemAt := func(i *value) *value {
		items.check()
		return s.rawItem(items.array, s.modulo(i, s.greatest(items.array.length, integer(1))))
	}
	return s.iterator(&stream{count: count, at: itemAt})
}

// earlyList holds the items of an iterable, which Python would take only as it needs them.
type earlyList struct {
	array *value
	// check gives up, or refuses, unless the iterable would still give those items.
	check func()
}

// listedEarly takes an iterator only if nothing at all is changed before its last item is used.
func (s *scope) listedEarly(function string, iterable *value) earlyList {
	iterable = s.open(s.materialize(s.notNone(iterable)))
	changes, logged := s.changes, len(s.changeLog)
	array := s.array(s.step(operandStep).snapshot(iterable))
	if !iterable.isSequence() && iterable.kind != rangeKind {
		return earlyList{array, func() {
			if s.changes != changes || len(s.changeLog) != logged {
				s.refuse("%s is given an iterator, and something is changed meanwhile", function)
			}
		}}
	}
	if iterable.makers == nil {
		return earlyList{array, func() {}}
	}
	return earlyList{array, func() { s.giveUpUnlessSameWords(array, s.array(iterable)) }}
}

// giveUpUnlessSameWords compares two arrays of one type word by word.
func (l *lowering) giveUpUnlessSameWords(a, b *value) {
	l.giveUpIf(relate(ir.NotEqual, a.length, b.length))
	l.eachIndex(l.product(a.length, integer(int64(a.item.width()))), func(i *value) {
		offset := l.scaled(i, ir.WordBytes)
		x := l.load(l.op(ir.Add, a.word, offset), 0)
		l.giveUpIf(ir.Compare(ir.NotEqual, x, l.load(l.op(ir.Add, b.word, offset), 0)))
	})
}

// groupBy is itertools.groupby. A group can be used only within the turn of the loop that gets it.
func (s *scope) groupBy(iterable, key *value) *value {
	items := s.listedEarly("groupby", iterable)
	array := items.array
	keyAt := func(i *value) *value {
		if given(key) == nil {
			return s.rawItem(array, i)
		}
		before := s.changes
		k := s.materialize(s.step(callbackStep).apply(key, s.rawItem(array, i)))
		if s.changes != before { // it is called for some items twice
			s.refuse("the key of groupby changes something")
		}
		return k
	}
	return s.generator(func(yield func(*value)) {
		cursor := s.copied(zero)
		here := func() *value { return number(s.copied(cursor), anyLength) }
		items.check()
		s.rulesLoop(s.site, func(exit *label) {
			start := here()
			s.jumpIf(relate(ir.NotLess, start, array.length), exit)
			shared := keyAt(start)
			s.step(operandStep).rulesLoop(s.step(operandStep).site, func(ended *label) {
				s.spendFuel(one)
				s.increment(cursor)
				s.jumpIf(ir.Compare(ir.NotLess, cursor, array.length.word), ended)
				s.jumpIf(s.equal(shared, keyAt(here())).Not(), ended)
			})
			yield(tuple(shared, s.iterator(s.sequenceStream(s.section(array, start, here())))))
			items.check()
		})
	})
}

// zipLongest is itertools.zip_longest.
func (s *scope) zipLongest(iterables, fill *value) *value {
	fill = s.materialize(cmp.Or(fill, none))
	var lists []earlyList
	count := integer(0)
	for i, iterable := range s.starItems(iterables) {
		lists = append(lists, s.itemStep(i).listedEarly("zip_longest", iterable))
		count = s.greatest(count, lists[i].array.length)
	}
	st := &stream{count: count}
	for _, list := range lists {
		st.atEnd = append(st.atEnd, list.check)
	}
	st.at = func(index *value) *value {
		row := tuple()
		for _, list := range lists {
			list.check()
			row.items = append(row.items, s.choose(func(give func(*value)) {
				s.when(relate(ir.Less, index, list.array.length), func() { give(s.rawItem(list.array, index)) })
				give(fill)
			}))
		}
		return row
	}
	return s.iterator(st)
}

// transposed is zip(*rows), for a number of rows that is not known.
func (s *scope) transposed(rows *value) *value {
	rows = s.array(s.snapshot(rows))
	if rows.item.kind == neverKind {
		return s.iter(tuple())
	}
	if sample := placeholder(rows.item); !sample.isSequence() || sample.flavour.isSet() {
		s.refuse("zip is given any number of what are not tuples, lists or strings")
	}
	shortest := func() *value {
		least := s.copied(s.pick(s.truthOf(rows), ir.Constant(math.MaxInt64), zero))
		s.eachIndex(rows.length, func(i *value) {
			s.set(least, s.least(number(least, anyNatural), s.length(s.rawItem(rows, i))).word)
		})
		return number(least, anyLength)
	}
	st := &stream{count: shortest()}
	st.at = func(index *value) *value {
		itemOfRow := func(i *value) *value { return s.getItem(s.rawItem(rows, i), index) }
		return s.rope(tupleFlavour, s.step(callbackStep).gather(&stream{count: rows.length, at: itemOfRow}))
	}
	if rows.item.kind == vectorKind { // the rows may have grown meanwhile
		st.atEnd = []func(){func() { s.giveUpIf(relate(ir.NotEqual, shortest(), st.count)) }}
	}
	return s.iterator(st)
}
