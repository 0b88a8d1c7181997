package partizan

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Number is a dyadic rational: an integer over a power of two. The zero Number is 0.
//
// Nearly all are small, and are held in fixed point. Only one that does not fit is held as a longNumber.
type Number struct {
	fixed int64 // the number times 2^fractionBits
	long  *longNumber
}

// longNumber is numerator / 2^exponent, in lowest terms. It is never changed.
type longNumber struct {
	numerator *big.Int
	exponent  int
}

const (
	fractionBits = 30
	fixedOne     = 1 << fractionBits
	// fixedBits bounds the size of Number.fixed, so that the sum of two cannot overflow.
	fixedBits = 61
)

// Integer gives a whole number.
func Integer(n int64) Number {
	if -math.MaxInt32 <= n && n <= math.MaxInt32 {
		return Number{fixed: n << fractionBits}
	}
	return Fraction(big.NewInt(n), 0)
}

// Fraction gives numerator / 2^exponent.
func Fraction(numerator *big.Int, exponent int) Number {
	if numerator.Sign() == 0 {
		return Number{}
	}
	common := min(int(numerator.TrailingZeroBits()), exponent)
	numerator = new(big.Int).Rsh(numerator, uint(common))
	exponent -= common
	if exponent <= fractionBits && numerator.BitLen()+fractionBits-exponent <= fixedBits {
		return Number{fixed: numerator.Int64() << (fractionBits - exponent)}
	}
	return Number{long: &longNumber{numerator, exponent}}
}

// exponent gives the power of two that is the denominator, in lowest terms.
func (x Number) exponent() int {
	if x.long != nil {
		return x.long.exponent
	}
	return max(0, fractionBits-bits.TrailingZeros64(uint64(x.fixed)))
}

// scaled gives x times 2^exponent, which must be a whole number.
func (x Number) scaled(exponent int) *big.Int {
	own := x.exponent()
	if x.long != nil {
		return new(big.Int).Lsh(x.long.numerator, uint(exponent-own))
	}
	numerator := big.NewInt(x.fixed >> (fractionBits - own))
	return numerator.Lsh(numerator, uint(exponent-own))
}

// Add gives x + y.
func (x Number) Add(y Number) Number {
	sum := x.fixed + y.fixed
	if x.long == nil && y.long == nil && -1<<fixedBits < sum && sum < 1<<fixedBits {
		return Number{fixed: sum}
	}
	exponent := max(x.exponent(), y.exponent())
	return Fraction(new(big.Int).Add(x.scaled(exponent), y.scaled(exponent)), exponent)
}

// Sub gives x - y.
func (x Number) Sub(y Number) Number { return x.Add(y.Neg()) }

// Neg gives -x.
func (x Number) Neg() Number {
	if x.long == nil {
		return Number{fixed: -x.fixed}
	}
	return Number{long: &longNumber{new(big.Int).Neg(x.long.numerator), x.long.exponent}}
}

// times gives x times a sign: -1, 0 or 1.
func (x Number) times(sign int) Number {
	switch {
	case sign < 0:
		return x.Neg()
	case sign > 0:
		return x
	}
	return Number{}
}

func (x Number) half() Number { return Fraction(x.scaled(x.exponent()), x.exponent()+1) }

// step gives one over the denominator. The options of a number that is not whole lie so far to either side.
func (x Number) step() Number { return Fraction(big.NewInt(1), x.exponent()) }

func (x Number) floor() Number {
	if x.long == nil && x.fixed >= 0 {
		return Number{fixed: x.fixed &^ (fixedOne - 1)}
	}
	return Fraction(new(big.Int).Rsh(x.scaled(x.exponent()), uint(x.exponent())), 0)
}

// Cmp gives -1, 0 or 1 as x is less than, equal to or greater than y.
func (x Number) Cmp(y Number) int {
	if x.long == nil && y.long == nil {
		return cmp.Compare(x.fixed, y.fixed)
	}
	exponent := max(x.exponent(), y.exponent())
	return x.scaled(exponent).Cmp(y.scaled(exponent))
}

// less is x.Cmp(y) < 0, in a form that is short enough to be inlined.
func (x Number) less(y Number) bool {
	if x.long == y.long { // both are nil, or else both fixed parts are 0
		return x.fixed < y.fixed
	}
	return x.Cmp(y) < 0
}

func (x Number) equals(y Number) bool { return x.Cmp(y) == 0 }

func (x Number) isZero() bool { return x == Number{} }

// IsInteger reports whether the number is whole.
func (x Number) IsInteger() bool { return x.exponent() == 0 }

// Rat gives the number as package big holds it.
func (x Number) Rat() *big.Rat { return new(big.Rat).SetFrac(x.scaled(x.exponent()), x.denominator()) }

func (x Number) denominator() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(x.exponent())) }

// String writes the number in lowest terms, as in 2 and -3/4.
func (x Number) String() string {
	numerator := x.scaled(x.exponent()).String()
	if x.IsInteger() {
		return numerator
	}
	return numerator + "/" + x.denominator().String()
}

// MarshalText implements encoding.TextMarshaler, so that in JSON a number is a string.
func (x Number) MarshalText() ([]byte, error) { return []byte(x.String()), nil }

// limit is one end of an interval of numbers. The zero limit is no end at all.
type limit struct {
	at       Number
	exists   bool
	included bool
}

func (l limit) neg() limit { return limit{l.at.Neg(), l.exists, l.included} }

// allowsAbove reports whether a number lies within a lower limit.
func (l limit) allowsAbove(x Number) bool {
	return !l.exists || l.at.less(x) || l.included && l.at.equals(x)
}

// allowsBelow reports whether a number lies within an upper limit.
func (l limit) allowsBelow(x Number) bool { return l.neg().allowsAbove(x.Neg()) }

// simplest gives the simplest number in an interval that is not empty: the integer nearest to 0 if there is one, and
// otherwise the number with the least denominator.
func simplest(low, high limit) Number {
	var zero Number
	if !high.allowsBelow(zero) {
		return simplest(high.neg(), low.neg()).Neg()
	}
	if low.allowsAbove(zero) {
		return zero
	}
	whole := low.at.floor()
	if !low.allowsAbove(whole) {
		whole = whole.Add(Integer(1))
	}
	if high.allowsBelow(whole) {
		return whole
	}
	// Count in units so small that the interval holds one. The candidates are then the integers in (before, last].
	exponent := max(low.at.exponent(), high.at.exponent()) + 1
	before, last := low.at.scaled(exponent), high.at.scaled(exponent)
	if low.included {
		before.Sub(before, big.NewInt(1))
	}
	if !high.included {
		last.Sub(last, big.NewInt(1))
	}
	// The one with the most trailing zeros keeps the bits of last down to the first at which the two differ.
	dropped := uint(before.Xor(before, last).BitLen() - 1)
	last.Rsh(last, dropped)
	return Fraction(last.Lsh(last, dropped), exponent)
}
