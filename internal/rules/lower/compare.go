package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// compare gives the condition that an operator of comparison holds.
func (s *scope) compare(op syntax.Operator, a, b *value) ir.Test {
	if isVariant(a) || isVariant(b) {
		return s.testAcross(func(v []*value) ir.Test { return s.compare(op, v[0], v[1]) }, a, b)
	}
	if result := s.compareByMethod(op, a, b); result != nil {
		return s.truthOf(result)
	}
	// Identity is not folded, since the constants here need not be the objects that Python would have.
	isIdentity := op == syntax.Is || op == syntax.IsNot
	if both, known := asConstants(a, b); known && !s.isConstantView(a, b) && !isIdentity {
		return s.truthOf(s.fold(func(t *eval.Thread) eval.Value { return eval.Bool(t.Test(op, both[0], both[1])) }))
	}
	if !isIdentity && op != syntax.In && op != syntax.NotIn {
		a, b = s.viewsAsSets(a, b)
	}
	switch op {
	case syntax.Eq:
		return s.equal(a, b)
	case syntax.NotEq:
		return s.equal(a, b).Not()
	case syntax.Is:
		return s.identical(a, b)
	case syntax.IsNot:
		return s.identical(a, b).Not()
	case syntax.In:
		return s.contains(b, a)
	case syntax.NotIn:
		return s.contains(b, a).Not()
	case syntax.Gt:
		return s.precedes(syntax.Lt, b, a)
	case syntax.GtE:
		return s.precedes(syntax.LtE, b, a)
	}
	return s.precedes(op, a, b)
}

// precedes is Python's a < b or a <= b.
func (s *scope) precedes(op syntax.Operator, a, b *value) ir.Test {
	a = s.notNone(a)
	b = s.notNone(b)
	switch {
	case a.flavour.isSet() && b.flavour.isSet():
		return s.isSubset(op, a, b)
	case a.flavour == counterFlavour && b.flavour == counterFlavour:
		return s.isIncluded(op, a, b)
	case op == syntax.Lt:
		return s.less(a, b)
	case a.kind == floatKind || b.kind == floatKind: // with a NaN, a <= b and b < a are both false
		return s.compareFloats(eval.Le, a, b)
	}
	return s.less(b, a).Not()
}

// less is Python's a < b, for what is not a set.
func (l *lowering) less(a, b *value) ir.Test {
	if isVariant(a) || isVariant(b) {
		return l.testAcross(func(v []*value) ir.Test { return l.less(v[0], v[1]) }, a, b)
	}
	a, b = l.notNone(a), l.notNone(b)
	a, b = l.asOrdered(a, b), l.asOrdered(b, a)
	switch {
	case a.kind == intKind && b.kind == intKind:
		return relate(ir.Less, a, b)
	case a.isNumber() && b.isNumber():
		return l.compareFloats(eval.Lt, a, b)
	}
	return l.truthOf(l.decide(func(no *label) {
		l.block(func(yes *label) {
			l.jumpByOrder(a, b, yes, no)
			l.jump(no)
		})
	}))
}

// jumpByOrder jumps if a is less or greater than b, and goes on if they are equal.
func (l *lowering) jumpByOrder(a, b *value, less, greater *label) {
	if isVariant(a) || isVariant(b) {
		l.eachPairOfAlternatives(a, b, func(a, b *value) { l.jumpByOrder(a, b, less, greater) })
		return
	}
	a, b = l.open(l.notNone(a)), l.open(l.notNone(b))
	a, b = l.open(l.asOrdered(a, b)), l.open(l.asOrdered(b, a))
	l.checkComparable(a, b)
	switch {
	case a.kind == intKind && b.kind == intKind:
		l.jumpIf(relate(ir.Less, a, b), less)
		l.jumpIf(relate(ir.Less, b, a), greater)
	case a.isInteger() && b.isInteger():
		l.jumpByLongOrder(a, b, less, greater)
	case a.isNumber() && b.isNumber():
		l.giveUpOnNaN(a, b)
		l.jumpIf(l.compareFloats(eval.Lt, a, b), less)
		l.jumpIf(l.compareFloats(eval.Lt, b, a), greater)
	case a.isSequence() && a.flavour == b.flavour && !a.flavour.isSet():
		a = l.indexable(a)
		b = l.indexable(b)
		l.eachPair(a, b, func(x, y *value) { l.jumpByOrder(x, y, less, greater) })
		l.jumpByOrder(l.length(a), l.length(b), less, greater)
	default:
		l.refuse("%s and %s are put in order", describe(a), describe(b))
	}
}

// equal is Python's a == b.
func (l *lowering) equal(a, b *value) ir.Test {
	if isVariant(a) || isVariant(b) {
		return l.testAcross(func(v []*value) ir.Test { return l.equal(v[0], v[1]) }, a, b)
	}
	if x, y := l.open(a), l.open(b); x.isCharacter() && y.isCharacter() {
		a, b = x.items[0], y.items[0]
	}
	switch {
	case isPlainMember(a) && isPlainMember(b) && a.instanceType() == b.instanceType():
		return l.sameInstance(a, b)
	case a.kind == intKind && b.kind == intKind:
		return relate(ir.Equal, a, b)
	case a.isNumber() && b.isNumber():
		return l.compareFloats(eval.Eq, a, b)
	}
	return l.truthOf(l.decide(func(no *label) { l.jumpIfUnequal(a, b, no) }))
}

