package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// An array is a run of items in memory, each as the words of one type. It lies in the input, the program's data or
// the scratch space. Nothing here checks an index.

// mostRegisters is the longest sequence that is held in registers.
const mostRegisters = 16

// array gives a sequence's items in memory, as they are now.
func (l *lowering) array(v *value) *value {
	v = l.materialize(l.open(l.notNone(v)))
	switch v.kind {
	case arrayKind:
		return v
	case tupleKind:
		return l.concatenate(v.flavour, []*value{v})
	case maskKind:
		return l.maskMembers(v)
	case vectorKind:
		array := &value{kind: arrayKind, flavour: v.flavour, item: v.item, makers: v.makers}
		array.length = l.length(v)
		array.word = l.load(v.word, vectorData)
		return array
	}
	l.refuse("%s is used as a sequence", describe(v))
	return nil
}

// section gives the items of an array from one index up to another, where they lie.
func (l *lowering) section(array, start, stop *value) *value {
	length := l.minus(stop, start)
	section := &value{kind: arrayKind, flavour: array.flavour, item: array.item, makers: array.makers}
	section.word = l.address(array, start)
	section.length = number(length.word, bounds{max(length.low, 0), max(length.high, 0)})
	noteSection(section, array, start)
	return section
}

// scaled multiplies a length or an index, which is too small to overflow.
func (l *lowering) scaled(n *value, by int64) ir.Operand {
	if constant, known := n.known(); known {
		return ir.Constant(constant * by)
	}
	if by == ir.WordBytes {
		return l.toBytes(n.word)
	}
	return l.op(ir.Mul, n.word, ir.Constant(by))
}

// address gives that of the item at an index.
func (l *lowering) address(array, index *value) ir.Operand {
	offset := l.scaled(index, bytesOf(array.item.width()))
	if offset == zero {
		return array.word
	}
	if offset.IsConstant() && array.word.IsConstant() {
		return ir.Constant(array.word.Const + offset.Const)
	}
	return l.op(ir.Add, array.word, offset)
}

// baseAndOffset gives an item's address as a load or a store takes it. For a small constant index that needs no code.
func (l *lowering) baseAndOffset(array, index *value) (base ir.Operand, offset int64) {
	const smallIndices = 1 << 16
	if i, known := index.known(); known && 0 <= i && i < smallIndices {
		return array.word, i * bytesOf(array.item.width())
	}
	return l.address(array, index), 0
}

func (l *lowering) loadValue(t *typ, address ir.Operand, offset int64) *value {
	return fromWords(t, l.loadWords(address, offset, t.width()))
}

func (l *lowering) storeItem(array, index, item *value) {
	words := l.words(item, array.item)
	base, offset := l.baseAndOffset(array, index)
	l.storeWords(base, offset, words)
}

// pushItem stores an item at the index in a register, and adds 1 to that. The array must have room.
func (l *lowering) pushItem(array *value, filled ir.Operand, item *value) {
	l.storeItem(array, number(filled, anyLength), item)
	l.increment(filled)
}

// reserve takes bytes from the scratch space, and gives their address. All of it is free again at the next position.
func (l *lowering) reserve(bytes ir.Operand) ir.Operand {
	address := l.copied(l.heap)
	l.addTo(l.heap, bytes)
	l.leaveIf(ir.Compare(ir.Less, l.heapEnd, l.heap), l.needsRoom)
	return address
}

// allocate makes an array in the scratch space, whose items are not yet set.
func (l *lowering) allocate(f flavour, item *typ, length *value) *value {
	length = l.limited(length, anyLength)
	address := l.reserve(l.scaled(length, bytesOf(item.width())))
	return &value{kind: arrayKind, flavour: f, item: item, length: length, word: address}
}

// copyWords copies from the first word on, so a run may be moved down within itself.
func (l *lowering) copyWords(to, from ir.Operand, count *value) {
	if n, known := count.known(); known && n <= mostRegisters {
		l.storeWords(to, 0, l.loadWords(from, 0, int(n)))
		return
	}
	// The size of memory bounds one copy, so the fuel is taken here, and checked by the next loop of the rules.
	l.update(l.fuel, ir.Sub, l.fuel, count.word)
	source := l.copied(from)
	target := l.copied(to)
	end := l.op(ir.Add, from, l.scaled(count, ir.WordBytes))
	l.plainLoop(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, source, end), exit)
		l.store(target, 0, l.load(source, 0))
		l.addTo(source, wordSize)
		l.addTo(target, wordSize)
	})
}

// copyItems puts the items of a tuple or an array into an array, from an index on.
func (l *lowering) copyItems(to, at, from *value) {
	target := &value{kind: arrayKind, word: l.address(to, at), item: to.item}
	switch {
	case from.kind == tupleKind:
		for i, item := range from.items {
			l.storeItem(target, integer(int64(i)), item)
		}
	case from.item.storedAs(to.item) && (to.item.width() <= 1 || from.length.fixed()): // else item by item is quicker
		words := l.product(from.length, integer(int64(to.item.width())))
		l.copyWords(target.word, from.word, words)
	default:
		l.eachIndex(from.length, func(i *value) { l.storeItem(target, i, l.rawItem(from, i)) })
	}
}

// concatenate makes an array, to be read only, of the items of some tuples and arrays.
func (l *lowering) concatenate(f flavour, pieces []*value) *value {
	item := codePoint
	if f != textFlavour {
		item = l.itemType(pieces)
	}
	array := l.build(f, pieces, item)
	notePieces(array, pieces)
	return array
}

// buildWritable makes an array that may be changed, so it is always in the scratch space. It has no flavour yet.
func (l *lowering) buildWritable(pieces []*value, item *typ) *value {
	return l.build(noFlavour, pieces, item)
}

// build makes an array of the items of some tuples and arrays, each converted to a type.
// If it is given a flavour, the array is only to be read.
func (l *lowering) build(f flavour, pieces []*value, item *typ) *value {
	if len(pieces) == 1 && pieces[0].kind == tupleKind {
		return l.buildFromRegisters(f, pieces[0].items, item)
	}
	starts := make([]*value, len(pieces))
	total := integer(0)
	for i, piece := range pieces {
		starts[i] = total
		total = l.plus(total, l.length(piece))
	}
	array := l.allocate(f, item, total)
	for i, piece := range pieces {
		l.copyItems(array, starts[i], piece)
	}
	return array
}

// buildFromRegisters is build for one tuple. An array of constants that is only read goes in the program's data.
func (l *lowering) buildFromRegisters(f flavour, items []*value, item *typ) *value {
	var words []ir.Operand
	for _, v := range items {
		words = append(words, l.words(v, item)...)
	}
	array := &value{kind: arrayKind, flavour: f, item: item, length: integer(int64(len(items)))}
	varies := slices.ContainsFunc(words, func(word ir.Operand) bool { return !word.IsConstant() })
	if varies || f == noFlavour {
		array.word = l.reserve(ir.Constant(bytesOf(len(words))))
		l.storeWords(array.word, 0, words)
		return array
	}
	array.word = ir.Constant(ir.DataAt + bytesOf(len(l.program.Data)))
	for _, word := range words {
		l.program.Data = append(l.program.Data, word.Const)
	}
	return array
}

// itemType gives a type that holds the items of some tuples and arrays, and refuses them if there is none.
func (l *lowering) itemType(pieces []*value) *typ {
	all := never
	for _, piece := range pieces {
		if piece.kind != tupleKind {
			all = l.join(all, piece.item)
			continue
		}
		for _, item := range piece.items {
			all = l.join(all, l.typeOf(item))
		}
	}
	return l.checkItemType(all)
}
