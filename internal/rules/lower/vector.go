package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A vector is an array whose length can change. Its value is the address of a header, so that every name for it sees
// a change. These are the offsets of the header's words, and its size.
const (
	vectorData     = ir.WordBytes * iota // the address of the items
	vectorLength                         // how many there are
	vectorCapacity                       // how many there is room for
	vectorBytes
)

// vector makes one of a new array.
func (l *lowering) vector(array *value) *value {
	bytes := int64(vectorBytes)
	if array.flavour == dequeFlavour {
		bytes = dequeBytes
	}
	header := l.reserve(ir.Constant(bytes))
	l.storeHeader(header, array)
	return &value{kind: vectorKind, flavour: array.flavour, item: array.item, makers: array.makers, word: header}
}

func (l *lowering) storeHeader(header ir.Operand, array *value) {
	l.storeWords(header, vectorData, []ir.Operand{array.word, array.length.word, array.length.word})
}

// emptyVector makes one with no items, and room for some.
func (l *lowering) emptyVector(f flavour, item *typ, room *value) *value {
	vector := l.vector(l.allocate(f, item, room))
	l.store(vector.word, vectorLength, zero)
	return vector
}

// lengthen adds places for some items to a vector, and returns its array and the first new index.
func (l *lowering) lengthen(vector, more *value) (array, first *value) {
	const spare = 7 // so that a short vector is not moved at every step
	first = l.length(vector)
	length := l.limited(l.plus(first, more), anyLength)
	capacity := l.load(vector.word, vectorCapacity)
	l.when(ir.Compare(ir.Less, capacity, length.word), func() {
		doubled := l.plus(length, first)
		larger := l.allocate(noFlavour, vector.item, l.plus(doubled, integer(spare)))
		l.copyItems(larger, integer(0), l.array(vector))
		l.store(vector.word, vectorData, larger.word)
		l.store(vector.word, vectorCapacity, larger.length.word)
	})
	l.store(vector.word, vectorLength, length.word)
	data := l.load(vector.word, vectorData)
	return &value{kind: arrayKind, flavour: vector.flavour, item: vector.item, length: length, word: data}, first
}

// appendItem puts an item at the end of a vector.
func (l *lowering) appendItem(vector, item *value) {
	array, last := l.lengthen(vector, integer(1))
	l.storeItem(array, last, item)
}

// insertItem puts an item into a vector before an index.
func (l *lowering) insertItem(vector, at, item *value) {
	array, last := l.lengthen(vector, integer(1))
	moved := l.greatest(l.minus(last, at), integer(0))
	l.eachIndex(moved, func(i *value) { // from the end, so that none is overwritten before it has moved
		to := l.minus(last, i)
		l.storeItem(array, to, l.rawItem(array, l.minus(to, integer(1))))
	})
	l.storeItem(array, at, item)
}

// removeItem takes the item at an index out of a vector.
func (l *lowering) removeItem(vector, at *value) {
	array := l.array(vector)
	after := l.section(array, l.plus(at, integer(1)), array.length)
	l.copyItems(array, at, after)
	l.store(vector.word, vectorLength, l.minus(array.length, integer(1)).word)
}

// replaceItems gives a vector the items of some tuples and arrays, in place of its own.
func (l *lowering) replaceItems(vector *value, pieces ...*value) {
	l.storeHeader(vector.word, l.buildWritable(pieces, vector.item))
}
