package eval

import "strings"

// A Flag is an enum whose members are bits. A union of them is made when it is first needed, and is kept by value.

func (c *UserClass) isFlag() bool { return c.typ.IsSubtype(flagType) }

func flagMethods() []*Builtin {
	return []*Builtin{
		flagOperator("__or__", Or),
		flagOperator("__and__", And),
		flagOperator("__xor__", Xor),
		Define("__invert__", "", flagInvert),
		Define("__contains__", "other", flagContains),
		Define("__bool__", "", func(_ *Thread, args []Value) Value { return Bool(flagBits(args[0]) != 0) }),
		Define("__len__", "", func(_ *Thread, args []Value) Value { return Int(int64(len(flagsIn(args[0])))) }),
		Define("__iter__", "", func(t *Thread, args []Value) Value { return t.iter(Tuple(flagsIn(args[0])...), Value{}) }),
	}
}

func flagBits(flag Value) int64 { return flag.enumMember().value.n }

// flagsIn gives the members of one bit that a flag has.
func flagsIn(flag Value) (members []Value) {
	for _, member := range flag.Type().EnumMembers() {
		if flagBits(member)&flagBits(flag) != 0 {
			members = append(members, member)
		}
	}
	return members
}

// allFlags gives the bits of all the members of one bit.
func (c *UserClass) allFlags() (all int64) {
	for _, member := range c.enum.members {
		all |= flagBits(member)
	}
	return all
}

// mostNumberedFlags is the most members of a Flag whose unions are all made in advance.
const mostNumberedFlags = 10

// numberFlags makes every union of the members of a small Flag, and gives each its index.
func (c *UserClass) numberFlags(t *Thread) {
	members := c.enum.members
	if len(members) == 0 || len(members) > mostNumberedFlags {
		return
	}
	for index := range 1 << len(members) {
		var bits int64
		for i, member := range members {
			bits |= int64(index>>i&1) * flagBits(member)
		}
		union := c.flagOf(t, Int(bits))
		union.enumMember().index = index
		c.enum.unions = append(c.enum.unions, union)
	}
}

// flagOf gives the flag that has some bits.
func (c *UserClass) flagOf(t *Thread, bits Value) Value {
	if known := c.enum.withValue(t, bits); !known.IsAbsent() {
		return known
	}
	if !bits.IsInt() || bits.n&^c.allFlags() != 0 {
		panic(Refuse("%s has no members for all the bits of %s", c.typ.Name, t.Repr(bits)).
			Fixf("give each bit a member of its own"))
	}
	var names []string
	for _, member := range c.enum.members {
		if flagBits(member)&bits.n != 0 {
			names = append(names, member.enumMember().name.Str())
		}
	}
	name := None
	if names != nil {
		name = Str(strings.Join(names, "|"))
	}
	flag := c.newMember(name, bits).object.value()
	c.enum.byValue.Set(t, bits, flag)
	return flag
}

func flagOperator(name string, op Op) *Builtin {
	return Define(name, "other", func(t *Thread, args []Value) Value {
		self, other := args[0], args[1]
		if other.Type() != self.Type() {
			return notImplemented
		}
		return self.Type().User.flagOf(t, t.Binary(op, Int(flagBits(self)), Int(flagBits(other))))
	})
}

func flagInvert(t *Thread, args []Value) Value {
	c := args[0].Type().User
	return c.flagOf(t, Int(c.allFlags()^flagBits(args[0])))
}

func flagContains(_ *Thread, args []Value) Value {
	self, other := args[0], args[1]
	if other.Type() != self.Type() {
		panic(Raise(TypeError, "unsupported operand type(s) for 'in': '%s' and '%s'", other.TypeName(), self.TypeName()))
	}
	return Bool(flagBits(other)&^flagBits(self) == 0)
}
