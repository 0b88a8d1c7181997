package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Slices, concatenations and list displays are ropes until they are kept, so
// that one which is only written out, as most are, is never built.

func piecesOf(v *value) []*value {
	if v.kind == ropeKind {
		return v.items
	}
	return []*value{v}
}

// pieces gives a sequence as tuples and arrays.
func (l *lowering) pieces(v *value) []*value {
	switch v = l.open(v); {
	case v.kind == ropeKind && v.borrowed != 0 && v.borrowed != l.changes+1:
		l.refuse("a list is changed within the expression that copies it")
	case v.kind == ropeKind:
		return v.items
	case v.kind != tupleKind:
		v = l.array(v)
	}
	return []*value{v}
}

// rope makes a new sequence of the items of some others.
func (s *scope) rope(f flavour, parts ...*value) *value {
	rope := &value{kind: ropeKind, flavour: f, maker: s.site}
	for _, part := range parts {
		for _, piece := range s.pieces(part) {
			if piece.flavour == textFlavour && f != textFlavour {
				piece = s.characters(piece)
			}
			if piece.makers != nil {
				rope.borrowed = s.changes + 1
			}
			if s.length(piece).high > 0 {
				rope.items = append(rope.items, piece)
			}
		}
	}
	return rope
}

// characters gives a piece of a string as a tuple of strings.
func (l *lowering) characters(piece *value) *value {
	if piece.kind == arrayKind {
		return &value{kind: arrayKind, flavour: tupleFlavour, word: piece.word, length: piece.length, item: wrapped(tupleKind, textFlavour, codePoint)}
	}
	result := tuple()
	for _, code := range piece.items {
		result.items = append(result.items, character(code))
	}
	return result
}

// unroll gives a short rope of known length as a tuple of the same flavour. That
// of a list must not be kept.
func (l *lowering) unroll(v *value) *value {
	if v = l.open(v); v.kind != ropeKind || v.flavour.isSet() {
		return v
	}
	total := int64(0)
	for _, piece := range l.pieces(v) {
		n, known := l.length(piece).known()
		if total += n; !known || total > mostRegisters && piece.kind != tupleKind {
			return v
		}
	}
	result := &value{kind: tupleKind, flavour: v.flavour}
	for _, piece := range v.items {
		for i := range l.length(piece).low {
			result.items = append(result.items, l.rawItem(piece, integer(i)))
		}
	}
	return result
}

// indexable gives a sequence as a tuple or an array, to read.
func (l *lowering) indexable(v *value) *value {
	if v = l.unroll(l.some(v)); v.kind == tupleKind {
		return v
	} else if v.kind != ropeKind {
		return l.array(v)
	}
	pieces := l.settledPieces(v)
	if len(pieces) == 1 {
		whole := *pieces[0]
		whole.flavour = v.flavour
		return &whole
	}
	return l.build(v.flavour, pieces, l.itemType(v.flavour, pieces))
}

func (l *lowering) settledPieces(rope *value) []*value {
	pieces := slices.Clone(l.pieces(rope))
	for i, piece := range pieces {
		pieces[i] = l.settle(piece)
	}
	return pieces
}

func (l *lowering) settleRope(rope *value) *value {
	pieces := l.settledPieces(rope)
	if !rope.flavour.isMutable() {
		clone := *rope
		if clone.items = pieces; len(pieces) == 1 && pieces[0].kind == arrayKind && pieces[0].makers == nil && !pieces[0].length.fixed() {
			return l.indexable(&clone)
		} else if short := l.unroll(&clone); short.kind == tupleKind {
			return short
		}
		return l.build(rope.flavour, pieces, l.itemType(rope.flavour, pieces))
	}
	makers := []site{rope.maker}
	l.require(makers, l.itemType(rope.flavour, pieces), false)
	array := l.build(0, pieces, l.itemsOf(rope.maker))
	if array.flavour, array.makers = rope.flavour, makers; l.guesses.resized[rope.maker] {
		return l.vector(array)
	}
	return array
}

