package eval

import "slices"

func init() {
	reading := []*Builtin{
		Define("copy", "", setCopy),
		Define("issubset", "other, /", setIssubset),
		Define("issuperset", "other, /", setIssuperset),
		Define("isdisjoint", "other, /", isDisjoint),
		Define("union", "*others", combining(Or)),
		Define("intersection", "*others", combining(And)),
		Define("difference", "*others", combining(Sub)),
		Define("symmetric_difference", "other, /", combining(Xor)),
	}
	changing := []*Builtin{
		Define("add", "item, /", setAdd),
		Define("discard", "item, /", setDiscard),
		Define("remove", "item, /", setRemove),
		Define("pop", "", setPop),
		Define("clear", "", setClear),
		Define("update", "*others", updating(Or)),
		Define("intersection_update", "*others", updating(And)),
		Define("difference_update", "*others", updating(Sub)),
		Define("symmetric_difference_update", "other, /", updating(Xor)),
	}

	SetType.New = Define("set", "iterable=, /", setNew)
	SetType.Methods = slices.Concat(changing, reading)
	SetType.Binary = setBinary
	SetType.InPlace = setInPlace
	SetType.Compare = setCompare

	FrozenSetType.New = Define("frozenset", "iterable=, /", frozenSetNew)
	FrozenSetType.Methods = reading
	FrozenSetType.Binary = setBinary
	FrozenSetType.Compare = setCompare
}

func setNew(t *Thread, args []Value) Value       { return t.NewSet(args[0]).Value() }
func frozenSetNew(t *Thread, args []Value) Value { return t.NewSet(args[0]).Frozen() }
func setCopy(t *Thread, args []Value) Value      { return setLike(args[0], t.NewSet(args[0])) }

func setBinary(t *Thread, op Op, a, b Value) Value {
	if !isSetOp(op) || !a.isSet() || !b.isSet() {
		return Value{}
	}
	return setLike(a, a.Set().combine(t, op, b))
}

func setInPlace(t *Thread, op Op, self, other Value) Value {
	if !isSetOp(op) || !other.isSet() {
		return Value{}
	}
	self.Set().apply(t, op, other)
	return self
}

func setCompare(t *Thread, op Op, self, other Value) (result, ok bool) {
	if !other.isSet() {
		return false, false
	}
	return compareSets(t, op, self.Set(), other.Set()), true
}

func setIssubset(t *Thread, args []Value) Value {
	self, other := args[0], args[1]
	return Bool(self.Set().isSubset(t, t.asSet(other)))
}

func setIssuperset(t *Thread, args []Value) Value {
	self, other := args[0], args[1]
	return Bool(t.every(other, func(item Value) bool { return self.Set().hasKey(t, item) }))
}

// isDisjoint is the method, of sets and of the views of a dict.
func isDisjoint(t *Thread, args []Value) Value {
	self, other := args[0], args[1]
	if !self.isSet() {
		return Bool(t.every(other, func(item Value) bool { return !t.Contains(self, item) }))
	}
	if other.isSet() && other.Set().Len() > self.Set().Len() { // go through the smaller
		self, other = other, self
	}
	return Bool(t.every(other, func(item Value) bool { return !self.Set().hasKey(t, item) }))
}

// combining makes the body of a method that gives a new set.
func combining(op Op) func(*Thread, []Value) Value {
	return func(t *Thread, args []Value) Value {
		self := args[0]
		others := otherOperands(op, args)
		if len(others) == 0 {
			return setCopy(t, args)
		}
		result := self.Set()
		for _, other := range others {
			result = result.combine(t, op, other)
		}
		return setLike(self, result)
	}
}

// updating makes the body of a method that changes its set.
func updating(op Op) func(*Thread, []Value) Value {
	return func(t *Thread, args []Value) Value {
		for _, other := range otherOperands(op, args) {
			args[0].Set().apply(t, op, other)
		}
		return None
	}
}

// otherOperands gives the arguments after the set. A symmetric difference takes one, and the others any number.
func otherOperands(op Op, args []Value) []Value {
	if op == Xor {
		return []Value{args[1]}
	}
	return args[1].tuple()
}

func setAdd(t *Thread, args []Value) Value {
	args[0].Set().Add(t, args[1])
	return None
}

func setDiscard(t *Thread, args []Value) Value {
	args[0].Set().discard(t, args[1])
	return None
}

func setRemove(t *Thread, args []Value) Value {
	self, item := args[0], args[1]
	if removed := self.Set().discard(t, item); !removed {
		panic(RaiseWith(KeyError, item))
	}
	return None
}

func setPop(_ *Thread, args []Value) Value { return args[0].Set().pop() }

func setClear(_ *Thread, args []Value) Value {
	*args[0].Set() = Set{}
	return None
}
