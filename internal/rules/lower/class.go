package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// The class of every instance is known while lowering, so no code ever looks one up. An instance is held as one of:
//
//	tupleKind     a named tuple
//	recordKind    a frozen dataclass: its fields, as a tuple has its items
//	memberKind    one of some constants, such as the members of an enum: its number (see member.go)
//	objectKind    any other that the code makes: the address of its attributes (see object.go)
//	constantKind  one that the top level made

// class is what the passes know of a Python class, or of a choice among constants.
type class struct {
	typ *eval.Type // nil for a choice among constants of several types

	// Of memberKind.
	members []eval.Value
	numbers []int64 // the word of each member, in rising order
	isEnum  bool
	tables  map[string]eval.Value // see attributeTable

	// Of objectKind. These are guesses.
	fields        []string // the attributes that the code assigns
	fieldTypes    []*typ
	builtInMemory bool // it is frozen, but its own code assigns its fields as it is made
}

// tupleMethods are those of a named tuple that the lowering takes to be a tuple's own.
var tupleMethods = []string{
	"__new__", "__init__", "__eq__", "__ne__", "__hash__", "__bool__",
	"__len__", "__iter__", "__reversed__", "__getitem__", "__contains__",
}

// classOf gives the one class of a type.
func (l *lowering) classOf(typ *eval.Type) *class {
	if c := l.guesses.classes[typ]; c != nil {
		return c
	}
	for _, name := range tupleMethods {
		if typ.IsNamedTuple() && defines(typ, name) {
			l.refuse("the named tuple %s has its own %s", typ.Name, name)
		}
	}
	c := &class{typ: typ, members: typ.EnumValues(), tables: map[string]eval.Value{}}
	for i := range c.members {
		c.numbers = append(c.numbers, int64(i))
		c.isEnum = true
	}
	l.guesses.classes[typ] = c
	return c
}

// lookUpMember finds an attribute in a class of the rules, or in its bases. The type may be nil.
func lookUpMember(typ *eval.Type, name string) eval.Member {
	if typ == nil || typ.User == nil {
		return eval.Member{}
	}
	return typ.User.Lookup(name)
}

// defines reports whether a class has a member, other than what object or tuple has anyway.
func defines(typ *eval.Type, name string) bool {
	kind := lookUpMember(typ, name).Kind
	return kind != eval.NoMember && kind != eval.BuiltinMember
}

// generatedBy gives the dataclass whose decorator made a method, or nil if none did.
func generatedBy(m eval.Member) *eval.Dataclass {
	if m.Kind != eval.GeneratedMember || m.Owner.User == nil {
		return nil
	}
	return m.Owner.User.Dataclass()
}

// isRecordType reports whether the instances of a type are held as recordKind. Then nothing tells two apart that have
// the same fields.
func isRecordType(typ *eval.Type) bool {
	if typ.User == nil || typ.User.Dataclass() == nil {
		return false
	}
	return typ.User.Dataclass().Frozen && defines(typ, "__eq__") && typ.Base == nil
}

// instanceType gives the class of an instance, and nil for any other value.
func (v *value) instanceType() *eval.Type {
	switch {
	case v.class != nil:
		return v.class.typ
	case v.kind == constantKind && (v.constant.Type().User != nil || v.constant.Type().IsNamedTuple()):
		return v.constant.Type()
	}
	return nil
}

// hasClass reports whether a value is an instance, or one of several constants.
func (v *value) hasClass() bool { return v.class != nil || v.instanceType() != nil }

// isInstance is hasClass, but not for a named tuple, with which most code can do as with any tuple.
func (v *value) isInstance() bool { return v.hasClass() && v.flavour != tupleFlavour }

// record makes a named tuple or a frozen dataclass of its fields.
func (c *class) record(fields []*value) *value {
	if c.typ.IsNamedTuple() {
		return &value{kind: tupleKind, flavour: tupleFlavour, class: c, items: fields}
	}
	return &value{kind: recordKind, class: c, items: fields}
}

// openInstance is open for a constant that has a class. Any but a record or a member of an enum stays as it is.
func (l *lowering) openInstance(v *value) *value {
	c := v.constant
	if index, isMember := c.EnumIndex(); isMember {
		return l.classOf(c.Type()).member(integer(int64(index)))
	}
	if !c.Type().IsNamedTuple() && !isRecordType(c.Type()) {
		return v
	}
	fields := c.AppendFields(nil)
	if !c.HasOnlyFields() || slices.ContainsFunc(fields, eval.Value.IsAbsent) {
		return v
	}
	var items []*value
	for _, field := range fields {
		items = append(items, lift(field))
	}
	return l.classOf(c.Type()).record(items)
}

// constantInstance is asConstant for a value that has a class.
func (v *value) constantInstance() (eval.Value, bool) {
	switch v.kind {
	case memberKind:
		if v.word.IsConstant() {
			return v.class.memberAt(v.word.Const), true
		}
	case tupleKind, recordKind:
		if fields, known := asConstants(v.items...); known {
			return v.class.typ.MakeRecord(fields), true
		}
	}
	return eval.None, false
}

// joinInstances is join for two types of which one at least has a class.
func (l *lowering) joinInstances(a, b *typ) *typ {
	if a.kind != b.kind || a.class == nil || b.class == nil {
		return nil
	}
	common := a.class
	if a.class != b.class {
		if a.kind != memberKind || a.class.isEnum || b.class.isEnum {
			return nil
		}
		common = l.choiceOf(slices.Concat(a.class.members, b.class.members)...)
	}
	joined := l.joinAlike(a, b)
	if joined != nil {
		joined.class = common
	}
	return joined
}

// here gives a scope for the methods that an operation calls, where the operation itself has none.
// Its guesses are shared by all the copies of the node, which can only make them wider.
func (l *lowering) here() *scope { return &scope{lowering: l, site: site{node: l.current}} }

// isInstanceOf is Python's isinstance, for a value that has a class, is None, or may be.
func (s *scope) isInstanceOf(v *value, classes eval.Value) *value {
	switch {
	case v.kind == maybeKind:
		return s.choose(func(give func(*value)) {
			s.unlessNone(v, func(v *value) { give(s.isInstance(v, lift(classes))) })
			give(s.isInstance(none, lift(classes)))
		})
	case v.kind == memberKind && v.class.typ == nil:
		return s.forEachMember(v, func(s *scope, member *value) *value { return s.isInstance(member, lift(classes)) })
	}
	builtin, subject := "isinstance", v.constant.Or(eval.None)
	if v.class != nil {
		builtin, subject = "issubclass", v.class.typ.Value()
	}
	test, _ := eval.LookupBuiltin(builtin)
	return s.fold(func(t *eval.Thread) eval.Value { return t.Call(test, subject, classes) })
}

// typeOfInstance is Python's type.
func (s *scope) typeOfInstance(v *value) *value {
	if typ := v.instanceType(); typ != nil {
		return lift(typ.Value())
	}
	sample, hasSample := sampleOfType(v)
	if !hasSample {
		s.refuse("the type of %s is asked for", describe(v))
	}
	return lift(sample.Type().Value())
}

// sameWord gives the condition that two objects, or two members, are one.
func sameWord(a, b *value) ir.Test {
	if a.kind == memberKind {
		return relate(ir.Equal, number(a.word, a.bounds), number(b.word, b.bounds))
	}
	return relate(ir.Equal, number(a.word, anyInt), number(b.word, anyInt))
}
