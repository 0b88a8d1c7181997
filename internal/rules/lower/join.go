package lower

import (
	"slices"
)

// join gives a type that holds the values of both, or nil if there is none. Either may be nil itself.
// lowering.words converts a value to such a type.
func (l *lowering) join(a, b *typ) *typ {
	switch {
	case a == nil || b == nil:
		return nil
	case a.kind == neverKind || a == b:
		return b
	case b.kind == neverKind:
		return a
	}
	for _, absent := range absences {
		eitherMayBe := absent.allowedBy(a) || absent.allowedBy(b)
		bothAre := a.kind == absent.kind && b.kind == absent.kind
		if eitherMayBe && !bothAre {
			return compound(maybeKind, absent.maybe, l.join(absent.without(a), absent.without(b)))
		}
	}
	if a.kind > b.kind {
		a, b = b, a
	}
	if l.needsVariant(a, b) {
		return l.joinVariants(a, b)
	}
	if a.kind == intKind && b.kind == longKind {
		return joinWithLong(a, b)
	}
	if b.kind == maskKind && a.flavour == b.flavour {
		return l.joinMasks(a, b)
	}
	if b.kind == maskKind && a.kind == sumKind {
		a, b = b, a // a position goes before a Sum
	}
	sameKind := a.kind == b.kind
	unequalTuples := a.kind == tupleKind && b.kind == tupleKind && len(a.items) != len(b.items)
	switch {
	case !sameKind && (a.kind == moveKind || b.kind == moveKind):
		return l.join(asMoveType(a), asMoveType(b))
	case !sameKind && b.kind == sumKind:
		return l.join(asSumType(a), b)
	case a.class != nil || b.class != nil:
		return l.joinInstances(a, b)
	case unequalTuples, a.kind == tupleKind && b.kind == arrayKind:
		return l.join(l.asArrayType(a), l.asArrayType(b))
	case a.flavour.isMutable() && a.flavour == b.flavour && (a.makers != nil || b.makers != nil):
		return l.joinMutable(a, b)
	case sameKind && (a.flavour == b.flavour || a.kind == intKind):
		return l.joinAlike(a, b)
	}
	return nil
}

// absence is a way of having no value: its own kind, and the flavour of a maybe that allows it.
type absence struct {
	kind  kind
	maybe flavour
}

// absences has the outer one first: a variable may be unset, and once it is set may be None.
var absences = []absence{{unsetKind, orUnset}, {noneKind, orNone}}

func (a absence) allowedBy(t *typ) bool { return t.kind == a.kind || t.flavour == a.maybe }

// without gives the type of the other values of a type.
func (a absence) without(t *typ) *typ {
	switch {
	case t.kind == a.kind:
		return never
	case t.flavour == a.maybe:
		return t.item()
	}
	return t
}

// joinAlike joins two types of one kind, item by item.
func (l *lowering) joinAlike(a, b *typ) *typ {
	joined := &typ{kind: a.kind, flavour: commonFlavour(a.flavour, b.flavour), bounds: a.union(b.bounds)}
	for i := range a.items {
		item := l.join(a.items[i], b.items[i])
		if item == nil {
			return nil
		}
		joined.items = append(joined.items, item)
	}
	return joined
}

// commonFlavour gives the flavour of a value that has one of two. Only those of ints may differ.
func commonFlavour(a, b flavour) flavour {
	if a != b {
		return intOrBool
	}
	return a
}

// joinMutable joins two lists or two sets. A change through one name must be seen through another, so they cannot be
// converted, which would copy them. Instead the guesses are widened until they are made alike.
func (l *lowering) joinMutable(a, b *typ) *typ {
	item := l.join(a.item(), b.item())
	if item == nil || a.makers == nil || b.makers == nil {
		return nil
	}
	joined := arrayType(a.flavour, a.union(b.bounds), item)
	resized := a.kind == vectorKind || b.kind == vectorKind
	if resized {
		joined.kind = vectorKind
		joined.bounds = anyLength
	}
	if a.kind == dictKind {
		joined.kind = dictKind
	}
	joined.makers = slices.Clone(a.makers)
	for _, maker := range b.makers {
		if !slices.Contains(joined.makers, maker) {
			joined.makers = append(joined.makers, maker)
		}
	}
	l.requireItems(joined.makers, item, resized)
	return joined
}

// asArrayType takes a sequence in registers as one in memory. It gives nil if the items have no one type.
func (l *lowering) asArrayType(t *typ) *typ {
	if t.kind != tupleKind {
		return t
	}
	item := never
	for _, other := range t.items {
		item = l.join(item, other)
	}
	if t.flavour == textFlavour {
		item = codePoint
	}
	if item == nil {
		return nil
	}
	length := int64(len(t.items))
	return arrayType(t.flavour, bounds{length, length}, item)
}

// asMoveType takes a position as a plain move to it. That is safe, since only the solver can look into a Move.
func asMoveType(t *typ) *typ {
	if t.kind == moveKind {
		return t
	}
	noPoints := &typ{kind: intKind}
	notAgain := &typ{kind: intKind, flavour: boolFlavour}
	return compound(moveKind, noFlavour, t, noPoints, notAgain)
}

// asSumType takes a position as a Sum of one part.
func asSumType(t *typ) *typ {
	return compound(sumKind, noFlavour, compound(tupleKind, tupleFlavour, t))
}
