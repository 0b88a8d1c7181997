package eval

import "strings"

// The operators on instances of user classes.

var notImplementedClass = &Class[struct{}]{Type{
	Name: "NotImplementedType",
	Repr: func(*Thread, Value) string { return "NotImplemented" },
}}

// notImplemented is what a special method returns to have the other operand asked.
var notImplemented = notImplementedClass.Make(struct{}{})

// operatorSpecials has the names of each operator's methods.
var operatorSpecials = [...]struct{ direct, reflected, inPlace string }{
	Add:      {"__add__", "__radd__", "__iadd__"},
	Sub:      {"__sub__", "__rsub__", "__isub__"},
	Mul:      {"__mul__", "__rmul__", "__imul__"},
	Div:      {"__truediv__", "__rtruediv__", "__itruediv__"},
	FloorDiv: {"__floordiv__", "__rfloordiv__", "__ifloordiv__"},
	Mod:      {"__mod__", "__rmod__", "__imod__"},
	Pow:      {"__pow__", "__rpow__", "__ipow__"},
	LShift:   {"__lshift__", "__rlshift__", "__ilshift__"},
	RShift:   {"__rshift__", "__rrshift__", "__irshift__"},
	And:      {"__and__", "__rand__", "__iand__"},
	Or:       {"__or__", "__ror__", "__ior__"},
	Xor:      {"__xor__", "__rxor__", "__ixor__"},
	MatMul:   {"__matmul__", "__rmatmul__", "__imatmul__"},
	Neg:      {direct: "__neg__"},
	Pos:      {direct: "__pos__"},
	Invert:   {direct: "__invert__"},
	Eq:       {direct: "__eq__", reflected: "__eq__"},
	Ne:       {direct: "__ne__", reflected: "__ne__"},
	Lt:       {direct: "__lt__", reflected: "__gt__"},
	Le:       {direct: "__le__", reflected: "__ge__"},
	Gt:       {direct: "__gt__", reflected: "__lt__"},
	Ge:       {direct: "__ge__", reflected: "__le__"},
}

// definesOperator reports whether the class has its own method for an operator or for hash.
func (c *UserClass) definesOperator() bool {
	for _, names := range operatorSpecials {
		for _, name := range [...]string{names.direct, names.reflected, names.inPlace} {
			if name != "" && c.defined(name) != nil {
				return true
			}
		}
	}
	return c.defined("__hash__") != nil
}

// operandClass gives the user class that decides what operators do with v, or nil. A named tuple that defines no
// operator is a tuple like any other.
func (v Value) operandClass() *UserClass {
	// This first test is small enough to be inlined. A number may pass it by chance.
	if v.n != objectBits && v.n&^lengthMask != tupleBits|flagBit {
		return nil
	}
	return v.findOperandClass()
}

func (v Value) findOperandClass() *UserClass {
	switch {
	case v.Kind() == KindObject:
		return v.objectType().User
	case v.isSubtypedTuple() && v.Type().OverridesOperators():
		return v.Type().User
	}
	return nil
}

// ask calls an operand's special method. It gives the zero Value if there is none, or if it gives NotImplemented.
func (t *Thread) ask(self Value, name string, other Value) Value {
	c := self.operandClass()
	if c == nil {
		return Value{}
	}
	a := c.attribute(name)
	if a.Kind == NoMember {
		return Value{}
	}
	if result := t.callMember(&a.Member, self, other); result != notImplemented {
		return result
	}
	return Value{}
}

// askInTurn asks a's direct method and then b's reflected one, or the other way round.
func (t *Thread) askInTurn(a, b Value, direct, reflected string, reflectedFirst bool) Value {
	if reflectedFirst {
		a, b, direct, reflected = b, a, reflected, direct
	}
	if result := t.ask(a, direct, b); !result.IsAbsent() {
		return result
	}
	return t.ask(b, reflected, a)
}

// isOfSubclass reports whether b's class derives from a's. Then Python asks b first.
func isOfSubclass(b, a Value) bool { return b.Type() != a.Type() && b.Type().IsSubtype(a.Type()) }

// askArithmetic asks the operands of an arithmetic operator, or of divmod. It gives the zero Value if neither answers.
func (t *Thread) askArithmetic(a, b Value, direct, reflected string) Value {
	if a.Type() == b.Type() {
		return t.ask(a, direct, b)
	}
	overridden := false
	if left, right := a.operandClass(), b.operandClass(); left != nil && right != nil && isOfSubclass(b, a) {
		overridden = left.Lookup(reflected).Value != right.Lookup(reflected).Value
	}
	return t.askInTurn(a, b, direct, reflected, overridden)
}

