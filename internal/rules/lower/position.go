package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// flatType gives the type whose words are those of a shape, or nil if they differ.
func (l *lowering) flatType(s *shape.Shape) *typ {
	switch s.Kind {
	case shape.Nothing:
		return never
	case shape.None:
		return &typ{kind: noneKind}
	case shape.Bool:
		return &typ{kind: intKind, flavour: boolean, bounds: bounds{0, 1}}
	case shape.Int:
		if l.guesses.mixed {
			return &typ{kind: intKind, flavour: intOrBool, bounds: l.word}
		}
		return &typ{kind: intKind, bounds: l.word}
	case shape.Optional:
		return wrapped(maybeKind, orNone, l.flatType(s.Items[0]))
	case shape.Tuple:
		items := make([]*typ, len(s.Items))
		for i, item := range s.Items {
			items[i] = l.flatType(item)
		}
		return wrapped(tupleKind, tupleFlavour, items...)
	}
	return nil
}

// uniform gives the one shape of a tuple's items, or nil if they have several.
func uniform(s *shape.Shape) *shape.Shape {
	if len(s.Items) == 0 || slices.ContainsFunc(s.Items, func(item *shape.Shape) bool { return item.String() != s.Items[0].String() }) {
		return nil
	}
	return s.Items[0]
}

// readPosition makes a value of the position at an address, behind its length.
func (l *lowering) readPosition(input ir.Operand) *value {
	address := l.op(ir.Add, input, ir.Constant(8))
	return l.read(l.program.Shape, address, l.op(ir.Add, address, l.op(ir.Shl, l.load(input, 0), ir.Constant(3))))
}

// read makes a value of the words at an address, which it moves on. Sequences stay where they are.
// The end of the position is given only for the last thing in it.
func (l *lowering) read(s *shape.Shape, address, end ir.Operand) *value {
	take := func(t *typ) *value {
		v := l.loadValue(t, address, 0)
		l.update(address, ir.Add, address, ir.Constant(8*int64(t.width())))
		return v
	}
	view := func(f flavour, item *typ, length *value) *value {
		v := &value{kind: arrayKind, flavour: f, word: l.copied(address), item: item, length: length}
		l.set(address, l.address(v, length))
		return v
	}
	count := func(width int) *value {
		if end.Reg == 0 || !s.IsOpenEnded() {
			return take(&typ{kind: intKind, bounds: anyLength})
		}
		return l.divide(number(l.op(ir.Shr, l.op(ir.Sub, end, address), ir.Constant(3)), anyLength), integer(int64(width)), false)
	}
	switch item := uniform(s); {
	case s.Kind == shape.Any:
		l.refuse("the positions have no one type: they are %v", l.program.Shape)
	case s.Kind == shape.Str:
		return view(textFlavour, codePoint, count(1))
	case s.Kind == shape.Tuple && item != nil && item.Width() > 0:
		return view(tupleFlavour, l.flatType(item), integer(int64(len(s.Items))))
	case s.Kind == shape.Tuple:
		v := tuple()
		for i, item := range s.Items {
			v.items = append(v.items, l.read(item, address, map[bool]ir.Operand{true: end}[i == len(s.Items)-1]))
		}
		return v
	case s.Kind == shape.Set && item.Width() >= 0 && isOrdered(item):
		return view(frozenFlavour, l.flatType(item), count(item.Width()))
	case s.Kind == shape.Set:
		l.refuse("a set in a position holds %v, and not ints or tuples of them", item)
	case s.Kind == shape.Seq && item.Width() >= 0:
		return view(tupleFlavour, l.flatType(item), count(item.Width()))
	case s.Kind == shape.Seq:
		var t *typ
		l.within(new(ir.Code), func() { t = l.typeOf(l.read(item, l.register(), ir.Operand{})) })
		v := l.allocate(tupleFlavour, t, count(1))
		l.times(v.length, func(i *value) { l.storeItem(v, i, l.read(item, address, ir.Operand{})) })
		return v
	case s.Width() < 0:
		flag := count(1)
		return l.choose(func(give func(*value)) {
			l.when(relate(ir.NotEqual, flag, integer(0)), func() { give(l.read(item, address, ir.Operand{})) })
			give(none)
		})
	}
	return take(l.flatType(s))
}

