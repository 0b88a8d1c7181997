package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has functions on numbers that need a loop or several steps. An argument that is left out is nil.

// fallingProduct is math.perm(n, k), and so n! for k = n.
func (s *scope) fallingProduct(n, k *value) *value {
	n = s.limited(s.asInt(n), anyNatural)
	if given(k) == nil {
		k = n
	}
	k = s.limited(s.asInt(k), anyLength)
	total := s.copied(one)
	s.eachIndex(k, func(i *value) { s.set(total, s.product(number(total, anyInt), s.minus(n, i)).word) })
	return number(total, anyNatural)
}

func (s *scope) factorial(n *value) *value { return s.fallingProduct(n, nil) }

// binomial is math.comb.
func (s *scope) binomial(n, k *value) *value {
	n = s.limited(s.asInt(n), anyNatural)
	k = s.limited(s.asInt(k), anyNatural)
	others := s.minus(n, k)
	total := s.copied(s.pick(relate(ir.Less, others, integer(0)), zero, one))
	s.eachIndex(s.limited(s.greatest(s.least(k, others), integer(0)), anyLength), func(i *value) {
		s.set(total, s.floorDiv(s.product(number(total, anyNatural), s.minus(n, i)), s.plus(i, integer(1))).word)
	})
	return number(total, anyNatural)
}

func (s *scope) lcm(ints *value) *value {
	return s.accumulate(ints, integer(1), func(total, item *value) *value {
		item = s.magnitude(s.asInt(item))
		divisor := s.greatest(s.commonDivisor(total, item), integer(1))
		return s.product(s.floorDiv(total, divisor), item)
	})
}

// pow is Python's. With a modulus it squares and multiplies.
func (s *scope) pow(base, exponent, modulus *value) *value {
	if given(modulus) == nil {
		return s.binary(eval.Pow, base, exponent)
	}
	modulus = s.limited(s.asInt(modulus), bounds{1, math.MaxInt64})
	residues := bounds{0, modulus.high - 1}
	square := s.copied(s.modulo(s.asInt(base), modulus).word)
	total := s.copied(s.modulo(integer(1), modulus).word)
	bits := s.copied(s.limited(s.asInt(exponent), anyNatural).word)
	multiply := func(by ir.Operand) {
		product := s.binary(eval.Mul, number(by, residues), number(square, residues)) // which may be a long
		s.set(by, s.asInt(s.binary(eval.Mod, product, modulus)).word)
	}
	s.plainLoop(func(exit *label) {
		s.when(nonZero(s.op(ir.And, bits, one)), func() { multiply(total) })
		s.update(bits, ir.Shr, bits, one)
		s.jumpIf(isZero(bits), exit)
		multiply(square)
	})
	return number(total, residues)
}

// round is Python's, with no number of digits. A tie goes to the even side.
func (s *scope) round(x *value) *value {
	x = s.notNone(x)
	if x.kind != floatKind {
		return s.asInt(x)
	}
	// The size is rounded, since only for that is the fraction exact.
	size := s.abs(x)
	whole := s.rounded(ir.Copy, size)
	fraction := s.op(ir.FloatSub, size.word, s.toFloat(whole))
	half := floatConstant(0.5)
	isOdd := s.op(ir.And, whole.word, one)
	up := s.op(ir.Or, s.op(ir.FloatLess, half, fraction), s.op(ir.And, s.op(ir.FloatEqual, half, fraction), isOdd))
	result := s.plus(whole, number(up, anyBool))
	return number(s.pick(isNegative(x.word), s.negated(result).word, result.word), anyInt)
}

// isInteger is the method is_integer of a float.
func (s *scope) isInteger(x *value) *value {
	fraction := s.op(ir.FloatSub, x.word, s.unaryOp(ir.FloatFloor, x.word)) // a NaN, if x is not finite
	return s.boolean(s.floatsEqual(fraction, floatConstant(0)))
}

// floatDivision is x // y or x % y for floats. It gives up unless x is not negative, and y is whole and positive.
// The whole part of x then decides the quotient, and the remainder is exact.
func (l *lowering) floatDivision(op eval.Op, x, y ir.Operand) *value {
	l.giveUpIf(isNegative(x))
	whole := l.limited(l.rounded(ir.Copy, float(x)), bounds{0, exactInFloat.high})
	divisor := l.limited(l.rounded(ir.Copy, float(y)), bounds{1, exactInFloat.high})
	l.giveUpIf(l.floatsEqual(y, l.toFloat(divisor)).Not())
	quotient := l.floorDiv(whole, divisor)
	if op == eval.FloorDiv {
		return float(l.toFloat(quotient))
	}
	return float(l.op(ir.FloatSub, x, l.toFloat(l.product(quotient, divisor))))
}

// floatSize is math.fabs.
func (s *scope) floatSize(x *value) *value { return s.abs(float(s.toFloat(x))) }

// floatPower is math.pow. It gives up on a power of ints that a float does not hold exactly.
func (s *scope) floatPower(x, y *value) *value {
	x, y = s.notNone(x), s.notNone(y)
	if x.kind == floatKind || y.kind == floatKind {
		return s.binary(eval.Pow, x, y)
	}
	return float(s.toFloat(s.power(s.asInt(x), s.asInt(y))))
}

// log2 is math.log2 of an int. The float itself is made only for a power of two, where it is exact, and the code that
// makes it gives up on any other. But mostly it is just rounded, which roundedLogarithm does without it.
func (s *scope) log2(x *value) *value {
	const mostExact = 1 << 47 // below this, no logarithm is so near a whole number as to be rounded to it
	if s.notNone(x).kind == floatKind {
		s.refuse("log2 is given a float")
	}
	n := s.limited(s.asInt(x), bounds{1, mostExact})
	result := float(s.register())
	s.addOnDemand(s.newOnDemand(result.word), func() {
		s.giveUpIf(nonZero(s.op(ir.And, n.word, s.op(ir.Sub, n.word, one))))
		s.set(result.word, s.unaryOp(ir.ToFloat, s.unaryOp(ir.TrailingZeros, n.word)))
	})
	s.logarithms[result] = n
	return result
}

// roundedLogarithm is rounded for the log2 of a positive int.
func (l *lowering) roundedLogarithm(op ir.Op, n *value) *value {
	bitsOf := func(word ir.Operand) ir.Operand {
		return l.op(ir.Sub, ir.Constant(wordBits), l.unaryOp(ir.LeadingZeros, word))
	}
	if op == ir.FloatCeil {
		return number(bitsOf(l.op(ir.Sub, n.word, one)), bounds{0, wordBits})
	}
	return number(l.op(ir.Sub, bitsOf(n.word), one), bounds{0, wordBits})
}
