package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A record has the words of a tuple, and a member of an enum those of an int. So at the boundary of a position they
// are just given another type, and so is an array of them. That costs nothing.

// holdableClasses gives those that a position may hold.
func (l *lowering) holdableClasses() *shape.Classes {
	if l.guesses.holdable == nil {
		l.guesses.holdable = shape.FindClasses(l.Module)
	}
	return l.guesses.holdable
}

// classOfShape gives that of a Record or an Enum.
func (l *lowering) classOfShape(as *shape.Shape) *class {
	return l.classOf(l.holdableClasses().Named(as.Class.Name))
}

// dressInstances is dress for an instance, or for what holds instances in a fixed number of words each.
// It gives nil for anything else.
func (s *scope) dressInstances(plain *value, as *shape.Shape) (dressed *value) {
	switch {
	case plain.kind == neverKind || plain.kind == noneKind || plain.isDressedMask():
		return plain
	case as.Kind == shape.Enum:
		dressed = s.classOfShape(as).member(plain)
	case as.Kind == shape.Record:
		dressed = s.classOfShape(as).record(s.convertFields(plain, as, (*scope).dress))
	case as.Kind == shape.Optional && as.Width() >= 0:
		dressed = s.convertOptional(plain, as, (*scope).dress)
		if dressed == nil {
			return nil
		}
	case hasFlatItems(as) && plain.kind != tupleKind:
		array := s.array(plain)
		item := s.dressedType(array.item, as.Items[0])
		if item == nil {
			return nil
		}
		retyped := *array
		retyped.item = item
		retyped.constant = eval.Value{}
		dressed = &retyped
	default:
		return nil
	}
	// A keyed program knows the bits of that very plain value. It is out of date once the rules change a dict in it.
	if !dressed.holdsKind(dictKind) {
		s.undressed[dressed] = plain
	}
	return dressed
}

// undressInstances is the inverse of dressInstances.
func (s *scope) undressInstances(v *value, as *shape.Shape) *value {
	if plain := s.undressed[v]; plain != nil {
		return plain
	}
	v = s.open(v)
	switch {
	case v.kind == neverKind || v.kind == noneKind || v.isDressedMask():
		return v
	case as.Kind == shape.Enum:
		return number(v.word, v.bounds)
	case as.Kind == shape.Record:
		return tuple(s.convertFields(tuple(v.items...), as, (*scope).undress)...)
	case as.Kind == shape.Optional && as.Width() >= 0:
		return s.convertOptional(v, as, (*scope).undress)
	case hasFlatItems(as):
		var pieces []*value
		for _, piece := range s.firstPieces(v) {
			pieces = append(pieces, s.undressPiece(piece, as.Items[0]))
		}
		return s.rope(v.flavour.frozen(), pieces...)
	}
	return nil
}

// hasFlatItems reports whether a shape is that of a sequence whose items are alike, and have a fixed width.
// A long int is left out, since its words are not always those of the int that it is made of.
func hasFlatItems(as *shape.Shape) bool {
	isSequence := as.Kind == shape.Seq || as.Kind == shape.Set || as.Kind == shape.Tuple && commonItem(as) != nil
	return isSequence && as.Items[0].Width() >= 0 && !as.HasLong()
}

// conversion is dress or undress.
type conversion func(s *scope, v *value, as *shape.Shape) *value

func (s *scope) convertFields(row *value, as *shape.Shape, convert conversion) (fields []*value) {
	row = s.withLength(row, len(as.Items))
	for i, item := range as.Items {
		fields = append(fields, convert(s.itemStep(i), s.rawItem(row, integer(int64(i))), item))
	}
	return fields
}

// convertOptional gives nil where the conversion would need a branch.
func (s *scope) convertOptional(v *value, as *shape.Shape, convert conversion) *value {
	if v.kind != maybeKind {
		return convert(s, v, as.Items[0])
	}
	if as.Items[0].Kind != shape.Enum {
		return nil
	}
	converted := *v
	converted.items = []*value{convert(s, v.inner(), as.Items[0])}
	return &converted
}

