package ssa

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// canonicalize gives one form to operations that are the same, so that they are found to be. A constant goes second.
func (v *Value) canonicalize() {
	switch v.Op {
	case ir.Add, ir.Mul, ir.And, ir.Or, ir.Xor, ir.MulHigh, ir.MulHighUnsigned:
		a, b := v.Args[0], v.Args[1]
		if a.Op == Const || b.Op != Const && a.ID > b.ID {
			v.Args[0], v.Args[1] = b, a
		}
	case ir.Select:
		if v.Is.IsNegation() {
			v.Is = v.Is.Not()
			v.Args[2], v.Args[3] = v.Args[3], v.Args[2]
		}
	}
}

// rewrite gives a simpler value that equals a pure one, or nil if it knows of none.
func (s *simplifier) rewrite(v *Value) *Value {
	if v.Op == ir.Select {
		return rewriteSelect(v)
	}
	a, b := v.Args[0], v.Args[len(v.Args)-1]
	if a.Op == Const && b.Op == Const && (v.isMovable() || b.Aux != 0) {
		return s.constant(v.Op.Apply(a.Aux, b.Aux))
	}
	switch v.Op {
	case ir.Add:
		return s.rewriteAdd(a, b)
	case ir.Sub:
		return s.rewriteSub(a, b)
	case ir.Mul:
		return s.rewriteMul(a, b)
	case ir.Quo, ir.Quo32, ir.Rem, ir.Rem32:
		return s.rewriteDivision(v.Op, a, b)
	case ir.And:
		return s.rewriteAnd(a, b)
	case ir.Or, ir.Xor:
		return s.rewriteOr(v.Op, a, b)
	case ir.Shl, ir.Shr, ir.ShrUnsigned:
		return s.rewriteShift(v.Op, a, b)
	}
	return nil
}

func rewriteSelect(v *Value) *Value {
	if v.Is == ir.Always || v.Args[2] == v.Args[3] {
		return v.Args[2]
	}
	x, y := v.Args[0], v.Args[1]
	if v.Is == ir.Equal && y.IsConst(0) && x.within(bounds{0, 1}) && v.Args[2].IsConst(0) && v.Args[3].IsConst(1) {
		return x
	}
	return nil
}

// rewriteAdd moves constants outward, where they meet each other and the offsets of addresses.
func (s *simplifier) rewriteAdd(a, b *Value) *Value {
	x, m := a.SplitSum()
	y, n := b.SplitSum()
	switch {
	case b.IsConst(0):
		return a
	case y == nil && m != 0:
		return s.opConst(ir.Add, x, m+n)
	case y != nil && (m != 0 || n != 0):
		return s.opConst(ir.Add, s.op(ir.Add, x, y), m+n)
	case b.Op == ir.Sub && b.Args[1] == a:
		return b.Args[0]
	case a.Op == ir.Sub && a.Args[1] == b:
		return a.Args[0]
	}
	return nil
}

func (s *simplifier) rewriteSub(a, b *Value) *Value {
	x, m := a.SplitSum()
	y, n := b.SplitSum()
	switch {
	case y == nil:
		return s.opConst(ir.Add, a, -n)
	case x == y:
		return s.constant(m - n)
	case x == nil && n != 0:
		return s.op(ir.Sub, s.constant(m-n), y)
	case x == nil:
		return nil
	case x.Op == ir.Add && x.Args[0] == y:
		return s.opConst(ir.Add, x.Args[1], m-n)
	case x.Op == ir.Add && x.Args[1] == y:
		return s.opConst(ir.Add, x.Args[0], m-n)
	}
	return nil
}

func (s *simplifier) rewriteMul(a, b *Value) *Value {
	if b.Op != Const {
		return nil
	}
	if bits.OnesCount64(uint64(b.Aux)) == 1 {
		return s.opConst(ir.Shl, a, int64(bits.TrailingZeros64(uint64(b.Aux))))
	}
	if x, n, ok := a.WithConst(ir.Mul); ok {
		return s.opConst(ir.Mul, x, n*b.Aux)
	}
	return nil
}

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

