package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
)

// Most of a move is as it was in the position: an argument that is passed on, or a slice of a string. The bits of such
// a value are copied from the position's key, and not worked out again. This file keeps track of where they are.

// keying is what a pass knows about the keys of a keyed program.
type keying struct {
	plan    *packing.Plan     // nil unless the program is keyed
	origins map[*value]origin // of each value that was read from the key
	tables  map[string]int64  // see dataTable
}

func newKeying(plan *packing.Plan) keying {
	return keying{plan: plan, origins: map[*value]origin{}, tables: map[string]int64{}}
}

// origin is a field of the position's key, with its words.
type origin struct {
	field *packing.Field
	words []ir.Operand
}

// source says what an array that nothing changes was made from: a run of the key, or some tuples and such arrays.
type source struct {
	address ir.Operand // of the array, so that a copy of its value that is given other items has no source

	item    *packing.Field // of a run's items
	bits    ir.Operand     // the piece that holds them
	skipped []*value       // the array starts after as many items as these add up to

	pieces []*value // that were joined
	length *value   // of all of those

	elements *elements // if it lists a Counter (see multiset.go)
}

// runSource gives the source of an array whose items lie in one piece of the key, or nil.
func (v *value) runSource() *source {
	if v.kind != arrayKind || v.source == nil || v.source.address != v.word || v.source.item == nil {
		return nil
	}
	return v.source
}

// noteSection gives a section the source of its array.
func noteSection(section, array, start *value) {
	whole := array.runSource()
	if whole == nil {
		return
	}
	skipped := append(slices.Clone(whole.skipped), start)
	section.source = &source{address: section.word, item: whole.item, bits: whole.bits, skipped: skipped}
}

// notePieces gives a new array the pieces that it was made of as its source, if nothing can change them.
func notePieces(array *value, pieces []*value) {
	mayChange := func(piece *value) bool { return piece.kind != tupleKind && piece.runSource() == nil }
	if len(pieces) > 0 && !slices.ContainsFunc(pieces, mayChange) {
		array.source = &source{address: array.word, pieces: pieces, length: array.length}
	}
}

// firstPieces is pieces, but looks through each array to the pieces that it was made of.
func (l *lowering) firstPieces(v *value) (pieces []*value) {
	for _, piece := range l.pieces(v) {
		from := piece.source
		isWhole := piece.kind == arrayKind && from != nil && from.address == piece.word && from.length == piece.length
		// A string and a sequence of characters have the same words, but their items differ.
		if isWhole && (piece.flavour == textFlavour) == (from.pieces[0].flavour == textFlavour) {
			pieces = append(pieces, from.pieces...)
		} else {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// copiedBits gives the bits of an array's items from the position's key.
func (l *lowering) copiedBits(array *value, from *source) ir.Operand {
	itemBits := int64(from.item.Bits())
	first := integer(0)
	for _, skipped := range from.skipped {
		first = l.plus(first, skipped)
	}
	bits := l.shiftedRight(from.bits, l.scaled(first, itemBits))
	pastLast := l.shiftedLeft(one, l.scaled(array.length, itemBits))
	return l.op(ir.And, bits, l.op(ir.Sub, pastLast, one))
}
