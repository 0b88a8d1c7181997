package eval

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// binary compiles an arithmetic operator. The commonest have closures of their own, which spare the call of
// smallArithmetic and its switch.
func (c *compiler) binary(n *syntax.BinOp) expr {
	op := operators[n.Op]
	left, right := c.operand(n.Left), c.operand(n.Right)
	at := c.site(n)
	if number, isLiteral := intLiteral(n.Right); isLiteral && (op == Add || op == Sub) {
		return withLiteral(op, left, number, at)
	}
	switch op {
	case Add:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if sum := a.n + b.n; a.IsInt() && b.IsInt() && sumFits(a.n, b.n, sum) {
				return Int(sum)
			}
			f.at = at
			return f.t.add(a, b)
		}
	case Sub:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if difference := a.n - b.n; a.IsInt() && b.IsInt() && differenceFits(a.n, b.n, difference) {
				return Int(difference)
			}
			return f.binary(at, Sub, a, b)
		}
	case And:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if a.IsInt() && b.IsInt() {
				return Int(a.n & b.n)
			}
			return f.binary(at, And, a, b)
		}
	case Or:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if a.IsInt() && b.IsInt() {
				return Int(a.n | b.n)
			}
			return f.binary(at, Or, a, b)
		}
	case Xor:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if a.IsInt() && b.IsInt() {
				return Int(a.n ^ b.n)
			}
			return f.binary(at, Xor, a, b)
		}
	case Mul:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if a.IsInt() && b.IsInt() && areShort(a.n, b.n) {
				return Int(a.n * b.n)
			}
			return f.binary(at, Mul, a, b)
		}
	case RShift:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if a.IsInt() && b.IsInt() && b.n >= 0 {
				return Int(a.n >> b.n)
			}
			return f.binary(at, RShift, a, b)
		}
	case Mod:
		return func(f *frame) Value {
			a, b := left.get(f), right.get(f)
			if a.IsInt() && b.IsInt() && areShort(a.n, b.n) && b.n != 0 {
				return Int(int64(uint32(a.n) % uint32(b.n)))
			}
			return f.binary(at, Mod, a, b)
		}
	}
	return func(f *frame) Value { return f.binary(at, op, left.get(f), right.get(f)) }
}

// areShort reports whether two numbers are both from 0 to 2**31 - 1. Those multiply with no overflow, divide quickly,
// and round as Python's do.
func areShort(a, b int64) bool { return uint64(a|b) <= math.MaxInt32 }

// withLiteral compiles a sum or a difference whose right operand is an int, as in n - 1.
//
//go:noinline
func withLiteral(op Op, left operand, number int64, at site) expr {
	addend := number
	if op == Sub {
		addend = -number // a literal is never the least int64
	}
	return func(f *frame) Value {
		a := left.get(f)
		if sum := a.n + addend; a.IsInt() && sumFits(a.n, addend, sum) {
			return Int(sum)
		}
		return f.binary(at, op, a, Int(number))
	}
}

// binary applies an operator that stands at a site.
func (f *frame) binary(at site, op Op, a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		if result, ok := smallArithmetic(op, a.n, b.n); ok {
			return Int(result)
		}
	}
	f.at = at
	return f.t.Binary(op, a, b)
}

// inPlace is binary for an augmented assignment.
func (f *frame) inPlace(at site, op Op, a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		return f.binary(at, op, a, b)
	}
	f.at = at
	return f.t.InPlace(op, a, b)
}

func (c *compiler) unary(n *syntax.UnaryOp) expr {
	if n.Op == syntax.Not {
		test := c.condition(n.Operand)
		return func(f *frame) Value { return Bool(!test(f)) }
	}
	op := operators[n.Op]
	operand := c.operand(n.Operand)
	at := c.site(n)
	return func(f *frame) Value {
		v := operand.get(f)
		switch {
		case v.IsInt() && op == Invert:
			return Int(^v.n)
		case v.IsInt() && op == Neg && differenceFits(0, v.n, -v.n):
			return Int(-v.n)
		}
		f.at = at
		return f.t.Unary(op, v)
	}
}
