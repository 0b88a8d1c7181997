package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
)

// Rules often keep a multiset as a sorted tuple, count it with Counter, change the counts, and give
// tuple(sorted(counts.elements())). This file makes those steps quick. A keyed program never lists the elements of
// such a move: it packs the counts.

// countRuns is Counter(array), for an array of ints in which equal ones stand together. It needs no branch.
func (s *scope) countRuns(array *value) *value {
	makers := []site{s.site}
	s.requireItems(makers, compound(tupleKind, tupleFlavour, array.item, lengthType), sameLength)
	entries := s.allocate(tupleFlavour, s.guessedItems(s.site), s.plus(array.length, integer(spareEntries)))
	entries.makers = makers
	last := s.copied(ir.Constant(-1)) // the index of the entry for the present run
	count := s.copied(zero)
	previous := s.copied(ir.Constant(anyInt.low)) // which no position holds
	s.eachIndex(array.length, func(i *value) {
		item := s.rawItem(array, i)
		isNew := ir.Compare(ir.NotEqual, item.word, previous)
		s.addTo(last, s.pick(isNew, one, zero))
		s.set(count, s.pick(isNew, one, s.op(ir.Add, count, one)))
		s.storeItem(entries, number(last, anyLength), tuple(item, number(count, anyLength)))
		s.set(previous, item.word)
	})
	return s.dictOfArray(counterFlavour, entries, number(s.op(ir.Add, last, one), anyLength))
}

// elements says which Counter an array lists.
type elements struct {
	counter *value
	length  *value // of the array
	listing *onDemand
	// Where the array was made: the Counter is the same as long as these are.
	changes int
	loop    *ir.Code

	inOrder  ir.Test // the condition that the keys were listed in rising order
	isSorted bool    // the array has been sorted since
}

// counterElements gives each key as often as its count. It lists them at once, as the evaluator does.
func (s *scope) counterElements(counter *value) *value {
	counter = s.asDict(counter)
	if counter.item.kind == neverKind {
		return s.iter(tuple())
	}
	array := &value{kind: arrayKind, flavour: tupleFlavour, item: counter.item.items[0], word: s.register()}
	array.length = number(s.register(), anyLength)
	from := &elements{counter: counter, length: array.length, changes: s.changes, loop: s.loop}
	from.listing = s.newOnDemand(array.word, array.length.word)
	s.addOnDemand(from.listing, func() { from.inOrder = s.listElements(counter, array) })
	array.source = &source{address: array.word, elements: from}

	st := s.sequenceStream(array)
	st.listed = array
	return s.iterator(st)
}

// listElements makes an array of the elements of a Counter, and sets the registers of its address and its length.
// It gives the condition that they are known to be in order.
func (l *lowering) listElements(counter, array *value) (inOrder ir.Test) {
	// Short runs are the rule, and a loop over each would mostly cost its mispredicted end. So a few copies are stored
	// whatever the count, and the next run overwrites those that are too many.
	const copiesAnyway = 4
	keyBytes := bytesOf(array.item.width())
	l.set(array.word, l.reserve(ir.Constant(copiesAnyway*keyBytes)))
	run := &value{kind: arrayKind, item: array.item, word: l.copied(array.word)}
	total := l.copied(zero)
	descents := l.copied(zero)
	previous := l.copied(ir.Constant(anyInt.low))
	l.eachEntry(counter, func(key, v *value) {
		count := l.limited(l.greatest(l.asCount(v), integer(0)), anyLength)
		bytes := l.scaled(count, keyBytes)
		l.reserve(bytes)
		for i := range int64(copiesAnyway) {
			l.storeItem(run, integer(i), key)
		}
		l.when(relate(ir.Less, integer(copiesAnyway), count), func() {
			l.eachIndex(count, func(i *value) { l.storeItem(run, i, key) })
		})
		l.addTo(run.word, bytes)
		l.addTo(total, count.word)
		if key.kind == intKind {
			l.addTo(descents, l.pick(ir.Compare(ir.Less, key.word, previous), one, zero))
			l.set(previous, key.word)
		}
	})
	l.set(array.length.word, l.limited(number(total, anyNatural), anyLength).word)
	if array.item.kind != intKind {
		return neverHolds
	}
	return isZero(descents)
}

// isListed reports whether a value is an iterator over the elements of a Counter.
func (v *value) isListed() bool { return v.kind == streamKind && v.stream.listed != nil }

// sortListed sorts the items of an iterator that isListed, where they lie.
func (l *lowering) sortListed(iterator *value) *value {
	array := l.claim(iterator.stream).listed
	from := *array.source.elements
	l.addOnDemand(from.listing, func() {
		l.when(from.inOrder.Not(), func() { l.sortInPlace(array, l.less) })
	})
	from.isSorted = true
	sorted := *array
	sorted.source = &source{address: array.word, elements: &from}
	return &sorted
}

// countedBy gives the Counter of ints whose sorted elements a sequence is, or nil.
func (l *lowering) countedBy(v *value) *value {
	if v.kind == ropeKind && len(v.items) == 1 && !v.borrows {
		v = v.items[0]
	}
	if v.kind != arrayKind || v.source == nil || v.source.elements == nil || v.source.address != v.word {
		return nil
	}
	from := v.source.elements
	isSame := from.isSorted && from.length == v.length && from.changes == l.changes && from.loop == l.loop
	if !isSame || !placeholder(v.item).isPlainInt() {
		return nil
	}
	return from.counter
}

// mostCountedCodes is the most different items of a Sorted field for which packCounts is used.
const mostCountedCodes = 32

// packCounts is packSorted for the elements of a Counter. The items must rise.
func (l *lowering) packCounts(counter *value, f *packing.Field) ir.Operand {
	codes := int64(f.Item().Numbers.LastCode()) + 1
	counts := l.buildFromRegisters(noFlavour, slices.Repeat([]*value{integer(0)}, int(codes)), lengthType)
	l.eachEntry(counter, func(key, v *value) {
		// A key that has no elements need not fit the field, so it is taken for one that does.
		count := l.least(l.greatest(l.asCount(v), integer(0)), integer(wordBits))
		lowest := integer(f.Item().Numbers.Low)
		item := number(l.pick(isZero(count.word), lowest.word, key.word), key.union(lowest.bounds))
		code := number(l.packItem(item, f.Item()), anyLength)
		l.storeItem(counts, code, l.plus(l.rawItem(counts, code), count))
	})

	// From the highest item down, each adds a bit of 0 and then, below that, a bit of 1 for each of its elements.
	bits, length := zero, integer(0)
	for code := codes - 1; code >= 0; code-- {
		count := l.rawItem(counts, integer(code))
		marked := l.op(ir.Add, l.op(ir.Add, bits, bits), one)
		bits = l.op(ir.Sub, l.op(ir.Shl, marked, count.word), one)
		length = l.plus(length, count)
	}
	l.encode(length, f.Length)
	return bits
}
