package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A move's key is worked out in registers. Where the move has no key, the code gives up. The unpacked rules then expand
// the position, and the solver learns a wider plan from its moves.

// writeKey writes the key of the arguments of moves at the output. They must fit the program's shape.
func (s *scope) writeKey(args *value) {
	words := s.pack(args, s.keys.plan.Root)
	s.storeWords(s.output, 0, words)
	s.advance(bytesOf(len(words)))
}

// pack gives the words of a field for a value.
func (s *scope) pack(v *value, f *packing.Field) []ir.Operand {
	if from, found := s.keys.origins[v]; found && from.field.PacksLike(f) {
		return from.words
	}
	v = s.open(v)
	if v.kind == neverKind { // it is an item of what is always empty, so this code never runs
		s.giveUp()
	}
	return s.joinPieces(f, s.packPieces(v, f))
}

func (s *scope) packPieces(v *value, f *packing.Field) (pieces []ir.Operand) {
	switch f.Form {
	case packing.Fixed:
		s.requireFixed(v, f.Shape, f.Only)
		return nil
	case packing.Number:
		s.noteBool(v, f.Shape)
		return []ir.Operand{s.encode(v, f.Numbers)}
	case packing.Tuple:
		v = s.withLength(v, len(f.Items))
		for i, item := range f.Items {
			pieces = append(pieces, s.pack(s.rawItem(v, integer(int64(i))), item)...)
		}
		return pieces
	case packing.Optional:
		return s.packOptional(v, f)
	case packing.Run:
		return s.packRun(v, f)
	case packing.Sorted:
		return []ir.Operand{s.packSorted(v, f)}
	}
	return s.packMembers(v, f)
}

// noteBool makes sure that the program knows it, if a bool is put where an int is.
func (s *scope) noteBool(v *value, as *shape.Shape) {
	if as != nil && as.Kind == shape.Int && v.flavour != plainInt {
		requireFlag(&s.guesses.boolsAsInts)
	}
}

// withLength gives a sequence ready to be indexed, and gives up unless it has a length.
func (l *lowering) withLength(v *value, length int) *value {
	l.giveUpIf(relate(ir.NotEqual, l.length(v), integer(int64(length))))
	return l.indexable(v)
}

// requireFixed gives up unless a value has the words at the front of some. It gives the words after those.
func (s *scope) requireFixed(v *value, as *shape.Shape, words []int64) (rest []int64) {
	if as == nil || as.Kind == shape.Int || as.Kind == shape.Bool {
		s.noteBool(v, as)
		s.giveUpIf(relate(ir.NotEqual, v, integer(words[0])))
		return words[1:]
	}
	switch {
	case as.Kind == shape.None:
		return words
	case as.Kind == shape.Optional && words[0] == 0:
		s.giveUpIf(s.identical(v, none).Not())
		return words[max(as.Width(), 1):]
	case as.Kind == shape.Optional:
		return s.requireFixed(s.notNone(v), as.Items[0], words[1:])
	}
	shapes, rest := itemShapes(as, words)
	v = s.withLength(v, len(shapes))
	for i, item := range shapes {
		rest = s.requireFixed(s.rawItem(v, integer(int64(i))), item, rest)
	}
	return rest
}

func (s *scope) packOptional(v *value, f *packing.Field) []ir.Operand {
	pieces := s.registers(len(f.Places))
	s.assign(pieces, make([]ir.Operand, len(pieces)))
	s.unlessNone(v, func(v *value) {
		s.assign(pieces, append([]ir.Operand{one}, s.pack(v, f.Item())...))
	})
	return pieces
}

func (s *scope) packRun(v *value, f *packing.Field) []ir.Operand {
	s.flavourOfShape(f.Shape) // which refuses a set whose members are not in the order of their words
	// The length is checked first, so no item can be shifted out of its piece.
	pieces := []ir.Operand{s.encode(s.length(v), f.Length)}
	if len(f.Places) == 2 {
		return append(pieces, s.packSequence(v, f.Item()))
	}
	array := s.array(s.indexable(v))
	for i := range f.Places[1:] {
		pieces = append(pieces, s.packItems(s.itemsOfPiece(array, f, i), f.Item()))
	}
	return pieces
}

// packSequence gives the bits of a sequence whose items fit one piece. A rope is packed where its parts lie.
func (s *scope) packSequence(v *value, item *packing.Field) ir.Operand {
	bits := zero
	before := integer(0)
	for _, part := range s.firstPieces(v) {
		shift := s.scaled(before, int64(item.Bits()))
		bits = s.united(bits, s.shiftedLeft(s.packItems(part, item), shift))
		before = s.plus(before, s.length(part))
	}
	return bits
}

// packItems gives the bits of a tuple or an array, the first item's lowest.
func (s *scope) packItems(items *value, item *packing.Field) ir.Operand {
	if from := items.runSource(); from != nil && from.item.PacksLike(item) {
		return s.copiedBits(items, from)
	}
	if items.kind == tupleKind || isUnrolledInKey(items, item) {
		bits := zero
		for i := range s.length(items).low {
			code := s.packItem(s.rawItem(items, integer(i)), item)
			bits = s.united(bits, s.shiftedLeft(code, ir.Constant(i*int64(item.Bits()))))
		}
		return bits
	}
	bits := s.copied(zero)
	s.eachIndex(items.length, func(i *value) {
		code := s.packItem(s.rawItem(items, i), item)
		s.update(bits, ir.Or, bits, s.shiftedLeft(code, s.scaled(i, int64(item.Bits()))))
	})
	return bits
}

// packItem is pack for a field of at most one word.
func (s *scope) packItem(v *value, item *packing.Field) ir.Operand {
	words := s.pack(v, item)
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

func (s *scope) packSorted(v *value, f *packing.Field) ir.Operand {
	s.encode(s.length(v), f.Length)
	bits := s.copied(zero)
	previous := s.copied(zero)
	index := s.copied(zero)
	s.eachRawItem(v, func(item *value) {
		code := s.inRisingOrder(s.packItem(item, f.Item()), f)
		s.giveUpIf(ir.Compare(ir.Less, code, previous))
		s.set(previous, code)
		s.update(bits, ir.Or, bits, s.shiftedLeft(one, s.op(ir.Add, index, code)))
		s.increment(index)
	})
	return bits
}
