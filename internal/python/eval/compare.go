package eval

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Equal reports whether a is b or a == b, as containers compare their items.
func (t *Thread) Equal(a, b Value) bool {
	// With the same pointer and the same word they are identical. Two ints have the same pointer, and need no more.
	if a.p == b.p && (a.n == b.n || a.IsInt()) {
		return a.n == b.n
	}
	return t.equalOther(a, b)
}

// equalOther is the rest of Equal.
func (t *Thread) equalOther(a, b Value) bool {
	if a.IsPlainTuple() && b.IsPlainTuple() {
		return t.CompareItems(Eq, a.tuple(), b.tuple())
	}
	return t.Compare(Eq, a, b)
}

// Less is Python's a < b.
func (t *Thread) Less(a, b Value) bool {
	if a.IsInt() && b.IsInt() {
		return a.n < b.n
	}
	return t.Compare(Lt, a, b)
}

// holds tells whether a comparison other than Ne is true of operands in an order, as cmp.Compare gives it.
func holds(op Op, order int) bool {
	switch op {
	case Eq:
		return order == 0
	case Lt:
		return order < 0
	case Le:
		return order <= 0
	case Gt:
		return order > 0
	}
	return order >= 0
}

// mirrored gives the comparison that says the same with the operands swapped.
func mirrored(op Op) Op {
	switch op {
	case Lt:
		return Gt
	case Le:
		return Ge
	case Gt:
		return Lt
	case Ge:
		return Le
	}
	return op
}

// Compare applies one of the operators from Eq to Ge.
func (t *Thread) Compare(op Op, a, b Value) bool {
	if a.IsInt() && b.IsInt() && op != Ne {
		return holds(op, cmp.Compare(a.n, b.n))
	}
	if (op == Eq || op == Ne) && a.isASCIIStr() && b.isASCIIStr() {
		return t.equalTexts(a, b) == (op == Eq)
	}
	if a.IsPlainTuple() && b.IsPlainTuple() {
		return t.compareTuples(op, a, b)
	}
	if a.operandClass() != nil || b.operandClass() != nil {
		return t.userCompare(op, a, b).Truth()
	}
	if op == Ne {
		return !t.Compare(Eq, a, b)
	}
	switch kind := a.Kind(); {
	case kind == KindStr && b.Kind() == KindStr:
		t.Work(a.length() / comparedBytesPerStep)
		return holds(op, strings.Compare(a.Str(), b.Str()))
	case a.IsNumber() && b.IsNumber():
		order, ordered := compareNumbers(a, b)
		return ordered && holds(op, order)
	case a.isSequence() && kind == b.Kind():
		return t.CompareItems(op, a.Items(), b.Items())
	}
	return t.compareByType(op, a, b)
}

// equalTexts compares two strs that are ASCII. Most are single letters, for which Go's == is slow.
func (t *Thread) equalTexts(a, b Value) bool {
	if a.n != b.n {
		return false
	}
	if a.length() == 1 {
		return a.Str()[0] == b.Str()[0]
	}
	t.Work(a.length() / comparedBytesPerStep)
	return a.Str() == b.Str()
}

// compareByType asks the Compare of each operand's type. op is not Ne.
func (t *Thread) compareByType(op Op, a, b Value) bool {
	for typ := a.Type(); typ != nil; typ = typ.Base {
		if typ.Compare != nil {
			if result, ok := typ.Compare(t, op, a, b); ok {
				return result
			}
		}
	}
	if compare := b.Type().Compare; compare != nil {
		if result, ok := compare(t, mirrored(op), b, a); ok {
			return result
		}
	}
	if op == Eq {
		if a.isSequence() && b.isSequence() { // one is a list, and the other a tuple
			t.mismatches++
		}
		return a == b
	}
	panic(Raise(TypeError, "'%v' not supported between instances of '%s' and '%s'", op, a.TypeName(), b.TypeName()))
}

// compareNumbers gives the order of two numbers, exactly, even for an int that no float equals. A NaN has no order.
func compareNumbers(a, b Value) (order int, ordered bool) {
	switch {
	case a.Kind() <= KindInt && b.Kind() <= KindInt: // bools and small ints
		return cmp.Compare(a.Int(), b.Int()), true
	case a.IsInteger() && b.IsInteger():
		return a.BigInt().Cmp(b.BigInt()), true
	case a.Kind() != KindFloat:
		order, ordered = compareNumbers(b, a)
		return -order, ordered
	case math.IsNaN(a.Float()):
		return 0, false
	case b.Kind() == KindFloat:
		return cmp.Compare(a.Float(), b.Float()), !math.IsNaN(b.Float())
	case b.IsInt() && -1<<mantissaBits < b.n && b.n < 1<<mantissaBits:
		return cmp.Compare(a.Float(), float64(b.n)), true
	}
	return big.NewFloat(a.Float()).Cmp(new(big.Float).SetInt(b.BigInt())), true
}

// CompareItems compares two sequences as tuples compare. op is not Ne.
func (t *Thread) CompareItems(op Op, a, b []Value) bool {
	if op == Eq && len(a) != len(b) {
		return false
	}
	// Most positions are tuples of ints, which this first part decides with no recursion.
	t.Work(len(a) / itemsPerStep)
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	switch {
	case i == len(a) || i == len(b):
		return holds(op, cmp.Compare(len(a), len(b)))
	case a[i].IsInt() && b[i].IsInt():
		return holds(op, cmp.Compare(a[i].n, b[i].n))
	}
	return t.orderItems(op, a[i:], b[i:]).Truth()
}

// orderItems is CompareItems, but gives whatever the comparison of the first items that differ gives.
func (t *Thread) orderItems(op Op, a, b []Value) (result Value) {
	t.Work(len(a) / itemsPerStep)
	i := 0
	t.descend()
	for i < len(a) && i < len(b) && t.Equal(a[i], b[i]) {
		i++
	}
	switch {
	case i == len(a) || i == len(b):
		result = Bool(holds(op, cmp.Compare(len(a), len(b))))
	case op == Eq:
		result = False
	default:
		result = t.compareValues(op, a[i], b[i])
	}
	t.ascend()
	return result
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
	if a == b {
		return true
	}
	if a.Kind() != b.Kind() {
		return false
	}
	if x, y := methodClass.Of(a), methodClass.Of(b); x != nil && y != nil {
		return x.self.IsAbsent() && *x == *y // as str.upper is, each time that it is looked up
	}
	return a.Kind() == KindStr && a.Str() == b.Str()
}
