package lower

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// floorDiv is Python's a // b.
func (l *lowering) floorDiv(a, b *value) *value {
	l.giveUpIf(relate(ir.Equal, b, integer(0)))
	result := anyInt
	if b.low >= 0 {
		result, _ = resultBounds(a.bounds, bounds{max(b.low, 1), b.high}, (*big.Int).Div)
	}
	if by, known := b.known(); known && isPowerOfTwo(by) {
		exponent := int64(bits.TrailingZeros64(uint64(by)))
		return number(l.op(ir.Shr, a.word, ir.Constant(exponent)), result)
	}
	if hasReciprocal(a, b) {
		return number(l.timesReciprocal(a, b), result)
	}
	return number(l.divide(division{ir.Quo, ir.Quo32, ir.Constant(-1)}, a, b), result)
}

// modulo is Python's a % b.
func (l *lowering) modulo(a, b *value) *value {
	l.giveUpIf(relate(ir.Equal, b, integer(0)))
	result := anyInt
	if b.low >= 0 {
		result = bounds{0, b.high - 1}
		if a.low >= 0 {
			result.high = min(result.high, a.high)
		}
	}
	if by, known := b.known(); known && isPowerOfTwo(by) {
		return number(l.op(ir.And, a.word, ir.Constant(by-1)), result)
	}
	if hasReciprocal(a, b) {
		quotient := l.timesReciprocal(a, b)
		return number(l.op(ir.Sub, a.word, l.op(ir.Mul, quotient, b.word)), result)
	}
	return number(l.divide(division{ir.Rem, ir.Rem32, b.word}, a, b), result)
}

func isPowerOfTwo(n int64) bool { return n > 0 && n&(n-1) == 0 }

// dividendBits is the size of the dividends that timesReciprocal takes.
const dividendBits = 31

// hasReciprocal reports whether timesReciprocal can give a // b.
func hasReciprocal(a, b *value) bool {
	const mostDivisor = 1<<30 - 1
	by, known := b.known()
	return known && 0 < by && by <= mostDivisor && a.within(bounds{0, 1<<dividendBits - 1})
}

// timesReciprocal divides by a constant that is not a power of two, with a product and a shift.
// With s = 31 + ceil(log2(b)), a * ceil(2^s / b) >> s is exact for a below 2^31 (Granlund and Montgomery).
// The second factor is at most 2^32, so the product fits.
func (l *lowering) timesReciprocal(a, b *value) ir.Operand {
	by := b.word.Const
	shift := int64(dividendBits + bits.Len64(uint64(by)))
	reciprocal := int64(1)<<shift/by + 1
	return l.op(ir.Shr, l.op(ir.Mul, a.word, ir.Constant(reciprocal)), ir.Constant(shift))
}

// division says how to get a quotient, or a remainder, from the machine's.
type division struct {
	op, op32 ir.Op
	// The machine rounds a quotient toward 0, and Python rounds it down. They differ if the division is not exact
	// and the operands' signs differ. Then correction is added to the machine's result.
	correction ir.Operand
}

// divide divides by an instruction: that of 32 bits wherever it can, since it is quicker. The divisor is not 0.
func (l *lowering) divide(how division, a, b *value) ir.Operand {
	anyUint32 := bounds{0, math.MaxUint32}
	if a.within(anyUint32) && b.within(anyUint32) {
		return l.op(how.op32, a.word, b.word)
	}
	if a.low >= 0 && b.low >= 0 {
		// The And changes nothing. It tells the optimiser that the dividend is not negative.
		return l.op(how.op, l.op(ir.And, a.word, ir.Constant(math.MaxInt64)), b.word)
	}
	result := l.register()
	ifWide := func(wide *label) {
		bitsOfBoth := l.op(ir.Or, a.word, b.word)
		l.jumpIf(ir.Compare(ir.NotBelow, bitsOfBoth, ir.Constant(math.MaxUint32+1)), wide)
	}
	l.either(ifWide,
		func() { l.update(result, how.op32, a.word, b.word) },
		func() { l.divideSigned(result, how, a, b) })
	return result
}

// divideSigned sets a register to the result for operands of any sign.
func (l *lowering) divideSigned(result ir.Operand, how division, a, b *value) {
	l.giveUpIf(relate(ir.Equal, a, integer(math.MinInt64))) // to divide that by -1 would trap
	remainder := l.op(ir.Rem, a.word, b.word)
	l.update(result, how.op, a.word, b.word)
	l.block(func(agrees *label) {
		l.jumpIf(isZero(remainder), agrees)
		signsDiffer := isNegative(l.op(ir.Xor, remainder, b.word)) // the remainder has the sign of a
		l.jumpIf(signsDiffer.Not(), agrees)
		l.addTo(result, how.correction)
	})
}

// commonDivisor is the greatest common divisor, by Euclid's algorithm.
func (l *lowering) commonDivisor(a, b *value) *value {
	a = l.magnitude(a)
	b = l.magnitude(b)
	x := l.copied(a.word)
	y := l.copied(b.word)
	either := bounds{0, max(a.high, b.high, 1)}
	l.plainLoop(func(exit *label) {
		l.jumpIf(isZero(y), exit)
		remainder := l.modulo(number(x, either), number(y, either))
		l.assign([]ir.Operand{x, y}, []ir.Operand{y, remainder.word})
	})
	return number(x, either)
}
