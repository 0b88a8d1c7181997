package formula

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func relation(symbol string, holds func(a, b int64) bool) *Op {
	return binary(Op{Sort: Bool, python: "4 $a5 " + symbol + " $b5"}, func(a, b int64) (int64, bool) { return truth(holds(a, b)), true })
}

// The comparisons, and the ways to join them.
var (
	Equal    = relation("==", func(a, b int64) bool { return a == b })
	AtMost   = relation("<=", func(a, b int64) bool { return a <= b })
	unequal  = relation("!=", func(a, b int64) bool { return a != b })
	above    = relation(">", func(a, b int64) bool { return a > b })
	below    = relation("<", func(a, b int64) bool { return a < b })
	atLeast  = relation(">=", func(a, b int64) bool { return a >= b })
	Same     = binary(Op{Sort: Bool, Cost: 2, python: "4 $a5 == $b5"}, func(a, b int64) (int64, bool) { return truth(a == b), true })
	and      = binary(Op{Sort: Bool, Cost: 1, python: "2 $a2 and $b2", c: "2 $a2 && $b2"}, func(a, b int64) (int64, bool) { return a & b, true })
	or       = binary(Op{Sort: Bool, Cost: 1, python: "1 $a3 or $b3", c: "1 $a3 || $b3"}, func(a, b int64) (int64, bool) { return a | b, true })
	not      = unary(Op{Sort: Bool, python: "3 not $a4", c: "7 !$a7"}, 0, 1, func(a int64) int64 { return 1 - a })
	chooseIf = &Op{Sort: Bool, Cost: 2, python: "0 $b3 if $a1 else $c", c: "1 ($a2 && $b2) || (!$a7 && $c2)"}
	choose   = &Op{Cost: 2, python: "0 $b3 if $a1 else $c", c: "7 pick($a, $b, $c)"}
	// Count turns a Bool into 0 or 1.
	Count = unary(Op{Cost: 1, python: "7 int($a)", c: "7 num($a)"}, 0, 1, func(a int64) int64 { return a })

	True  = (&Op{Sort: Bool, python: "7 True", c: "7 true", leaf: constant, number: 1}).Of()
	False = (&Op{Sort: Bool, python: "7 False", c: "7 false", leaf: constant}).Of()
)

// Tests are the properties that an int may have.
var Tests = []*Op{
	unary(Op{Sort: Bool, Cost: 3, nonlinear: true, python: "7 is_prime($a)", c: "7 isPrime($a)"}, 0, mostFactored, func(n int64) int64 { return truth(numbers.IsPrime(n)) }),
	unary(Op{Sort: Bool, Cost: 3, nonlinear: true, python: "7 is_square($a)", c: "7 isSquare($a)"}, 0, Largest, func(n int64) int64 { return truth(numbers.Sqrt(n)*numbers.Sqrt(n) == n) }),
	unary(Op{Sort: Bool, Cost: 3, python: "7 is_fibonacci($a)", c: "4 size(zeckendorf($a)) < 2"}, 0, Largest, func(n int64) int64 {
		for first := range numbers.Zeckendorf(n) {
			return truth(first == n)
		}
		return 1
	}),
}

func oppose(a, b *Op) { a.opposite, b.opposite = b, a }

func init() {
	oppose(Equal, unequal)
	oppose(AtMost, above)
	oppose(below, atLeast)
	oppose(Holds, lacks)
}

// Compare makes t == n or t <= n, as a person would write it: what is subtracted moves to the right.
func Compare(relation *Op, t *Term, n int64) *Term {
	cost := t.Cost + numberCost(n)
	if t.Op == Count && n == 0 {
		return Not(t.A)
	} else if t.Op == Sum && t.A.Op == Map && t.A.B.Sort() == Bool && n == 0 {
		return Not(Any.Of(t.A)).Costing(cost)
	}
	var sides [2]*Term
	var gather func(t *Term, side int)
	gather = func(t *Term, side int) {
		sign := int64(2*side - 1)
		switch own, is := t.Constant(); {
		case is:
			n += sign * own
		case t.Op == Add || t.Op == Subtract || t.Op == Between:
			gather(t.A, side)
			gather(t.B, side^int(truth(t.Op != Add)))
			n -= sign * truth(t.Op == Between)
		case sides[side] == nil:
			sides[side] = t
		default:
			sides[side] = Add.Of(sides[side], t)
		}
	}
	if gather(t, 0); relation == AtMost && (n == -1 || n%100 == 99) {
		relation, n = below, n+1
	}
	return relation.Of(cmp.Or(sides[0], Number(0)), Plus(cmp.Or(sides[1], Number(0)), n)).Costing(cost)
}

