package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
)

// This file has what a Counter adds to a dict. An argument that is left out is nil.

// newCounter is Python's Counter(source).
func (s *scope) newCounter(source *value) *value {
	if given(source) == nil || s.notNone(source).flavour.isDict() {
		return s.dictFrom(counterFlavour, given(source))
	}
	if s.isSortedInKey(source) {
		return s.countRuns(source)
	}
	counter := s.emptyDict(counterFlavour)
	s.tally(eval.Add, counter, source)
	return counter
}

// isSortedInKey reports whether a value is a tuple of ints that was read from a Sorted field.
// A string can have such a field too, but its items are not the ints that its array holds.
func (l *lowering) isSortedInKey(v *value) bool {
	from, found := l.keys.origins[v]
	return found && from.field.Form == packing.Sorted && v.kind == arrayKind && v.flavour == tupleFlavour
}

// tallying gives the method update or subtract.
func tallying(op eval.Op) func(s *scope, counter, source *value) *value {
	return func(s *scope, counter, source *value) *value {
		if given(source) != nil {
			s.tally(op, counter, source)
		}
		return none
	}
}

// tally adds or subtracts the counts of a dict, or 1 for each item of any other iterable.
func (s *scope) tally(op eval.Op, counter, source *value) {
	change := func(key, by *value) {
		s.changeEntry(counter, key, func(count *value) *value { return s.binary(op, count, by) })
	}
	source = s.notNone(source)
	if !source.flavour.isDict() {
		s.eachRolled(source, func(key *value) { change(key, integer(1)) })
		return
	}
	s.each(view(itemsView, s.asDict(source)), func(entry *value) { change(entry.items[0], s.asCount(entry.items[1])) })
}

// asCount gives a value of a Counter, and refuses one that is not an int.
func (l *lowering) asCount(v *value) *value {
	if !v.isPlainInt() {
		l.refuse("a Counter holds what is not an int")
	}
	return v
}

// countIn gives the count of a key, which comes from asKey.
func (l *lowering) countIn(counter, key *value) *value {
	return l.asCount(l.valueOr(counter, key, func() *value { return integer(0) }))
}

// eachPairOfCounts goes through the keys of one Counter and then the other keys of a second, with both counts.
func (l *lowering) eachPairOfCounts(a, b *value, visit func(key, x, y *value)) {
	l.eachEntry(a, func(key, x *value) { visit(key, l.asCount(x), l.countIn(b, key)) })
	l.eachEntry(b, func(key, y *value) {
		l.when(l.hasKey(a, key).Not(), func() { visit(key, integer(0), l.asCount(y)) })
	})
}

// combineCounts gives the larger of two counts for |, the smaller for &, and otherwise the sum or the difference.
func (s *scope) combineCounts(op eval.Op, x, y *value) *value {
	switch op {
	case eval.Or:
		return s.greatest(x, y)
	case eval.And:
		return s.least(x, y)
	case eval.Add, eval.Sub:
		return s.binary(op, x, y)
	}
	s.refuse("%v is used on a Counter", op)
	return nil
}

// combineCounters applies an operator to two Counters, key by key, and keeps the positive counts.
func (s *scope) combineCounters(op eval.Op, a, b *value) *value {
	result := s.emptyDict(counterFlavour)
	s.eachPairOfCounts(a, b, func(key, x, y *value) {
		count := s.combineCounts(op, x, y)
		s.requireItems(result.makers, s.typeOf(tuple(key, count)), sameLength)
		s.when(relate(ir.Less, integer(0), count), func() { s.addEntry(result, key, count) })
	})
	return result
}

// signedCounter is +counter or -counter.
func (s *scope) signedCounter(op syntax.Operator, counter *value) *value {
	empty := s.step(operandStep).emptyDict(counterFlavour)
	if op == syntax.USub {
		return s.combineCounters(eval.Sub, empty, s.asDict(counter))
	}
	return s.combineCounters(eval.Add, empty, s.asDict(counter))
}

// updateCounter is an operator such as += on a Counter. The keys come in the same order as they do for a + b.
func (s *scope) updateCounter(op eval.Op, counter, other *value) {
	other = s.notNone(other)
	if other.flavour != counterFlavour {
		s.refuse("%v= is used on a Counter and %s", op, describe(other))
	}
	counter = s.changeableDict(counter, never)
	entries := s.entries(s.combineCounters(op, counter, s.asDict(other)))
	s.replaceItems(s.changeableDict(counter, entries.item), entries)
	s.shorten(counter, entries.length)
}

// isIncluded is Python's a < b or a <= b, for Counters.
func (s *scope) isIncluded(op syntax.Operator, a, b *value) ir.Test {
	return s.truthOf(s.decide(func(no *label) {
		differences := s.copied(zero)
		s.eachPairOfCounts(s.asDict(a), s.asDict(b), func(_, x, y *value) {
			s.jumpIf(relate(ir.Less, y, x), no)
			s.addTo(differences, s.boolean(relate(ir.NotEqual, x, y)).word)
		})
		if op == syntax.Lt {
			s.jumpIf(isZero(differences), no)
		}
	}))
}

func (s *scope) counterTotal(counter *value) *value {
	return s.sum(view(valuesView, s.asDict(counter)), nil)
}

func (s *scope) mostCommon(counter, count *value) *value {
	countOfEntry := boundFunction(func(s *scope, _ []*value, args arguments) *value {
		return args.positional[0].value.items[1]
	})
	all := s.sorted(view(itemsView, s.asDict(counter)), countOfEntry, true)
	if given(count) == nil {
		return s.rope(listFlavour, all)
	}
	return s.firstItems(all, count)
}

// firstItems gives a list of the first items of a tuple or an array. A negative count takes none.
func (s *scope) firstItems(sequence, count *value) *value {
	if s.notNone(count).kind != intKind {
		s.refuse("a count is not an int")
	}
	return s.rope(listFlavour, s.getSlice(sequence, none, s.greatest(s.asInt(count), integer(0)), none))
}
