package effects

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// memberAttribute gives the reach of owner.name, apart from what an instance itself holds.
func (r *reading) memberAttribute(owner reach, name string) (found reach) {
	for _, m := range r.members(name) {
		found = found.or(r.readMember(m, owner))
	}
	if owner.shared.itself() {
		for _, class := range slices.Clone(r.classes) {
			found = found.or(r.enumAttribute(class, name))
		}
	}
	if name == "__class__" {
		found = found.or(r.anyClass())
	}
	return found.or(r.specials.attribute)
}

// enumAttribute gives the reach of an attribute of any member of an enum.
func (r *reading) enumAttribute(class *eval.Type, name string) (found reach) {
	for _, member := range class.EnumMembers() {
		names, values := member.Attributes()
		if i := slices.Index(names, name); i >= 0 {
			found = found.or(r.mention(values[i]))
		}
	}
	return found
}

// readMember gives the reach of a class's attribute that is read through an owner, and is not called at once.
func (r *reading) readMember(m eval.Member, owner reach) reach {
	switch m.Kind {
	case eval.NoMember, eval.BuiltinMember, eval.GeneratedMember:
		return reach{}
	case eval.DataMember:
		return r.mention(m.Value)
	case eval.PropertyMember, eval.CachedPropertyMember:
		return r.readProperty(m, owner)
	}
	// A method for later may be called with whatever is passed to any function that has escaped.
	r.widen(&r.returned, r.callMember(m, owner, arguments{spread: r.passed}))
	return reach{function: atTop, shared: atTop}.or(owner.inTuple())
}

func (r *reading) readProperty(m eval.Member, owner reach) reach {
	if !m.Function.Given() {
		return reach{}
	}
	result := r.callKept(m.Function, arguments{positional: []reach{owner}})
	if m.Kind == eval.CachedPropertyMember && (owner.kept | owner.shared).itself() {
		return r.cached(result)
	}
	return result
}

// assignAttribute reads owner.name = value, or del owner.name.
func (r *reading) assignAttribute(owner reach, name string, value reach) {
	if (owner.shared | owner.class).itself() {
		r.report("assigns an attribute of a class, a function or a member of an enum")
	}
	if owner.kept.itself() {
		r.report("assigns an attribute of an object that outlasts the call")
	}
	if owner.function.itself() && !owner.instance.itself() || owner.unknown.itself() {
		r.report("assigns an attribute")
	}
	r.widen(&r.stored, value)
	if owner.instance.itself() {
		r.callSetters(owner, name, value)
	}
}

// callSetters reads the code that an assignment to an attribute may run. The name "" stands for any.
func (r *reading) callSetters(owner reach, name string, value reach) {
	args := arguments{positional: []reach{owner}, spread: value}
	r.eachMember(func(memberName string, m eval.Member) {
		isProperty := m.Kind == eval.PropertyMember && (name == "" || name == memberName)
		isHook := m.Kind == eval.MethodMember && (memberName == "__setattr__" || memberName == "__delattr__")
		if isProperty || isHook {
			for _, function := range m.Functions() {
				r.callKept(function, args)
			}
		}
	})
}
