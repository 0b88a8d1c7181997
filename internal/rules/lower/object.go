package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// An object is an instance that can change. It lies in the scratch space: a word that has a bit for each attribute
// that has been assigned, and then the words of each attribute. Which attributes the instances of a class have, and
// their types, is guessed for the class as a whole.

const (
	assignedBits = 0 // the offset of that first word
	mostFields   = 63
)

// fieldType gives the type of the attribute at an index.
func (l *lowering) fieldType(c *class, index int) *typ { return l.upToDate(c.fieldTypes[index]) }

// fieldOffset gives that of the attribute at an index. Just past the last it gives the size of an object.
func (l *lowering) fieldOffset(c *class, index int) int64 {
	words := 1
	for i := range index {
		words += l.fieldType(c, i).width()
	}
	return bytesOf(words)
}

// newObject makes one with no attributes.
func (l *lowering) newObject(c *class) *value {
	address := l.reserve(ir.Constant(l.fieldOffset(c, len(c.fields))))
	l.store(address, assignedBits, zero)
	return &value{kind: objectKind, class: c, word: address}
}

// hasField gives the condition that an object itself holds an attribute.
func (l *lowering) hasField(object *value, name string) ir.Test {
	index := slices.Index(object.class.fields, name)
	if index < 0 {
		return neverHolds
	}
	return nonZero(l.op(ir.And, l.load(object.word, assignedBits), ir.Constant(1<<index)))
}

// loadField gives an attribute that an object holds.
func (l *lowering) loadField(object *value, name string) *value {
	c := object.class
	index := slices.Index(c.fields, name)
	return l.loadValue(l.fieldType(c, index), object.word, l.fieldOffset(c, index))
}

// fieldOr gives an attribute that an object holds, or else what absent gives.
func (l *lowering) fieldOr(object *value, name string, absent func() *value) *value {
	return l.choose(func(give func(*value)) {
		l.when(l.hasField(object, name), func() { give(l.loadField(object, name)) })
		give(absent())
	})
}

// storeField puts an attribute in an object, with no regard to properties.
func (l *lowering) storeField(object *value, name string, v *value) {
	v = l.materialize(v)
	c := object.class
	index := l.requireField(c, name, v)
	l.noteChange(place{class: c})
	l.storeWords(object.word, l.fieldOffset(c, index), l.words(v, l.fieldType(c, index)))
	l.store(object.word, assignedBits, l.op(ir.Or, l.load(object.word, assignedBits), ir.Constant(1<<index)))
}

// requireField makes sure that the objects of a class can hold a value as an attribute, and gives its index.
// The first guess is the value's own type, so an attribute that is always the same number is a constant.
func (l *lowering) requireField(c *class, name string, v *value) int {
	t := l.typeOf(v)
	if t == nil || len(c.fields) == mostFields {
		l.refuse("the attribute %s is given %s", name, describe(v))
	}
	index := slices.Index(c.fields, name)
	if index < 0 {
		c.fields = append(c.fields, name)
		c.fieldTypes = append(c.fieldTypes, t)
		startAgain()
	}
	old := l.fieldType(c, index)
	joined := l.join(t, old)
	if joined == nil {
		l.refuseTypes("the attribute %s has values of different types", name)
	}
	if !joined.equal(old) {
		c.fieldTypes[index] = l.checkItemType(joined.loosened(keepSign))
		startAgain()
	}
	return index
}

// copyInstance makes a new instance that holds what change gives for each attribute of another.
// It refuses one whose class has its own method for that.
func (s *scope) copyInstance(v *value, ownMethod string, change func(s *scope, attribute *value) *value) *value {
	v = s.open(v)
	if defines(v.instanceType(), ownMethod) && v.kind != memberKind || v.instanceType() == nil {
		s.refuse("%s is copied", describe(v))
	}
	switch v.kind {
	case memberKind:
		if !v.class.isEnum {
			s.refuse("one of several constants is copied")
		}
		return v
	case tupleKind, recordKind:
		var fields []*value
		for i, field := range v.items {
			fields = append(fields, change(s.itemStep(i), field))
		}
		return v.class.record(fields)
	}
	copied := s.newObject(s.classOf(v.instanceType()))
	if v.kind == constantKind {
		names, values := v.constant.Attributes()
		for i, name := range names {
			s.storeField(copied, name, change(s.itemStep(i), s.liftLasting(values[i])))
		}
		return copied
	}
	for i, name := range v.class.fields {
		s.when(s.hasField(v, name), func() { s.storeField(copied, name, change(s.itemStep(i), s.loadField(v, name))) })
	}
	return copied
}

// deepCopyOfInstance is deepCopyOf for a value that has a class.
func (s *scope) deepCopyOfInstance(v, met *value) *value {
	defer s.nest()() // an object may hold one of its own class
	if v.kind == objectKind {
		s.meetOnce(v, met)
	}
	copyOf := func(s *scope, attribute *value) *value { return s.deepCopyOf(attribute, met) }
	return s.copyInstance(v, "__deepcopy__", copyOf)
}

// needsDeepCopy reports whether a deep copy of a value of this type could be told from the value.
func (t *typ) needsDeepCopy() bool {
	isConstantInstance := t.kind == memberKind && !t.class.isEnum
	return t.holdsMutable() || isConstantInstance || slices.ContainsFunc(t.items, (*typ).needsDeepCopy)
}
