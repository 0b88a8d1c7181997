package lower

import "slices"

// freeze gives a value as a position holds it, with tuples for lists and frozensets for sets.
// That is how canonical must see it.
func (s *scope) freeze(v *value) *value {
	if isVariant(v) {
		return s.across(func(v []*value) *value { return s.stepFor(v[0]).freeze(v[0]) }, v)
	}
	frozen := v.flavour.frozen()
	v = s.inRegisters(v)
	if v.hasClass() {
		return s.freezeInstance(v)
	}
	switch v.kind {
	case neverKind, noneKind, unsetKind, intKind, longKind:
		return v
	case dictKind:
		return s.freezeDict(v)
	case tupleKind:
		items := make([]*value, len(v.items))
		for i, item := range v.items {
			items[i] = s.itemStep(i).freeze(item)
		}
		return &value{kind: tupleKind, flavour: frozen, items: items}
	case maskKind:
		return frozenMask(v.universe, s.maskWords(v))
	case arrayKind, vectorKind, ropeKind:
		built := *s.materialize(s.rope(frozen, v))
		if built.kind == tupleKind {
			return s.freeze(&built)
		}
		if built.item.hasHeader() {
			return s.materialize(s.rope(frozen, s.changedItems(&built, (*scope).freeze)))
		}
		built.item = s.frozenType(built.item)
		return &built
	case maybeKind:
		t := s.typeOf(v)
		if t.hasHeader() {
			return s.choose(func(give func(*value)) {
				s.unlessNone(v, func(v *value) { give(s.freeze(v)) })
				give(none)
			})
		}
		return fromWords(s.frozenType(t), s.words(v, t))
	}
	s.refuse("this gives what a position cannot hold")
	return nil
}

// hasHeader reports whether a type is or holds a vector, a dict or a variant, whose words are not a tuple's.
func (t *typ) hasHeader() bool {
	return t.kind == vectorKind || t.kind == dictKind || t.kind == variantKind ||
		slices.ContainsFunc(t.items, (*typ).hasHeader)
}

// frozenType takes inner lists as tuples where they lie, with no copy: canonical is done with them before they can
// change. None of them may have a header.
func (s *scope) frozenType(t *typ) *typ {
	switch t.kind {
	case maskKind:
		if t.makers != nil {
			s.unmask(t.makers)
		}
		return t
	case floatKind, outcomeKind, objectKind, moveKind, sumKind, rangeKind:
		s.refuse("this gives what a position cannot hold")
	}
	frozen := &typ{kind: t.kind, flavour: t.flavour.frozen(), bounds: t.bounds, class: t.class}
	for _, item := range t.items {
		frozen.items = append(frozen.items, s.frozenType(item))
	}
	return frozen
}