func (s *simplifier) rewriteAnd(a, b *Value) *Value {
	if a == b {
		return a
	}
	if b.Op != Const {
		return nil
	}
	if a.possibleOnes()&^b.Aux == 0 {
		return a
	}
	if x, n, ok := a.WithConst(ir.And); ok {
		return s.opConst(ir.And, x, n&b.Aux)
	}
	return nil
}

// rewriteOr is for Or and Xor.
func (s *simplifier) rewriteOr(op ir.Op, a, b *Value) *Value {
	switch {
	case b.IsConst(0), a == b && op == ir.Or:
		return a
	case a == b:
		return s.constant(0)
	}
	if x, n, ok := a.WithConst(op); ok && b.Op == Const {
		return s.opConst(op, x, op.Apply(n, b.Aux))
	}
	x, m, isMasked := a.WithConst(ir.And)
	if y, n, ok := b.WithConst(ir.And); ok && isMasked && x == y {
		return s.opConst(ir.And, x, op.Apply(m, n))
	}
	return nil
}

func (s *simplifier) rewriteShift(op ir.Op, a, b *Value) *Value {
	if b.Op != Const {
		return nil
	}
	count := b.Aux & signBit
	switch {
	case count == 0:
		return a
	case count != b.Aux:
		return s.opConst(op, a, count)
	}
	if x, n, ok := a.WithConst(op); ok && n+count < wordBits {
		return s.opConst(op, x, n+count)
	}
	if op == ir.Shl {
		return s.rewriteShl(a, count)
	}
	if x, n, ok := a.WithConst(ir.Shl); ok && n == count && x.within(bounds{0, math.MaxInt64 >> n}) {
		return x
	}
	return nil
}

func (s *simplifier) rewriteShl(a *Value, count int64) *Value {
	if x, n, ok := a.WithConst(ir.Add); ok && count == ir.WordShift { // the constant can then join an address
		return s.opConst(ir.Add, s.opConst(ir.Shl, x, count), n<<count)
	}
	// A bit field that is put back where it came from need only be masked.
	field, mask, isMasked := a.WithConst(ir.And)
	if !isMasked {
		field, mask = a, -1
	}
	if (field.Op == ir.Shr || field.Op == ir.ShrUnsigned) && field.Args[1].IsConst(count) {
		return s.opConst(ir.And, field.Args[0], mask<<count)
	}
	return nil
}

// simplifyTest changes the test of a Select, a Guard or a Branch. It may leave it Always or Never.
func (s *simplifier) simplifyTest(v *Value) {
	for {
		v.Is = s.decide(v.Is, v.Args[0], v.Args[1])
		if v.Is == ir.Always || v.Is == ir.Never || !s.rewriteTest(v) {
			return
		}
	}
}

// rewriteTest makes a test look through one operation, and reports whether it could.
func (s *simplifier) rewriteTest(v *Value) bool {
	isEquality := v.Is.IsEquality()
	if isEquality && v.Args[0].Op == Const {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	a, b := v.Args[0], v.Args[1]
	switch {
	case b.Op != Const:
		return false
	case a.Op == ir.Select && a.Args[2].Op == Const && a.Args[3].Op == Const:
		// The test is not decided, so it may hold for just one of the two constants.
		first, second := s.decide(v.Is, a.Args[2], b), s.decide(v.Is, a.Args[3], b)
		if first == second {
			return false
		}
		v.Is = a.Is
		if first == ir.Never {
			v.Is = a.Is.Not()
		}
	case isEquality && b.Aux == 0 && (a.Op == ir.Sub || a.Op == ir.Xor):
	case isEquality && b.Aux == 1 && a.within(bounds{0, 1}):
		v.Is = v.Is.Not()
		v.Args[1] = s.constant(0)
		return true
	default:
		return false
	}
	v.Args[0], v.Args[1] = a.Args[0], a.Args[1]
	return true
}
