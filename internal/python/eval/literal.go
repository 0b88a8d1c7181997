package eval

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Literal returns the value of a constant, a negated int, or a tuple of these.
func Literal(node syntax.Expr) (Value, bool) {
	switch n := node.(type) {
	case *syntax.Constant:
		return constantValue(n.Value)
	case *syntax.UnaryOp:
		if operand, plain := n.Operand.(*syntax.Constant); plain && n.Op == syntax.USub {
			if v, ok := operand.Value.(int64); ok {
				return Int(-v), true
			}
		}
	case *syntax.Tuple:
		items := make([]Value, len(n.Elts))
		for i, element := range n.Elts {
			item, ok := Literal(element)
			if !ok {
				return Value{}, false
			}
			items[i] = item
		}
		return Tuple(items...), true
	}
	return Value{}, false
}

// constantValue converts what the parser makes of a constant. It fails for those that rules cannot use, such as bytes.
func constantValue(parsed any) (Value, bool) {
	switch v := parsed.(type) {
	case nil:
		return None, true
	case bool:
		return Bool(v), true
	case int64:
		return Int(v), true
	case *big.Int:
		return BigInt(v), true
	case float64:
		return Float(v), true
	case string:
		return Str(v), true
	case syntax.Ellipsis:
		return ellipsis, true
	}
	return Value{}, false
}

// unsupportedConstant compiles one that Literal does not take, which keeps it from the native tier and the prover.
func (c *compiler) unsupportedConstant(n *syntax.Constant) expr {
	what, source := n.Value.(syntax.Unsupported).What, c.file.Source(n)
	if number, ok := imaginaryLiteral(source); ok {
		return constant(number)
	}
	if content, ok := bytesLiteral(source); ok && what == "bytes" {
		return constant(makeBytes(content))
	}
	return c.refused(n, what, "use ints, floats and plain strings")
}

var ellipsisClass = &Class[struct{}]{Type{Name: "ellipsis", Repr: func(*Thread, Value) string { return "Ellipsis" }}}

// ellipsis is the value of `...`.
var ellipsis = ellipsisClass.Make(struct{}{})
