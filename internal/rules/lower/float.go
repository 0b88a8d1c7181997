package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

var (
	// exactInFloat holds the ints that a float holds exactly.
	exactInFloat = bounds{-1 << 53, 1 << 53}
	// unsaturated holds ints that FromFloat gives only when they are right, being well within its limits.
	unsaturated = bounds{-1 << 62, 1 << 62}
)

func floatConstant(f float64) ir.Operand { return ir.Constant(ir.FloatWord(f)) }

// toFloat converts an int only where that is exact, so that it also compares as in Python.
func (l *lowering) toFloat(v *value) ir.Operand {
	v = l.notNone(v)
	if v.kind == floatKind {
		return v.word
	}
	return l.unaryOp(ir.ToFloat, l.limited(l.asInt(v), exactInFloat).word)
}

func (l *lowering) floatsEqual(x, y ir.Operand) ir.Test { return nonZero(l.op(ir.FloatEqual, x, y)) }

func (l *lowering) floatArithmetic(op eval.Op, a, b *value) *value {
	x := l.toFloat(a)
	y := l.toFloat(b)
	switch op {
	case eval.Add:
		return float(l.op(ir.FloatAdd, x, y))
	case eval.Sub:
		return float(l.op(ir.FloatSub, x, y))
	case eval.Mul:
		return float(l.op(ir.FloatMul, x, y))
	case eval.Div:
		l.giveUpIf(l.floatsEqual(y, floatConstant(0)))
		return float(l.op(ir.FloatDiv, x, y))
	case eval.FloorDiv, eval.Mod:
		return l.floatDivision(op, x, y)
	case eval.Pow:
		if y == floatConstant(0.5) {
			return l.sqrt(a)
		}
		if y == floatConstant(2) || b.kind == intKind && b.is(2) {
			square := l.op(ir.FloatMul, x, x)
			l.giveUpIf(l.floatsEqual(square, floatConstant(math.Inf(1)))) // for which Python raises
			return float(square)
		}
	}
	l.refuse("%v is used on a float", op)
	return nil
}

// sqrt is Python's math.sqrt.
func (l *lowering) sqrt(v *value) *value {
	x := l.toFloat(v)
	l.giveUpIf(isNegative(x)) // a float's sign is its top bit, as an int's is
	return float(l.unaryOp(ir.FloatSqrt, x))
}

// abs is Python's, for an int or a float.
func (l *lowering) abs(x *value) *value {
	const allButSign = math.MaxInt64
	if v := l.notNone(x); v.kind == floatKind {
		return float(l.op(ir.And, v.word, ir.Constant(allButSign)))
	}
	n := l.asInteger(x)
	if n.kind == longKind {
		return l.longMagnitude(n)
	}
	return l.magnitude(n)
}

// rounded makes an int of a number. A float is truncated, after an operation: FloatFloor, FloatCeil, or Copy for none.
func (l *lowering) rounded(op ir.Op, v *value) *value {
	v = l.notNone(v)
	if v.kind != floatKind {
		return l.asInteger(v)
	}
	if n := l.logarithms[v]; n != nil {
		return l.roundedLogarithm(op, n)
	}
	isNaN := l.floatsEqual(v.word, v.word).Not()
	l.giveUpIf(isNaN)
	word := l.unaryOp(ir.FromFloat, l.unaryOp(op, v.word))
	return l.limited(number(word, anyInt), unsaturated)
}

// compareFloats is Python's a == b, a < b or a <= b, for two numbers.
func (l *lowering) compareFloats(op eval.Op, a, b *value) ir.Test {
	x := l.toFloat(a)
	y := l.toFloat(b)
	holds := l.op(ir.FloatEqual, x, y)
	switch op {
	case eval.Lt:
		holds = l.op(ir.FloatLess, x, y)
	case eval.Le:
		holds = l.op(ir.Or, holds, l.op(ir.FloatLess, x, y))
	}
	return l.truthOf(l.boolean(nonZero(holds)))
}

// giveUpOnNaN comes before numbers are compared within a container. There Python takes a NaN as equal to the same
// object, and objects are not modelled.
func (l *lowering) giveUpOnNaN(numbers ...*value) {
	for _, v := range numbers {
		if v.kind == floatKind {
			l.giveUpIf(l.floatsEqual(v.word, v.word).Not())
		}
	}
}
