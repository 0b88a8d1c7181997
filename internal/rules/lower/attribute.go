package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// This file reads and assigns the attributes of instances, in Python's order: a property, then what the instance
// itself holds, and then any other member of its class.

// instanceAttribute gives one of a value that has a class.
func (s *scope) instanceAttribute(v *value, name string) *value {
	typ := v.instanceType()
	if typ == nil {
		return s.attributeOfChoice(v, name)
	}
	member := lookUpMember(typ, name)
	if member.Kind == eval.PropertyMember {
		return s.bindMember(member, v, name)
	}
	fromClass := func() *value { return s.bindMember(member, v, name) }
	if v.flavour == tupleFlavour && member.Kind != eval.NoMember { // a subclass may hide a field
		return fromClass()
	}
	if v.kind == constantKind && v.flavour != tupleFlavour {
		if held := heldAttribute(v.constant, name); !held.IsAbsent() && member.Kind != eval.CachedPropertyMember {
			return s.liftLasting(held)
		}
		return fromClass()
	}
	v = s.open(v)
	switch v.kind {
	case objectKind:
		return s.fieldOr(v, name, fromClass)
	case memberKind:
		return s.memberAttribute(v, name, fromClass)
	}
	if i := slices.Index(typ.FieldNames(), name); i >= 0 {
		return v.items[i]
	}
	return fromClass()
}

// attributeOfChoice gives one of a choice among constants of several classes. A method is chosen when it is called.
func (s *scope) attributeOfChoice(v *value, name string) *value {
	isData := func(member eval.Value) bool {
		kind := lookUpMember(member.Type(), name).Kind
		return kind != eval.MethodMember && kind != eval.StaticMember && kind != eval.ClassMember
	}
	if slices.ContainsFunc(v.class.members, isData) {
		return s.forEachMember(v, func(s *scope, member *value) *value { return s.attribute(member, name) })
	}
	call := func(s *scope, held []*value, args arguments) *value {
		args = s.materializedArguments(args)
		return s.forEachMember(held[0], func(s *scope, member *value) *value {
			return s.call(s.attribute(member, name), args)
		})
	}
	return boundFunction(call, v)
}

func (s *scope) memberAttribute(v *value, name string, fromClass func() *value) *value {
	holds := func(member eval.Value) bool { return !heldAttribute(member, name).IsAbsent() }
	if !slices.ContainsFunc(v.class.members, holds) {
		return fromClass()
	}
	if table := v.class.attributeTable(name); !table.IsAbsent() {
		return s.tableItem(v, table)
	}
	return s.forEachMember(v, func(s *scope, member *value) *value { return s.attribute(member, name) })
}

// bindMember gives what a member of a class is, when it is read through an instance.
func (s *scope) bindMember(m eval.Member, self *value, name string) *value {
	typ := self.instanceType()
	switch m.Kind {
	case eval.DataMember:
		return s.liftLasting(m.Value)
	case eval.StaticMember:
		return lift(m.Function)
	case eval.ClassMember:
		return boundTo(lift(m.Function), lift(typ.Value()))
	case eval.MethodMember:
		return boundTo(lift(m.Function), s.materialize(self))
	case eval.PropertyMember:
		return s.call(lift(m.Function.Or(eval.None)), positional(self))
	case eval.CachedPropertyMember:
		return s.cachedProperty(lift(m.Function), self, name)
	case eval.NoMember:
		return s.inheritedAttribute(self, name)
	}
	if name == "__init__" {
		initialise := func(s *scope, held []*value, args arguments) *value { return s.initialise(m, held[0], args) }
		return boundFunction(initialise, self)
	}
	s.refuse("the attribute %s of %s is used", name, describe(self))
	return nil
}

// boundTo gives a function with its first argument given.
func boundTo(fn, first *value) *value {
	call := func(s *scope, held []*value, args arguments) *value { return s.call(held[0], args.after(held[1])) }
	return boundFunction(call, fn, first)
}

// after gives the arguments with some more in front.
func (args arguments) after(first ...*value) arguments {
	args.positional = slices.Concat(positional(first...).positional, args.positional)
	return args
}

// cachedProperty gives one that an instance does not hold yet. Only an object can keep it. For any other instance it
// is worked out at each use, as a cached function is.
func (s *scope) cachedProperty(fn, self *value, name string) *value {
	if !self.instanceType().User.Allows(name) || self.flavour == tupleFlavour {
		s.giveUp()
	}
	if self.kind == objectKind {
		v := s.call(fn, positional(self))
		s.storeField(self, name, v)
		return s.loadField(self, name)
	}
	d := s.definitionOf(fn)
	if d == nil || d.syntax.Yields {
		s.refuse("the cached property %s is not a plain function", name)
	}
	d.cached = true
	return s.call(&value{kind: functionKind, definition: d}, positional(self))
}

