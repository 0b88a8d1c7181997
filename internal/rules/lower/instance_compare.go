package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file compares instances, and puts them in order.

// comparisonNames has the direct and the reflected method of each comparison.
var comparisonNames = map[syntax.Operator][2]string{
	syntax.NotEq: {"__ne__", "__ne__"},
	syntax.Lt:    {"__lt__", "__gt__"},
	syntax.LtE:   {"__le__", "__ge__"},
	syntax.Gt:    {"__gt__", "__lt__"},
	syntax.GtE:   {"__ge__", "__le__"},
}

// compareByMethod lowers a comparison by the methods that the rules have written for it. It gives nil if there are
// none. Those for equality are left to jumpIfInstancesDiffer.
func (s *scope) compareByMethod(op syntax.Operator, a, b *value) *value {
	names, found := comparisonNames[op]
	if !found || !hasMethod(a, names[0]) && !hasMethod(b, names[1]) {
		return nil
	}
	result := s.askInTurn(s.notNone(a), s.notNone(b), names[0], names[1])
	if result == nil || result.flavour != boolFlavour {
		s.refuse("%s gives what is not a bool", names[0])
	}
	return result
}

// hasMethod reports whether the rules have written a method for the class of a value, where that is not None.
func hasMethod(v *value, name string) bool {
	if v.kind == maybeKind {
		v = v.inner()
	}
	typ := v.instanceType()
	return defines(typ, name) && generatedBy(lookUpMember(typ, name)) == nil
}

// jumpIfInstancesDiffer is jumpIfUnequal where one of the values is an instance. Neither is a maybe.
func (l *lowering) jumpIfInstancesDiffer(a, b *value, to *label) {
	s := l.here()
	if hasMethod(a, "__eq__") || hasMethod(b, "__eq__") {
		if a.kind == objectKind && b.kind == objectKind { // within a container, an object equals itself unasked
			l.giveUpIf(ir.Compare(ir.Equal, a.word, b.word))
		}
		if result := s.askInTurn(a, b, "__eq__", "__eq__"); result != nil {
			if result.flavour != boolFlavour {
				l.refuse("__eq__ gives %s", describe(result))
			}
			l.jumpIf(l.truthOf(result).Not(), to)
			return
		}
	}
	typ := a.instanceType()
	if dataclass := generatedBy(lookUpMember(typ, "__eq__")); dataclass != nil && typ == b.instanceType() {
		defer l.nest()() // an object may hold one of its own class
		l.jumpIfUnequal(s.comparedFields(a, dataclass), s.comparedFields(b, dataclass), to)
		return
	}
	if a.class == nil || a.class != b.class {
		if x, y := l.plain(a), l.plain(b); x != a || y != b {
			l.jumpIfUnequal(x, y, to)
			return
		}
	}
	for _, v := range []*value{a, b} {
		if v.instanceType() == nil { // which refuses a choice among several classes, if one has the method
			s.special(v, "__eq__", none)
		}
	}
	l.jumpIf(l.sameInstance(a, b).Not(), to)
}

// comparedFields gives a tuple of those that the methods of a dataclass compare.
func (s *scope) comparedFields(v *value, d *eval.Dataclass) *value {
	fields := tuple()
	for _, f := range d.Fields {
		if f.Compare {
			fields.items = append(fields.items, s.attribute(v, f.Name))
		}
	}
	return fields
}

// sameInstance is Python's a is b, where one of them is an instance or a function, and neither is a maybe.
func (l *lowering) sameInstance(a, b *value) ir.Test {
	a, b = l.open(a), l.open(b)
	if a.kind == recordKind || b.kind == recordKind {
		if a.instanceType() == b.instanceType() {
			l.refuse("is compares two records")
		}
		return neverHolds
	}
	a, b = l.asMember(a), l.asMember(b)
	switch {
	case a == nil || b == nil || a.kind != b.kind:
		return neverHolds
	case a.class != b.class && (a.kind == objectKind || a.class.isEnum || b.class.isEnum):
		return neverHolds
	}
	return sameWord(a, b)
}

// asOrdered gives what stands for a value when it is put in order against another, where one of them has a class.
// Sorting is not stable here, so only values that are equal may be in no order.
func (l *lowering) asOrdered(v, other *value) *value {
	if !v.hasClass() {
		return v
	}
	typ := v.instanceType()
	if hasMethod(v, "__lt__") || hasMethod(v, "__gt__") {
		l.refuse("instances of %s are sorted by a method", typ.Name)
	}
	if !v.isInstance() {
		return v
	}
	if plain := l.plain(v); plain != v {
		return plain
	}
	dataclass := generatedBy(lookUpMember(typ, "__lt__"))
	isOrdered := dataclass != nil && dataclass.Order && v.kind == recordKind && comparesAllFields(typ)
	if !isOrdered || typ != other.instanceType() {
		l.refuse("%s and %s are put in order", describe(v), describe(other))
	}
	return tuple(v.items...)
}

