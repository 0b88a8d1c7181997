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
	case eval.KindInt, eval.KindBig: // a big int escapes, and leaves the rest their fast path
		return &Shape{Kind: Int}
	case eval.KindStr:
		return &Shape{Kind: Str}
	}
	s := &Shape{Kind: Tuple}
	if v.Kind() == eval.KindFrozenSet {
		v, s.Kind = eval.Tuple(Members(v)...), Set
	}
	for _, item := range v.Items() {
		s.Items = append(s.Items, Of(item))
	}
	if s.Kind == Set {
		s.Items = []*Shape{joinAll(s.Items)}
	} else if len(s.Items) > mostItems {
		return &Shape{Kind: Seq, Items: []*Shape{joinAll(s.Items)}}
	}
	return s
}

func joinAll(shapes []*Shape) *Shape {
	all := &Shape{Kind: Nothing}
	for _, s := range shapes {
		all = Join(all, s)
	}
	return all
}

// Join returns a shape that the values of both fit.
func Join(a, b *Shape) *Shape {
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case b.Kind == Nothing:
		return a
	case a.Kind == Any || a.Kind == Int && b.Kind == Bool || a.Kind == b.Kind && a.Kind <= Str:
		return a
	case a.Kind == None && b.Kind == Optional:
		return b
	case a.Kind == None:
		return optional(b)
	case b.Kind == None:
		return optional(a)
	case a.Kind == Optional:
		return optional(Join(a.Items[0], b.Items[0]))
	case b.Kind == Optional:
		return optional(Join(a, b.Items[0]))
	case a.Kind == b.Kind && len(a.Items) == len(b.Items):
		joined := &Shape{Kind: a.Kind, Items: make([]*Shape, len(a.Items))}
		for i := range a.Items {
			joined.Items[i] = Join(a.Items[i], b.Items[i])
		}
		return joined
	case a.Kind == Tuple && b.Kind <= Seq:
		return &Shape{Kind: Seq, Items: []*Shape{Join(joinAll(a.Items), joinAll(b.Items))}}
	}
	return &Shape{Kind: Any}
}

func optional(s *Shape) *Shape {
	if s.Kind == Any {
		return s
	}
	return &Shape{Kind: Optional, Items: []*Shape{s}}
}
