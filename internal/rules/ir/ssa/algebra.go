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
