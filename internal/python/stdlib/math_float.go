package stdlib

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

func domainError() *eval.Exception { return eval.Raise(eval.ValueError, "math domain error") }

func isInfinite(x float64) bool { return math.IsInf(x, 0) }

func isFinite(x float64) bool { return !isInfinite(x) && !math.IsNaN(x) }

// floatFunction makes a function of one float. Where Go would make a new NaN or infinity, Python raises.
func floatFunction(name string, fn func(float64) float64) *eval.Builtin {
	return define(name, "x, /", func(_ *thread, args []value) value {
		x := eval.ToFloat(args[0])
		result := fn(x)
		if math.IsNaN(result) && !math.IsNaN(x) {
			panic(domainError())
		}
		if isInfinite(result) && !isInfinite(x) {
			panic(eval.Raise(eval.OverflowError, "math range error"))
		}
		return eval.Float(result)
	})
}

// twoFloatFunction makes a function of two floats, which cannot overflow.
func twoFloatFunction(name string, fn func(x, y float64) float64) *eval.Builtin {
	return define(name, "x, y, /", func(_ *thread, args []value) value {
		x, y := eval.ToFloat(args[0]), eval.ToFloat(args[1])
		result := fn(x, y)
		if math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y) {
			panic(domainError())
		}
		return eval.Float(result)
	})
}

// scalingFunction makes a function that multiplies by a factor. It may overflow to infinity without raising.
func scalingFunction(name string, factor float64) *eval.Builtin {
	return define(name, "x, /", func(_ *thread, args []value) value {
		return eval.Float(eval.ToFloat(args[0]) * factor)
	})
}

func floatPredicate(name string, holds func(float64) bool) *eval.Builtin {
	return predicate(name, "x, /", func(_ *thread, args []value) bool { return holds(eval.ToFloat(args[0])) })
}

func sin(x float64) float64 {
	sine, _, _ := eval.FloatSinCosTan(x)
	return sine
}

func cos(x float64) float64 {
	_, cosine, _ := eval.FloatSinCosTan(x)
	return cosine
}

func tan(x float64) float64 {
	_, _, tangent := eval.FloatSinCosTan(x)
	return tangent
}

// floatPower is x ** y, except that a complex result and a division by zero are domain errors.
func floatPower(t *thread, args []value) value {
	x, y := eval.ToFloat(args[0]), eval.ToFloat(args[1])
	isComplex := x < 0 && y != math.Floor(y)
	dividesByZero := x == 0 && y < 0
	if isFinite(x) && isFinite(y) && (isComplex || dividesByZero) {
		panic(domainError())
	}
	return t.Binary(eval.Pow, eval.Float(x), eval.Float(y))
}

// baseE is the base that asks logarithm and eval.FloatLog for the natural logarithm.
const baseE = 0

func log(t *thread, args []value) value {
	x, base := args[0], args[1]
	logOfX := eval.Float(logarithm(x, baseE))
	if base.IsAbsent() {
		return logOfX
	}
	return t.Binary(eval.Div, logOfX, eval.Float(logarithm(base, baseE)))
}

// logarithm takes ints that are too large for a float as well.
func logarithm(v value, base float64) float64 {
	const bitsThatFitFloat = 1023
	if v.IsInteger() && eval.Sign(v) <= 0 {
		panic(domainError())
	}
	if v.Kind() == eval.KindBig && v.BigInt().BitLen() > bitsThatFitFloat {
		return hugeLogarithm(v.BigInt(), base)
	}
	x := eval.ToFloat(v)
	if x <= 0 {
		panic(domainError())
	}
	return eval.FloatLog(x, base)
}

// hugeLogarithm writes n as mantissa * 2**exponent, and adds the logarithms of the two.
func hugeLogarithm(n *big.Int, base float64) float64 {
	exactMantissa := new(big.Float)
	exponent := new(big.Float).SetInt(n).MantExp(exactMantissa)
	mantissa, _ := exactMantissa.Float64()
	// The conversion rounds the product. Without it some processors would fuse it with the sum, and round only once.
	logOfPower := float64(eval.FloatLog(2, base) * float64(exponent))
	return eval.FloatLog(mantissa, base) + logOfPower
}