// isOrdered reports whether values of a fixed width sort as their words do.
func isOrdered(s *shape.Shape) bool {
	return s.Kind != shape.Optional && s.Kind != shape.None && !slices.ContainsFunc(s.Items, func(item *shape.Shape) bool { return !isOrdered(item) })
}

func (l *lowering) advance(bytes int64) { l.update(l.output, ir.Add, l.output, ir.Constant(bytes)) }

// shapeOf gives the shape that holds a value. A sequence of unknown length is
// taken to keep the length that it has in a given shape, which is checked as it is written.
func (l *lowering) shapeOf(v *value, given *shape.Shape) *shape.Shape {
	if given.Kind == shape.Optional && v.kind != maybeKind && v.kind != noneKind {
		given = given.Items[0]
	}
	inner := func(i int) *shape.Shape {
		if len(given.Items) == 0 {
			return &shape.Shape{Kind: shape.Nothing}
		}
		return given.Items[min(i, len(given.Items)-1)]
	}
	switch v = l.open(v); {
	case v.kind == neverKind:
		return &shape.Shape{Kind: shape.Nothing}
	case v.kind == noneKind:
		return &shape.Shape{Kind: shape.None}
	case v.kind == intKind && v.flavour == boolean:
		return &shape.Shape{Kind: shape.Bool}
	case v.kind == intKind:
		return &shape.Shape{Kind: shape.Int}
	case v.kind == maybeKind:
		return shape.Join(&shape.Shape{Kind: shape.None}, l.shapeOf(v.items[0], given))
	case v.flavour == textFlavour:
		return &shape.Shape{Kind: shape.Str}
	case v.kind == tupleKind:
		s := &shape.Shape{Kind: shape.Tuple}
		for i, item := range v.items {
			s.Items = append(s.Items, l.shapeOf(item, inner(i)))
		}
		return s
	case !v.isSequence():
		l.refuse("this gives what a position cannot hold")
	}
	item := &shape.Shape{Kind: shape.Nothing}
	for _, piece := range piecesOf(v) {
		samples := piece.items
		if piece.kind != tupleKind {
			samples = []*value{fromWords(piece.item, slices.Repeat([]ir.Operand{{Reg: 1}}, piece.item.width()))}
		}
		for _, sample := range samples {
			item = shape.Join(item, l.shapeOf(sample, inner(0)))
		}
	}
	if v.flavour.isSet() {
		return &shape.Shape{Kind: shape.Set, Items: []*shape.Shape{item}}
	} else if given.Kind == shape.Tuple && len(given.Items) > 0 {
		return &shape.Shape{Kind: shape.Tuple, Items: slices.Repeat([]*shape.Shape{item}, len(given.Items))}
	}
	return &shape.Shape{Kind: shape.Seq, Items: []*shape.Shape{item}}
}

// writePosition writes the arguments of moves at the output.
func (s *scope) writePosition(args *value) {
	if args = s.unroll(s.some(args)); !args.isSequence() || args.flavour != tupleFlavour && args.flavour != listFlavour {
		s.giveUp()
	}
	if parameters := s.Module.Unwrap(s.Moves).Parameters(); args.kind == tupleKind && !eval.Takes(parameters, len(args.items)) {
		s.giveUp()
	} else if args.kind != tupleKind && s.program.Shape.Kind != shape.Tuple && len(parameters) > 1 {
		s.refuse("the number of arguments that this gives is not known")
	}
	if wider := shape.Join(s.program.Shape, s.shapeOf(args, s.program.Shape)); wider.String() != s.program.Shape.String() {
		s.guesses.shape = wider
		panic(wrongGuess{})
	}
	s.advance(s.write(args, s.program.Shape, 0, true))
}

