package arith

import "math"

// If is a where a test holds, and b elsewhere.
func If(test *Cond, a, b Term) Term {
	if test == True || a.Same(b) {
		return a
	}
	if test == False {
		return b
	}
	aLow, aHigh := a.Bounds()
	bLow, bHigh := b.Bounds()
	return apply(atom{function: choice, test: test, a: a, b: b, low: min(aLow, bLow), high: max(aHigh, bHigh)})
}

// withBounds gives a term that equals t, and whose Bounds are low and high. The caller must know that t lies between
// them. Only an atom has bounds of its own, so it makes one: a choice that always takes t.
func withBounds(t Term, low, high float64) Term {
	if _, isConstant := t.Constant(); isConstant {
		return t
	}
	return apply(atom{function: choice, test: True, a: t, low: low, high: high})
}

// Abs is the absolute value of a term.
func Abs(t Term) Term {
	if t.isNatural() {
		return t
	}
	low, high := t.Bounds()
	size := If(Less(t, Term{}), t.Times(-1), t)
	return withBounds(size, 0, max(high, -low))
}

// DivMod is Python's divmod, by a constant other than 0. The quotient is rounded down, and so the remainder has the
// sign of the divisor.
func DivMod(t Term, by int64) (q, r Term) {
	if by < 0 {
		q, r = DivMod(t.Times(-1), -by)
		return q, r.Times(-1)
	}
	if n, isConstant := t.Constant(); isConstant {
		remainder := (n%by + by) % by // Go's own remainder has the sign of n
		return Number((n - remainder) / by), Number(remainder)
	}
	if by == 1 {
		return t, Term{}
	}
	q, divided := divideEachPart(t, by)
	if !divided {
		low, high := t.Bounds()
		divisor := float64(by)
		q = apply(atom{function: quotient, a: t, by: by, low: math.Floor(low / divisor), high: math.Floor(high / divisor)})
	}
	return q, withBounds(t.Minus(q.Times(by)), 0, float64(by-1))
}

// divideEachPart gives t // by with no quotient atom, which saves a track, and reports whether it could.
//
// It can if the constant and all the weights are multiples of by. One part may instead be a metallic atom, floor(x *
// a), where a is a multiple of by. That works since floor(x * a) // by is floor(x * (a / by)). With two such parts it
// would not, as their remainders may add up to by.
func divideEachPart(t Term, by int64) (q Term, ok bool) {
	rounded := 0
	for _, p := range t.parts {
		if p.weight%by == 0 {
			q = q.Plus(Term{parts: []part{{atom: p.atom, weight: p.weight / by}}})
			continue
		}
		if p.function != metallic || p.weight != 1 {
			return Term{}, false
		}
		argument, divided := divideEachPart(p.a, by)
		if !divided || !argument.Times(by).Same(p.a) {
			return Term{}, false
		}
		q = q.Plus(timesMetallicMean(argument, p.by))
		rounded++
	}
	if rounded > 1 || t.constant%by != 0 {
		return Term{}, false
	}
	return q.Shift(t.constant / by), true
}

// The truth tables for Bitwise: bit 2*a + b is the result for the bits a and b.
const (
	BitAnd = 0b1000
	BitOr  = 0b1110
	BitXor = 0b0110
)

// Bitwise combines two terms bit by bit, by one of the truth tables above. It takes a negative term as 0.
func Bitwise(table int64, a, b Term) Term {
	_, aHigh := a.Bounds()
	_, bHigh := b.Bounds()
	aHigh, bHigh = max(aHigh, 0), max(bHigh, 0)
	high := aHigh + bHigh // each bit of the result is a bit of a or of b
	if table == BitAnd {
		high = min(aHigh, bHigh)
	}
	return apply(atom{function: bitwise, a: atLeastZero(a), b: atLeastZero(b), by: table, high: high})
}

// atLeastZero is max(t, 0).
func atLeastZero(t Term) Term {
	if t.isNatural() {
		return t
	}
	return If(Less(t, Term{}), Term{}, t)
}

// LowestBit is t & -t, which is the same for t and -t.
func LowestBit(t Term) Term {
	return apply(atom{function: lowest, a: Abs(t), high: math.Inf(1)})
}

// timesMetallicMean is floor(x * t), where x is the positive root of x*x = radix*x + 1, and t is not negative.
// For radix 1, x is the golden ratio.
func timesMetallicMean(t Term, radix int64) Term {
	return apply(atom{function: metallic, a: t, by: radix, high: math.Inf(1)})
}

// How far Root looks.
const (
	mostSquare    = 1<<20 - 1
	mostRootRadix = 6
	mostRootRatio = 12 // bounds both the numerator and the denominator
)

// Root is isqrt(square * t * t). It reports false unless, for some small ints radix, times and over,
//
//	√square = √(radix² + 4) * times / over.
//
// Radix 0 gives the rational roots, 1 the multiples of √5, and 2 those of √2.
func Root(square int64, t Term) (Term, bool) {
	t = Abs(t)
	radix, times, over, found := splitRoot(square)
	if !found {
		return Term{}, false
	}
	// scaled is floor(√(radix² + 4) * times * t). That root is 2 for radix 0. For any other, it is twice the metallic
	// mean, less the radix.
	scaled := t.Times(2 * times)
	if radix > 0 {
		scaled = timesMetallicMean(scaled, radix).Minus(t.Times(radix * times))
	}
	// To round down before dividing by an int changes nothing.
	root, _ := DivMod(scaled, over)
	return root, true
}

// splitRoot searches for the three ints of Root.
func splitRoot(square int64) (radix, times, over int64, found bool) {
	if square < 0 || square > mostSquare {
		return 0, 0, 0, false
	}
	for radix = 0; radix <= mostRootRadix; radix++ {
		for times = 1; times <= mostRootRatio; times++ {
			for over = 1; over <= mostRootRatio; over++ {
				if square*over*over == (radix*radix+4)*times*times {
					return radix, times, over, true
				}
			}
		}
	}
	return 0, 0, 0, false
}
