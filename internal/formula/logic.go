package formula

// The operations on Bools. Those that are not exported are made by Not and If, which simplify what they can.
var (
	// Same tests whether two Bools agree.
	Same = binary(
		Op{Sort: Bool, Cost: 2, python: "4 $a5 == $b5"},
		func(a, b int64) (int64, bool) { return truth(a == b), true })

	// Count turns a Bool into 0 or 1.
	Count = unary(
		Op{Cost: 1, python: "7 int($a)", c: "7 num($a)"},
		booleans, func(a int64) int64 { return a })

	not = unary(
		Op{Sort: Bool, python: "3 not $a4", c: "7 !$a7"},
		booleans, func(a int64) int64 { return 1 - a })

	and = binary(
		Op{Sort: Bool, Cost: 1, python: "2 $a2 and $b2", c: "2 $a2 && $b2"},
		func(a, b int64) (int64, bool) { return a & b, true })

	or = binary(
		Op{Sort: Bool, Cost: 1, python: "1 $a3 or $b3", c: "1 $a3 || $b3"},
		func(a, b int64) (int64, bool) { return a | b, true })

	// The choices. Frame.choose evaluates them.
	chooseBool = &Op{Sort: Bool, Cost: 2, python: "0 $b3 if $a1 else $c", c: "1 ($a2 && $b2) || (!$a7 && $c2)"}
	chooseInt  = &Op{Cost: 2, python: "0 $b3 if $a1 else $c", c: "7 pick($a, $b, $c)"}
)

// Not negates a Bool, at no cost. It writes "not" only where it finds no plainer way.
func Not(t *Term) *Term {
	switch {
	case t == True:
		return False
	case t == False:
		return True
	case t.Op == not:
		return t.A
	case t.Op == and:
		return Or(Not(t.A), Not(t.B))
	case t.Op == or:
		return And(Not(t.A), Not(t.B))
	}

	negated := *t
	switch {
	case t.isParityTest():
		negated.B = Number(1 - t.B.Op.number)
	case t.Op.opposite != nil:
		negated.Op = t.Op.opposite
	case t.Op == Same:
		negated.B = Not(t.B)
	case t.Op == chooseBool:
		negated.B = Not(t.B)
		negated.C = Not(t.C)
	case t.Op == Any:
		negated.Op = All
		negated.A = notEach(t.A)
	case t.Op == All:
		negated.Op = Any
		negated.A = notEach(t.A)
	default:
		return not.Of(t)
	}
	return &negated
}

// isParityTest reports whether a term has the form x % 2 == constant.
func (t *Term) isParityTest() bool {
	if t.Op != Equal || t.A.Op != Remainder || !t.B.isConstant() {
		return false
	}
	modulus, isConstant := t.A.B.Constant()
	return isConstant && modulus == 2
}

// notEach negates the body of a Map.
func notEach(mapped *Term) *Term { return mapped.Op.Of(mapped.A, Not(mapped.B), mapped.C) }

// And joins two Bools.
func And(a, b *Term) *Term { return If(a, b, False) }

// Or joins two Bools.
func Or(a, b *Term) *Term { return If(a, True, b) }

// If chooses between two Ints, or two Bools. A choice of True or False is written with "and" or "or".
func If(condition, then, otherwise *Term) *Term {
	switch {
	case condition == True || then == otherwise:
		return then
	case condition == False:
		return otherwise
	case then == True && otherwise == False:
		return condition
	case then == False || otherwise == True:
		return If(Not(condition), otherwise, then)
	case then == True:
		return or.Of(condition, otherwise)
	case otherwise == False:
		return and.Of(condition, then)
	case then.Sort() == Bool:
		return chooseBool.Of(condition, then, otherwise)
	}
	return chooseInt.Of(condition, then, otherwise)
}

// Simplified takes out of a term's "and", "or", "not" and "if" each True or False that Replace has put there.
func Simplified(t *Term) *Term {
	if t == nil || t.A == nil {
		return t
	}
	a, b, c := Simplified(t.A), Simplified(t.B), Simplified(t.C)
	switch t.Op {
	case not:
		return Not(a)
	case and:
		return And(a, b)
	case or:
		return Or(a, b)
	case chooseBool, chooseInt:
		return If(a, b, c)
	}
	if a == t.A && b == t.B && c == t.C {
		return t
	}
	return &Term{Op: t.Op, A: a, B: b, C: c, Cost: t.Cost}
}
