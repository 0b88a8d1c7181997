package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A position is written at the register lowering.output. To save instructions, that is not moved on after each word.
// Instead the methods here pass along a constant offset from it, and add that only when the next offset is not known.

// advance moves the output on by some bytes.
func (l *lowering) advance(bytes int64) { l.addTo(l.output, ir.Constant(bytes)) }

// writeWord stores a word at an offset from the output, and returns the offset after it.
func (l *lowering) writeWord(word ir.Operand, offset int64) int64 {
	l.store(l.output, offset, word)
	return offset + ir.WordBytes
}

// writePosition writes the arguments of moves at the output. If they do not fit the shape, that is widened.
func (s *scope) writePosition(args *value) {
	args = s.step(factoryStep).withoutVariants(args, s.program.Shape)
	args = s.inRegisters(s.notNone(args))
	s.checkArguments(args)
	positions := s.program.Shape
	if wider := shape.Join(positions, s.shapeOf(args, positions)); !sameShape(wider, positions) {
		if s.guesses.keepsShape {
			s.refuse("this does not fit the shape of the positions")
		}
		s.guesses.shape = wider
		startAgain()
	}
	args = s.step(operandStep).undress(args, positions)
	if s.boxing != nil {
		s.writeCell(args)
		return
	}
	if s.keys.plan != nil {
		s.writeKey(args)
		return
	}
	s.advance(s.write(args, positions.Plain(), 0, true))
}

// checkArguments gives up unless a value is a tuple or a list that moves can take.
func (l *lowering) checkArguments(args *value) {
	if !args.isSequence() || args.flavour != tupleFlavour && args.flavour != listFlavour {
		l.giveUp()
	}
	parameters := l.Module.Unwrap(l.Moves).Parameters()
	if args.kind == tupleKind {
		if !eval.Takes(parameters, len(args.items)) {
			l.giveUp()
		}
		return
	}
	// The length is not known here. If the shape is a Tuple, writeTuple checks it. And if moves has one parameter, that
	// is *args, which takes any length: a plain one gets its position wrapped in a tuple of one, which was checked above.
	if l.program.Shape.Kind != shape.Tuple && len(parameters) > 1 {
		l.refuse("the number of arguments that this gives is not known")
	}
}

// write puts a value at an offset from the output, and returns the offset after it.
// It must be told whether the value is the last thing in the position.
func (s *scope) write(v *value, as *shape.Shape, offset int64, last bool) int64 {
	v = s.inRegisters(v)
	switch as.Kind {
	case shape.Any:
		s.copyToOutput(s.array(v), offset)
		return 0
	case shape.Nothing, shape.None:
		return offset
	case shape.Int, shape.Bool:
		v = s.narrowed(v)
		if as.Kind == shape.Int && v.flavour != plainInt {
			requireFlag(&s.guesses.boolsAsInts)
		}
		// This one number cannot be written, since it marks a position that does not fit its shape.
		s.giveUpIf(relate(ir.Equal, v, integer(shape.Escape)))
		return s.writeWord(v.word, offset)
	case shape.Optional:
		s.advance(offset)
		s.writeOptional(v, as.Items[0])
		return 0
	case shape.Tuple:
		return s.writeTuple(v, as, offset, last)
	}
	if !last || !as.IsOpenEnded() {
		offset = s.writeWord(s.length(v).word, offset)
	}
	if as.Kind == shape.Str {
		return s.writeText(v, offset)
	}
	return s.writeItems(v, as.Items[0], offset)
}

// writeOptional writes 1 and an item, or for None zeros. It moves the output past them.
func (s *scope) writeOptional(v *value, item *shape.Shape) {
	s.block(func(end *label) {
		s.unlessNone(v, func(v *value) {
			offset := s.writeWord(one, 0)
			s.advance(s.write(v, item, offset, false))
			s.jump(end)
		})
		offset := s.writeWord(zero, 0)
		for range item.Width() { // which is negative if the width varies
			offset = s.writeWord(zero, offset)
		}
		s.advance(offset)
	})
}

func (s *scope) writeTuple(v *value, as *shape.Shape, offset int64, last bool) int64 {
	s.giveUpIf(relate(ir.NotEqual, s.length(v), integer(int64(len(as.Items)))))
	if v.kind != tupleKind && len(as.Items) > mostRegisters {
		if item := commonItem(as); item != nil && item.Width() >= 0 {
			return s.writeItems(v, item, offset)
		}
	}
	v = s.indexable(v)
	for i, item := range as.Items {
		offset = s.write(s.rawItem(v, integer(int64(i))), item, offset, last && i == len(as.Items)-1)
	}
	return offset
}

// writeText writes the code points of a string.
func (s *scope) writeText(text *value, offset int64) int64 {
	for _, piece := range s.pieces(text) {
		if piece.kind != tupleKind {
			s.copyToOutput(piece, offset)
			offset = 0
			continue
		}
		for _, code := range piece.items {
			offset = s.writeWord(code.word, offset)
		}
	}
	return offset
}

