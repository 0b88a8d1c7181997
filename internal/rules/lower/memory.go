package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// The words of a vector's header.
const (
	vectorData     = 0
	vectorLength   = 8
	vectorCapacity = 16
)

func (l *lowering) load(address ir.Operand, offset int64) ir.Operand {
	to := l.register()
	l.emit(ir.Instr{Op: ir.Load, To: to.Reg, A: address, Offset: offset})
	return to
}

func (l *lowering) store(address ir.Operand, offset int64, word ir.Operand) {
	l.emit(ir.Instr{Op: ir.Store, A: address, B: word, Offset: offset})
}

func (l *lowering) loadValue(t *typ, address ir.Operand, offset int64) *value {
	words := make([]ir.Operand, t.width())
	for i := range slices.Backward(words) { // the farthest first, so that one bounds check serves
		words[i] = l.load(address, offset+8*int64(i))
	}
	return fromWords(t, words)
}

func (l *lowering) storeWords(address ir.Operand, offset int64, words []ir.Operand) {
	for i, word := range slices.Backward(words) {
		l.store(address, offset+8*int64(i), word)
	}
}

// scaled multiplies a length or an index, which cannot overflow.
func (l *lowering) scaled(n *value, by int) ir.Operand {
	if known, ok := n.known(); ok {
		return ir.Constant(known * int64(by))
	} else if by == 8 {
		return l.op(ir.Shl, n.word, ir.Constant(3))
	}
	return l.op(ir.Mul, n.word, ir.Constant(int64(by)))
}

func (l *lowering) address(array, index *value) ir.Operand {
	offset := l.scaled(index, 8*array.item.width())
	if offset == ir.Constant(0) {
		return array.word
	} else if offset.Reg == 0 && array.word.Reg == 0 {
		return ir.Constant(array.word.Const + offset.Const)
	}
	return l.op(ir.Add, array.word, offset)
}

// place gives an item's address as a base and a constant offset.
func (l *lowering) place(array, index *value) (ir.Operand, int64) {
	if i, known := index.known(); known && 0 <= i && i < 1<<16 {
		return array.word, i * 8 * int64(array.item.width())
	}
	return l.address(array, index), 0
}

func (l *lowering) storeItem(array, index, item *value) {
	words := l.words(item, array.item)
	address, offset := l.place(array, index)
	l.storeWords(address, offset, words)
}

// reserve takes bytes from the scratch space. All of it is free again at the next position.
func (l *lowering) reserve(bytes ir.Operand) ir.Operand {
	address := l.copied(l.heap)
	l.update(l.heap, ir.Add, l.heap, bytes)
	l.leaveIf(ir.Compare(ir.Less, l.heapEnd, l.heap), l.needsRoom)
	return address
}

func (l *lowering) allocate(f flavour, item *typ, length *value) *value {
	length = l.limited(length, anyLength)
	return &value{kind: arrayKind, flavour: f, item: item, length: length, word: l.reserve(l.scaled(length, 8*item.width()))}
}

// copyWords copies upward, so a run may be moved down within itself.
func (l *lowering) copyWords(to, from ir.Operand, count *value) {
	if n, known := count.known(); known && n <= mostRegisters {
		words := make([]ir.Operand, n)
		for i := range slices.Backward(words) {
			words[i] = l.load(from, 8*int64(i))
		}
		l.storeWords(to, 0, words)
		return
	}
	l.update(l.fuel, ir.Sub, l.fuel, count.word)
	source, target := l.copied(from), l.copied(to)
	end := l.op(ir.Add, from, l.scaled(count, 8))
	l.spin(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, source, end), exit)
		l.store(target, 0, l.load(source, 0))
		l.update(source, ir.Add, source, ir.Constant(8))
		l.update(target, ir.Add, target, ir.Constant(8))
	})
}

// copyItems puts the items of a tuple or an array into an array, from an index on.
func (l *lowering) copyItems(to, at, from *value) {
	start := &value{kind: arrayKind, word: l.address(to, at), item: to.item}
	switch {
	case from.kind == tupleKind:
		for i, item := range from.items {
			l.storeItem(start, integer(int64(i)), item)
		}
	case from.item.storedAs(to.item):
		l.copyWords(start.word, from.word, l.product(from.length, integer(int64(to.item.width()))))
	default:
		l.times(from.length, func(i *value) { l.storeItem(start, i, l.rawItem(from, i)) })
	}
}

