package shape

import "github.com/grundy-dev/grundy/internal/python/eval"

// mostItems is the longest tuple whose items each get a shape of their own.
const mostItems = 64

// Of returns the narrowest shape of a frozen value.
func Of(v eval.Value) *Shape {
	switch v.Kind() {
	case eval.KindNone:
		return &Shape{Kind: None}
	case eval.KindBool:
		return &Shape{Kind: Bool}
	case eval.KindInt:
		return &Shape{Kind: Int}
	case eval.KindBig:
		if _, _, fits := SplitLong(v.BigInt()); fits {
			return &Shape{Kind: Long}
		}
		// A huge int fits no shape, so its position is written behind Escape. All the others keep their short form.
		return &Shape{Kind: Int}
	case eval.KindStr:
		return &Shape{Kind: Str}
	case eval.KindFrozenSet:
		return holding(Set, joinAll(ofEach(Members(v))))
	case eval.KindObject:
		return ofObject(ObjectOf(v))
	}
	items := ofEach(v.Items())
	if len(items) > mostItems {
		return holding(Seq, joinAll(items))
	}
	return &Shape{Kind: Tuple, Items: items}
}

func ofObject(object *Object) *Shape {
	s := &Shape{Kind: object.Class.Kind, Class: object.Class}
	switch s.Kind {
	case Record:
		s.Items = ofEach(object.Plain.Items())
	case Dict:
		noPair := &Shape{Kind: Tuple, Items: []*Shape{{Kind: Nothing}, {Kind: Nothing}}}
		s.Items = []*Shape{Join(noPair, joinAll(ofEach(object.Plain.Items())))}
	}
	return s
}

func ofEach(values []eval.Value) []*Shape {
	var shapes []*Shape
	for _, v := range values {
		shapes = append(shapes, Of(v))
	}
	return shapes
}

// holding gives a Seq, a Set or an Optional.
func holding(kind Kind, item *Shape) *Shape { return &Shape{Kind: kind, Items: []*Shape{item}} }

// Join returns a shape that the values of both fit.
func Join(a, b *Shape) *Shape {
	// With the kinds in the order of their constants, each pair needs only one case.
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case a.Kind == Any, b.Kind == Nothing:
		return a
	case a.Kind == Nothing:
		return b
	case a.Kind == Int && b.Kind == Bool:
		return a
	case b.Kind == Long && (a.Kind == Int || a.Kind == Bool || a.Kind == Long):
		return b
	case a.Kind == b.Kind && a.Kind <= Str: // these kinds have no items
		return a

	case a.Kind == None && b.Kind == Optional:
		return b
	case a.Kind == None:
		return optional(b)
	case b.Kind == None:
		return optional(a)
	case a.Kind == Optional && b.Kind == Optional:
		return optional(Join(a.Items[0], b.Items[0]))
	case a.Kind == Optional:
		return optional(Join(a.Items[0], b))
	case b.Kind == Optional:
		return optional(Join(a, b.Items[0]))

	case a.Kind == b.Kind && len(a.Items) == len(b.Items) && a.Class.Same(b.Class):
		joined := &Shape{Kind: a.Kind, Items: make([]*Shape, len(a.Items)), Class: a.Class}
		for i := range a.Items {
			joined.Items[i] = Join(a.Items[i], b.Items[i])
		}
		return joined
	case a.Kind == Tuple && (b.Kind == Tuple || b.Kind == Seq): // tuples of different lengths
		return holding(Seq, Join(joinAll(a.Items), joinAll(b.Items)))
	}
	return &Shape{Kind: Any}
}

func joinAll(shapes []*Shape) *Shape {
	all := &Shape{Kind: Nothing}
	for _, s := range shapes {
		all = Join(all, s)
	}
	return all
}

// optional gives a shape for None and the values of s.
func optional(s *Shape) *Shape {
	if s.Kind == Any {
		return s
	}
	return holding(Optional, s)
}
