package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

func float(word Operand) *value { return &value{kind: floatKind, word: word} }

// toFloat converts an int only where that is exact, so that it also compares as in Python.
func (l *lowering) toFloat(v *value) Operand {
	if v = l.some(v); v.kind == floatKind {
		return v.word
	}
	return l.op(ToFloat, l.limited(l.index(v), bounds{-1 << 53, 1 << 53}).word, Operand{})
}

func (l *lowering) floatIs(op Op, a, b Operand) Test {
	return Test{NotEqual, l.op(op, a, b), literal(0)}
}

func (l *lowering) floatArithmetic(op eval.Op, a, b *value) *value {
	x, y := l.toFloat(a), l.toFloat(b)
	switch {
	case op == eval.Pow && y == literal(int64(math.Float64bits(0.5))):
		return l.floatRoot(a)
	case op == eval.Div:
		l.giveUpIf(l.floatIs(FloatEqual, y, literal(0)))
	case op > eval.Div:
		l.refuse("%v is used on a float", op)
	}
	return float(l.op(FloatAdd+Op(op-eval.Add), x, y))
}

func (l *lowering) floatRoot(v *value) *value {
	x := l.toFloat(v)
	l.giveUpIf(Test{Less, x, literal(0)}) // its sign bit
	return float(l.op(FloatSqrt, x, Operand{}))
}

// rounded makes an int of a float, after an operation such as FloatFloor, or Copy to truncate.
func (l *lowering) rounded(op Op, v *value) *value {
	if v = l.some(v); v.kind != floatKind {
		return l.index(v)
	}
	l.giveUpIf(l.floatIs(FloatEqual, v.word, v.word).not())
	return l.limited(number(l.op(FromFloat, l.op(op, v.word, Operand{}), Operand{}), anyInt), bounds{-1 << 62, 1 << 62})
}

func (l *lowering) compareFloats(op eval.Op, a, b *value) *value {
	x, y := l.toFloat(a), l.toFloat(b)
	if op == eval.Gt || op == eval.Ge {
		x, y = y, x
	}
	word := l.op(FloatEqual, x, y)
	if op == eval.Lt || op == eval.Gt {
		word = l.op(FloatLess, x, y)
	} else if op != eval.Eq {
		word = l.op(Or, word, l.op(FloatLess, x, y))
	}
	return l.boolean(Test{NotEqual, word, literal(0)})
}
