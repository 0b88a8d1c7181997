package lower

import (
	"iter"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// mostNetwork is the most ints that are sorted in registers, with no branch.
const mostNetwork = 8

// ordering gives the condition that one item goes before another.
type ordering func(a, b *value) ir.Test

// sorted gives the items of an iterable in order, as a new tuple or array. The key may be nil.
func (s *scope) sorted(iterable, key *value, reverse bool) *value {
	if key == nil && !reverse && iterable.isListed() {
		return s.sortListed(iterable)
	}
	items := s.inRegisters(s.collect(tupleFlavour, iterable))
	if key == nil && isFewInts(items) {
		return s.sortInRegisters(items.items, reverse)
	}
	before := s.less
	if reverse {
		before = func(a, b *value) ir.Test { return s.less(b, a) }
	}
	if key != nil {
		return s.sortByKey(items, key, reverse, before)
	}
	return s.sortedCopy(items, before)
}

// sortedEitherWay is sorted for the optional arguments key and reverse.
func (s *scope) sortedEitherWay(iterable, key, reverse *value) *value {
	anyFlag := bounds{math.MinInt32, math.MaxInt32} // Python raises for a greater one
	falls := s.truthOf(s.limited(s.intOr(reverse, 0), anyFlag))
	if falls.IsConstant() {
		return s.sorted(iterable, given(key), falls.Is == ir.Always)
	}
	items := s.snapshot(iterable)
	return s.choose(func(give func(*value)) {
		s.when(falls, func() { give(s.step(operandStep).sorted(items, given(key), true)) })
		give(s.step(callbackStep).sorted(items, given(key), false))
	})
}

// sortedBy is sorted for an ordering that is Python's own for ints.
func (s *scope) sortedBy(iterable *value, before ordering) *value {
	items := s.inRegisters(s.collect(tupleFlavour, iterable))
	if isFewInts(items) {
		return s.sortInRegisters(items.items, false)
	}
	return s.sortedCopy(items, before)
}

// sortedCopy gives the items of a sequence in order, as a new array.
func (l *lowering) sortedCopy(items *value, before ordering) *value {
	pieces := l.materializedPieces(items)
	array := l.buildWritable(pieces, l.itemType(pieces))
	array.flavour = tupleFlavour
	l.sortInPlace(array, before)
	return array
}

func isFewInts(v *value) bool {
	isOther := func(item *value) bool { return item.kind != intKind }
	return v.kind == tupleKind && len(v.items) <= mostNetwork && !slices.ContainsFunc(v.items, isOther)
}

func (l *lowering) sortInRegisters(ints []*value, reverse bool) *value {
	row := slices.Clone(ints)
	for i, j := range network(len(row)) {
		// Each gives its first argument in a tie, so equal items, such as 1 and True, both stay where they are.
		row[i], row[j] = l.least(row[i], row[j]), l.greatest(row[j], row[i])
	}
	if reverse {
		slices.Reverse(row)
	}
	return tuple(row...)
}

// network gives the pairs of places to put in order, in turn, to sort any n items: Batcher's odd-even merge sort.
// It merges sorted runs in pairs, by comparing items at gaps that halve.
func network(n int) iter.Seq2[int, int] {
	return func(yield func(i, j int) bool) {
		for run := 1; run < n; run *= 2 {
			for gap := run; gap > 0; gap /= 2 {
				first := gap % run
				for i := first; i+gap < n; i++ {
					// From the first place on, stretches of gap places are in turn the lower and the upper of pairs.
					isLower := (i-first)/gap%2 == 0
					inOneMerge := i/(2*run) == (i+gap)/(2*run)
					if isLower && inOneMerge && !yield(i, i+gap) {
						return
					}
				}
			}
		}
	}
}

// sortByKey sorts pairs of a key and an index, and then takes the items at those indices. The index keeps items with
// equal keys in their order. Python keeps that order in a reverse sort too, so there the index is negated.
func (s *scope) sortByKey(items, key *value, reverse bool, before ordering) *value {
	items = s.array(s.materialize(items))
	pairAt := func(i *value) *value {
		k := s.apply(key, s.rawItem(items, i))
		if reverse {
			return tuple(k, s.negated(i))
		}
		return tuple(k, i)
	}
	pieces := s.pieces(s.step(callbackStep).gather(&stream{count: items.length, at: pairAt}))
	pairs := s.buildWritable(pieces, s.itemType(pieces))
	s.sortInPlace(pairs, before)
	return s.itemsAt(items, items.length, func(i *value) *value {
		index := s.rawItem(pairs, i).items[1]
		return s.magnitude(index)
	})
}

// sortInPlace is Shell's sort, with the gaps 1, 4, 13, 40 and so on. For a short array it is just an insertion sort.
// The code works on addresses, so a gap is in bytes.
func (l *lowering) sortInPlace(array *value, before ordering) {
	if array.item.kind == neverKind {
		return
	}
	gapRatio := ir.Constant(3)
	mostGapsInArray := ir.Constant(24) // the first gap is the least that goes into the array no more times than this
	itemSize := ir.Constant(bytesOf(array.item.width()))
	end := l.address(array, array.length)
	gap := l.copied(itemSize)
	l.plainLoop(func(exit *label) {
		reach := l.op(ir.Add, array.word, l.op(ir.Mul, gap, mostGapsInArray))
		l.jumpIf(ir.Compare(ir.NotLess, reach, end), exit)
		l.update(gap, ir.Add, l.op(ir.Mul, gap, gapRatio), itemSize)
	})
	l.plainLoop(func(done *label) {
		l.insertionPass(array, gap, end, before)
		l.jumpIf(ir.Compare(ir.Equal, gap, itemSize), done)
		l.update(gap, ir.Quo, l.op(ir.Sub, gap, itemSize), gapRatio)
	})
}

// insertionPass takes each item in turn, and moves it back by steps of a gap, past those that it goes before.
func (l *lowering) insertionPass(array *value, gap, end ir.Operand, before ordering) {
	const fuelPerItem = 4
	t := array.item
	first := l.op(ir.Add, array.word, gap) // the first item that has one a gap before it
	next := l.copied(first)
	l.spendFuel(l.scaled(array.length, fuelPerItem))
	l.plainLoop(func(passed *label) {
		l.jumpIf(ir.Compare(ir.NotLess, next, end), passed)
		item := l.loadValue(t, next, 0)
		hole := l.copied(next)
		l.plainLoop(func(placed *label) {
			source := l.op(ir.Sub, hole, gap)
			other := l.loadValue(t, source, 0)
			l.jumpIf(before(item, other).Not(), placed)
			l.storeWords(hole, 0, l.words(other, t))
			l.set(hole, source)
			l.jumpIf(ir.Compare(ir.Less, hole, first), placed)
		})
		l.storeWords(hole, 0, l.words(item, t))
		l.addTo(next, ir.Constant(bytesOf(t.width())))
	})
}