// write puts a value at an offset from the output, and returns the offset after it.
func (s *scope) write(v *value, as *shape.Shape, offset int64, last bool) int64 {
	put := func(word ir.Operand) {
		s.store(s.output, offset, word)
		offset += 8
	}
	switch v = s.unroll(v); as.Kind {
	case shape.Any:
		s.refuse("the positions have no one type")
	case shape.Nothing, shape.None:
	case shape.Int, shape.Bool:
		if as.Kind == shape.Int && v.flavour != plainInt {
			expect(&s.guesses.mixed)
		}
		s.giveUpIf(relate(ir.Equal, v, integer(shape.Escape)))
		put(v.word)
	case shape.Optional:
		s.advance(offset)
		s.block(func(end *label) {
			s.ifSome(v, func(v *value) {
				s.store(s.output, 0, ir.Constant(1))
				s.advance(s.write(v, as.Items[0], 8, false))
				s.jump(end)
			})
			for offset = 0; offset < 8*int64(1+max(as.Items[0].Width(), 0)); {
				put(ir.Constant(0))
			}
			s.advance(offset)
		})
		return 0
	case shape.Tuple:
		s.giveUpIf(relate(ir.NotEqual, s.length(v), integer(int64(len(as.Items)))))
		if item := uniform(as); v.kind != tupleKind && item != nil && item.Width() >= 0 && len(as.Items) > mostRegisters {
			return s.writeItems(v, item, offset)
		}
		v = s.indexable(v)
		for i, item := range as.Items {
			offset = s.write(s.rawItem(v, integer(int64(i))), item, offset, last && i == len(as.Items)-1)
		}
	default:
		if !last || !as.IsOpenEnded() {
			put(s.length(v).word)
		}
		if as.Kind == shape.Str {
			return s.writeItems(v, nil, offset)
		}
		return s.writeItems(v, as.Items[0], offset)
	}
	return offset
}

// writeItems writes those of a sequence. For a string their shape is nil.
func (s *scope) writeItems(v *value, as *shape.Shape, offset int64) int64 {
	for _, piece := range s.pieces(v) {
		switch {
		case piece.kind == tupleKind && as == nil:
			for _, code := range piece.items {
				s.store(s.output, offset, code.word)
				offset += 8
			}
		case piece.kind == tupleKind:
			for _, item := range piece.items {
				offset = s.write(item, as, offset, false)
			}
		case as == nil || piece.item.kind == intKind && piece.item.low > shape.Escape && s.flatType(as) != nil && s.flatType(as).flavour == piece.item.flavour && as.Width() == 1:
			s.advance(offset)
			s.copyWords(s.output, piece.word, piece.length)
			s.update(s.output, ir.Add, s.output, s.scaled(piece.length, 8))
			offset = 0
		case piece.item.kind != neverKind:
			s.advance(offset)
			s.times(piece.length, func(i *value) { s.advance(s.write(s.rawItem(piece, i), as, 0, false)) })
			offset = 0
		}
	}
	return offset
}

// freeze gives a value as a position holds it, for canonical.
func (s *scope) freeze(v *value) *value {
	frozen := map[flavour]flavour{listFlavour: tupleFlavour, setFlavour: frozenFlavour}[v.flavour]
	if frozen == 0 {
		frozen = v.flavour
	}
	switch v = s.unroll(v); {
	case v.kind == tupleKind:
		items := make([]*value, len(v.items))
		for i, item := range v.items {
			items[i] = s.freeze(item)
		}
		return &value{kind: tupleKind, flavour: frozen, items: items}
	case v.isSequence():
		array := *s.settle(s.rope(frozen, v))
		if array.kind == tupleKind {
			return s.freeze(&array)
		}
		array.item = s.frozenType(array.item)
		return &array
	case v.kind == maybeKind:
		return fromWords(s.frozenType(s.typeOf(v)), s.words(v, s.typeOf(v)))
	case v.kind > intKind:
		s.refuse("this gives what a position cannot hold")
	}
	return v
}

// frozenType takes inner lists as tuples where they lie: canonical is done with them before they can change.
func (s *scope) frozenType(t *typ) *typ {
	if t.kind == vectorKind || t.kind == floatKind || t.kind == outcomeKind || t.kind > maybeKind {
		s.refuse("canonical is given a list within a list that changes length, or what a position cannot hold")
	}
	frozen := *t
	if frozen.items, frozen.makers = nil, nil; t.flavour.isMutable() {
		frozen.flavour = map[flavour]flavour{listFlavour: tupleFlavour, setFlavour: frozenFlavour}[t.flavour]
	}
	for _, item := range t.items {
		frozen.items = append(frozen.items, s.frozenType(item))
	}
	return &frozen
}