// jumpIfUnequal compares values that may be nested.
func (l *lowering) jumpIfUnequal(a, b *value, to *label) {
	if isVariant(a) || isVariant(b) {
		l.eachPairOfAlternatives(a, b, func(a, b *value) { l.jumpIfUnequal(a, b, to) })
		return
	}
	a = l.open(a)
	b = l.open(b)
	if b.kind == maybeKind {
		a, b = b, a
	}
	if a.kind != maybeKind && (isComparedAsObject(a) || isComparedAsObject(b)) {
		l.jumpIfInstancesDiffer(a, b, to)
		return
	}
	if a.kind != maybeKind {
		l.checkComparable(a, b)
	}
	l.watchComparison(a, b)
	mayBeEqual := a.flavour == b.flavour || a.flavour.isSet() && b.flavour.isSet() // if they are sequences
	switch {
	case a.kind == maybeKind:
		l.ifElse(nonZero(a.word),
			func() { l.jumpIfUnequal(a.inner(), b, to) },
			func() { l.jumpIfUnequal(none, b, to) })
	case a.kind == floatKind || b.kind == floatKind:
		if a.kind == longKind || b.kind == longKind {
			l.refuse("a float is compared with a long int")
		}
		if !a.isNumber() || !b.isNumber() {
			l.jump(to)
		}
		l.giveUpOnNaN(a, b)
		l.jumpIf(l.compareFloats(eval.Eq, a, b).Not(), to)
	case a.kind == intKind && b.kind == intKind:
		l.jumpIf(relate(ir.NotEqual, a, b), to)
	case a.isInteger() && b.isInteger():
		l.jumpIf(l.longsDiffer(a, b), to)
	case a.kind == outcomeKind && b.kind == outcomeKind:
		l.jumpIf(relate(ir.NotEqual, number(a.word, anyInt), number(b.word, anyInt)), to)
	case a.kind == maskKind && isMaskOf(b, a.universe):
		l.jumpIf(l.masksDiffer(a, b), to)
	case a.isSequence() && b.isSequence() && mayBeEqual:
		a = l.indexable(a)
		b = l.indexable(b)
		l.jumpIf(relate(ir.NotEqual, l.length(a), l.length(b)), to)
		l.jumpIfItemsDiffer(a, b, to)
	case a.kind == dictKind && b.kind == dictKind:
		l.jumpIfDictsDiffer(a, b, to)
	case a.kind == noneKind && b.kind == noneKind:
	default:
		l.jump(to)
	}
}

// jumpIfItemsDiffer is jumpIfUnequal for two tuples or arrays of one length.
func (l *lowering) jumpIfItemsDiffer(a, b *value, to *label) {
	// A member of an IntEnum equals an int, but a set may keep it at another place. The order of members refuses that.
	if a.flavour.isSet() && (l.holdsMember(a) || l.holdsMember(b)) {
		l.eachPair(a, b, func(x, y *value) { l.jumpByMemberOrder(x, y, memberOrder{}, to, to) })
		return
	}
	l.eachPair(a, b, func(x, y *value) { l.jumpIfUnequal(x, y, to) })
}

// checkComparable refuses the values whose comparison is not modelled. They must have been opened.
func (l *lowering) checkComparable(values ...*value) {
	for _, v := range values {
		switch v.kind {
		case moveKind, sumKind, rangeKind, constantKind, streamKind, boundKind, viewKind, functionKind:
			l.refuse("%s is compared", describe(v))
		}
	}
}

// eachPair goes through the items of two tuples or arrays together, as far as both go.
func (l *lowering) eachPair(a, b *value, visit func(x, y *value)) {
	switch {
	case a.kind == tupleKind:
		l.block(func(end *label) {
			for i, item := range a.items {
				index := integer(int64(i))
				l.jumpIf(relate(ir.NotLess, index, l.length(b)), end)
				visit(item, l.rawItem(b, index))
			}
		})
	case b.kind == tupleKind:
		l.eachPair(b, a, func(y, x *value) { visit(x, y) })
	default:
		l.eachIndex(l.least(a.length, b.length), func(i *value) { visit(l.rawItem(a, i), l.rawItem(b, i)) })
	}
}

// identical is Python's a is b. One of them must be None, a bool or an outcome, which have one object for each value.
func (l *lowering) identical(a, b *value) ir.Test {
	if isVariant(a) || isVariant(b) {
		return l.testAcross(func(v []*value) ir.Test { return l.identical(v[0], v[1]) }, a, b)
	}
	if !isSingleton(b) {
		a, b = b, a
	}
	present := a
	if a.kind == maybeKind {
		present = a.inner()
	}
	switch {
	case b.kind == noneKind && a.kind == maybeKind:
		return relate(ir.Equal, number(a.word, anyBool), integer(0))
	case b.kind == noneKind:
		return testIs(alwaysHolds, a.kind == noneKind)
	case isComparedAsObject(present) || isComparedAsObject(b):
		return l.identicalInstances(a, b)
	case a.makers != nil && b.makers != nil:
		return l.sameContainer(a, b)
	case b.flavour == boolFlavour && (present.isPlainInt() || present.kind == longKind):
		return neverHolds
	case !isSingleton(b), present.flavour == intOrBool, present.kind == floatKind:
		// Equality will not do for these: 1 and 1.0 equal True, but are not that object.
		l.refuse("is compares what is not None, a bool or an outcome")
	}
	return l.equal(a, b)
}

func isSingleton(v *value) bool {
	return v.kind == noneKind || v.kind == outcomeKind || v.flavour == boolFlavour
}