// writeItems writes the items of a sequence, each in one shape.
func (s *scope) writeItems(v *value, as *shape.Shape, offset int64) int64 {
	for _, piece := range s.pieces(v) {
		switch {
		case piece.kind == tupleKind:
			for _, item := range piece.items {
				offset = s.write(item, as, offset, false)
			}
		case s.canCopy(piece.item, as):
			s.copyToOutput(piece, offset)
			offset = 0
		case piece.item.kind != neverKind:
			s.advance(offset)
			s.eachIndex(piece.length, func(i *value) { s.advance(s.write(s.rawItem(piece, i), as, 0, false)) })
			offset = 0
		}
	}
	return offset
}

// canCopy reports whether the items of a type are ints that a position holds just as they are, with no check.
func (l *lowering) canCopy(item *typ, as *shape.Shape) bool {
	if item.kind != intKind || item.low == shape.Escape || as.Width() != 1 {
		return false
	}
	written := l.flatType(as)
	return written != nil && written.flavour == item.flavour
}

// copyToOutput writes an array whose items are one word each, and moves the output past it.
func (l *lowering) copyToOutput(array *value, offset int64) {
	l.advance(offset)
	l.copyWords(l.output, array.word, array.length)
	l.addTo(l.output, l.scaled(array.length, ir.WordBytes))
}

// shapeOf gives the shape that holds a value. A sequence of unknown length is taken to keep the length that it has in
// the shape so far, which is checked as it is written.
func (l *lowering) shapeOf(v *value, soFar *shape.Shape) *shape.Shape {
	if soFar.Kind == shape.Optional && v.kind != maybeKind && v.kind != noneKind {
		soFar = soFar.Items[0]
	}
	v = l.open(v)
	switch {
	case soFar.Kind == shape.Any:
		return soFar
	case v.kind == neverKind:
		return newShape(shape.Nothing)
	case v.kind == noneKind:
		return newShape(shape.None)
	case v.kind == intKind && v.flavour == boolFlavour:
		return newShape(shape.Bool)
	case v.kind == longKind && !l.guesses.keepsShape:
		return newShape(shape.Long)
	case v.isInteger():
		return newShape(shape.Int)
	case v.kind == maybeKind:
		return shape.Join(newShape(shape.None), l.shapeOf(v.inner(), soFar))
	case v.hasClass():
		return l.shapeOfInstance(v, soFar)
	case v.kind == dictKind:
		return l.shapeOfDict(v, soFar)
	case v.flavour == textFlavour:
		return newShape(shape.Str)
	case v.kind == tupleKind && v.flavour != dequeFlavour:
		s := newShape(shape.Tuple)
		for i, item := range v.items {
			s.Items = append(s.Items, l.shapeOf(item, itemShape(soFar, i)))
		}
		return s
	case !v.isSequence(), v.flavour == dequeFlavour:
		l.refuse("this gives what a position cannot hold")
	}
	item := l.shapeOfItems(v, itemShape(soFar, 0))
	if item.Kind == shape.Any && v.kind == ropeKind && !v.flavour.isSet() && l.fitsRegisters(v) {
		return l.shapeOf(l.inRegisters(v), soFar) // as for [board, "X"], whose items each have a shape of their own
	}
	switch {
	case v.flavour.isSet():
		return newShape(shape.Set, item)
	case soFar.Kind == shape.Tuple && len(soFar.Items) > 0:
		return newShape(shape.Tuple, slices.Repeat([]*shape.Shape{item}, len(soFar.Items))...)
	}
	return newShape(shape.Seq, item)
}

// shapeOfItems gives the shape that holds each item of an array, a vector or a rope.
func (l *lowering) shapeOfItems(v *value, soFar *shape.Shape) *shape.Shape {
	pieces := []*value{v}
	if v.kind == ropeKind {
		pieces = v.items
	}
	joined := newShape(shape.Nothing)
	for _, piece := range pieces {
		samples := piece.items
		if piece.kind != tupleKind {
			samples = []*value{placeholder(piece.item)}
		}
		for _, sample := range samples {
			joined = shape.Join(joined, l.shapeOf(sample, soFar))
		}
	}
	return joined
}

// placeholder gives a value of a type, to look at. Its registers mean nothing, so no code may use it.
func placeholder(t *typ) *value {
	return fromWords(t, slices.Repeat([]ir.Operand{{Reg: 1}}, t.width()))
}

func newShape(kind shape.Kind, items ...*shape.Shape) *shape.Shape {
	return &shape.Shape{Kind: kind, Items: items}
}

// itemShape gives the shape of the item at an index. Past the last it gives the last, as a Seq has just one.
func itemShape(s *shape.Shape, index int) *shape.Shape {
	if len(s.Items) == 0 {
		return newShape(shape.Nothing)
	}
	return s.Items[min(index, len(s.Items)-1)]
}
