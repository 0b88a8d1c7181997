package eval

import "math"

// Trigonometry is worked out to twice the precision, for the reason given in arith_wide.go.

// largestReduced bounds the angles that three floats' worth of π/2 can reduce exactly enough.
const largestReduced = 1 << 30

// halfPi is π/2 as the sum of three floats.
var halfPi = [...]float64{math.Pi / 2, 6.123233995736766e-17, -1.4973849048591698e-33}

// wideSinCos takes whole quarter turns out of an angle, works on what is left, and then turns the result back.
func wideSinCos(x float64) (sin, cos wide) {
	const lastPower = 27 // the angle that is left is at most π/4, so later terms are lost in the rounding
	quarters := math.Round(x / halfPi[0])
	angle := widen(x)
	for _, part := range halfPi {
		angle = angle.plus(widen(part).times(widen(-quarters)))
	}
	term := widen(1)
	for k := 1.0; k <= lastPower; k += 2 { // the terms of the two Taylor series take turns
		cos = cos.plus(term)
		term = term.times(angle).over(widen(k))
		sin = sin.plus(term)
		term = term.times(angle).over(widen(-k - 1))
	}
	for range int(quarters) & 3 { // modulo 4, for negative numbers too
		sin, cos = cos, sin.negated()
	}
	return sin, cos
}

// FloatSinCosTan gives the three functions of an angle, correctly rounded unless it is huge.
func FloatSinCosTan(x float64) (sin, cos, tan float64) {
	if x == 0 || math.IsNaN(x) || math.Abs(x) >= largestReduced {
		return math.Sin(x), math.Cos(x), math.Tan(x)
	}
	s, c := wideSinCos(x)
	return s.high, c.high, s.over(c).high
}

// wideAngle improves on math.Atan2 by one step of Newton's method. It turns the point (x, y) back by the rough angle,
// and adds the tiny angle that the point still has.
func wideAngle(y, x wide) float64 {
	rough := math.Atan2(y.high, x.high)
	const tiny, huge = 1e-100, 1e100 // between these, the products neither underflow nor overflow
	size := math.Abs(x.high) + math.Abs(y.high)
	isOrdinary := tiny < size && size < huge
	if !isOrdinary || math.Abs(rough) < tiny {
		return math.Copysign(rough, y.high)
	}
	sin, cos := wideSinCos(rough)
	across := y.times(cos).minus(x.times(sin))
	along := x.times(cos).plus(y.times(sin))
	return math.Copysign(rough+across.high/along.high, y.high)
}

// FloatAtan2 is math.Atan2, correctly rounded.
func FloatAtan2(y, x float64) float64 { return wideAngle(widen(y), widen(x)) }

// otherSide gives the root of 1 - x*x. It improves on math.Sqrt by one step of Newton's method.
func otherSide(x float64) wide {
	square := wideSum(1, -x).times(wideSum(1, x))
	root := widen(math.Sqrt(square.high))
	if root.high == 0 {
		return root
	}
	shortfall := square.minus(root.times(root))
	return wideSum(root.high, shortfall.high/(2*root.high))
}

// FloatAsin is math.Asin, correctly rounded.
func FloatAsin(x float64) float64 { return wideAngle(widen(x), otherSide(x)) }

// FloatAcos is math.Acos, correctly rounded.
func FloatAcos(x float64) float64 { return wideAngle(otherSide(x), widen(x)) }
