package effects

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// superOf gives the reach of super(...), which stands for the instance. Its methods are found by name, as any are.
func (r *reader) superOf(args arguments) reach {
	if len(args.positional) > 0 || r.function == nil || len(r.function.scope.Locals) == 0 {
		return args.at(1)
	}
	return r.name(r.function.scope.Locals[0])
}

// callOfKept reads owner.name(args), and reports false unless the owner is a type, or an instance with such a method.
func (r *reading) callOfKept(owner eval.Value, name string, args arguments) (result reach, isKnown bool) {
	if owner.Kind() == eval.KindType && owner.AsType().User == nil {
		if name == "__new__" || name == "__setattr__" || name == "__delattr__" {
			return r.callAttribute(args.at(0), name, args), true
		}
		// In list.append(items, x) the instance is among the arguments.
		return r.callMethod(args.unnamed(), name, args).or(r.anyPartOf(args.all())), true
	}
	if owner.Kind() == eval.KindType {
		r.meet(owner.AsType())
		m := owner.AsType().User.Lookup(name)
		switch m.Kind {
		case eval.MethodMember, eval.StaticMember:
			return r.callKept(m.Function, args), true
		case eval.ClassMember:
			return r.callMember(m, reach{}, args), true
		}
		// It may be a method in Go, whose instance is the first argument.
		result = r.callAttribute(args.at(0), name, args.withoutFirst())
		return result.or(r.callAttribute(r.mention(owner), name, args)), true
	}
	own, _ := owner.Attributes()
	if class := owner.Type().User; class != nil && !slices.Contains(own, name) {
		if m := class.Lookup(name); m.Kind == eval.MethodMember {
			return r.callMember(m, r.mention(owner), args), true
		}
	}
	return reach{}, false
}

// callAttribute reads owner.name(args), for an owner of any type.
func (r *reading) callAttribute(owner reach, name string, args arguments) reach {
	if propertyParts[name] {
		r.report("calls a part of a property, whose effects are not known")
	}
	if !owner.hasMembers() {
		return r.callMethod(owner, name, args)
	}
	result := r.callMembers(owner, name, args)
	held := r.heldBy(owner).or(r.specials.attribute)
	if name == "__class__" {
		held = held.or(r.anyClass())
	}
	if owner.shared.itself() {
		for _, class := range slices.Clone(r.classes) {
			held = held.or(r.enumAttribute(class, name))
		}
	}
	if held.function.itself() {
		result = result.or(r.callEscaped(held, args))
	}
	switch {
	case name == "__setattr__" || name == "__delattr__":
		r.assignAttribute(owner, "", args.at(1).or(args.at(2)))
		return reach{}
	case name == "__new__" || name == "_make" || name == "_replace":
		return result.or(r.remade(owner, args))
	case name == "__init__" || owner.changeable.itself():
		return result.or(r.callMethod(owner, name, args))
	case len(r.members(name)) == 0 || name == "_asdict": // it may be a method of a named tuple, an int or a str
		return result.or(r.anyPartOf(r.heldBy(owner)).inContainer())
	}
	return result
}

// remade gives the reach of an instance that a method in Go makes of the parts of another, and of some arguments.
func (r *reading) remade(original reach, args arguments) reach {
	made := r.anyPartOf(r.heldBy(original).or(args.all())).inTuple()
	for _, class := range r.classes {
		made = made.or(instanceOf(class))
	}
	return made
}
