package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/runs"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// In a boxed program, a position is read from its cell and written as one. Its words stay in registers, and their
// bounds are those of the box.

// readCell makes a value of the cell that is being listed.
func (l *lowering) readCell() *value {
	box := l.boxing.box
	words := make([]*value, len(box))
	rest := number(l.boxing.cell, bounds{0, box.Volume() - 1})
	for i, axis := range box {
		stride := integer(box.Stride(i))
		digit := rest
		if !stride.is(1) {
			digit = l.floorDiv(rest, stride)
		}
		rest = number(l.minus(rest, l.product(digit, stride)).word, bounds{0, stride.low - 1})
		if axis.Rises {
			words[axis.Word] = l.minus(integer(axis.High), digit)
		} else {
			words[axis.Word] = l.plus(integer(axis.Low), digit)
		}
	}
	for _, axis := range box {
		if axis.IsTotal {
			words[axis.Word] = l.minus(words[axis.Word], l.total(words, axis.Word))
		}
	}
	return l.fromInts(l.flatType(l.program.Shape.Plain()), words)
}

// total adds up some words, but for the one at an index.
func (l *lowering) total(words []*value, leftOut int) *value {
	sum := integer(0)
	for i, word := range words {
		if i != leftOut {
			sum = l.plus(sum, word)
		}
	}
	return sum
}

// fromInts is fromWords for words that have bounds of their own. It gives up if one is beyond those of its type.
func (l *lowering) fromInts(t *typ, words []*value) *value {
	switch t.kind {
	case intKind:
		v := l.limited(words[0], t.bounds)
		v.flavour = t.flavour
		return v
	case maybeKind:
		flag := l.limited(words[0], anyBool)
		if flag.is(0) {
			return none
		}
		inner := l.fromInts(t.item(), words[1:])
		if flag.is(1) {
			return inner
		}
		return &value{kind: maybeKind, flavour: t.flavour, word: flag.word, items: []*value{inner}}
	case tupleKind, noneKind:
	default:
		l.refuse("the positions are not a few ints")
	}
	v := &value{kind: t.kind, flavour: t.flavour}
	for _, item := range t.items {
		v.items = append(v.items, l.fromInts(item, words))
		words = words[item.width():]
	}
	return v
}

// writeCell makes a move to a position. It gives up unless that has a cell, which is below the one being listed.
func (s *scope) writeCell(args *value) {
	b := s.boxing
	words := s.toInts(args, s.program.Shape.Plain())
	cell := integer(0)
	for i, axis := range b.box {
		coordinate := words[axis.Word]
		if axis.IsTotal {
			coordinate = s.plus(coordinate, s.total(words, axis.Word))
		}
		coordinate = s.limited(coordinate, bounds{axis.Low, axis.High})
		var digit *value
		if axis.Rises {
			digit = s.minus(integer(axis.High), coordinate)
		} else {
			digit = s.minus(coordinate, integer(axis.Low))
		}
		cell = s.plus(cell, s.product(digit, integer(b.box.Stride(i))))
	}
	s.giveUpIf(ir.Compare(ir.NotLess, cell.word, b.cell))

	place := new(ir.Code)
	s.emit(ir.Instr{Op: ir.Block, Body: place})
	b.draft.Moves[place] = &runs.Move{Cell: cell.word, Points: b.points.word, Again: b.again.word}
}

// toInts gives the words of a value that fits a shape of fixed width.
func (s *scope) toInts(v *value, as *shape.Shape) (words []*value) {
	v = s.inRegisters(v)
	switch as.Kind {
	case shape.None:
		return nil
	case shape.Int, shape.Bool:
		if as.Kind == shape.Int && v.flavour != plainInt {
			requireFlag(&s.guesses.boolsAsInts)
		}
		return []*value{s.asInt(v)}
	case shape.Optional:
		return s.optionalToInts(v, as)
	case shape.Tuple:
		s.giveUpIf(relate(ir.NotEqual, s.length(v), integer(int64(len(as.Items)))))
		v = s.indexable(v)
		for i, item := range as.Items {
			words = append(words, s.toInts(s.rawItem(v, integer(int64(i))), item)...)
		}
		return words
	}
	s.refuse("the positions are not a few ints")
	return nil
}

// optionalToInts gives 1 and the words of an item, or for None zeros.
func (s *scope) optionalToInts(v *value, as *shape.Shape) []*value {
	return s.choose(func(give func(*value)) {
		s.unlessNone(v, func(v *value) {
			give(tuple(append([]*value{integer(1)}, s.toInts(v, as.Items[0])...)...))
		})
		zeros := tuple()
		for range as.Width() {
			zeros.items = append(zeros.items, integer(0))
		}
		give(zeros)
	}).items
}