// build makes an array of the items of some tuples and arrays. One that is all
// constants goes in the program's data, unless it may be changed.
func (l *lowering) build(f flavour, pieces []*value, item *typ) *value {
	if len(pieces) == 1 && pieces[0].kind == tupleKind {
		var words []ir.Operand
		for _, v := range pieces[0].items {
			words = append(words, l.words(v, item)...)
		}
		array := &value{kind: arrayKind, flavour: f, item: item, length: integer(int64(len(pieces[0].items)))}
		if f != 0 && !slices.ContainsFunc(words, func(word ir.Operand) bool { return word.Reg != 0 }) {
			array.word = ir.Constant(ir.DataAt + 8*int64(len(l.program.Data)))
			for _, word := range words {
				l.program.Data = append(l.program.Data, word.Const)
			}
			return array
		}
		array.word = l.reserve(ir.Constant(8 * int64(len(words))))
		l.storeWords(array.word, 0, words)
		return array
	}
	starts := []*value{integer(0)}
	for i, piece := range pieces {
		starts = append(starts, l.plus(starts[i], l.length(piece)))
	}
	array := l.allocate(f, item, starts[len(pieces)])
	for i, piece := range pieces {
		l.copyItems(array, starts[i], piece)
	}
	return array
}

// itemType gives a type that holds the items of some tuples and arrays.
func (l *lowering) itemType(f flavour, pieces []*value) *typ {
	if f == textFlavour {
		return codePoint
	}
	all := never
	for _, piece := range pieces {
		if piece.kind != tupleKind {
			all = l.join(all, piece.item)
		}
		for _, item := range piece.items {
			all = l.join(all, l.typeOf(item))
		}
	}
	return l.bounded(all)
}

// array gives a sequence's items in memory, as they are now.
func (l *lowering) array(v *value) *value {
	switch v = l.settle(l.open(l.some(v))); v.kind {
	case tupleKind:
		return l.build(v.flavour, []*value{v}, l.itemType(v.flavour, []*value{v}))
	case vectorKind:
		return &value{kind: arrayKind, flavour: v.flavour, item: v.item, makers: v.makers, length: l.length(v), word: l.load(v.word, vectorData)}
	case arrayKind:
		return v
	}
	l.refuse("%s is used as a sequence", describe(v))
	return nil
}

// vector gives a new array a header, so that its length can change.
func (l *lowering) vector(array *value) *value {
	header := l.reserve(ir.Constant(24))
	l.storeWords(header, 0, []ir.Operand{array.word, array.length.word, array.length.word})
	return &value{kind: vectorKind, flavour: array.flavour, item: array.item, makers: array.makers, word: header}
}

// lengthen adds room for some items to a vector, and returns its array and the first new index.
func (l *lowering) lengthen(vector, more *value) (array, first *value) {
	first = l.length(vector)
	length := l.limited(l.plus(first, more), anyLength)
	l.when(ir.Compare(ir.Less, l.load(vector.word, vectorCapacity), length.word), func() {
		larger := l.allocate(0, vector.item, l.plus(l.plus(length, first), integer(7)))
		l.copyItems(larger, integer(0), l.array(vector))
		l.store(vector.word, vectorData, larger.word)
		l.store(vector.word, vectorCapacity, larger.length.word)
	})
	l.store(vector.word, vectorLength, length.word)
	return &value{kind: arrayKind, flavour: vector.flavour, item: vector.item, length: length, word: l.load(vector.word, vectorData)}, first
}

// insert puts an item into a vector before an index, or at its end if that is nil.
func (l *lowering) insert(vector, at, item *value) {
	array, last := l.lengthen(vector, integer(1))
	if at != nil {
		l.times(l.greatest(l.minus(last, at), integer(0)), func(i *value) {
			to := l.minus(last, i)
			l.storeItem(array, to, l.rawItem(array, l.minus(to, integer(1))))
		})
		last = at
	}
	l.storeItem(array, last, item)
}

// remove takes the item at an index out of a vector.
func (l *lowering) remove(vector, at *value) {
	array := l.array(vector)
	l.copyItems(array, at, l.section(array, l.plus(at, integer(1)), array.length))
	l.store(vector.word, vectorLength, l.minus(array.length, integer(1)).word)
}

// section gives the items of an array from one index up to another, where they lie.
func (l *lowering) section(array, start, stop *value) *value {
	length := l.minus(stop, start)
	return &value{
		kind: arrayKind, flavour: array.flavour, item: array.item, makers: array.makers, word: l.address(array, start),
		length: number(length.word, bounds{max(length.low, 0), max(length.high, 0)}),
	}
}
