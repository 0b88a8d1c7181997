package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

func float(word ir.Operand) *value { return &value{kind: floatKind, word: word} }

// toFloat converts an int only where that is exact, so that it also compares as in Python.
func (l *lowering) toFloat(v *value) ir.Operand {
	if v = l.some(v); v.kind == floatKind {
		return v.word
	}
	return l.op(ir.ToFloat, l.limited(l.index(v), bounds{-1 << 53, 1 << 53}).word, ir.Operand{})
}

func (l *lowering) floatIs(op ir.Op, a, b ir.Operand) ir.Test {
	return ir.Compare(ir.NotEqual, l.op(op, a, b), ir.Constant(0))
}

func (l *lowering) floatArithmetic(op eval.Op, a, b *value) *value {
	x, y := l.toFloat(a), l.toFloat(b)
	switch {
	case op == eval.Pow && y == ir.Constant(int64(math.Float64bits(0.5))):
		return l.floatRoot(a)
	case op == eval.Div:
		l.giveUpIf(l.floatIs(ir.FloatEqual, y, ir.Constant(0)))
	case op > eval.Div:
		l.refuse("%v is used on a float", op)
	}
	return float(l.op(ir.FloatAdd+ir.Op(op-eval.Add), x, y))
}

func (l *lowering) floatRoot(v *value) *value {
	x := l.toFloat(v)
	l.giveUpIf(ir.Compare(ir.Less, x, ir.Constant(0))) // its sign bit
	return float(l.op(ir.FloatSqrt, x, ir.Operand{}))
}

// rounded makes an int of a float, after an operation such as FloatFloor, or Copy to truncate.
func (l *lowering) rounded(op ir.Op, v *value) *value {
	if v = l.some(v); v.kind != floatKind {
		return l.index(v)
	}
	l.giveUpIf(l.floatIs(ir.FloatEqual, v.word, v.word).Not())
	return l.limited(number(l.op(ir.FromFloat, l.op(op, v.word, ir.Operand{}), ir.Operand{}), anyInt), bounds{-1 << 62, 1 << 62})
}

func (l *lowering) compareFloats(op eval.Op, a, b *value) *value {
	x, y := l.toFloat(a), l.toFloat(b)
	if op == eval.Gt || op == eval.Ge {
		x, y = y, x
	}
	word := l.op(ir.FloatEqual, x, y)
	if op == eval.Lt || op == eval.Gt {
		word = l.op(ir.FloatLess, x, y)
	} else if op != eval.Eq {
		word = l.op(ir.Or, word, l.op(ir.FloatLess, x, y))
	}
	return l.boolean(ir.Compare(ir.NotEqual, word, ir.Constant(0)))
}