// userBinary is Binary where an operand has an operandClass. It gives the zero Value if the operands are to be taken
// as the tuples, or whatever else, that they are.
func (t *Thread) userBinary(op Op, a, b Value) Value {
	if op == Mod && a.Kind() == KindStr {
		return Value{}
	}
	if takesAsInt(a, b) {
		return t.Binary(op, a, b.Plain())
	}
	names := operatorSpecials[op]
	if result := t.askArithmetic(a, b, names.direct, names.reflected); !result.IsAbsent() {
		return result
	}
	bothAreInts := a.Plain().IsInteger() && b.Plain().IsInteger() && a.operandClass() != nil && b.operandClass() != nil
	if !bothAreInts && (a.Plain() != a || b.Plain() != b) { // two members have already been asked as ints
		return t.Binary(op, a.Plain(), b.Plain())
	}
	if c := a.operandClass(); c != nil && c.defined(names.direct) != nil {
		panic(unsupportedOperands(op, a, b))
	}
	if op == Mul && a.isSequenceOrStr() && b.hasIndex() {
		return t.repeat(a, b)
	}
	if op == Mul && b.isSequenceOrStr() && a.hasIndex() && !a.isSequence() {
		return t.repeat(b, a)
	}
	return Value{}
}

// takesAsInt reports whether a is a bool or a float, and b a member of an IntEnum, which is then not asked.
func takesAsInt(a, b Value) bool {
	return (a.Kind() == KindBool || a.Kind() == KindFloat) && b.Plain().IsInteger()
}

// hasIndex reports whether v is an instance that can stand for an int, as an index can.
func (v Value) hasIndex() bool {
	c := v.Type().User
	return c != nil && (c.defined("__index__") != nil || v.Plain().IsInteger())
}

// userInPlace is InPlace where an operand has an operandClass. It gives the zero Value if that has no say.
func (t *Thread) userInPlace(op Op, a, b Value) Value {
	if a.Kind() == KindList { // whose own += comes only after the other operand's method
		return t.ask(b, operatorSpecials[op].reflected, a)
	}
	return t.ask(a, operatorSpecials[op].inPlace, b)
}

// userCompare is a comparison where an operand has an operandClass. Its result may be of any type.
func (t *Thread) userCompare(op Op, a, b Value) Value {
	if takesAsInt(a, b) {
		return Bool(t.Compare(op, a, b.Plain()))
	}
	names := operatorSpecials[op]
	if a.Kind() == KindTuple && b.Kind() == KindTuple && a.operandClass() == nil && !isOfSubclass(b, a) {
		return Bool(t.compareTuples(op, a, b))
	}
	if result := t.askInTurn(a, b, names.direct, names.reflected, isOfSubclass(b, a)); !result.IsAbsent() {
		return result
	}
	if (a.Plain() != a || b.Plain() != b) && (a.operandClass() == nil || b.operandClass() == nil) {
		return t.compareValues(op, a.Plain(), b.Plain())
	}
	if op == Ne {
		return Bool(!t.compareByType(Eq, a, b))
	}
	return Bool(t.compareByType(op, a, b))
}

// compareValues is Compare for an expression, whose value is whatever a special method returns.
func (t *Thread) compareValues(op Op, a, b Value) Value {
	if a.Kind() <= KindStr && b.Kind() <= KindStr {
		return Bool(t.Compare(op, a, b))
	}
	if a.operandClass() != nil || b.operandClass() != nil {
		return t.userCompare(op, a, b)
	}
	if op >= Lt && a.isSequence() && a.Kind() == b.Kind() {
		return t.orderItems(op, a.Items(), b.Items())
	}
	return Bool(t.Compare(op, a, b))
}

func (t *Thread) compareTuples(op Op, a, b Value) bool {
	if op == Ne {
		return !t.CompareItems(Eq, a.tuple(), b.tuple())
	}
	return t.CompareItems(op, a.tuple(), b.tuple())
}

// TotalOrdering is the decorator functools.total_ordering.
func TotalOrdering(_ *Thread, args []Value) Value {
	c := mustBeUserClass(args[0], "total_ordering")
	var given, missing []Op
	for op := Lt; op <= Ge; op++ {
		if c.Lookup(operatorSpecials[op].direct).Owner == objectType {
			missing = append(missing, op)
		} else {
			given = append(given, op)
		}
	}
	if len(given) == 0 {
		panic(Raise(ValueError, "must define at least one ordering operation: < > <= >="))
	}
	for _, op := range missing {
		c.generate(operatorSpecials[op].direct, "other", func(t *Thread, args []Value) Value {
			return t.deriveOrder(op, given[0], args[0], args[1])
		})
	}
	return args[0]
}

// deriveOrder works out one ordering from another, and from equality.
func (t *Thread) deriveOrder(wanted, given Op, self, other Value) Value {
	result := t.ask(self, operatorSpecials[given].direct, other)
	if result.IsAbsent() {
		return notImplemented
	}
	isBelow := func(op Op) bool { return strings.HasPrefix(op.String(), "<") }
	isStrict := func(op Op) bool { return op == Lt || op == Gt }
	strict := isStrict(given)
	if isBelow(wanted) != isBelow(given) { // not a < b is a >= b
		result = Bool(!result.Truth())
		strict = !strict
	}
	switch {
	case strict && !isStrict(wanted) && !result.Truth():
		return t.compareValues(Eq, self, other)
	case !strict && isStrict(wanted) && result.Truth():
		return t.compareValues(Ne, self, other)
	}
	return result
}

// mustBeUserClass reads the argument of a class decorator.
func mustBeUserClass(v Value, decorator string) *UserClass {
	if v.Kind() != KindType || v.AsType().User == nil {
		panic(Refuse("%s must be given a class of the rules' own", decorator).Fixf("put it above a class statement"))
	}
	return v.AsType().User
}