// undressPiece takes a tuple or an array, whose items have one shape of fixed width.
func (s *scope) undressPiece(piece *value, item *shape.Shape) *value {
	if piece.kind == tupleKind {
		plain := tuple()
		for i, v := range piece.items {
			plain.items = append(plain.items, s.itemStep(i).undress(v, item))
		}
		return plain
	}
	plain := *piece
	plain.item = plainType(piece.item)
	plain.constant = eval.Value{}
	if piece.runSource() == nil {
		plain.source = nil
	}
	return &plain
}

// dressedType gives the type with the same words as a plain one, in a shape of fixed width, or nil if there is none.
func (l *lowering) dressedType(plain *typ, as *shape.Shape) *typ {
	switch {
	case plain.kind == neverKind || plain.kind == noneKind || plain.class != nil || !needsDressing(as):
		return plain
	case as.Kind == shape.Enum:
		c := l.classOfShape(as)
		return &typ{kind: memberKind, class: c, bounds: plain.intersection(c.bounds())}
	case as.Kind == shape.Optional && plain.kind != maybeKind:
		return l.dressedType(plain, as.Items[0])
	case plain.kind != tupleKind && plain.kind != maybeKind:
		return nil
	}
	items := make([]*typ, len(plain.items))
	for i, item := range plain.items {
		items[i] = l.dressedType(item, as.Items[i])
	}
	dressed := compound(plain.kind, plain.flavour, items...)
	if dressed != nil && as.Kind == shape.Record {
		empty := l.classOfShape(as).record(nil)
		dressed.kind, dressed.flavour, dressed.class = empty.kind, empty.flavour, empty.class
	}
	return dressed
}

// plainType is the inverse of dressedType.
func plainType(t *typ) *typ {
	plain := *t
	plain.class = nil
	switch t.kind {
	case memberKind:
		plain.kind = intKind
	case recordKind:
		plain.kind, plain.flavour = tupleKind, tupleFlavour
	}
	plain.items = nil
	for _, item := range t.items {
		plain.items = append(plain.items, plainType(item))
	}
	return &plain
}

// shapeOfInstance is shapeOf for an opened value that has a class.
func (l *lowering) shapeOfInstance(v *value, soFar *shape.Shape) *shape.Shape {
	if v.kind == tupleKind && l.DropsNames {
		return l.shapeOf(tuple(v.items...), soFar)
	}
	var class *shape.Class
	if v.class != nil && (v.kind == tupleKind || v.kind == recordKind || v.class.isEnum) {
		class = l.holdableClasses().Of(v.class.typ)
	}
	if class == nil {
		l.refuse("this gives %s, which a position cannot hold", describe(v))
	}
	as := &shape.Shape{Kind: class.Kind, Class: class}
	for i, field := range v.items {
		as.Items = append(as.Items, l.shapeOf(field, itemShape(soFar, i)))
	}
	return as
}

// argumentsOfInstance is asArguments for a value that has a class, where moves has several parameters.
// A named tuple with a field for each parameter is the arguments, as any tuple is. Any other instance is just one.
func (l *lowering) argumentsOfInstance(v *value) *value {
	v = l.open(v)
	if v.kind == tupleKind && eval.Takes(l.Module.Unwrap(l.Moves).Parameters(), len(v.items)) {
		return tuple(v.items...)
	}
	return tuple(v)
}

// freezeInstance is freeze for an opened value that has a class.
func (s *scope) freezeInstance(v *value) *value {
	if v.kind == memberKind && v.class.isEnum {
		return v
	}
	if v.kind != tupleKind && v.kind != recordKind {
		s.refuse("this gives %s, which a position cannot hold", describe(v))
	}
	fields := slices.Clone(v.items)
	for i, field := range fields {
		fields[i] = s.itemStep(i).freeze(field)
	}
	if s.DropsNames {
		return tuple(fields...)
	}
	return v.class.record(fields)
}
