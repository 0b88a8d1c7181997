package lower

import (
	"cmp"
	"math"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the iterations that list their items first, where Python takes each as it needs it.
// An argument that is left out is nil.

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
		logged, variables := len(s.changeLog), len(s.variables)
		k := s.materialize(s.step(callbackStep).apply(key, s.rawItem(array, i)))
		if s.hasChangedSince(logged, variables) { // it is called for some items twice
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
