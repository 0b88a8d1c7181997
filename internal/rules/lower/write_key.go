package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A move's key is worked out in registers. Where the move has no key, the code gives up. The unpacked rules then expand
// the position, and the solver learns a wider plan from its moves.

// writeKey writes the key of the arguments of moves at the output. They must fit the program's shape.
func (l *lowering) writeKey(args *value) {
	words := l.pack(args, l.keys.plan.Root)
	l.storeWords(l.output, 0, words)
	l.advance(bytesOf(len(words)))
}

// pack gives the words of a field for a value.
func (l *lowering) pack(v *value, f *packing.Field) []ir.Operand {
	if from, found := l.keys.origins[v]; found && from.field.PacksLike(f) {
		return from.words
	}
	v = l.open(l.withoutClass(v))
	if v.kind == neverKind { // it is an item of what is always empty, so this code never runs
		l.giveUp()
	}
	return l.joinPieces(f, l.packPieces(v, f))
}

func (l *lowering) packPieces(v *value, f *packing.Field) (pieces []ir.Operand) {
	switch f.Form {
	case packing.Fixed:
		l.requireFixed(v, f.Shape, f.Only)
		return nil
	case packing.Number:
		return []ir.Operand{l.encode(l.asInt(v), f.Numbers)}
	case packing.Tuple:
		v = l.withLength(v, len(f.Items))
		for i, item := range f.Items {
			pieces = append(pieces, l.pack(l.rawItem(v, integer(int64(i))), item)...)
		}
		return pieces
	case packing.Optional:
		return l.packOptional(v, f)
	case packing.Run:
		return l.packRun(v, f)
	case packing.Sorted:
		return []ir.Operand{l.packSorted(v, f)}
	}
	return l.packMembers(v, f)
}

// withLength gives a sequence ready to be indexed, and gives up unless it has a length.
func (l *lowering) withLength(v *value, length int) *value {
	l.giveUpIf(relate(ir.NotEqual, l.length(v), integer(int64(length))))
	return l.indexable(v)
}

// requireFixed gives up unless a value has the words at the front of some. It gives the words after those.
func (l *lowering) requireFixed(v *value, as *shape.Shape, words []int64) (rest []int64) {
	v = l.withoutClass(v)
	if as == nil || as.Kind == shape.Int || as.Kind == shape.Bool {
		l.giveUpIf(relate(ir.NotEqual, l.asInt(v), integer(words[0])))
		return words[1:]
	}
	switch {
	case as.Kind == shape.None:
		return words
	case as.Kind == shape.Optional && words[0] == 0:
		l.giveUpIf(l.identical(v, none).Not())
		return words[as.NoneWidth():]
	case as.Kind == shape.Optional:
		return l.requireFixed(l.notNone(v), as.Items[0], words[1:])
	}
	shapes, rest := itemShapes(as, words)
	v = l.withLength(v, len(shapes))
	for i, item := range shapes {
		rest = l.requireFixed(l.rawItem(v, integer(int64(i))), item, rest)
	}
	return rest
}

func (l *lowering) packOptional(v *value, f *packing.Field) []ir.Operand {
	pieces := l.registers(len(f.Places))
	l.assign(pieces, make([]ir.Operand, len(pieces)))
	l.unlessNone(v, func(v *value) {
		l.assign(pieces, append([]ir.Operand{one}, l.pack(v, f.Item())...))
	})
	return pieces
}

func (l *lowering) packRun(v *value, f *packing.Field) []ir.Operand {
	// The length is checked first, so no item can be shifted out of its piece.
	pieces := []ir.Operand{l.encode(l.length(v), f.Length)}
	if len(f.Places) == 2 {
		return append(pieces, l.packSequence(v, f.Item()))
	}
	array := l.array(l.indexable(v))
	for i := range f.Places[1:] {
		pieces = append(pieces, l.packItems(l.itemsOfPiece(array, f, i), f.Item()))
	}
	return pieces
}

// packSequence gives the bits of a sequence whose items fit one piece. A rope is packed where its parts lie.
func (l *lowering) packSequence(v *value, item *packing.Field) ir.Operand {
	bits := zero
	before := integer(0)
	for _, part := range l.firstPieces(v) {
		shift := l.scaled(before, int64(item.Bits()))
		bits = l.united(bits, l.shiftedLeft(l.packItems(part, item), shift))
		before = l.plus(before, l.length(part))
	}
	return bits
}

// packItems gives the bits of a tuple or an array, the first item's lowest.
func (l *lowering) packItems(items *value, item *packing.Field) ir.Operand {
	if from := items.runSource(); from != nil && from.item.PacksLike(item) {
		return l.copiedBits(items, from)
	}
	if items.kind == tupleKind || isUnrolledInKey(items, item) {
		bits := zero
		for i := range l.length(items).low {
			code := l.packItem(l.rawItem(items, integer(i)), item)
			bits = l.united(bits, l.shiftedLeft(code, ir.Constant(i*int64(item.Bits()))))
		}
		return bits
	}
	bits := l.copied(zero)
	l.eachIndex(items.length, func(i *value) {
		code := l.packItem(l.rawItem(items, i), item)
		l.update(bits, ir.Or, bits, l.shiftedLeft(code, l.scaled(i, int64(item.Bits()))))
	})
	return bits
}

// packItem is pack for a field of at most one word.
func (l *lowering) packItem(v *value, item *packing.Field) ir.Operand {
	words := l.pack(v, item)
	if len(words) == 0 {
		return zero
	}
	return words[0]
}

// eachRawItem goes through a sequence where its parts lie. For a string it gives code points.
func (l *lowering) eachRawItem(v *value, body func(*value)) {
	for _, part := range l.pieces(v) {
		if part.kind != tupleKind {
			l.eachIndex(part.length, func(i *value) { body(l.rawItem(part, i)) })
			continue
		}
		for _, item := range part.items {
			body(item)
		}
	}
}

func (l *lowering) packSorted(v *value, f *packing.Field) ir.Operand {
	if counter := l.countedBy(v); counter != nil && !f.Falls && f.Item().Numbers.LastCode() < mostCountedCodes {
		return l.packCounts(counter, f)
	}
	l.encode(l.length(v), f.Length)
	bits := l.copied(zero)
	previous := l.copied(zero)
	index := l.copied(zero)
	l.eachRawItem(v, func(item *value) {
		code := l.inRisingOrder(l.packItem(item, f.Item()), f)
		l.giveUpIf(ir.Compare(ir.Less, code, previous))
		l.set(previous, code)
		l.update(bits, ir.Or, bits, l.shiftedLeft(one, l.op(ir.Add, index, code)))
		l.increment(index)
	})
	return bits
}
