package lower

import (
	"math/big"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

const wordBits = 64

// bitwise applies And, Or or Xor.
func (l *lowering) bitwise(op ir.Op, a, b *value) *value {
	v := number(l.op(op, a.word, b.word), bitwiseBounds(op, a.bounds, b.bounds))
	if a.flavour != plainInt && b.flavour != plainInt { // of two bools, Python gives a bool
		v.flavour = commonFlavour(a.flavour, b.flavour)
	}
	return v
}

func bitwiseBounds(op ir.Op, a, b bounds) bounds {
	// An and only clears bits, so it is no greater than an operand that is not negative.
	switch {
	case op == ir.And && a.low >= 0 && b.low >= 0:
		return bounds{0, min(a.high, b.high)}
	case op == ir.And && a.low >= 0:
		return bounds{0, a.high}
	case op == ir.And && b.low >= 0:
		return bounds{0, b.high}
	}
	// No result needs more bits than the longer operand.
	highest := int64(uint64(1)<<max(a.bitLength(), b.bitLength()) - 1)
	if a.low < 0 || b.low < 0 {
		return bounds{-highest - 1, highest}
	}
	return bounds{0, highest}
}

// bitLength gives the bits that a number within the bounds needs in two's complement, beside its sign.
func (b bounds) bitLength() int {
	return bits.Len64(uint64(max(b.high, ^b.low, 0)))
}

func (l *lowering) shiftRight(a, count *value) *value {
	// After 63 places only the sign is left. The machine would take a larger count modulo 64.
	count = l.least(l.limited(count, anyNatural), integer(wordBits-1))
	shift := func(z, x, y *big.Int) *big.Int { return z.Rsh(x, uint(y.Int64())) }
	result, _ := resultBounds(a.bounds, count.bounds, shift)
	return number(l.op(ir.Shr, a.word, count.word), result)
}

func (l *lowering) shiftLeft(a, count *value) *value {
	const mostCount = wordBits - 2 // the most by which 1 can be shifted
	count = l.limited(count, bounds{0, mostCount})
	shift := func(z, x, y *big.Int) *big.Int { return z.Lsh(x, uint(y.Int64())) }
	result, fits := resultBounds(a.bounds, count.bounds, shift)
	word := l.op(ir.Shl, a.word, count.word)
	if !fits {
		shiftedBack := l.op(ir.Shr, word, count.word)
		l.giveUpIf(ir.Compare(ir.NotEqual, shiftedBack, a.word))
	}
	return number(word, result)
}

// anyBitCount holds the number of bits of an int's magnitude.
var anyBitCount = bounds{0, wordBits - 1}

func (l *lowering) intBitCount(v *value) *value {
	return number(l.unaryOp(ir.OnesCount, l.magnitude(v).word), anyBitCount)
}

func (l *lowering) intBitLength(v *value) *value {
	leadingZeros := l.unaryOp(ir.LeadingZeros, l.magnitude(v).word)
	return number(l.op(ir.Sub, ir.Constant(wordBits), leadingZeros), anyBitCount)
}
