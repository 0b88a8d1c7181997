package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// operators gives the Op for each of the syntax's operators that has one.
var operators = [...]Op{
	syntax.Add: Add, syntax.Sub: Sub, syntax.Mult: Mul, syntax.MatMult: MatMul,
	syntax.Div: Div, syntax.FloorDiv: FloorDiv, syntax.Mod: Mod, syntax.Pow: Pow,
	syntax.LShift: LShift, syntax.RShift: RShift, syntax.BitOr: Or, syntax.BitXor: Xor, syntax.BitAnd: And,
	syntax.Invert: Invert, syntax.UAdd: Pos, syntax.USub: Neg,
	syntax.Eq: Eq, syntax.NotEq: Ne, syntax.Lt: Lt, syntax.LtE: Le, syntax.Gt: Gt, syntax.GtE: Ge,
}

// OpOf returns the Op of an arithmetic or ordering operator.
func OpOf(operator syntax.Operator) Op { return operators[operator] }

// binary compiles an arithmetic operator. Sums and differences are so common that they have closures of their own,
// which spare the call of smallArithmetic and its switch.
func (c *compiler) binary(n *syntax.BinOp) expr {
	op := operators[n.Op]
	left := c.expr(n.Left)
	right := c.expr(n.Right)
	at := c.site(n)
	switch op {
	case Add:
		return func(f *frame) Value {
			a, b := left(f), right(f)
			if sum := a.n + b.n; a.IsInt() && b.IsInt() && sumFits(a.n, b.n, sum) {
				return Int(sum)
			}
			f.at = at
			return f.t.Binary(Add, a, b)
		}
	case Sub:
		return func(f *frame) Value {
			a, b := left(f), right(f)
			if difference := a.n - b.n; a.IsInt() && b.IsInt() && differenceFits(a.n, b.n, difference) {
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
	op := operators[n.Op]
	operand := c.expr(n.Operand)
	at := c.site(n)
	return func(f *frame) Value {
		v := operand(f)
		f.at = at
		return f.t.Unary(op, v)
	}
}

// shortCircuit compiles `and` or `or`, whose value is the first operand whose truth decides, or else the last.
func (c *compiler) shortCircuit(n *syntax.BoolOp) expr {
	operands := c.exprs(n.Values)
	decisive := n.Op == syntax.Or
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
		tests := make([]condition, len(n.Values))
		decisive := n.Op == syntax.Or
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

// A bit for each order in which two ints can be.
const (
	whenLess = 1 << iota
	whenEqual
	whenGreater
)

// orderings gives, for each comparison, the orders in which it is true.
var orderings = map[syntax.Operator]uint{
	syntax.Lt:    whenLess,
	syntax.LtE:   whenLess | whenEqual,
	syntax.Eq:    whenEqual,
	syntax.NotEq: whenLess | whenGreater,
	syntax.GtE:   whenGreater | whenEqual,
	syntax.Gt:    whenGreater,
}

// oneIf gives 1 or 0. Go compiles it with no branch.
func oneIf(b bool) uint {
	if b {
		return 1
	}
	return 0
}

// comparisonValue compiles a comparison whose value is used. A special method may give one that is not a bool.
func (c *compiler) comparisonValue(n *syntax.Compare) expr {
	trueWhen, isOrdering := orderings[n.Ops[0]]
	if !isOrdering || len(n.Ops) > 1 {
		test := c.comparison(n)
		return func(f *frame) Value { return Bool(test(f)) }
	}
	op := operators[n.Ops[0]]
	first, second := c.expr(n.Left), c.expr(n.Comparators[0])
	at := c.site(n)
	return func(f *frame) Value {
		a, b := first(f), second(f)
		if a.IsInt() && b.IsInt() {
			return Bool(isOrdered(trueWhen, a.n, b.n))
		}
		f.at = at
		return f.t.compareValues(op, a, b)
	}
}

// isOrdered tests two ints against a row of orderings. Their order is 0, 1 or 2, and picks its bit. So one closure
// serves all six operators with no branch.
func isOrdered(trueWhen uint, a, b int64) bool {
	order := oneIf(a >= b) + oneIf(a > b)
	return (trueWhen>>order)&1 != 0
}

// comparison compiles one comparison, or a chain such as 0 <= i < n.
func (c *compiler) comparison(n *syntax.Compare) condition {
	first := c.expr(n.Left)
	rest := c.exprs(n.Comparators)
	at := c.site(n)
	if trueWhen, isOrdering := orderings[n.Ops[0]]; isOrdering && len(rest) == 1 {
		op := operators[n.Ops[0]]
		second := rest[0]
		return func(f *frame) bool {
			a, b := first(f), second(f)
			if a.IsInt() && b.IsInt() {
				return isOrdered(trueWhen, a.n, b.n)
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