func (l *lowering) length(v *value) *value {
	switch v = l.some(v); v.kind {
	case constantKind:
		return lift(l.fold(func(t *eval.Thread) eval.Value { return eval.Int(int64(t.Len(v.constant))) }))
	case tupleKind:
		return integer(int64(len(v.items)))
	case arrayKind:
		return v.length
	case vectorKind:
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

// rawItem gives the item of a tuple or an array at an index that is in range. That of a string is a code point.
func (l *lowering) rawItem(v, index *value) *value {
	if i, known := index.known(); known && v.kind == tupleKind {
		return v.items[i]
	} else if v = l.array(v); v.item.kind == neverKind {
		l.giveUp()
	}
	address, offset := l.place(v, index)
	return l.loadValue(v.item, address, offset)
}

func (l *lowering) item(v, index *value) *value {
	if v.flavour == textFlavour {
		return character(l.rawItem(v, index))
	}
	return l.rawItem(v, index)
}

// position turns a key into an index that is in range.
func (l *lowering) position(key, length *value) *value {
	if key = l.index(key); key.low < 0 {
		key = number(l.pick(relate(ir.Less, key, integer(0)), l.plus(l.least(key, integer(0)), length).word, key.word), anyInt)
	}
	l.giveUpIf(relate(ir.NotBelow, key, length))
	return number(key.word, bounds{max(key.low, 0), min(key.high, length.high-1)})
}

func (s *scope) getItem(container, key *value) *value {
	container = s.some(container)
	if c, known := container.python(); known {
		if k, known := key.python(); known && c.Type().Missing == nil {
			return lift(s.fold(func(t *eval.Thread) eval.Value { return t.GetItem(c, k) }))
		} else if c.Kind() == eval.KindDict {
			return s.lookUp(c, key, nil)
		}
	}
	if container = s.open(container); container.kind == rangeKind {
		return s.rangeItem(container, s.position(key, s.length(container)))
	} else if container.flavour.isSet() || container.kind != constantKind && !container.isSequence() {
		s.giveUp()
	}
	container = s.indexable(container)
	return s.item(container, s.position(key, s.length(container)))
}

// sliceBounds gives the indices of a slice with a step of 1.
func (l *lowering) sliceBounds(lower, upper, length *value) (start, stop *value) {
	bound := func(v, fallback *value) *value {
		if v.kind == noneKind {
			return fallback
		} else if v = l.index(v); v.low < 0 {
			fromEnd := l.greatest(l.plus(l.least(v, integer(0)), length), integer(0))
			v = number(l.pick(relate(ir.Less, v, integer(0)), fromEnd.word, v.word), bounds{0, max(v.high, fromEnd.high)})
		}
		return l.least(v, length)
	}
	if start = bound(lower, integer(0)); upper.kind == noneKind {
		return start, length
	}
	return start, l.greatest(bound(upper, length), start)
}

func (s *scope) getSlice(v, lower, upper, step *value) *value {
	if args, known := pythons([]*value{v, lower, upper, step}); known {
		return s.folded(func(t *eval.Thread) eval.Value {
			slice, _ := eval.LookupBuiltin("slice")
			return t.GetItem(args[0], t.Call(slice, args[1:]...))
		})
	}
	by, known := step.known()
	if step.kind == noneKind {
		by = 1
	} else if !known || by == 0 || by < -1<<30 || by > 1<<30 || by < 0 && (lower.kind != noneKind || upper.kind != noneKind) {
		s.refuse("a slice has a step that varies, or runs backward between bounds")
	}
	if v = s.indexable(v); v.flavour.isSet() {
		s.giveUp()
	}
	start, stop := s.sliceBounds(lower, upper, s.length(v))
	if first, known := start.known(); known && stop.fixed() && v.kind == tupleKind {
		v = &value{kind: tupleKind, flavour: v.flavour, items: v.items[first:stop.low]}
	} else {
		v = s.section(s.array(v), start, stop)
	}
	if by == 1 {
		return s.rope(v.flavour, v)
	}
	length, stride := s.length(v), integer(max(by, -by))
	count := s.binary(eval.FloorDiv, s.plus(length, s.minus(stride, integer(1))), stride)
	return s.rope(v.flavour, s.tabulate(v, count, func(i *value) *value {
		if by < 0 {
			return s.minus(s.minus(length, integer(1)), s.product(i, stride))
		}
		return s.product(i, stride)
	}))
}

// tabulate makes a tuple or an array of the items of another, at the indices that from gives.
func (l *lowering) tabulate(v, count *value, from func(*value) *value) *value {
	if n, known := count.known(); known && n <= mostRegisters {
		result := &value{kind: tupleKind, flavour: tupleFlavour}
		if v.flavour == textFlavour {
			result.flavour = textFlavour
		}
		for i := range n {
			result.items = append(result.items, l.rawItem(v, from(integer(i))))
		}
		return result
	}
	v = l.array(v)
	result := l.allocate(v.flavour, v.item, count)
	l.times(result.length, func(i *value) { l.storeItem(result, i, l.rawItem(v, from(i))) })
	return result
}

func (s *scope) repeated(v, times *value) *value {
	f := v.flavour
	times, v = s.greatest(times, integer(0)), s.settle(s.rope(map[bool]flavour{true: textFlavour, false: tupleFlavour}[f == textFlavour], v))
	length := s.length(v)
	return s.rope(f, s.tabulate(v, s.product(length, times), func(i *value) *value { return s.binary(eval.Mod, i, length) }))
}

// changeable gives a list or a set that is about to be changed, and makes sure that it can hold a type.
func (s *scope) changeable(v *value, item *typ, resized bool) *value {
	if v = s.settle(s.some(v)); v.kind == constantKind && v.constant.Kind() != eval.KindTuple || v.flavour.isMutable() && v.makers == nil {
		s.refuse("a dict or a top-level table is changed")
	} else if v.makers == nil {
		s.giveUp()
	}
	s.refuseIfCached(v.makers)
	s.require(v.makers, item, resized)
	s.changes++
	return v
}

func (s *scope) setItem(container, key, item *value) {
	item = s.settle(item)
	if container = s.changeable(container, s.typeOf(item), false); container.flavour.isSet() {
		s.giveUp()
	}
	array := s.array(container)
	s.storeItem(array, s.position(key, array.length), item)
}

// setSlice replaces a run of a list's items.
func (s *scope) setSlice(container, lower, upper, items *value) {
	items = s.settle(s.collect(tupleFlavour, items))
	vector := s.changeable(container, s.itemType(0, s.pieces(items)), true)
	if vector.flavour.isSet() {
		s.giveUp()
	}
	array := s.array(vector)
	start, stop := s.sliceBounds(lower, upper, array.length)
	s.replace(vector, s.section(array, integer(0), start), s.pieces(items)[0], s.section(array, stop, array.length))
}

// replace gives a vector the items of some pieces in place of its own.
func (l *lowering) replace(vector *value, pieces ...*value) {
	array := l.build(0, pieces, vector.item)
	l.storeWords(vector.word, 0, []ir.Operand{array.word, array.length.word, array.length.word})
}
