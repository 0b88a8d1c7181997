package eval

import "math"

// Trigonometry is worked out to twice the precision, for the reason given in arith_float.go.

// largestReduced bounds the angles that three floats' worth of π/2 can reduce exactly enough.
const largestReduced = 1 << 30

var halfPi = [...]float64{math.Pi / 2, 6.123233995736766e-17, -1.4973849048591698e-33}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func wideSinCos(x float64) (sin, cos wide) {
	quarters := math.Round(x / halfPi[0])
	rest := wide{x, 0}
	for _, part := range halfPi {
		rest = rest.plus(wide{part, 0}.times(wide{-quarters, 0}))
	}
	term := wide{1, 0}
	for k := 1.0; k < 28; k += 2 { // the two series take turns
		cos = cos.plus(term)
		term = term.times(rest).over(wide{k, 0})
		sin = sin.plus(term)
		term = term.times(rest).over(wide{-k - 1, 0})
	}
	for range int(quarters) & 3 {
		sin, cos = cos, sin.negated()
	}
	return sin, cos
}

// FloatSinCosTan gives the three functions of an angle, correctly rounded unless it is huge.
func FloatSinCosTan(x float64) (sin, cos, tan float64) {
	if x == 0 || !(math.Abs(x) < largestReduced) {
		return math.Sin(x), math.Cos(x), math.Tan(x)
	}
	s, c := wideSinCos(x)
	return s.high, c.high, s.over(c).high
}

// wideAngle improves on math.Atan2 by one step of Newton's method.
func wideAngle(y, x wide) float64 {
	rough := math.Atan2(y.high, x.high)
	if size := math.Abs(x.high) + math.Abs(y.high); !(1e-100 < size && size < 1e100) || math.Abs(rough) < 1e-100 {
		return math.Copysign(rough, y.high)
	}
	sin, cos := wideSinCos(rough)
	across := y.times(cos).plus(x.times(sin).negated())
	along := x.times(cos).plus(y.times(sin))
	return math.Copysign(rough+across.high/along.high, y.high)
}

// FloatAtan2 is math.Atan2, correctly rounded.
func FloatAtan2(y, x float64) float64 { return wideAngle(wide{y, 0}, wide{x, 0}) }

// otherSide gives the root of 1 - x*x.
func otherSide(x float64) wide {
	square := wideSum(1, -x).times(wideSum(1, x))
	root := wide{math.Sqrt(square.high), 0}
	if root.high == 0 {
		return root
	}
	return wideSum(root.high, square.plus(root.times(root).negated()).high/(2*root.high))
}

// FloatAsin is math.Asin, correctly rounded.
func FloatAsin(x float64) float64 { return wideAngle(wide{x, 0}, otherSide(x)) }

// FloatAcos is math.Acos, correctly rounded.
func FloatAcos(x float64) float64 { return wideAngle(otherSide(x), wide{x, 0}) }
