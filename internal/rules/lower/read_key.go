package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A key is read into the same kinds of value as a position. But the plan says more than a shape does: ints have close
// bounds, most lengths are fixed, and what never changes is a constant.

// readKey makes a value of the key at an address, behind its length.
func (l *lowering) readKey(input ir.Operand) *value {
	root := l.keys.plan.Root
	return l.unpackField(root, l.loadWords(input, ir.WordBytes, len(root.Words)))
}

// unpackField makes a value of the words of a field.
func (l *lowering) unpackField(f *packing.Field, words []ir.Operand) *value {
	v := l.unpackPieces(f, l.takePieces(f, words))
	l.keys.origins[v] = origin{f, words}
	return v
}

func (l *lowering) unpackPieces(f *packing.Field, pieces []ir.Operand) *value {
	switch f.Form {
	case packing.Fixed:
		v, _ := l.fixedValue(f.Shape, f.Only)
		return v
	case packing.Number:
		return l.asItem(l.decode(pieces[0], f.Numbers), f.Shape)
	case packing.Tuple:
		var items []*value
		for _, item := range f.Items {
			items = append(items, l.unpackField(item, pieces[:len(item.Words)]))
			pieces = pieces[len(item.Words):]
		}
		return l.asTuple(items, f.Shape)
	case packing.Optional:
		return l.choose(func(give func(*value)) {
			l.when(nonZero(pieces[0]), func() { give(l.unpackField(f.Item(), pieces[1:])) })
			give(none)
		})
	case packing.Run:
		return l.unpackRun(f, l.decode(pieces[0], f.Length), pieces[1:])
	case packing.Sorted:
		return l.unpackSorted(f, pieces[0])
	}
	return l.unpackMembers(f, pieces)
}

// asItem gives a new int the flavour of a shape. That of a letter is nil.
func (l *lowering) asItem(n *value, s *shape.Shape) *value {
	if s != nil {
		n.flavour = l.flatType(s).flavour
	}
	return n
}

// asTuple puts the items of a tuple in memory if they are alike, as readTuple does, so that it can be indexed.
func (l *lowering) asTuple(items []*value, s *shape.Shape) *value {
	v := tuple(items...)
	if len(items) > mostRegisters && commonItem(s) != nil {
		return l.array(v)
	}
	return v
}

// flavourOfShape gives that of a string, a set or a tuple, as read gives them.
func flavourOfShape(s *shape.Shape) flavour {
	switch {
	case s.Kind == shape.Str:
		return textFlavour
	case s.Kind == shape.Set && s.Items[0].Width() >= 0:
		return frozenFlavour
	}
	return tupleFlavour
}

// fixedValue makes a constant of the value at the front of some words, and gives the words after it.
func (l *lowering) fixedValue(s *shape.Shape, words []int64) (v *value, rest []int64) {
	if s == nil || s.Kind == shape.Int || s.Kind == shape.Bool {
		return l.asItem(integer(words[0]), s), words[1:]
	}
	switch {
	case s.Kind == shape.None:
		return none, words
	case s.Kind == shape.Optional && words[0] == 0:
		return none, words[s.NoneWidth():]
	case s.Kind == shape.Optional:
		return l.fixedValue(s.Items[0], words[1:])
	}
	shapes, rest := itemShapes(s, words)
	items := make([]*value, len(shapes))
	for i, item := range shapes {
		items[i], rest = l.fixedValue(item, rest)
	}
	if s.Kind == shape.Tuple {
		return l.asTuple(items, s), rest
	}
	v = &value{kind: tupleKind, flavour: flavourOfShape(s), items: items}
	if v.isCharacter() {
		return v, rest
	}
	return l.array(v), rest
}

// itemShapes gives the shape of each item of the sequence at the front of some words, and the words of those items.
func itemShapes(s *shape.Shape, words []int64) (shapes []*shape.Shape, items []int64) {
	if s.Kind == shape.Tuple {
		return s.Items, words
	}
	shapes = make([]*shape.Shape, words[0])
	if s.Kind != shape.Str {
		for i := range shapes {
			shapes[i] = s.Items[0]
		}
	}
	return shapes, words[1:]
}

