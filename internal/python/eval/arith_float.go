package eval

import (
	"math"
	"math/big"
)

func floatArithmetic(op Op, x, y float64) Value {
	if y == 0 && Div <= op && op <= Mod {
		panic(divisionByZero())
	}
	switch op {
	case Add:
		return Float(x + y)
	case Sub:
		return Float(x - y)
	case Mul:
		return Float(x * y)
	case Div:
		return Float(x / y)
	case FloorDiv, Mod:
		rest := math.Mod(x, y)
		quotient := (x - rest) / y
		if rest != 0 && (rest < 0) != (y < 0) {
			quotient, rest = quotient-1, rest+y
		}
		if op == Mod {
			return Float(math.Copysign(rest, y))
		}
		if quotient == 0 {
			return Float(math.Copysign(0, x/y))
		}
		return Float(math.Round(quotient))
	case Pow:
		if x == 0 && y < 0 && !math.IsInf(y, 0) {
			panic(Raise(ZeroDivisionError, "0.0 cannot be raised to a negative power"))
		}
		if x < 0 && !math.IsInf(x, 0) && y != math.Floor(y) && !math.IsNaN(y) {
			panic(Refuse("a negative number to a fractional power is complex, which rules cannot use").Fixf("take abs(...) first"))
		}
		power := FloatPower(x, y)
		if math.IsInf(power, 0) && !math.IsInf(x, 0) && !math.IsInf(y, 0) {
			panic(Raise(OverflowError, "the result is too large for a float"))
		}
		return Float(power)
	}
	return Value{}
}

// Rules take int(n ** (1/3)) and int(log(n, 2)), where the last bit decides a
// move. CPython's C library rounds such results correctly in all but the rarest
// cases and Go's does not, so they are worked out here to twice the precision.

// wide is a number held as an unevaluated sum of two floats.
type wide struct{ high, low float64 }

func wideSum(a, b float64) wide {
	sum := a + b
	back := sum - a
	return wide{sum, (a - (sum - back)) + (b - back)}
}

func (a wide) plus(b wide) wide {
	sum := wideSum(a.high, b.high)
	return wideSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return wideSum(product, math.FMA(a.high, b.high, -product)+float64(a.high*b.low)+float64(a.low*b.high))
}

func (a wide) over(b wide) wide {
	first := a.high / b.high
	return wideSum(first, a.plus(b.times(wide{-first, 0})).high/b.high)
}

var wideLn2 = wide{math.Ln2, 2.319046813846299558e-17}

// wideLog takes a positive, finite x, by the series of 2 atanh((m-1)/(m+1)).
func wideLog(x float64) wide {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = 2*m, exponent-1
	}
	term := wide{m - 1, 0}.over(wideSum(m, 1))
	square, sum := term.times(term), wide{}
	for k := 1.0; k < 40; k += 2 {
		sum, term = sum.plus(term.over(wide{k / 2, 0})), term.times(square)
	}
	return sum.plus(wideLn2.times(wide{float64(exponent), 0}))
}

func wideExp(x wide) float64 {
	if !(math.Abs(x.high) < 700) {
		return math.Exp(x.high)
	}
	twos := math.Round(x.high / math.Ln2)
	x = x.plus(wideLn2.times(wide{-twos, 0}))
	term, sum := wide{1, 0}, wide{1, 0}
	for k := 1.0; k < 24; k++ {
		term = term.times(x).over(wide{k, 0})
		sum = sum.plus(term)
	}
	return math.Ldexp(sum.high, int(twos))
}

// FloatPower is math.Pow, correctly rounded.
func FloatPower(x, y float64) float64 {
	rough := math.Pow(x, y)
	switch size := math.Abs(rough); {
	case y == 0.5 || y == 2 || y == 1 || size == 1 || !(1e-300 < size && size < 1e300):
		return rough
	case y == math.Floor(y) && 0 < y && y <= 64: // an exact power may lie halfway between two floats
		exact := new(big.Float).SetPrec(53 * 64).SetInt64(1)
		for range int(y) {
			exact.Mul(exact, big.NewFloat(x))
		}
		rough, _ = exact.Float64()
		return rough
	}
	return math.Copysign(wideExp(wideLog(math.Abs(x)).times(wide{y, 0})), rough)
}

// FloatExp is math.Exp, correctly rounded.
func FloatExp(x float64) float64 { return wideExp(wide{x, 0}) }

// FloatLog is the logarithm of a positive x to a base, or the natural one if base is 0, correctly rounded.
func FloatLog(x, base float64) float64 {
	switch {
	case math.IsInf(x, 0) || math.IsNaN(x):
		return x
	case base == 0:
		return wideLog(x).high
	}
	return wideLog(x).over(wideLog(base)).high
}
