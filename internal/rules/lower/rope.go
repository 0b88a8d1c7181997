package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A rope is a sequence that has not been built: a list of pieces, each a tuple in registers or an array in memory.
// Slices, concatenations and list displays are ropes until they are kept. Most are only written out as a move, and so
// are never built. For example, xs[:i] + (n,) + xs[i+1:] has three pieces, which go straight to the output.
//
// A piece may lie within a list, which is safe only until some list is changed. So a rope must be materialized before
// it is put in a variable, or kept in any other way. If a list is changed even sooner, within the same expression, the
// next pass copies such pieces at once.

// rope makes a new sequence of the items of some others.
func (s *scope) rope(f flavour, parts ...*value) *value {
	rope := &value{kind: ropeKind, flavour: f, maker: s.site, borrowedAt: s.changes}
	for _, part := range parts {
		for _, piece := range s.pieces(part) {
			if piece.flavour == textFlavour && f != textFlavour {
				piece = characters(piece)
			}
			if piece.makers != nil && s.guesses.copiedAtOnce[s.site] {
				piece = s.concatenate(readOnly(piece.flavour), []*value{piece})
			}
			if piece.makers != nil {
				rope.borrows = true
			}
			if s.length(piece).high > 0 {
				rope.items = append(rope.items, piece)
			}
		}
	}
	return rope
}

// pieces gives a sequence as tuples and arrays.
func (l *lowering) pieces(v *value) []*value {
	v = l.open(v)
	switch v.kind {
	case ropeKind:
		if v.borrows && v.borrowedAt != l.changes {
			l.guesses.copiedAtOnce[v.maker] = true
			startAgain()
		}
		return v.items
	case tupleKind:
		return []*value{v}
	}
	return []*value{l.array(v)}
}

// characters gives a piece of a string as a sequence of strings of one character.
// Such a string is held as its one code point, so an array needs no copy.
func characters(piece *value) *value {
	if piece.kind == arrayKind {
		item := compound(tupleKind, textFlavour, codePoint)
		return &value{kind: arrayKind, flavour: tupleFlavour, word: piece.word, length: piece.length, item: item}
	}
	result := tuple()
	for _, code := range piece.items {
		result.items = append(result.items, character(code))
	}
	return result
}

// inRegisters opens a value and, if it is a short rope of known length, loads its items. The flavour stays, so the
// result for a list is only to be read, and must not be kept.
func (l *lowering) inRegisters(v *value) *value {
	v = l.open(v)
	if v.kind != ropeKind || v.flavour.isSet() || !l.fitsRegisters(v) {
		return v
	}
	result := &value{kind: tupleKind, flavour: v.flavour}
	for _, piece := range v.items {
		for i := range l.length(piece).low {
			result.items = append(result.items, l.rawItem(piece, integer(i)))
		}
	}
	return result
}

// fitsRegisters reports whether a rope's length is known, and no item past the first few has to be loaded.
func (l *lowering) fitsRegisters(rope *value) bool {
	total := int64(0)
	for _, piece := range l.pieces(rope) {
		length, known := l.length(piece).known()
		total += length
		if !known || total > mostRegisters && piece.kind != tupleKind {
			return false
		}
	}
	return true
}

// indexable gives a sequence as one tuple or one array, to read at once. It copies only if it must.
func (l *lowering) indexable(v *value) *value {
	v = l.inRegisters(l.notNone(v))
	if v.kind == tupleKind {
		return v
	}
	if v.kind != ropeKind {
		return l.array(v)
	}
	pieces := l.materializedPieces(v)
	if len(pieces) == 1 {
		whole := *pieces[0]
		whole.flavour = v.flavour
		whole.constant = eval.Value{}
		return &whole
	}
	return l.concatenate(v.flavour, pieces)
}

// materialize builds the ropes in a value, which can then be kept and shared.
func (l *lowering) materialize(v *value) *value {
	if v.isUnbuiltMask() {
		return l.materializeMask(v)
	}
	if v.kind == ropeKind && v.flavour.isMutable() {
		return l.materializeMutable(v)
	}
	if v.kind == ropeKind {
		return l.materializeImmutable(v)
	}
	// A value with no ropes stays the same pointer, which is how blocks and loops see that a variable has not changed.
	result := v
	for i, item := range v.items {
		built := l.materialize(item)
		if built == item {
			continue
		}
		if result == v {
			clone := *v
			clone.items = slices.Clone(v.items)
			result = &clone
		}
		result.items[i] = built
	}
	return result
}

// materializedPieces gives the pieces of a sequence, with the ropes among their items built.
func (l *lowering) materializedPieces(v *value) []*value {
	pieces := slices.Clone(l.pieces(v))
	for i, piece := range pieces {
		pieces[i] = l.materialize(piece)
	}
	return pieces
}

// materializeImmutable builds a tuple, a string or a frozenset.
func (l *lowering) materializeImmutable(rope *value) *value {
	pieces := l.materializedPieces(rope)
	flat := *rope
	flat.items = pieces
	if len(pieces) == 1 {
		// An array that nothing can change is shared. But one of fixed length may be better off in registers.
		only := pieces[0]
		if only.kind == arrayKind && only.makers == nil && !only.length.fixed() {
			return l.indexable(&flat)
		}
	}
	if short := l.inRegisters(&flat); short.kind == tupleKind {
		return short
	}
	return l.concatenate(rope.flavour, pieces)
}

// materializeMutable builds a list or a set. It must hold whatever is put in it later, so the guesses for its site
// decide the type of its items, and whether it is a vector.
func (l *lowering) materializeMutable(rope *value) *value {
	pieces := l.materializedPieces(rope)
	makers := []site{rope.maker}
	l.requireItems(makers, l.itemType(pieces), sameLength)
	if u := l.setUniverse(rope.maker); u != nil && rope.flavour == setFlavour {
		return l.storedMask(rope, u)
	}
	array := l.buildWritable(pieces, l.guessedItems(rope.maker))
	array.flavour = rope.flavour
	array.makers = makers
	if l.guesses.resized[rope.maker] || rope.flavour == dequeFlavour {
		return l.vector(array)
	}
	return array
}
