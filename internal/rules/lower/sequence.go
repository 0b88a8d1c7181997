package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file reads sequences: their lengths and their items.

// length is Python's len.
func (l *lowering) length(v *value) *value {
	if isVariant(v) {
		return l.across(func(v []*value) *value { return l.length(v[0]) }, v)
	}
	v = l.notNone(v)
	if v.isInstance() {
		return l.lengthOfInstance(v)
	}
	switch v.kind {
	case constantKind:
		return l.fold(func(t *eval.Thread) eval.Value { return eval.Int(int64(t.Len(v.constant))) })
	case tupleKind:
		return integer(int64(len(v.items)))
	case arrayKind:
		return v.length
	case maskKind:
		return l.maskLength(v)
	case viewKind:
		return l.length(v.inner())
	case vectorKind, dictKind:
		return number(l.load(v.word, vectorLength), anyLength)
	case rangeKind:
		return l.rangeLength(v)
	case ropeKind:
		total := integer(0)
		for _, piece := range v.items {
			total = l.plus(total, l.length(piece))
		}
		return total
	}
	l.giveUp()
	return nil
}

// getItem is Python's container[key].
func (s *scope) getItem(container, key *value) *value {
	if isVariant(container) || isVariant(key) {
		return s.across(func(v []*value) *value { return s.getItem(v[0], v[1]) }, container, key)
	}
	container = s.notNone(container)
	if container.isInstance() {
		return s.onlySpecial(container, "__getitem__", key)
	}
	if _, known := key.asConstant(); !known && isEnumType(container) {
		return s.findMember(s.classOf(container.constant.AsType()), "_name_", key)
	}
	if container.isConstantOf(eval.KindDict) {
		return s.constantItem(container, key)
	}
	if container.kind == dictKind {
		return s.dictItem(container, key)
	}
	if both, known := asConstants(container, key); known {
		return s.fold(func(t *eval.Thread) eval.Value { return t.GetItem(both[0], both[1]) })
	}
	if list, isBytes := container.constant.ByteList(); isBytes {
		return s.getItem(s.liftLasting(list), s.asInt(key))
	}
	container = s.open(container)
	if container.kind == rangeKind {
		return s.rangeItem(container, s.checkedIndex(key, s.length(container)))
	}
	// A constant that could not be opened may well have items, so it goes on, to be refused.
	mayHaveItems := container.isSequence() || container.kind == constantKind
	if !mayHaveItems || container.flavour.isSet() {
		s.giveUp()
	}
	container = s.indexable(container)
	return s.item(container, s.checkedIndex(key, s.length(container)))
}

// checkedIndex turns a key, which may count from the end, into an index. It gives up if that is out of range.
func (l *lowering) checkedIndex(key, length *value) *value {
	index := l.asInt(key)
	if index.low < 0 {
		fromEnd := l.fromEnd(index, length)
		index = number(l.pick(relate(ir.Less, index, integer(0)), fromEnd.word, index.word), anyInt)
	}
	l.giveUpIf(relate(ir.NotBelow, index, length)) // as unsigned, a negative index is very large
	return number(index.word, index.intersection(bounds{0, length.high - 1}))
}

// fromEnd gives the index that a negative one stands for. It is worked out whatever the sign, so a positive one is
// taken as 0, which cannot overflow.
func (l *lowering) fromEnd(index, length *value) *value {
	return l.plus(l.least(index, integer(0)), length)
}

// item gives the item of a tuple or an array at an index that is in range.
func (l *lowering) item(v, index *value) *value {
	if v.flavour == textFlavour {
		return character(l.rawItem(v, index))
	}
	return l.rawItem(v, index)
}

// rawItem is item, but for a string it gives a code point.
func (l *lowering) rawItem(v, index *value) *value {
	if i, known := index.known(); known && v.kind == tupleKind {
		return v.items[i]
	}
	array := l.array(v)
	if array.item.kind == neverKind { // it is always empty, so this code never runs
		l.giveUp()
	}
	base, offset := l.baseAndOffset(array, index)
	return l.loadValue(array.item, base, offset)
}

// itemsAt makes a tuple or an array of count items of a sequence. Item i is the one at indexFor(i).
func (l *lowering) itemsAt(v, count *value, indexFor func(i *value) *value) *value {
	if n, known := count.known(); known && n <= mostRegisters {
		result := &value{kind: tupleKind, flavour: readOnly(v.flavour)}
		for i := range n {
			result.items = append(result.items, l.rawItem(v, indexFor(integer(i))))
		}
		return result
	}
	source := l.array(v)
	result := l.allocate(source.flavour, source.item, count)
	l.eachIndex(result.length, func(i *value) { l.storeItem(result, i, l.rawItem(source, indexFor(i))) })
	return result
}

// readOnly gives the flavour for a passing copy of a sequence's items: a string stays one, and the rest are tuples.
func readOnly(f flavour) flavour {
	if f == textFlavour {
		return textFlavour
	}
	return tupleFlavour
}

// repeated is Python's sequence * times.
func (s *scope) repeated(sequence, times *value) *value {
	times = s.greatest(times, integer(0))
	once := s.materialize(s.rope(readOnly(sequence.flavour), sequence))
	length := s.length(once)
	items := s.itemsAt(once, s.product(length, times), func(i *value) *value { return s.binary(eval.Mod, i, length) })
	return s.rope(sequence.flavour, items)
}

// indexOf is Python's sequence.index(item).
func (s *scope) indexOf(sequence, item *value) *value {
	return s.choose(func(give func(*value)) {
		s.block(func(absent *label) { give(s.findItem(sequence, item, absent)) })
		s.giveUp()
	})
}

// findItem gives the index of the first item that equals one, or jumps.
func (s *scope) findItem(sequence, item *value, absent *label) *value {
	item = s.materialize(item)
	return s.choose(func(give func(*value)) {
		s.each(s.enumerate(sequence, integer(0)), func(pair *value) {
			index, other := pair.items[0], pair.items[1]
			s.when(s.equal(other, item), func() { give(index) })
		})
		s.jump(absent)
	})
}

// countOf is Python's sequence.count(item).
func (s *scope) countOf(sequence, item *value) *value {
	item = s.materialize(item)
	total := s.copied(zero)
	s.each(sequence, func(other *value) { s.addTo(total, s.boolean(s.equal(other, item)).word) })
	return number(total, anyLength)
}