// unpackItem makes a value of the lowest bits of a word.
func (l *lowering) unpackItem(item *packing.Field, word ir.Operand, shift int) *value {
	if item.Bits() == 0 {
		return l.unpackField(item, nil)
	}
	return l.unpackField(item, []ir.Operand{l.bitsAt(word, shift, item.Bits())})
}

// allocateFor makes an array for the items of a field. To learn their type, one is unpacked by code that is thrown
// away. The array has room for the most items, so that its size is a constant.
func (l *lowering) allocateFor(f *packing.Field, length *value) *value {
	t := codePoint
	if f.Shape.Kind != shape.Str {
		l.within(new(ir.Code), func() { t = l.typeOf(l.unpackItem(f.Item(), l.register(), 0)) })
	}
	array := l.allocate(flavourOfShape(f.Shape), l.checkItemType(t), integer(f.Length.High))
	array.length = length
	return array
}

func (l *lowering) unpackRun(f *packing.Field, length *value, pieces []ir.Operand) *value {
	item := f.Item()
	if f.Shape.Kind == shape.Str && length.is(1) {
		return character(l.unpackItem(item, pieces[0], 0))
	}
	array := l.allocateFor(f, length)
	for i, piece := range pieces {
		l.unpackItems(l.itemsOfPiece(array, f, i), item, piece)
	}
	if len(pieces) == 1 {
		array.source = &source{address: array.word, item: item, bits: pieces[0]}
	}
	return array
}

// itemsOfPiece gives the section of an array that one piece of a run holds.
func (l *lowering) itemsOfPiece(array *value, run *packing.Field, piece int) *value {
	perPiece := int64(run.PerPiece())
	if perPiece >= run.Length.High {
		return array
	}
	start := l.least(integer(int64(piece)*perPiece), array.length)
	stop := l.least(integer(int64(piece+1)*perPiece), array.length)
	return l.section(array, start, stop)
}

// unpackItems fills an array from one piece of a run.
func (l *lowering) unpackItems(array *value, item *packing.Field, piece ir.Operand) {
	if isUnrolledInKey(array, item) {
		for i := range array.length.low {
			l.storeItem(array, integer(i), l.unpackItem(item, piece, int(i)*item.Bits()))
		}
		return
	}
	rest := l.copied(piece)
	l.eachIndex(array.length, func(i *value) {
		l.storeItem(array, i, l.unpackItem(item, rest, 0))
		l.update(rest, ir.ShrUnsigned, rest, ir.Constant(int64(item.Bits())))
	})
}

func isUnrolledInKey(array *value, item *packing.Field) bool {
	return array.length.fixed() && array.length.low <= mostKeyItemsUnrolled && item.Form == packing.Number
}

func (l *lowering) unpackSorted(f *packing.Field, piece ir.Operand) *value {
	item := f.Item()
	length := number(l.unaryOp(ir.OnesCount, piece), bounds{f.Length.Low, f.Length.High})
	array := l.allocateFor(f, length)
	rest := l.copied(piece)
	l.eachIndex(length, func(i *value) {
		code := l.op(ir.Sub, l.takeLowestBit(rest), i.word)
		l.storeItem(array, i, l.asItem(l.decode(l.inRisingOrder(code, f), item.Numbers), item.Shape))
	})
	return array
}

// inRisingOrder counts a code from the top if the items of a Sorted field fall. It is its own inverse.
func (l *lowering) inRisingOrder(code ir.Operand, sorted *packing.Field) ir.Operand {
	if !sorted.Falls {
		return code
	}
	return l.op(ir.Sub, ir.Constant(int64(sorted.Item().Numbers.LastCode())), code)
}

// takeLowestBit clears the lowest bit that is set in a register, and gives its place.
func (l *lowering) takeLowestBit(register ir.Operand) ir.Operand {
	place := l.unaryOp(ir.TrailingZeros, register)
	l.update(register, ir.And, register, l.op(ir.Sub, register, one))
	return place
}
