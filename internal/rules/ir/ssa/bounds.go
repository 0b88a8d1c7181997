package ssa

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// bounds are the least and the greatest that a word can be, as a signed number.
type bounds struct{ low, high int64 }

const (
	wordBits = 64
	signBit  = wordBits - 1
)

var (
	anyWord    = bounds{math.MinInt64, math.MaxInt64}
	anyNatural = bounds{0, math.MaxInt64}
	anyUint32  = bounds{0, math.MaxUint32}
)

func (b bounds) within(outer bounds) bool { return outer.low <= b.low && b.high <= outer.high }
func (b bounds) union(c bounds) bounds    { return bounds{min(b.low, c.low), max(b.high, c.high)} }

// possibleOnes has a 1 at each bit that may be set.
func (b bounds) possibleOnes() int64 {
	if b.low < 0 {
		return -1
	}
	return lowOnes(bits.Len64(uint64(b.high)))
}

func lowOnes(count int) int64 { return int64(uint64(1)<<count - 1) }

// boundsOf gives those of an operation's result, from those of its operands.
func boundsOf(v *Value) bounds {
	switch v.Op {
	case ir.Select:
		return selectBounds(v)
	case ir.LeadingZeros, ir.TrailingZeros, ir.OnesCount:
		return countBounds(v.Op, v.Args[0].bounds)
	case ir.FloatLess, ir.FloatEqual:
		return bounds{0, 1}
	}
	if len(v.Args) != 2 {
		return anyWord
	}
	a, b := v.Args[0].bounds, v.Args[1].bounds
	switch v.Op {
	case ir.Add:
		return sumBounds(a, b)
	case ir.Sub:
		if b.low > math.MinInt64 {
			return sumBounds(a, bounds{-b.high, -b.low})
		}
	case ir.Mul:
		return productBounds(a, b)
	case ir.And, ir.Or, ir.Xor:
		return bitwiseBounds(v.Op, a, b)
	case ir.Shl, ir.Shr, ir.ShrUnsigned:
		return shiftBounds(v.Op, a, b)
	case ir.Quo, ir.Quo32:
		if a.low >= 0 && b.low >= 0 {
			return bounds{0, a.high / max(b.low, 1)}
		}
	case ir.Rem, ir.Rem32:
		if a.low >= 0 && b.low >= 0 {
			return bounds{0, min(a.high, max(b.high-1, 0))}
		}
	}
	return anyWord
}

// selectBounds knows more of a minimum or a maximum than that it is one of two values.
func selectBounds(v *Value) bounds {
	x, y, a, b := v.Args[0], v.Args[1], v.Args[2], v.Args[3]
	switch {
	case v.Is == ir.Less && a == x && b == y:
		return bounds{min(a.low, b.low), min(a.high, b.high)}
	case v.Is == ir.Less && a == y && b == x:
		return bounds{max(a.low, b.low), max(a.high, b.high)}
	}
	return a.union(b.bounds)
}

func countBounds(op ir.Op, a bounds) bounds {
	longest := int64(bits.Len64(uint64(a.possibleOnes())))
	switch {
	case op == ir.OnesCount:
		return bounds{0, longest}
	case op == ir.LeadingZeros && a.low > 0:
		return bounds{wordBits - longest, signBit}
	case op == ir.LeadingZeros:
		return bounds{wordBits - longest, wordBits}
	case a.low > 0:
		return bounds{0, longest - 1}
	}
	return bounds{0, wordBits}
}

// sumBounds gives anyWord if the sum may wrap.
func sumBounds(a, b bounds) bounds {
	sum := bounds{a.low + b.low, a.high + b.high}
	if (sum.low < a.low) != (b.low < 0) || (sum.high < a.high) != (b.high < 0) {
		return anyWord
	}
	return sum
}

// productBounds gives anyWord if the product may wrap.
func productBounds(a, b bounds) bounds {
	result := bounds{math.MaxInt64, math.MinInt64}
	for _, x := range [2]int64{a.low, a.high} {
		for _, y := range [2]int64{b.low, b.high} {
			product := x * y
			if ir.MulHigh.Apply(x, y) != product>>signBit {
				return anyWord
			}
			result = result.union(bounds{product, product})
		}
	}
	return result
}

func bitwiseBounds(op ir.Op, a, b bounds) bounds {
	switch {
	case op == ir.And && a.low >= 0 && b.low >= 0:
		return bounds{0, min(a.high, b.high)}
	case op == ir.And && a.low >= 0:
		return bounds{0, a.high}
	case op == ir.And && b.low >= 0:
		return bounds{0, b.high}
	}
	// No result needs more bits than the longer operand.
	highest := lowOnes(bits.Len64(uint64(max(a.high, ^a.low, b.high, ^b.low))))
	if a.low < 0 || b.low < 0 {
		return bounds{^highest, highest}
	}
	return bounds{0, highest}
}

func shiftBounds(op ir.Op, a, count bounds) bounds {
	if !count.within(bounds{0, signBit}) {
		count = bounds{0, signBit}
	}
	switch {
	case op == ir.Shl && count.high < signBit:
		return productBounds(a, bounds{1 << count.low, 1 << count.high})
	case op == ir.Shr, op == ir.ShrUnsigned && a.low >= 0:
		return bounds{min(a.low>>count.low, a.low>>count.high), max(a.high>>count.low, a.high>>count.high)}
	case op == ir.ShrUnsigned && count.low > 0:
		return bounds{0, lowOnes(wordBits - int(count.low))}
	}
	return anyWord
}
