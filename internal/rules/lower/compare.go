package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// truthOf gives the condition under which a value is true.
func (l *lowering) truthOf(v *value) ir.Test {
	switch v.kind {
	case intKind:
		if v.test != nil {
			return *v.test
		}
		return relate(ir.NotEqual, v, integer(0))
	case noneKind, neverKind:
		return ir.Test{Is: ir.Never}
	case floatKind:
		return l.floatIs(ir.FloatEqual, v.word, ir.Constant(0)).Not()
	case constantKind:
		return l.truthOf(lift(l.fold(func(*eval.Thread) eval.Value { return eval.Bool(v.constant.Truth()) })))
	case maybeKind:
		return l.truthOf(l.decide(func(no *label) {
			l.jumpIf(ir.Compare(ir.Equal, v.word, ir.Constant(0)), no)
			l.jumpIf(l.truthOf(v.items[0]).Not(), no)
		}))
	case tupleKind, arrayKind, vectorKind, ropeKind, rangeKind:
		return l.truthOf(l.length(v))
	case moveKind, sumKind:
		l.refuse("the truth of a Move or a Sum is tested")
	}
	return ir.Test{}
}

func isNumber(v *value) bool { return v.kind == intKind || v.kind == floatKind }

func (l *lowering) checkComparable(values ...*value) {
	for _, v := range values {
		if v.kind >= moveKind && v.kind != ropeKind {
			l.refuse("%s is compared", describe(v))
		}
	}
}

// differ jumps if two values are not equal. Within a container, a NaN may equal itself.
func (l *lowering) differ(a, b *value, to *label) {
	a, b = l.open(a), l.open(b)
	if b.kind == maybeKind {
		a, b = b, a
	}
	switch l.checkComparable(a, b); {
	case a.kind == maybeKind:
		l.either(func(absent *label) { l.jumpIf(ir.Compare(ir.Equal, a.word, ir.Constant(0)), absent) },
			func() { l.differ(a.items[0], b, to) }, func() { l.differ(none, b, to) })
	case a.kind == floatKind || b.kind == floatKind:
		l.refuse("floats are compared within a container")
	case a.kind == intKind && b.kind == intKind:
		l.jumpIf(relate(ir.NotEqual, a, b), to)
	case a.kind == outcomeKind && b.kind == outcomeKind:
		l.jumpIf(relate(ir.NotEqual, number(a.word, anyInt), number(b.word, anyInt)), to)
	case a.isSequence() && b.isSequence() && (a.flavour == b.flavour || a.flavour.isSet() && b.flavour.isSet()):
		a, b = l.indexable(a), l.indexable(b)
		l.jumpIf(relate(ir.NotEqual, l.length(a), l.length(b)), to)
		l.pairs(a, b, func(x, y *value) { l.differ(x, y, to) })
	case a.kind != noneKind || b.kind != noneKind:
		l.jump(to)
	}
}

// pairs goes through the items of two sequences together, as far as both go.
func (l *lowering) pairs(a, b *value, visit func(x, y *value)) {
	if b.kind == tupleKind && a.kind != tupleKind {
		l.pairs(b, a, func(x, y *value) { visit(y, x) })
	} else if a.kind != tupleKind {
		l.times(l.least(a.length, b.length), func(i *value) { visit(l.rawItem(a, i), l.rawItem(b, i)) })
	} else {
		l.block(func(end *label) {
			for i, item := range a.items {
				l.jumpIf(relate(ir.NotLess, integer(int64(i)), l.length(b)), end)
				visit(item, l.rawItem(b, integer(int64(i))))
			}
		})
	}
}

// order jumps if a is less or greater than b, and goes on if they are equal.
func (l *lowering) order(a, b *value, less, greater *label) {
	a, b = l.open(l.some(a)), l.open(l.some(b))
	switch l.checkComparable(a, b); {
	case a.kind == intKind && b.kind == intKind:
		l.jumpIf(relate(ir.Less, a, b), less)
		l.jumpIf(relate(ir.Less, b, a), greater)
	case a.isSequence() && a.flavour == b.flavour && !a.flavour.isSet():
		a, b = l.indexable(a), l.indexable(b)
		l.pairs(a, b, func(x, y *value) { l.order(x, y, less, greater) })
		l.order(l.length(a), l.length(b), less, greater)
	default:
		l.refuse("%s and %s are put in order", describe(a), describe(b))
	}
}

// less is Python's a < b.
func (l *lowering) less(a, b *value) ir.Test {
	if a, b = l.some(a), l.some(b); a.kind == intKind && b.kind == intKind {
		return relate(ir.Less, a, b)
	} else if isNumber(a) && isNumber(b) {
		return l.truthOf(l.compareFloats(eval.Lt, a, b))
	}
	return l.truthOf(l.decide(func(no *label) {
		l.block(func(yes *label) {
			l.order(a, b, yes, no)
			l.jump(no)
		})
	}))
}

func (l *lowering) equal(a, b *value) ir.Test {
	if x, y := l.open(a), l.open(b); x.kind == tupleKind && y.kind == tupleKind && x.flavour == textFlavour && y.flavour == textFlavour && len(x.items) == 1 && len(y.items) == 1 {
		a, b = x.items[0], y.items[0]
	}
	if a.kind == intKind && b.kind == intKind {
		return relate(ir.Equal, a, b)
	} else if isNumber(a) && isNumber(b) {
		return l.truthOf(l.compareFloats(eval.Eq, a, b))
	}
	return l.truthOf(l.decide(func(no *label) { l.differ(a, b, no) }))
}