// inheritedAttribute gives one that neither an instance nor the code of its class has.
func (s *scope) inheritedAttribute(self *value, name string) *value {
	typ := self.instanceType()
	isTuple := self.flavour == tupleFlavour
	switch {
	case name == "__class__":
		return lift(typ.Value())
	case isTuple && name == "_replace":
		return boundFunction((*scope).replaceInTuple, self)
	case isTuple && name == "_fields":
		return s.attribute(lift(typ.Value()), name)
	case isTuple:
		return s.attribute(tuple(s.open(self).items...), name)
	case defines(typ, "__getattr__"), len(name) > 0 && name[0] == '_' && name[len(name)-1] == '_':
		s.refuse("the attribute %s of %s is used", name, describe(self))
	}
	if plain := s.plain(self); plain != self {
		return s.attribute(plain, name)
	}
	s.raise(eval.AttributeError)
	return nil
}

// setAttribute is Python's target.name = v.
func (s *scope) setAttribute(target *value, name string, v *value) {
	target = s.notNone(target)
	if defines(target.instanceType(), "__setattr__") {
		s.onlySpecial(target, "__setattr__", lift(eval.Str(name)), v)
		return
	}
	s.setUsually(target, name, v)
}

// setUsually is object.__setattr__.
func (s *scope) setUsually(target *value, name string, v *value) {
	member := lookUpMember(target.instanceType(), name)
	switch {
	case member.Kind == eval.PropertyMember:
		s.call(lift(member.Setter().Or(eval.None)), positional(target, v))
	case target.kind == recordKind:
		requireFlag(&target.class.builtInMemory)
		s.refuse("a frozen dataclass is changed")
	case target.kind == constantKind || target.kind == memberKind:
		s.refuse("the attribute %s outlasts the call, and is assigned", name)
	case target.kind != objectKind:
		s.refuse("an attribute of %s is assigned", describe(target))
	case !target.class.typ.User.Allows(name):
		s.giveUp()
	default:
		s.storeField(target, name, v)
	}
}

// attributeName gives the name that getattr or its kin is given.
func (s *scope) attributeName(name *value) string {
	constant, known := name.asConstant()
	if !known || constant.Kind() != eval.KindStr {
		s.refuse("the name of an attribute is not a constant")
	}
	return constant.Str()
}

// getAttr takes a name that varies only for the fields of a record.
func (s *scope) getAttr(v, name *value) *value {
	if _, known := name.asConstant(); known {
		return s.attribute(v, s.attributeName(name))
	}
	v = s.open(s.materialize(s.notNone(v)))
	if v.class == nil || v.kind != tupleKind && v.kind != recordKind {
		s.refuse("the name of an attribute is not a constant")
	}
	name = s.keptText(name)
	return s.choose(func(give func(*value)) {
		for _, field := range v.class.typ.FieldNames() {
			s.when(s.equal(name, lift(eval.Str(field))), func() { give(s.attribute(v, field)) })
		}
		s.giveUp()
	})
}

func (s *scope) setAttr(target, name, v *value) *value {
	s.setAttribute(target, s.attributeName(name), v)
	return none
}

// superAttribute gives super().name, or nil if an expression is not that.
func (s *scope) superAttribute(n *syntax.Attribute) *value {
	call, isCall := n.Value.(*syntax.Call)
	if !isCall || call.Keywords != nil {
		return nil
	}
	callee, isName := call.Func.(*syntax.Name)
	if !isName || callee.ID != "super" || s.libraryName(s.expr(callee)) != "builtins.super" {
		return nil
	}
	var owner, self *value
	switch {
	case len(call.Args) == 2:
		owner, self = s.expr(call.Args[0]), s.expr(call.Args[1])
	case len(call.Args) == 0 && s.outer == nil && len(s.syntax.Locals) > 0:
		class, _ := s.function.Lookup("__class__")
		owner, self = lift(class.Or(eval.None)), s.readName(s.syntax.Locals[0])
	default:
		s.refuse("super is used in this way")
	}
	typ := self.instanceType()
	areClasses := typ != nil && typ.User != nil && owner.isConstantOf(eval.KindType)
	if !areClasses || !typ.User.HasSuper(owner.constant.AsType()) {
		s.refuse("super is used in this way")
	}
	member := typ.User.LookupAfter(owner.constant.AsType(), n.Attr)
	if n.Attr == "__setattr__" && member.Kind == eval.BuiltinMember {
		return boundTo(boundFunction(objectSetAttr), self)
	}
	return s.bindMember(member, self, n.Attr)
}

// objectSetAttr lowers a call of object.__setattr__.
func objectSetAttr(s *scope, _ []*value, args arguments) *value {
	given := s.arrange("__setattr__", builtin{signature: "self, name, value, /"}, args)
	s.setUsually(s.notNone(given[0]), s.attributeName(given[1]), given[2])
	return none
}

// classAttribute gives one of a class, where that is not simply a constant, and otherwise nil.
func (s *scope) classAttribute(typ *eval.Type, name string) *value {
	switch {
	case name == "__setattr__" && s.libraryName(lift(typ.Value())) == "builtins.object":
		return boundFunction(objectSetAttr)
	case name == "_make" && typ.IsNamedTuple() && !defines(typ, name):
		return boundFunction((*scope).makeTuple, lift(typ.Value()))
	case lookUpMember(typ, name).Kind == eval.DataMember:
		return s.liftLasting(lookUpMember(typ, name).Value)
	}
	return nil
}
