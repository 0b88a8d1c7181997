package effects

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Which class an instance has is not followed. A reading keeps a list of the classes that it has met, and takes
// x.name for that attribute of any of them. An instance holds its own attributes as a tuple holds its items, and those
// that are assigned later are among all that is stored.

// classReach is that of a user class itself. Its items are its members, if it is an enum.
var classReach = reach{function: atTop, class: atTop}

// meet adds a class and its bases to those that an instance may have.
func (r *reading) meet(class *eval.Type) {
	for _, base := range class.User.Bases() {
		if base.User != nil && !slices.Contains(r.classes, base) {
			r.classes = append(r.classes, base)
			r.grew = true
		}
	}
}

// members gives the attribute of a name in each class that has been met and that defines it.
func (r *reading) members(name string) (members []eval.Member) {
	for _, class := range r.classes {
		if m := class.User.Lookup(name); m.Owner == class {
			members = append(members, m)
		}
	}
	return members
}

// instanceOf gives the reach of a new instance that holds nothing yet.
func instanceOf(class *eval.Type) reach {
	made := reach{instance: atTop}
	if class.Call != nil {
		made.function = atTop
	}
	return made
}

// position gives the reach of one. It is the caller's own copy, so a rule may change it. It may hold a frozen
// dataclass, a named tuple, or a member of an enum, which is no copy.
func (r *reading) position() reach {
	position := reach{changeable: everywhere}
	for _, class := range r.module.Classes() {
		isEnum := len(class.EnumMembers()) > 0
		isFrozen := class.User.Dataclass() != nil && class.User.Dataclass().Frozen
		if !isEnum && !isFrozen && !class.IsNamedTuple() {
			continue
		}
		r.meet(class)
		position = position.or(instanceOf(class).atAnyDepth())
		if isEnum {
			position.shared = everywhere
		}
	}
	return position
}

// anyClass gives the reach of type(x), for an instance x.
func (r *reading) anyClass() (class reach) {
	for _, met := range slices.Clone(r.classes) {
		class = class.or(r.mention(met.Value()))
	}
	return class
}

// classArgument gives the reach of the cls of a classmethod that a class defines.
func (r *reading) classArgument(owner *eval.Type) (class reach) {
	for _, met := range slices.Clone(r.classes) {
		if met.IsSubtype(owner) {
			class = class.or(r.mention(met.Value()))
		}
	}
	return class
}

// withFirst puts one more argument in front.
func (args arguments) withFirst(first reach) arguments {
	args.positional = slices.Concat([]reach{first}, args.positional)
	return args
}

// withoutFirst leaves the first argument out.
func (args arguments) withoutFirst() arguments {
	if len(args.positional) > 0 {
		args.positional = args.positional[1:]
	}
	return args
}

// callClass reads a call of a user class.
func (r *reading) callClass(class *eval.Type, args arguments) reach {
	r.meet(class)
	if len(class.EnumMembers()) > 0 {
		r.see(args.all()) // it is compared with the values of the members
		r.callMembers(classReach, "_missing_", args)
		return r.contentsOf(class.Value(), 0).inner()
	}
	self := instanceOf(class)
	if r.constructing[class] { // it is its own default_factory
		r.report("makes a " + class.Name + " in the course of making one")
		return self
	}
	r.constructing[class] = true
	defer delete(r.constructing, class)
	if class.Base != nil { // a named tuple or an exception, which holds its arguments
		self = self.or(args.all().inTuple())
	}
	if class.IsNamedTuple() {
		defaults := attribute(r.module, class.Value(), "_field_defaults")
		self = self.or(r.mention(defaults).inner().inTuple())
	}
	if construct := class.User.Lookup("__new__"); construct.Kind == eval.StaticMember {
		self = self.or(r.callKept(construct.Function, args.withFirst(r.mention(class.Value()))))
	}
	init := class.User.Lookup("__init__")
	if init.Kind == eval.GeneratedMember && init.Owner.User != nil && init.Owner.User.Dataclass() != nil {
		return r.initialiseRecord(init.Owner.User.Dataclass(), self, args)
	}
	r.callMember(init, self, args)
	return self
}

// initialiseRecord reads the __init__ that a dataclass is given, and gives the reach of the instance afterwards.
func (r *reading) initialiseRecord(d *eval.Dataclass, self reach, args arguments) reach {
	given := args.all()
	for _, field := range d.Fields {
		given = given.or(r.mention(field.Default))
		if !field.Factory.IsAbsent() {
			given = given.or(r.callKept(field.Factory, arguments{}))
		}
	}
	self = self.or(given.inTuple())
	for _, field := range d.Fields {
		r.callSetters(self, field.Name, given)
	}
	if d.HasInitVariables() { // whose defaults are not at hand, and may be anything
		given = given.or(keptData).or(unknownFunction)
	}
	r.callMembers(self, "__post_init__", arguments{spread: given})
	return self
}

// replaceRecord reads dataclasses.replace, which calls the class of its first argument.
func (r *reading) replaceRecord(args arguments) (made reach) {
	fields := arguments{spread: r.itemOf(args.at(0)).or(args.named()).or(args.spread)}
	for _, class := range slices.Clone(r.classes) {
		if d := class.User.Dataclass(); d != nil {
			for _, field := range d.Fields {
				fields.spread = fields.spread.or(r.memberAttribute(args.at(0), field.Name))
			}
			made = made.or(r.callClass(class, fields))
		}
	}
	return made
}

// callMembers reads owner.name(args), as far as the classes that have been met define it.
func (r *reading) callMembers(owner reach, name string, args arguments) (result reach) {
	for _, m := range r.members(name) {
		result = result.or(r.callMember(m, owner, args))
	}
	return result
}

// callMember reads a call of a class's attribute through an owner, which may be an instance or a class.
func (r *reading) callMember(m eval.Member, owner reach, args arguments) reach {
	switch m.Kind {
	case eval.NoMember, eval.BuiltinMember:
		return reach{}
	case eval.StaticMember:
		return r.callKept(m.Function, args)
	case eval.ClassMember:
		return r.callKept(m.Function, args.withFirst(r.classArgument(m.Owner)))
	case eval.MethodMember:
		result := r.callKept(m.Function, args.withFirst(owner))
		if owner.mayBeClass() {
			result = result.or(r.callKept(m.Function, args))
		}
		return result
	case eval.GeneratedMember:
		return r.callGenerated(m, owner, args)
	}
	return r.callEscaped(r.readMember(m, owner), args)
}

// callGenerated reads a call by name of a method that is written in Go, as in super().__init__(x).
// Apart from __init__, these call only special methods and properties, which are read anyway.
func (r *reading) callGenerated(m eval.Member, owner reach, args arguments) reach {
	if m.Owner.User == nil || m.Owner.User.Dataclass() == nil || m.Value != m.Owner.User.Lookup("__init__").Value {
		return reach{}
	}
	if owner.mayBeClass() {
		owner = owner.or(args.at(0))
	}
	r.widen(&r.stored, r.initialiseRecord(m.Owner.User.Dataclass(), owner, args).inner())
	return reach{}
}

// eachMember visits the attributes of the classes that have been met.
func (r *reading) eachMember(visit func(name string, m eval.Member)) {
	for _, class := range slices.Clone(r.classes) {
		names, _ := class.User.Members()
		for _, name := range names {
			visit(name, class.User.Lookup(name))
		}
	}
}