func (l *lowering) identical(a, b *value) ir.Test {
	if b.kind != noneKind && b.kind != outcomeKind && b.flavour != boolean {
		a, b = b, a
	}
	inner := a
	if a.kind == maybeKind {
		inner = a.items[0]
	}
	switch {
	case b.kind == noneKind && a.kind == maybeKind:
		return relate(ir.Equal, number(a.word, bounds{0, 1}), integer(0))
	case b.kind == noneKind:
		return l.truthOf(truth(a.kind == noneKind))
	case b.flavour == boolean && inner.kind == intKind && inner.flavour == plainInt:
		return ir.Test{Is: ir.Never}
	case b.kind != outcomeKind && b.flavour != boolean || inner.flavour == intOrBool || inner.kind == floatKind:
		l.refuse("is compares what is not None, a bool or an outcome")
	}
	return l.equal(a, b)
}

func (s *scope) compare(op syntax.Operator, a, b *value) ir.Test {
	if both, known := pythons([]*value{a, b}); known && op != syntax.Is && op != syntax.IsNot {
		return s.truthOf(lift(s.fold(func(t *eval.Thread) eval.Value { return eval.Bool(t.Test(op, both[0], both[1])) })))
	}
	switch op {
	case syntax.Eq:
		return s.equal(a, b)
	case syntax.Is:
		return s.identical(a, b)
	case syntax.In:
		return s.contains(b, a)
	case syntax.NotEq, syntax.IsNot, syntax.NotIn:
		return s.compare(op-1, a, b).Not()
	case syntax.Gt, syntax.GtE:
		return s.compare(op-syntax.Gt+syntax.Lt, b, a)
	}
	switch a, b = s.some(a), s.some(b); {
	case a.flavour.isSet() && b.flavour.isSet():
		a, b = s.array(a), s.array(b)
		return s.truthOf(s.decide(func(no *label) {
			s.jumpIf(s.compare(op, a.length, b.length).Not(), no)
			s.times(a.length, func(i *value) { s.jumpIf(s.contains(b, s.rawItem(a, i)).Not(), no) })
		}))
	case op == syntax.Lt:
		return s.less(a, b)
	case a.kind == floatKind || b.kind == floatKind:
		return s.truthOf(s.compareFloats(eval.Le, a, b))
	}
	return s.less(b, a).Not()
}

func (s *scope) contains(container, item *value) ir.Test {
	item = s.settle(item)
	if container = s.some(container); container.kind == constantKind && container.constant.Kind() == eval.KindDict {
		container = s.keysOf(container.constant)
	}
	if container.flavour.isSet() && item.flavour.isMutable() {
		s.refuse("a list or a set is sought in a set")
	}
	return s.truthOf(s.decide(func(no *label) {
		switch v := s.open(container); {
		case v.flavour == textFlavour:
			s.jumpIf(relate(ir.Less, s.findText(v, item, integer(0)), integer(0)), no)
		case v.kind == rangeKind && item.kind == intKind:
			offset, step := s.minus(item, v.items[0]), v.items[2]
			s.jumpIf(s.truthOf(s.binary(eval.Mod, offset, step)), no)
			s.jumpIf(relate(ir.NotBelow, s.binary(eval.FloorDiv, offset, step), s.length(v)), no)
		case v.flavour.isSet() && s.length(v).high > 4 && s.join(s.array(v).item, s.typeOf(item)) != nil && item.kind != maybeKind && item.kind != noneKind:
			s.search(s.array(v), item, no)
		default:
			s.block(func(yes *label) {
				s.each(container, func(other *value) { s.jumpIf(s.equal(other, item), yes) })
				s.jump(no)
			})
		}
	}))
}

// bisect counts the items of a sorted array that are less than an item or, for right, no greater.
func (l *lowering) bisect(array, item *value, right bool) *value {
	low, high := l.copied(ir.Constant(0)), l.copied(array.length.word)
	l.spin(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, low, high), exit)
		middle := l.op(ir.Shr, l.op(ir.Add, low, high), ir.Constant(1))
		var after ir.Test
		if other := l.rawItem(array, number(middle, anyLength)); right {
			after = l.less(item, other).Not()
		} else {
			after = l.less(other, item)
		}
		l.assign([]ir.Operand{low, high}, []ir.Operand{l.pick(after, l.op(ir.Add, middle, ir.Constant(1)), low), l.pick(after, high, middle)})
	})
	return number(low, bounds{0, array.length.high})
}

// search finds an item in a sorted array, or jumps.
func (l *lowering) search(array, item *value, absent *label) *value {
	at := l.bisect(array, item, false)
	l.jumpIf(relate(ir.NotLess, at, array.length), absent)
	l.differ(l.rawItem(array, at), item, absent)
	return at
}

// keysOf gives those of a constant dict as a set.
func (l *lowering) keysOf(dict eval.Value) *value {
	if l.tables[dict] == nil {
		keys := l.fold(func(t *eval.Thread) eval.Value { return t.NewSet(dict).Frozen() })
		values := l.fold(func(t *eval.Thread) eval.Value {
			values := shape.Members(keys)
			for i, key := range values {
				values[i], _ = dict.Dict().Get(t, key)
			}
			return eval.List(values...)
		})
		l.tables[dict] = tuple(lift(keys), lift(values))
	}
	return l.tables[dict].items[0]
}

// lookUp finds a key in a constant dict. A nil fallback leaves a missing one to the evaluator.
func (l *lowering) lookUp(dict eval.Value, key, fallback *value) *value {
	keys, values := l.array(l.keysOf(dict)), l.array(l.tables[dict].items[1])
	key = l.settle(key)
	return l.choose(func(give func(*value)) {
		l.block(func(absent *label) { give(l.rawItem(values, l.search(keys, key, absent))) })
		if fallback == nil {
			l.giveUp()
		}
		give(fallback)
	})
}
