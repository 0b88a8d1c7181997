package symbolic

import (
	"fmt"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

const (
	// shiftLimit bounds the n of x << n and x >> n, so that 1 << n is well within arith.Largest.
	shiftLimit = 50
	// squareFactorLimit bounds each factor of a square, so that their product cannot overflow.
	squareFactorLimit = 1 << 10
)

// unary gives not v, -v, ~v or +v.
func (m *machine) unary(op syntax.Operator, v value) value {
	switch op {
	case syntax.Not:
		if total, isNimSum := v.(nimSum); isNimSum {
			return total.not()
		}
		return arith.Not(m.truth(v))
	case syntax.USub:
		return m.term(v).Times(-1)
	case syntax.Invert:
		return complement(m.term(v))
	}
	return m.term(v)
}

// binary gives a op b, for the operators of arithmetic and of bits.
func (m *machine) binary(op syntax.Operator, a, b value) value {
	if is[either](a) {
		return m.mapSides(a, func(side value) value { return m.binary(op, side, b) })
	}
	if is[either](b) {
		return m.mapSides(b, func(side value) value { return m.binary(op, a, side) })
	}
	if joinsSequences(op, a, b) {
		return m.collectLike(a.(*sequence), a, b)
	}
	if set, _, areAlike := sequencesOfOneClass(a, b); areAlike && op == syntax.Sub && isSet(set) && set.isDistinct {
		return m.withoutMembers(set, b)
	}
	if list, isRepeated := m.repeated(op, a, b); isRepeated {
		return list
	}
	if isNoneAndNumber(a, b) { // the evaluator's error would be a refusal, and this is a fault on this path alone
		return m.numberOperation(op, m.term(a), m.term(b))
	}
	// A division by 0 is kept from the evaluator, whose error would be a refusal. Below it is a fault on this path alone.
	known, areKnown := m.lowerAll(a, b)
	if areKnown && (!isDivision(op) || known[1].Truth()) {
		return m.liftResult(m.thread.Binary(eval.OpOf(op), known[0], known[1]))
	}
	if isText(a) {
		return m.textOperation(op, a, b)
	}
	return m.numberOperation(op, a, b)
}

// joinsSequences reports whether a op b is the sum of two tuples or of two lists, or the union of two sets.
func joinsSequences(op syntax.Operator, a, b value) bool {
	s, _, areAlike := sequencesOfOneClass(a, b)
	if !areAlike {
		return false
	}
	if s.class == eval.SetType {
		return op == syntax.BitOr
	}
	return op == syntax.Add
}

func isNoneAndNumber(a, b value) bool { return isNone(a) && isNumber(b) || isNumber(a) && isNone(b) }

func isDivision(op syntax.Operator) bool { return op == syntax.FloorDiv || op == syntax.Mod }

// numberOperation gives a op b for numbers. Some kinds of number are not terms, and have a few operations of their own.
func (m *machine) numberOperation(op syntax.Operator, a, b value) value {
	commutes := op == syntax.Add || op == syntax.Mult
	if commutes && is[arith.Term](a) && !isNumber(b) {
		a, b = b, a // so that only the left operand can be of such a kind
	}
	switch a := a.(type) {
	case heapIndex:
		if op == syntax.Add || op == syntax.Sub {
			return heapIndex{plus: a.plus + signOf(op)*m.constant(b, "a place")}
		}
	case square:
		n := m.constant(b, "a factor")
		if op == syntax.Mult && n > 0 && n < squareFactorLimit && a.factor < squareFactorLimit {
			return square{factor: a.factor * n, of: a.of}
		}
	case bitCount:
		n := m.constant(b, "this use of a count of bits,")
		if op == syntax.Add || op == syntax.Sub {
			a.plus += signOf(op) * n
			return a
		}
		if op == syntax.Mod && n > 0 && n < mostCases {
			return a.modulo(n)
		}
	case *arith.Cond:
		if b, isBool := b.(*arith.Cond); isBool && isBitwise(op) {
			return bitwiseOfBools(op, a, b)
		}
	}
	if isBitwise(op) { // an operand that is a term may be a bool at some positions, and then so may the result
		return boolOrInt(m.bitwiseOfTerms(op, m.term(a), m.term(b)), a, b)
	}
	return m.arithmetic(op, m.term(a), m.term(b))
}

// signOf gives 1 for + and -1 for -.
func signOf(op syntax.Operator) int64 {
	if op == syntax.Sub {
		return -1
	}
	return 1
}

// arithmetic gives a op b for terms, and any operator but &, | and ^.
func (m *machine) arithmetic(op syntax.Operator, a, b arith.Term) value {
	switch op {
	case syntax.Add:
		return a.Plus(b)
	case syntax.Sub:
		return a.Minus(b)
	}
	if n, isConstant := b.Constant(); isConstant {
		return m.byConstant(op, a, n)
	}
	return m.byUnknown(op, a, b)
}

// byConstant gives a op n, for the operators that are linear only with a constant on the right.
func (m *machine) byConstant(op syntax.Operator, a arith.Term, n int64) value {
	isShortShift := n >= 0 && n < shiftLimit
	switch {
	case op == syntax.Mult:
		return a.Times(n)
	case isDivision(op):
		return m.divide(op, a, n)
	case op == syntax.Pow && n == 2:
		return square{factor: 1, of: a}
	case op == syntax.LShift && isShortShift:
		return a.Times(1 << n)
	case op == syntax.RShift && isShortShift:
		return m.divide(syntax.FloorDiv, a, 1<<n) // both round down, also below 0
	}
	m.refuseOperator(op)
	return nil
}

// byUnknown gives a op b where b is not a constant. If b has few values, it is a constant in each case.
func (m *machine) byUnknown(op syntax.Operator, a, b arith.Term) value {
	result, ok := m.byCases(b, func(n int64) value { return m.binary(op, a, arith.Number(n)) })
	if ok {
		return result
	}
	if isDivision(op) && m.reading != nil {
		return m.divideByUnknown(op, a, b)
	}
	if op != syntax.Mult {
		m.refuseOperator(op)
	}
	result, ok = m.byCases(a, func(n int64) value { return b.Times(n) })
	if ok {
		return result
	}
	if a.Same(b) {
		return square{factor: 1, of: a}
	}
	if m.reading == nil {
		m.refuseOperator(op)
	}
	return m.multiplyUnknowns(a, b)
}

// divide gives a // n or a % n.
func (m *machine) divide(op syntax.Operator, a arith.Term, n int64) arith.Term {
	if n == 0 {
		m.failIf(arith.True)
		return a
	}
	return m.once(fmt.Sprint(op, n), a, func() arith.Term {
		quotient, remainder := arith.DivMod(a, n)
		if op == syntax.FloorDiv {
			return quotient
		}
		return remainder
	})
}

func (m *machine) refuseOperator(op syntax.Operator) {
	m.refuse("this %v, which is not linear arithmetic on ints", op)
}
