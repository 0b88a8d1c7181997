package ssa

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// rewriteDivision divides by a constant with a product, and otherwise in 32 bits if it can.
func (s *simplifier) rewriteDivision(op ir.Op, a, b *Value) *Value {
	isRemainder := op == ir.Rem || op == ir.Rem32
	switch {
	case b.Op == Const && !s.isLast:
		return nil
	case b.Op == Const && b.Aux > 0 && isRemainder:
		if a.low >= 0 && b.Aux&(b.Aux-1) == 0 {
			return s.opConst(ir.And, a, b.Aux-1)
		}
		if a.low >= 0 && a.high-b.Aux < b.Aux { // as when a counter goes round a ring
			once := s.newValue(s.block, ir.Select, a, b, a, s.op(ir.Sub, a, b))
			once.Is = ir.Less
			return s.pure(once)
		}
		return s.op(ir.Sub, a, s.op(ir.Mul, s.quotient(a, b.Aux), b))
	case b.Op == Const && b.Aux > 0:
		return s.quotient(a, b.Aux)
	case !a.within(anyUint32) || !b.within(anyUint32):
		return nil
	case op == ir.Quo:
		return s.op(ir.Quo32, a, b)
	case op == ir.Rem:
		return s.op(ir.Rem32, a, b)
	}
	return nil
}

// quotient divides by a positive constant, as Granlund and Montgomery do. If a has n bits beside its sign and d is at
// most 2**k, then a * (2**(n+k) / d + 1) >> (n+k) is the quotient, or 1 less than that if a is negative.
func (s *simplifier) quotient(a *Value, d int64) *Value {
	const smallBits = 31 // so that the whole product fits in a word
	k := int64(bits.Len64(uint64(d - 1)))
	switch {
	case d == 1 || d == 1<<k && a.low >= 0:
		return s.opConst(ir.Shr, a, k)
	case a.within(bounds{0, math.MaxInt32}) && k < smallBits:
		return s.opConst(ir.Shr, s.opConst(ir.Mul, a, 1<<(smallBits+k)/d+1), smallBits+k)
	}
	scaled, _ := bits.Div64(1<<(k-1), 0, uint64(d))
	reciprocal := int64(scaled + 1)
	if a.low >= 0 {
		return s.opConst(ir.ShrUnsigned, s.opConst(ir.MulHighUnsigned, a, reciprocal), k-1)
	}
	// As a signed number the reciprocal is 2**64 too small, so the upper word of the product is a too small.
	high := s.op(ir.Add, s.opConst(ir.MulHigh, a, reciprocal), a)
	return s.op(ir.Sub, s.opConst(ir.Shr, high, k-1), s.opConst(ir.Shr, a, signBit))
}
