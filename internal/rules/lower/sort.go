package lower

import (
	"iter"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// mostNetwork is the most ints that are sorted in registers, with no branch.
const mostNetwork = 8

// sorted gives the items of an iterable in order, as a new tuple or array. The key may be nil.
func (s *scope) sorted(iterable, key *value, reverse bool) *value {
	items := s.unroll(s.collect(tupleFlavour, iterable))
	if key == nil && items.kind == tupleKind && len(items.items) <= mostNetwork && !slices.ContainsFunc(items.items, func(v *value) bool { return v.kind != intKind }) {
		row := slices.Clone(items.items)
		for i, j := range network(len(row)) {
			row[i], row[j] = s.least(row[i], row[j]), s.greatest(row[j], row[i])
		}
		if reverse {
			slices.Reverse(row)
		}
		return tuple(row...)
	}
	before := s.less
	if reverse {
		before = func(a, b *value) ir.Test { return s.less(b, a) }
	}
	if key == nil {
		pieces := s.settledPieces(items)
		array := s.build(0, pieces, s.itemType(0, pieces))
		array.flavour = tupleFlavour
		s.sortInPlace(array, before)
		return array
	}
	// Each key is followed by its index, which keeps equals in their order.
	items = s.array(s.settle(items))
	keys := s.with(1).gather(&stream{count: items.length, at: func(i *value) *value {
		k := s.call(key, arguments{positional: []*value{s.rawItem(items, i)}})
		if reverse {
			i = s.minus(integer(0), i)
		}
		return tuple(k, i)
	}})
	array := s.build(0, s.pieces(keys), s.itemType(0, s.pieces(keys)))
	s.sortInPlace(array, before)
	return s.tabulate(items, items.length, func(i *value) *value { return s.magnitude(s.rawItem(array, i).items[1]) })
}

// network gives the pairs of places to put in order, in turn, to sort any n items: Batcher's odd-even merge sort.
func network(n int) iter.Seq2[int, int] {
	return func(yield func(i, j int) bool) {
		for run := 1; run < n; run *= 2 {
			for gap := run; gap > 0; gap /= 2 {
				for i := gap % run; i+gap < n; i++ {
					if (i-gap%run)/gap%2 == 0 && i/(2*run) == (i+gap)/(2*run) && !yield(i, i+gap) {
						return
					}
				}
			}
		}
	}
}

// sortInPlace is Shell's sort, which for a short array is just an insertion sort.
func (l *lowering) sortInPlace(array *value, before func(a, b *value) ir.Test) {
	if array.item.kind == neverKind {
		return
	}
	size := ir.Constant(8 * int64(array.item.width()))
	end, gap := l.address(array, array.length), l.copied(size)
	l.spin(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, l.op(ir.Add, array.word, l.op(ir.Mul, gap, ir.Constant(24))), end), exit)
		l.update(gap, ir.Add, l.op(ir.Mul, gap, ir.Constant(3)), size)
	})
	l.spin(func(done *label) {
		first := l.op(ir.Add, array.word, gap)
		next := l.copied(first)
		l.burn(l.scaled(array.length, 4))
		l.spin(func(passed *label) {
			l.jumpIf(ir.Compare(ir.NotLess, next, end), passed)
			item, hole := l.loadValue(array.item, next, 0), l.copied(next)
			l.spin(func(placed *label) {
				source := l.op(ir.Sub, hole, gap)
				other := l.loadValue(array.item, source, 0)
				l.jumpIf(before(item, other).Not(), placed)
				l.storeWords(hole, 0, l.words(other, array.item))
				l.set(hole, source)
				l.jumpIf(ir.Compare(ir.Less, hole, first), placed)
			})
			l.storeWords(hole, 0, l.words(item, array.item))
			l.update(next, ir.Add, next, size)
		})
		l.jumpIf(ir.Compare(ir.Equal, gap, size), done)
		l.update(gap, ir.Quo, l.op(ir.Sub, gap, size), ir.Constant(3))
	})
}

// newSet makes a set, which is a sorted array with no item twice.
func (s *scope) newSet(f flavour, iterable *value) *value {
	if iterable = s.some(iterable); iterable.flavour.isSet() {
		return s.rope(f, iterable)
	}
	pieces := s.settledPieces(s.sorted(iterable, nil, false))
	array := pieces[0]
	if array.kind == tupleKind {
		array = s.build(0, pieces, s.itemType(0, pieces))
	}
	s.checkHashable(array.item)
	kept := s.copied(ir.Constant(0))
	s.times(array.length, func(i *value) {
		item, count := s.rawItem(array, i), number(kept, anyLength)
		s.block(func(repeated *label) {
			s.when(relate(ir.NotEqual, count, integer(0)), func() { s.jumpIf(s.equal(s.rawItem(array, s.minus(count, integer(1))), item), repeated) })
			s.storeItem(array, count, item)
			s.update(kept, ir.Add, kept, ir.Constant(1))
		})
	})
	return s.rope(f, s.section(array, integer(0), number(kept, bounds{0, array.length.high})))
}

func (l *lowering) checkHashable(t *typ) {
	if t == nil || t.flavour.isMutable() || t.kind == floatKind {
		l.refuse("a set holds what is not made of ints, strings and tuples")
	}
	for _, item := range t.items {
		l.checkHashable(item)
	}
}

// combineSets applies Or, And, Sub or Xor to a set and an iterable.
func (s *scope) combineSets(op eval.Op, a, b *value) *value {
	f := a.flavour
	if a = s.indexable(a); op == eval.Or {
		return s.newSet(f, s.rope(tupleFlavour, a, s.with(2).collect(tupleFlavour, b)))
	}
	b = s.indexable(s.with(2).newSet(frozenFlavour, b))
	filter := func(from, other *value, has bool) *value {
		from = s.array(from)
		array, kept := s.allocate(tupleFlavour, from.item, from.length), s.copied(ir.Constant(0))
		s.times(from.length, func(i *value) {
			item := s.rawItem(from, i)
			test := s.contains(other, item)
			if !has {
				test = test.Not()
			}
			s.when(test, func() {
				s.storeItem(array, number(kept, anyLength), item)
				s.update(kept, ir.Add, kept, ir.Constant(1))
			})
		})
		return s.section(array, integer(0), number(kept, anyLength))
	}
	if op == eval.Xor {
		return s.newSet(f, s.rope(tupleFlavour, filter(a, b, false), filter(b, a, false)))
	}
	return s.rope(f, filter(a, b, op == eval.And))
}
