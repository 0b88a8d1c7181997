package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// The words of a position are laid out as package shape describes.

// notLast stands for the end of the position, in reading something that is not the last thing in it.
var notLast ir.Operand

// readPosition makes a value of the position at an address, behind its length.
func (l *lowering) readPosition(input ir.Operand) *value {
	if l.keys.plan != nil {
		return l.readKey(input)
	}
	cursor := l.op(ir.Add, input, wordSize)
	end := l.op(ir.Add, cursor, l.toBytes(l.load(input, 0)))
	return l.read(l.program.Shape.Plain(), cursor, end)
}

// read makes a value of the words at the address in the register cursor, and moves that past them.
// Sequences stay where they are, if their items have a fixed width.
func (l *lowering) read(s *shape.Shape, cursor, end ir.Operand) *value {
	switch s.Kind {
	case shape.Any:
		return l.readTagged(cursor)
	case shape.Str:
		return l.readInPlace(textFlavour, codePoint, l.readLength(s, 1, cursor, end), cursor)
	case shape.Tuple:
		return l.readTuple(s, cursor, end)
	case shape.Set:
		item := s.Items[0]
		if item.Width() < 0 {
			return l.readSeq(s, cursor, end) // of which dress makes a set
		}
		return l.readInPlace(frozenFlavour, l.flatType(item), l.readLength(s, item.Width(), cursor, end), cursor)
	case shape.Seq:
		return l.readSeq(s, cursor, end)
	case shape.Optional:
		if s.Width() < 0 {
			return l.readOptional(s.Items[0], cursor)
		}
	}
	return l.readFlat(l.flatType(s), cursor)
}

// readFlat loads a value into registers.
func (l *lowering) readFlat(t *typ, cursor ir.Operand) *value {
	v := l.loadValue(t, cursor, 0)
	l.addTo(cursor, ir.Constant(bytesOf(t.width())))
	return v
}

// readInPlace makes an array of the items that lie at the cursor.
func (l *lowering) readInPlace(f flavour, item *typ, length *value, cursor ir.Operand) *value {
	array := &value{kind: arrayKind, flavour: f, word: l.copied(cursor), item: item, length: length}
	l.set(cursor, l.address(array, length))
	return array
}

// readLength gives the number of items of a sequence. An open-ended one that is last has as many as there is room for.
func (l *lowering) readLength(s *shape.Shape, itemWidth int, cursor, end ir.Operand) *value {
	if end == notLast || !s.IsOpenEnded() {
		return l.readFlat(lengthType, cursor)
	}
	words := number(l.toWords(l.op(ir.Sub, end, cursor)), anyLength)
	return l.floorDiv(words, integer(int64(itemWidth)))
}

func (l *lowering) readTuple(s *shape.Shape, cursor, end ir.Operand) *value {
	if item := commonItem(s); item != nil && item.Width() > 0 {
		return l.readInPlace(tupleFlavour, l.flatType(item), integer(int64(len(s.Items))), cursor)
	}
	v := tuple()
	for i, item := range s.Items {
		itemEnd := notLast
		if i == len(s.Items)-1 {
			itemEnd = end
		}
		v.items = append(v.items, l.read(item, cursor, itemEnd))
	}
	return v
}

func (l *lowering) readSeq(s *shape.Shape, cursor, end ir.Operand) *value {
	item := s.Items[0]
	if item.Width() >= 0 {
		return l.readInPlace(tupleFlavour, l.flatType(item), l.readLength(s, item.Width(), cursor, end), cursor)
	}
	// Items of varying width cannot be indexed where they lie, so each is read into a new array.
	// To learn their type, one is first read by code that is thrown away.
	var t *typ
	l.within(new(ir.Code), func() { t = l.typeOf(l.read(item, l.register(), notLast)) })
	array := l.allocate(tupleFlavour, t, l.readFlat(lengthType, cursor))
	l.eachIndex(array.length, func(i *value) { l.storeItem(array, i, l.read(item, cursor, notLast)) })
	return array
}

// readOptional reads a flag and, if that is set, an item of varying width.
func (l *lowering) readOptional(item *shape.Shape, cursor ir.Operand) *value {
	flag := l.readFlat(lengthType, cursor)
	return l.choose(func(give func(*value)) {
		l.when(relate(ir.NotEqual, flag, integer(0)), func() { give(l.read(item, cursor, notLast)) })
		give(none)
	})
}

// flatType gives the type whose words are those of a shape, or nil if there is none.
func (l *lowering) flatType(s *shape.Shape) *typ {
	switch s.Kind {
	case shape.Nothing:
		return never
	case shape.None:
		return &typ{kind: noneKind}
	case shape.Bool:
		return &typ{kind: intKind, flavour: boolFlavour, bounds: anyBool}
	case shape.Int:
		if l.guesses.boolsAsInts {
			return &typ{kind: intKind, flavour: intOrBool, bounds: l.wordBounds}
		}
		return &typ{kind: intKind, bounds: l.wordBounds}
	case shape.Optional:
		return compound(maybeKind, orNone, l.flatType(s.Items[0]))
	case shape.Tuple:
		items := make([]*typ, len(s.Items))
		for i, item := range s.Items {
			items[i] = l.flatType(item)
		}
		return compound(tupleKind, tupleFlavour, items...)
	}
	return nil
}

// commonItem gives the one shape of a tuple's items, or nil if they have several, or there are none.
func commonItem(s *shape.Shape) *shape.Shape {
	if len(s.Items) == 0 {
		return nil
	}
	for _, item := range s.Items[1:] {
		if !sameShape(item, s.Items[0]) {
			return nil
		}
	}
	return s.Items[0]
}

func sameShape(a, b *shape.Shape) bool { return a.String() == b.String() }
