package lower

import (
	"cmp"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Python's ints have no limit, and registers wrap at 64 bits. So each operation works out the bounds of its result.
// Where those do not fit in 64 bits, it adds a check that gives up on overflow.

// asInt gives an int or a bool as a plain int. It gives up for anything else, which is an error in Python.
func (l *lowering) asInt(v *value) *value {
	v = l.onlyIf(l.notNone(v), (*value).isInteger)
	v = l.narrowed(l.openIfBig(l.plain(l.notNone(v))))
	l.refuseBigInt(v)
	if defines(v.instanceType(), "__index__") {
		return l.asInt(l.here().onlySpecial(v, "__index__"))
	}
	if v.kind != intKind {
		l.giveUp()
	}
	return number(v.word, v.bounds)
}

// intOr is asInt for an optional argument.
func (l *lowering) intOr(v *value, fallback int64) *value {
	return l.asInt(cmp.Or(v, integer(fallback)))
}

func (l *lowering) refuseBigInt(v *value) {
	if v.isConstantOf(eval.KindBig) {
		l.refuse("this number does not fit in 126 bits")
	}
}

// relate compares two ints. The test is a constant if their bounds decide it.
func relate(is ir.Relation, a, b *value) ir.Test {
	if is.IsNegation() {
		return relate(is.Not(), a, b).Not()
	}
	var certain, impossible bool
	switch is {
	case ir.Equal:
		certain = a.word == b.word
		impossible = a.high < b.low || b.high < a.low
	case ir.Less:
		certain = a.high < b.low
		impossible = a.low >= b.high
	case ir.Below: // as unsigned, a negative number is above every other
		certain = a.low >= 0 && a.high < b.low
		impossible = b.low >= 0 && (a.low >= b.high || a.high < 0)
	}
	switch {
	case certain:
		return alwaysHolds
	case impossible:
		return neverHolds
	}
	return ir.Compare(is, a.word, b.word)
}

// limited gives up unless an int is within bounds, and returns it with what is then known.
func (l *lowering) limited(v *value, b bounds) *value {
	l.giveUpIf(relate(ir.Less, v, integer(b.low)))
	l.giveUpIf(relate(ir.Less, integer(b.high), v))
	return number(v.word, v.intersection(b))
}

// resultBounds gives the bounds of an operation that is least and greatest where its operands are, and whether they
// fit in 64 bits. If they do not, it gives the part that does.
func resultBounds(a, b bounds, op func(z, x, y *big.Int) *big.Int) (result bounds, fits bool) {
	result = bounds{low: math.MaxInt64, high: math.MinInt64} // empty
	fits = true
	var x, y, z big.Int
	for _, first := range [2]int64{a.low, a.high} {
		for _, second := range [2]int64{b.low, b.high} {
			op(&z, x.SetInt64(first), y.SetInt64(second))
			n := nearestInt64(&z)
			result = result.union(bounds{n, n})
			fits = fits && z.IsInt64()
		}
	}
	return result, fits
}

func nearestInt64(z *big.Int) int64 {
	switch {
	case z.IsInt64():
		return z.Int64()
	case z.Sign() < 0:
		return math.MinInt64
	}
	return math.MaxInt64
}

func (l *lowering) plus(a, b *value) *value {
	sum, fits := resultBounds(a.bounds, b.bounds, (*big.Int).Add)
	switch {
	case fits && sum.fixed():
		return integer(sum.low)
	case a.is(0):
		return number(b.word, sum)
	case b.is(0):
		return number(a.word, sum)
	}
	word := l.op(ir.Add, a.word, b.word)
	switch {
	case fits:
	case b.low >= 0: // the sum is then less than a only if it has wrapped
		l.giveUpIf(ir.Compare(ir.Less, word, a.word))
	case a.low >= 0:
		l.giveUpIf(ir.Compare(ir.Less, word, b.word))
	default: // it has wrapped if its sign differs from those of both
		l.giveUpIf(isNegative(l.op(ir.And, l.op(ir.Xor, word, a.word), l.op(ir.Xor, word, b.word))))
	}
	return number(word, sum)
}

func (l *lowering) minus(a, b *value) *value {
	difference, fits := resultBounds(a.bounds, b.bounds, (*big.Int).Sub)
	switch {
	case fits && difference.fixed():
		return integer(difference.low)
	case b.is(0):
		return number(a.word, a.bounds)
	}
	word := l.op(ir.Sub, a.word, b.word)
	switch {
	case fits:
	case b.low >= 0: // the difference is then greater than a only if it has wrapped
		l.giveUpIf(ir.Compare(ir.Less, a.word, word))
	default: // it has wrapped if the sign of a differs both from that of b and from its own
		l.giveUpIf(isNegative(l.op(ir.And, l.op(ir.Xor, a.word, b.word), l.op(ir.Xor, word, a.word))))
	}
	return number(word, difference)
}

func (l *lowering) negated(v *value) *value { return l.minus(integer(0), v) }

func (l *lowering) product(a, b *value) *value {
	if a.fixed() { // a constant goes second
		a, b = b, a
	}
	product, fits := resultBounds(a.bounds, b.bounds, (*big.Int).Mul)
	switch {
	case fits && product.fixed():
		return integer(product.low)
	case b.is(1):
		return number(a.word, a.bounds)
	case fits:
	case b.fixed() && b.low != math.MinInt64:
		most := math.MaxInt64 / max(b.low, -b.low)
		l.limited(a, bounds{-most, most})
	default:
		// If the two have at most 62 bits between them, beside their signs, the product is at most 2**62 in size.
		const leastSignBits = 2*wordBits - 62
		signBits := l.op(ir.Add, l.signBits(a), l.signBits(b))
		l.giveUpIf(ir.Compare(ir.Less, signBits, ir.Constant(leastSignBits)))
	}
	return number(l.op(ir.Mul, a.word, b.word), product)
}

// signBits counts the leading bits of an int that equal its sign. The xor makes them zeros, whichever that is.
func (l *lowering) signBits(v *value) ir.Operand {
	sign := l.op(ir.Shr, v.word, ir.Constant(wordBits-1))
	return l.unaryOp(ir.LeadingZeros, l.op(ir.Xor, v.word, sign))
}

// power gives up on a negative exponent, for which Python gives a float.
func (l *lowering) power(base, exponent *value) *value {
	const mostUnrolledExponent, mostExponent = 4, 1 << 20
	if n, known := base.known(); known && n == 2 {
		return l.shiftLeft(integer(1), exponent)
	}
	if n, known := exponent.known(); known && 0 <= n && n <= mostUnrolledExponent {
		result := integer(1)
		for range n {
			result = l.product(result, base)
		}
		return result
	}
	result := l.copied(one)
	l.eachIndex(l.limited(exponent, bounds{0, mostExponent}), func(*value) {
		l.set(result, l.product(number(result, anyInt), base).word)
	})
	return number(result, anyInt)
}

// least is Python's min of two ints.
func (l *lowering) least(a, b *value) *value {
	word := l.pick(relate(ir.Less, b, a), b.word, a.word)
	v := number(word, bounds{min(a.low, b.low), min(a.high, b.high)})
	v.flavour = commonFlavour(a.flavour, b.flavour)
	return v
}

// greatest is Python's max of two ints.
func (l *lowering) greatest(a, b *value) *value {
	word := l.pick(relate(ir.Less, a, b), b.word, a.word)
	v := number(word, bounds{max(a.low, b.low), max(a.high, b.high)})
	v.flavour = commonFlavour(a.flavour, b.flavour)
	return v
}

// magnitude is Python's abs of an int.
func (l *lowering) magnitude(v *value) *value {
	if v.low >= 0 {
		return number(v.word, v.bounds)
	}
	result := l.greatest(v, l.negated(v))
	return number(result.word, bounds{0, result.high})
}

// isqrt is Python's math.isqrt. It takes the root as a float.
func (l *lowering) isqrt(x *value) *value {
	const (
		mostSquare = 1 << 62 // so that the square of the root cannot overflow
		exactBelow = 1 << 52 // above this, rounding may make the root one too large
	)
	v := l.limited(l.asInt(x), bounds{0, mostSquare})
	root := l.unaryOp(ir.FromFloat, l.unaryOp(ir.FloatSqrt, l.unaryOp(ir.ToFloat, v.word)))
	if v.high >= exactBelow {
		isTooLarge := ir.Compare(ir.Less, v.word, l.op(ir.Mul, root, root))
		root = l.pick(isTooLarge, l.op(ir.Sub, root, one), root)
	}
	highest := new(big.Int).Sqrt(big.NewInt(v.high))
	return number(root, bounds{0, highest.Int64()})
}
