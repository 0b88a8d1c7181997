package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

var operators = [...]Op{
	syntax.Add: Add, syntax.Sub: Sub, syntax.Mult: Mul, syntax.MatMult: MatMul, syntax.Div: Div, syntax.Mod: Mod, syntax.Pow: Pow,
	syntax.LShift: LShift, syntax.RShift: RShift, syntax.BitOr: Or, syntax.BitXor: Xor, syntax.BitAnd: And, syntax.FloorDiv: FloorDiv,
	syntax.Invert: Invert, syntax.UAdd: Pos, syntax.USub: Neg,
	syntax.Eq: Eq, syntax.NotEq: Ne, syntax.Lt: Lt, syntax.LtE: Le, syntax.Gt: Gt, syntax.GtE: Ge,
}

// OpOf returns the Op of an arithmetic or ordering operator.
func OpOf(operator syntax.Operator) Op { return operators[operator] }

func (c *compiler) binary(n *syntax.BinOp) expr {
	op, left, right, at := operators[n.Op], c.expr(n.Left), c.expr(n.Right), c.site(n)
	switch op {
	case Add:
		return func(f *frame) Value {
			a, b := left(f), right(f)
			if sum := a.n + b.n; a.IsInt() && b.IsInt() && (sum^a.n)&(sum^b.n) >= 0 {
				return Int(sum)
			}
			f.at = at
			return f.t.Binary(Add, a, b)
		}
	case Sub:
		return func(f *frame) Value {
			a, b := left(f), right(f)
			if difference := a.n - b.n; a.IsInt() && b.IsInt() && (a.n^b.n)&(a.n^difference) >= 0 {
				return Int(difference)
			}
			f.at = at
			return f.t.Binary(Sub, a, b)
		}
	}
	return func(f *frame) Value {
		a, b := left(f), right(f)
		if a.IsInt() && b.IsInt() {
			if result, ok := smallArithmetic(op, a.n, b.n); ok {
				return Int(result)
			}
		}
		f.at = at
		return f.t.Binary(op, a, b)
	}
}

func (c *compiler) unary(n *syntax.UnaryOp) expr {
	if n.Op == syntax.Not {
		test := c.condition(n.Operand)
		return func(f *frame) Value { return Bool(!test(f)) }
	}
	op, operand, at := operators[n.Op], c.expr(n.Operand), c.site(n)
	return func(f *frame) Value {
		v := operand(f)
		f.at = at
		return f.t.Unary(op, v)
	}
}

func (c *compiler) shortCircuit(n *syntax.BoolOp) expr {
	operands, decisive := c.exprs(n.Values), n.Op == syntax.Or
	return func(f *frame) (v Value) {
		for _, operand := range operands {
			v = operand(f)
			if v.Truth() == decisive {
				break
			}
		}
		return v
	}
}

// condition compiles an expression whose truth is all that matters.
func (c *compiler) condition(node syntax.Expr) condition {
	switch n := node.(type) {
	case *syntax.Compare:
		return c.comparison(n)
	case *syntax.UnaryOp:
		if n.Op == syntax.Not {
			test := c.condition(n.Operand)
			return func(f *frame) bool { return !test(f) }
		}
	case *syntax.BoolOp:
		tests, decisive := make([]condition, len(n.Values)), n.Op == syntax.Or
		for i, operand := range n.Values {
			tests[i] = c.condition(operand)
		}
		return func(f *frame) bool {
			for _, test := range tests {
				if test(f) == decisive {
					return decisive
				}
			}
			return !decisive
		}
	}
	value := c.expr(node)
	return func(f *frame) bool { return value(f).Truth() }
}

// orderings holds, for each comparison, a bit for each of less, equal and greater under which it is true.
var orderings = map[syntax.Operator]uint{syntax.Lt: 1, syntax.LtE: 3, syntax.Eq: 2, syntax.NotEq: 5, syntax.GtE: 6, syntax.Gt: 4}

func (c *compiler) comparison(n *syntax.Compare) condition {
	first, rest, at := c.expr(n.Left), c.exprs(n.Comparators), c.site(n)
	if holds, ordered := orderings[n.Ops[0]]; ordered && len(rest) == 1 {
		op, second := operators[n.Ops[0]], rest[0]
		return func(f *frame) bool {
			a, b := first(f), second(f)
			if a.IsInt() && b.IsInt() {
				return holds>>(Bool(a.n >= b.n).n&1+Bool(a.n > b.n).n&1)&1 != 0
			}
			f.at = at
			return f.t.Compare(op, a, b)
		}
	}
	return func(f *frame) bool {
		a := first(f)
		for i, operand := range rest {
			b := operand(f)
			f.at = at
			if !f.t.Test(n.Ops[i], a, b) {
				return false
			}
			a = b
		}
		return true
	}
}

// Test applies any comparison, membership and identity included.
func (t *Thread) Test(operator syntax.Operator, a, b Value) bool {
	switch operator {
	case syntax.In, syntax.NotIn:
		return t.Contains(b, a) == (operator == syntax.In)
	case syntax.Is, syntax.IsNot:
		return Identical(a, b) == (operator == syntax.Is)
	}
	return t.Compare(operators[operator], a, b)
}

// Identical is Python's `is`. Equal strings are one object, as CPython's interning usually makes them.
func Identical(a, b Value) bool {
	if a == b || a.Kind() != b.Kind() {
		return a == b
	}
	if x, y := methodClass.Of(a), methodClass.Of(b); x != nil && y != nil {
		return x.self.IsAbsent() && *x == *y // as str.upper is, each time that it is looked up
	}
	return a.Kind() == KindStr && a.Str() == b.Str()
}
