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
		if len(tests) == 2 {
			return eitherTest(tests[0], tests[1], decisive)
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
	value := c.operand(node)
	return func(f *frame) bool { return value.get(f).Truth() }
}

// eitherTest is `first or second` or, if false is what decides, `first and second`.
//
//go:noinline
func eitherTest(first, second condition, decisive bool) condition {
	if decisive {
		return func(f *frame) bool { return first(f) || second(f) }
	}
	return func(f *frame) bool { return first(f) && second(f) }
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
	first := c.operand(n.Left)
	links := c.links(n)
	at := c.site(n)
	return func(f *frame) (result Value) {
		a := first.get(f)
		for i := range links {
			link := &links[i]
			b := link.operand.get(f)
			f.at = at
			switch {
			case link.trueWhen == 0:
				result = Bool(f.t.Test(link.operator, a, b))
			case a.IsInt() && b.IsInt():
				result = Bool(isOrdered(link.trueWhen, a.n, b.n))
			default:
				result = f.t.compareValues(operators[link.operator], a, b)
			}
			if i+1 < len(links) && !result.Truth() {
				break
			}
			a = b
		}
		return result
	}
}

// link is an operator in a chain of comparisons, and the operand after it.
type link struct {
	operator syntax.Operator
	trueWhen uint // its row of orderings, or 0 for in and is
	operand  operand
}

func (c *compiler) links(n *syntax.Compare) []link {
	links := make([]link, len(n.Ops))
	for i, operator := range n.Ops {
		links[i] = link{operator, orderings[operator], c.operand(n.Comparators[i])}
	}
	return links
}

// isOrdered tests two ints against a row of orderings. Their order is 0, 1 or 2, and picks its bit. So one closure
// serves all six operators with no branch.
func isOrdered(trueWhen uint, a, b int64) bool {
	order := oneIf(a >= b) + oneIf(a > b)
	return (trueWhen>>order)&1 != 0
}

// comparison compiles one comparison, or a chain such as 0 <= i < n.
func (c *compiler) comparison(n *syntax.Compare) condition {
	first := c.operand(n.Left)
	links := c.links(n)
	at := c.site(n)
	if len(links) == 1 {
		return oneComparison(first, links[0], n.Comparators[0], at)
	}
	return func(f *frame) bool {
		a := first.get(f)
		for i := range links {
			link := &links[i]
			b := link.operand.get(f)
			if a.IsInt() && b.IsInt() && link.trueWhen != 0 {
				if !isOrdered(link.trueWhen, a.n, b.n) {
					return false
				}
			} else {
				f.at = at
				if !f.t.Test(link.operator, a, b) {
					return false
				}
			}
			a = b
		}
		return true
	}
}

// oneComparison compiles one that is no chain. node is its second operand.
//
//go:noinline
func oneComparison(first operand, only link, node syntax.Expr, at site) condition {
	operator, trueWhen, second := only.operator, only.trueWhen, only.operand
	if trueWhen == 0 {
		return func(f *frame) bool {
			a, b := first.get(f), second.get(f)
			f.at = at
			return f.t.Test(operator, a, b)
		}
	}
	op := operators[operator]
	if number, isLiteral := intLiteral(node); isLiteral {
		return func(f *frame) bool {
			a := first.get(f)
			if a.IsInt() {
				return isOrdered(trueWhen, a.n, number)
			}
			f.at = at
			return f.t.Compare(op, a, Int(number))
		}
	}
	return func(f *frame) bool {
		a, b := first.get(f), second.get(f)
		if a.IsInt() && b.IsInt() {
			return isOrdered(trueWhen, a.n, b.n)
		}
		f.at = at
		return f.t.Compare(op, a, b)
	}
}
