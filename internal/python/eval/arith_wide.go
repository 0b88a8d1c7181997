package eval

import (
	"math"
	"math/big"
)

// Rules take int(n ** (1/3)) and int(log(n, 2)), where the last bit decides a move. CPython's C library rounds such
// results correctly in all but the rarest cases and Go's does not, so they are worked out here to twice the precision.
//
// A conversion such as float64(a * b) looks idle, but it forbids Go to fuse the product with a sum, as it would on
// some processors.

// wide is a number held as an unevaluated sum of two floats, often called a double-double. high is the number
// rounded to a float, and low is the error of that.
type wide struct{ high, low float64 }

func widen(x float64) wide { return wide{x, 0} }

// wideSum adds two floats exactly, by Knuth's two-sum.
func wideSum(a, b float64) wide {
	sum := a + b
	keptOfB := sum - a
	keptOfA := sum - keptOfB
	return wide{sum, (a - keptOfA) + (b - keptOfB)}
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) plus(b wide) wide {
	sum := wideSum(a.high, b.high)
	return wideSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	roundingError := math.FMA(a.high, b.high, -product)
	return wideSum(product, roundingError+float64(a.high*b.low)+float64(a.low*b.high))
}

// over divides, by two steps of long division.
func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	remainder := a.plus(b.times(widen(-quotient)))
	return wideSum(quotient, remainder.high/b.high)
}

var wideLn2 = wide{math.Ln2, 2.319046813846299558e-17}

// wideLog takes a positive, finite x. It writes x as m * 2**exponent with m near 1, and then with r = (m-1) / (m+1)
//
//	log m = 2 (r + r**3/3 + r**5/5 + ...)
func wideLog(x float64) wide {
	const lastPower = 39 // r is below 0.18, so later terms are lost in the rounding
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m *= 2
		exponent--
	}
	power := widen(m - 1).over(wideSum(m, 1))
	square := power.times(power)
	var sum wide
	for k := 1.0; k <= lastPower; k += 2 {
		sum = sum.plus(power.over(widen(k / 2)))
		power = power.times(square)
	}
	return sum.plus(wideLn2.times(widen(float64(exponent))))
}

// wideExp takes out a power of two, and sums the Taylor series for what is left.
func wideExp(x wide) float64 {
	const (
		largest   = 700 // beyond this the result is near the end of the floats
		lastPower = 23  // what is left is below 0.35, so later terms are lost in the rounding
	)
	if math.IsNaN(x.high) || math.Abs(x.high) >= largest {
		return math.Exp(x.high)
	}
	twos := math.Round(x.high / math.Ln2)
	x = x.plus(wideLn2.times(widen(-twos)))
	term, sum := widen(1), widen(1)
	for k := 1.0; k <= lastPower; k++ {
		term = term.times(x).over(widen(k))
		sum = sum.plus(term)
	}
	return math.Ldexp(sum.high, int(twos))
}

// FloatPower is math.Pow, correctly rounded.
func FloatPower(x, y float64) float64 {
	const tiny, huge = 1e-300, 1e300
	rough := math.Pow(x, y)
	size := math.Abs(rough)
	alreadyRight := y == 0.5 || y == 1 || y == 2 || size == 1
	isOrdinary := tiny < size && size < huge
	switch {
	case alreadyRight || !isOrdinary:
		return rough
	case y == math.Floor(y) && 0 < y && y <= largestExactPower:
		return exactPower(x, int(y))
	}
	logarithm := wideLog(math.Abs(x)).times(widen(y))
	return math.Copysign(wideExp(logarithm), rough)
}

const largestExactPower = 64

// exactPower multiplies with no rounding until the end. A whole power may lie exactly halfway between two floats,
// and then no approximation can tell which way it rounds.
func exactPower(x float64, n int) float64 {
	exact := new(big.Float).SetPrec(mantissaBits * largestExactPower).SetInt64(1)
	for range n {
		exact.Mul(exact, big.NewFloat(x))
	}
	rounded, _ := exact.Float64()
	return rounded
}

// FloatExp is math.Exp, correctly rounded.
func FloatExp(x float64) float64 { return wideExp(widen(x)) }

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