// newExactFloat gives a zero with bits enough to hold any sum of floats, or of their squares, exactly.
func newExactFloat() *big.Float {
	const precision = 4400 // squares run from 2**-2148 to 2**2048, and the other bits take the carries
	return new(big.Float).SetPrec(precision)
}

// fsum adds floats and rounds once.
func fsum(t *thread, args []value) value {
	finiteSum := newExactFloat()
	nonFiniteSum := 0.0 // of the infinities and NaNs
	infiniteSum := 0.0  // of the infinities alone, which is NaN only if they have both signs
	t.Each(args[0], func(item value) bool {
		x := eval.ToFloat(item)
		if isInfinite(x) {
			infiniteSum += x
		}
		if !isFinite(x) {
			nonFiniteSum += x
			finiteSum.SetInt64(0) // as in CPython, the items before this one can no longer cause an overflow
			return true
		}
		finiteSum.Add(finiteSum, big.NewFloat(x))
		if rounded, _ := finiteSum.Float64(); isInfinite(rounded) {
			panic(eval.Raise(eval.OverflowError, "intermediate overflow in fsum"))
		}
		return true
	})
	if math.IsNaN(infiniteSum) {
		panic(eval.Raise(eval.ValueError, "-inf + inf in fsum"))
	}
	rounded, _ := finiteSum.Float64()
	return eval.Float(rounded + nonFiniteSum)
}

// norm gives the length of a vector, rounded once.
func norm(coordinates []value) value {
	sumOfSquares := newExactFloat()
	var hasInfinity, hasNaN bool
	for _, coordinate := range coordinates {
		x := eval.ToFloat(coordinate)
		switch {
		case isInfinite(x):
			hasInfinity = true
		case math.IsNaN(x):
			hasNaN = true
		default:
			square := newExactFloat().Mul(big.NewFloat(x), big.NewFloat(x))
			sumOfSquares.Add(sumOfSquares, square)
		}
	}
	switch {
	case hasInfinity:
		return eval.Float(math.Inf(1))
	case hasNaN:
		return eval.Float(math.NaN())
	}
	length, _ := newExactFloat().Sqrt(sumOfSquares).Float64()
	return eval.Float(length)
}

func dist(t *thread, args []value) value {
	p, q := t.Collect(args[0]), t.Collect(args[1])
	if len(p) != len(q) {
		panic(eval.Raise(eval.ValueError, "both points must have the same number of dimensions"))
	}
	differences := make([]value, len(p))
	for i := range p {
		differences[i] = eval.Float(eval.ToFloat(p[i]) - eval.ToFloat(q[i]))
	}
	return norm(differences)
}

func modf(_ *thread, args []value) value {
	whole, fraction := math.Modf(eval.ToFloat(args[0]))
	if isInfinite(whole) {
		fraction = math.Copysign(0, whole) // where Go gives NaN
	}
	return eval.Tuple(eval.Float(fraction), eval.Float(whole))
}

func isClose(_ *thread, args []value) value {
	const defaultRelativeTolerance = 1e-9
	x, y := eval.ToFloat(args[0]), eval.ToFloat(args[1])
	relative := eval.ToFloat(args[2].Or(eval.Float(defaultRelativeTolerance)))
	absolute := eval.ToFloat(args[3].Or(eval.Int(0)))
	if relative < 0 || absolute < 0 {
		panic(eval.Raise(eval.ValueError, "tolerances must be non-negative"))
	}
	if x == y { // which is the only way for an infinity to be close to anything
		return eval.True
	}
	larger := max(math.Abs(x), math.Abs(y))
	tolerance := max(relative*larger, absolute)
	difference := math.Abs(x - y)
	return eval.Bool(difference <= tolerance && !isInfinite(difference))
}