// Not negates a Bool, at no cost.
func Not(t *Term) *Term {
	negated := *t
	switch {
	case t == True:
		return False
	case t == False:
		return True
	case t.Op == not:
		return t.A
	case t.Op == Equal && t.A.Op == Remainder && t.A.B.Op.number == 2 && t.A.B.Op.leaf == constant && t.B.Op.leaf == constant:
		negated.B = Number(1 - t.B.Op.number)
	case t.Op.opposite != nil:
		negated.Op = t.Op.opposite
	case t.Op == and:
		return Or(Not(t.A), Not(t.B))
	case t.Op == or:
		return And(Not(t.A), Not(t.B))
	case t.Op == Same:
		negated.B = Not(t.B)
	case t.Op == chooseIf:
		negated.B, negated.C = Not(t.B), Not(t.C)
	case t.Op == Any || t.Op == All:
		negated.Op, negated.A = map[*Op]*Op{Any: All, All: Any}[t.Op], Map.Of(t.A.A, Not(t.A.B), t.A.C)
	default:
		return not.Of(t)
	}
	return &negated
}

// And joins two Bools.
func And(a, b *Term) *Term { return If(a, b, False) }

// Or joins two Bools.
func Or(a, b *Term) *Term { return If(a, True, b) }

// If chooses between two Ints, or two Bools.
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
		return chooseIf.Of(condition, then, otherwise)
	}
	return choose.Of(condition, then, otherwise)
}

// In tests whether an Int is one of some numbers, which are in order.
func In(t *Term, members []int64) *Term {
	switch last := int64(len(members) - 1); {
	case last < 0:
		return False
	case last == 0:
		return Compare(Equal, t, members[0])
	case members[0] == 0 && members[last] == last && t.natural(false):
		return below.Of(t, Number(last+1))
	}
	test := func(python, c string, wanted bool) *Op {
		op := Op{Sort: Bool, python: "4 $a5 " + python + " " + tupleText(members), c: "4 countOf(items(" + joined(members) + "), $a) " + c}
		for _, n := range members {
			op.Cost += max(numberCost(n), 1)
		}
		return unary(op, -Largest, Largest, func(n int64) int64 { return truth(slices.Contains(members, n) == wanted) })
	}
	in := test("in", "> 0", true)
	oppose(in, test("not in", "== 0", false))
	return in.Of(t)
}

// Zone is the numbers (Scale * ratio**k + Shift) / over, for k from 0.
type Zone struct{ Scale, Shift int64 }

// InZones tests whether an Int lies between the k-th numbers of two zones, for some k.
func InZones(t *Term, low, high Zone, ratio, over int64) *Term {
	end := func(z Zone) string {
		text := strings.TrimPrefix(fmt.Sprintf("%d * %d ** $k", z.Scale, ratio), "1 * ")
		if z.Shift != 0 {
			text += fmt.Sprintf(" %c %d", "+-"[truth(z.Shift < 0)], max(z.Shift, -z.Shift))
		}
		return text
	}
	middle := "$a5"
	if over != 1 {
		middle = fmt.Sprint(over, " * $a7")
	}
	test := end(low) + " <= " + middle + " <= " + end(high)
	if low == high {
		test = middle + " == " + end(low)
	} else if low.Shift == over {
		test = end(Zone{low.Scale, 0}) + " < " + middle + " <= " + end(high)
	}
	op := Op{Sort: Bool, Cost: 6 + numberCost(ratio) + numberCost(low.Scale), nonlinear: true, python: "7 any(" + test + " for $k in range($a7.bit_length() + 8))",
		c: fmt.Sprintf("7 inZones($a, %s)", joined([]int64{low.Scale, low.Shift, high.Scale, high.Shift, ratio, over}))}
	return unary(op, 0, mostFactored, func(n int64) int64 {
		for power := int64(1); low.Scale*power+low.Shift <= over*n; power *= ratio {
			if over*n <= high.Scale*power+high.Shift {
				return 1
			}
		}
		return 0
	}).Of(t)
}
