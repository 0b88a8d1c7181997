package stdlib

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// crossed gives the numerators of two fractions over the product of their denominators.
func (f fraction) crossed(t *thread, other fraction) (a, b value) {
	return t.Binary(eval.Mul, f.numerator, other.denominator), t.Binary(eval.Mul, other.numerator, f.denominator)
}

// combine applies +, - or %, each of which works on the numerators over a common denominator.
func (f fraction) combine(t *thread, op eval.Op, other fraction) fraction {
	a, b := f.crossed(t, other)
	return reduced(t, t.Binary(op, a, b), t.Binary(eval.Mul, f.denominator, other.denominator))
}

func (f fraction) times(t *thread, other fraction) fraction {
	return f.over(t, fraction{other.denominator, other.numerator})
}

func (f fraction) over(t *thread, other fraction) fraction {
	a, b := f.crossed(t, other)
	return reduced(t, a, b)
}

// power takes an int as the exponent.
func (f fraction) power(t *thread, exponent value) fraction {
	if eval.Sign(exponent) < 0 {
		return reduced(t, f.denominator, f.numerator).power(t, t.Abs(exponent))
	}
	return fraction{t.Binary(eval.Pow, f.numerator, exponent), t.Binary(eval.Pow, f.denominator, exponent)}
}

func (f fraction) negated(t *thread) fraction {
	return fraction{t.Unary(eval.Neg, f.numerator), f.denominator}
}

func (f fraction) floor(t *thread) value { return t.Binary(eval.FloorDiv, f.numerator, f.denominator) }

func (f fraction) ceil(t *thread) value { return t.Unary(eval.Neg, f.negated(t).floor(t)) }

func (f fraction) trunc(t *thread) value {
	if eval.Sign(f.numerator) < 0 {
		return f.ceil(t)
	}
	return f.floor(t)
}

// round gives the nearest int. A half goes to the even neighbour.
func (f fraction) round(t *thread) value {
	two := eval.Int(2)
	nearest := f.combine(t, eval.Add, fraction{one, two}).floor(t)
	if f.denominator == two {
		return t.Binary(eval.Sub, nearest, t.Binary(eval.And, nearest, one))
	}
	return nearest
}

// float gives the nearest one.
func (f fraction) float() float64 {
	// The parts are set one by one, since SetFrac would look for a common divisor again.
	ratio := big.NewRat(1, 2)
	ratio.Num().Set(f.numerator.BigInt())
	ratio.Denom().Set(f.denominator.BigInt())
	x, _ := ratio.Float64()
	if math.IsInf(x, 0) {
		panic(eval.Raise(eval.OverflowError, "integer division result too large for a float"))
	}
	return x
}

func fractionBinary(t *thread, op eval.Op, left, right value) value {
	a, leftIsRational := rational(left)
	b, rightIsRational := rational(right)
	isFractionalPower := op == eval.Pow && rightIsRational && b.denominator != one
	hasFloat := left.Kind() == eval.KindFloat || right.Kind() == eval.KindFloat
	switch {
	case op > eval.Pow: // the shifts and the bitwise operators
		return value{}
	case op == eval.Pow && rightIsRational && !isFractionalPower && left.IsNumber():
		if left.IsInteger() && eval.Sign(b.numerator) < 0 {
			return a.power(t, b.numerator).value()
		}
		return t.Binary(op, left, b.numerator)
	case hasFloat || isFractionalPower && leftIsRational:
		return t.Binary(op, eval.Float(eval.ToFloat(left)), eval.Float(eval.ToFloat(right)))
	case !leftIsRational || !rightIsRational:
		return value{}
	case op == eval.Mul:
		return a.times(t, b).value()
	case op == eval.Div:
		return a.over(t, b).value()
	case op == eval.Pow:
		return a.power(t, b.numerator).value()
	case op == eval.FloorDiv:
		x, y := a.crossed(t, b)
		return t.Binary(op, x, y)
	}
	return a.combine(t, op, b).value()
}

func fractionUnary(t *thread, op eval.Op, self value) value {
	if op == eval.Neg {
		return fractionClass.Of(self).negated(t).value()
	}
	return self
}

func fractionCompare(t *thread, op eval.Op, self, other value) (result, ok bool) {
	b, isRational := rational(other)
	switch {
	case other.Kind() == eval.KindFloat && !isFinite(other.Float()):
		return t.Compare(op, eval.Float(0), other), true // any finite number gives the same answer
	case other.Kind() == eval.KindFloat:
		b = exactly(other.Float())
	case !isRational:
		return false, false
	}
	x, y := fractionClass.Of(self).crossed(t, b)
	return t.Compare(op, x, y), true
}

// fractionSpecial does the work of abs, int, float, round and the rounding functions of math.
func fractionSpecial(t *thread, self value, name string, args ...value) value {
	f := fractionClass.Of(self)
	switch name {
	case "__float__": // this one may come with no thread
		return eval.Float(f.float())
	case "__abs__":
		return fraction{t.Abs(f.numerator), f.denominator}.value()
	case "__int__", "__trunc__":
		return f.trunc(t)
	case "__floor__":
		return f.floor(t)
	case "__ceil__":
		return f.ceil(t)
	case "__round__":
		if len(args) == 0 {
			return f.round(t)
		}
		shift := powerOfTen(t, eval.ToInteger(args[0]))
		return fraction{f.times(t, shift).round(t), one}.over(t, shift).value()
	}
	return value{}
}

// limitDenominator finds the nearest fraction whose denominator is within a bound. That is either the last convergent
// of the continued fraction that is within it, or the last step from the convergent before that toward the next.
func limitDenominator(t *thread, args []value) value {
	const usualBound = 1_000_000
	f := *fractionClass.Of(args[0])
	bound := args[1].Or(eval.Int(usualBound))
	if !bound.IsInteger() {
		panic(eval.Refuse("limit_denominator must be given an int in rules").Fixf("convert it with int(...)"))
	}
	if eval.Sign(bound) <= 0 {
		panic(eval.Raise(eval.ValueError, "max_denominator should be at least 1"))
	}
	if !t.Less(bound, f.denominator) {
		return f.value()
	}
	before, last := fraction{eval.Int(0), one}, fraction{one, eval.Int(0)}
	afterSteps := func(steps value) fraction {
		return fraction{
			t.Binary(eval.Add, before.numerator, t.Binary(eval.Mul, steps, last.numerator)),
			t.Binary(eval.Add, before.denominator, t.Binary(eval.Mul, steps, last.denominator)),
		}
	}
	for rest := f; ; rest = (fraction{rest.denominator, t.Binary(eval.Mod, rest.numerator, rest.denominator)}) {
		t.Work(1)
		next := afterSteps(rest.floor(t))
		if t.Less(bound, next.denominator) {
			break
		}
		before, last = last, next
	}
	room := t.Binary(eval.Sub, bound, before.denominator)
	between := afterSteps(t.Binary(eval.FloorDiv, room, last.denominator))
	distance := func(near fraction) value { return t.Abs(near.combine(t, eval.Sub, f).value()) }
	if t.Less(distance(between), distance(last)) {
		return between.value()
	}
	return last.value()
}