// comparesAllFields reports whether two records of a class are equal just if their fields are.
func comparesAllFields(typ *eval.Type) bool { return typ.IsFrozenRecord() }

// asSetMember gives the ints and tuples that stand for an opened instance, as a member of a set or a key of a dict.
// They are in the order that a position has them in.
func (l *lowering) asSetMember(v *value) *value {
	l.checkHashableClass(v.kind, v.class)
	if v.kind == memberKind {
		return number(v.word, v.bounds)
	}
	return tuple(v.items...)
}

// checkHashableClass refuses the instances that are not equal just if their words are.
func (l *lowering) checkHashableClass(k kind, c *class) {
	isPlain := c != nil &&
		(k == tupleKind || k == recordKind && comparesAllFields(c.typ) || k == memberKind && c.isEnum)
	if !isPlain || k == memberKind && (defines(c.typ, "__eq__") || c.typ.Unhashable) {
		l.refuse("a set or a dict is keyed by what is not a frozen dataclass, a named tuple or an enum")
	}
}

// isComparedAsObject reports whether a value is an instance, or a function or a class that is a constant.
func isComparedAsObject(v *value) bool {
	return v.isInstance() || v.isConstantOf(eval.KindFunction) || v.isConstantOf(eval.KindBuiltin) ||
		v.isConstantOf(eval.KindType)
}

// isPlainMember reports whether a value is a member of an enum that is equal only to itself.
func isPlainMember(v *value) bool {
	typ := v.instanceType()
	return typ != nil && typ.EnumMembers() != nil && !hasMethod(v, "__eq__")
}

// identicalInstances is sameInstance for values that may be None.
func (l *lowering) identicalInstances(a, b *value) ir.Test {
	if b.kind == maybeKind {
		a, b = b, a
	}
	if a.kind != maybeKind {
		return l.sameInstance(a, b)
	}
	return l.truthOf(l.choose(func(give func(*value)) {
		l.unlessNone(a, func(a *value) { give(l.boolean(l.identical(a, b))) })
		give(l.boolean(l.identical(b, none)))
	}))
}

// asOrderedMember is asSetMember for a value that is put in order against another, and may be no instance itself.
func (l *lowering) asOrderedMember(v, other *value) *value {
	if !v.isInstance() {
		return v
	}
	if v.instanceType() == other.instanceType() || other.kind == noneKind {
		return l.asSetMember(v)
	}
	// A member of an IntEnum equals an int. It can be sought among ints, or they among members, if the orders agree.
	byValue := func(a, b eval.Value) int { return shape.Compare(a.Plain(), b.Plain()) }
	if l.plain(v) == v || !slices.IsSortedFunc(v.instanceType().EnumMembers(), byValue) {
		l.refuse("%s and %s are in one set", describe(v), describe(other))
	}
	return l.plain(v)
}

// holdsMember reports whether a value has one of memberKind within it.
func (l *lowering) holdsMember(v *value) bool {
	t := l.typeOf(v)
	return t != nil && t.holdsKind(memberKind)
}

// sortedMembers lists those of a constant set, in the order of jumpByMemberOrder.
func sortedMembers(set eval.Value) []eval.Value {
	return slices.SortedFunc(set.Set().All(), compareMembers)
}

// compareMembers is shape.Compare, but takes records and members of enums too.
func compareMembers(a, b eval.Value) int {
	if a.Kind() <= eval.KindStr && b.Kind() <= eval.KindStr {
		return shape.Compare(a, b)
	}
	if a.Type() != b.Type() {
		a, b = a.Plain(), b.Plain()
	}
	first, isMember := a.EnumIndex()
	second, isOtherMember := b.EnumIndex()
	isRow := func(v eval.Value) bool { return v.Kind() == eval.KindTuple || v.Type().IsFrozenRecord() }
	switch {
	case isMember && isOtherMember:
		return cmp.Compare(first, second)
	case isRow(a) && isRow(b):
		return slices.CompareFunc(a.AppendFields(nil), b.AppendFields(nil), compareMembers)
	case a.Kind() == eval.KindFrozenSet && b.Kind() == eval.KindFrozenSet:
		return slices.CompareFunc(sortedMembers(a), sortedMembers(b), compareMembers)
	}
	return shape.Compare(a, b)
}
