// Package formula holds the expressions that describe a game's values: it
// evaluates them over many positions at once, and writes them in Python, C++ and Go.
//
// An Op is a row that holds an operation's meaning, its cost and its spellings.
// ints.go, logic.go, lists.go and text.go hold the rows. frame.go evaluates a
// Term, print.go writes one, and source.go makes a whole function of it.
package formula

// Sort is the type of a term.
type Sort uint8

// The sorts. A Bool is held as 0 or 1, and a Text as the list of its code points.
const (
	Int Sort = iota
	Bool
	List
	Text
)

// Op is an operation. Exactly one of its functions is set, unless it is a leaf or a choice.
type Op struct {
	Sort Sort
	// Cost is how much it adds to a formula's length, as a reader feels it.
	Cost int
	// Unordered marks a list that Python can only go through, not index.
	Unordered bool

	// The templates are explained in print.go. C++ and Go share one, and natural
	// replaces that where no operand is negative.
	python, c, natural string
	sign               sign
	opposite           *Op // of a test
	// A proof cannot follow what is nonlinear, and can only test a tally or take its remainder.
	nonlinear, tally bool

	apply  func(out, a, b []int64) bool               // each row's ints to an int; false if one has no value
	reduce func(items []int64, b int64) (int64, bool) // a list, and perhaps an int, to an int
	view   func(out, items []int64) []int64           // appends a list made from a list
	each   func(out, items, body []int64) []int64     // the same, given the body's value at each item

	leaf   leaf
	number int64 // a variable's column, or a constant
}

type leaf uint8

const (
	notLeaf leaf = iota
	variable
	constant
	element
	index
)

// sign says when an operation's value cannot be negative.
type sign uint8

const (
	anySign       sign = iota
	neverNegative      // whatever its operands are
	keepsSign          // if they are not
)

// Term is an operation and its operands. A comprehension has its list in A, its
// body in B, and the leaf that names its items in C.
type Term struct {
	Op      *Op
	A, B, C *Term
	Cost    int
}

// Of applies the operation.
func (op *Op) Of(operands ...*Term) *Term {
	t := &Term{Op: op, Cost: op.Cost}
	for i, operand := range operands {
		*[...]**Term{&t.A, &t.B, &t.C}[i] = operand
		t.Cost += operand.Cost
	}
	return t
}

// Apply works an operation on ints over many rows. It reports false if some row has no value.
func (op *Op) Apply(out, a, b []int64) bool { return op.apply(out, a, b) }

// IsLinear reports whether a proof can follow the operation on some operands, of which the second may be nil.
func (op *Op) IsLinear(a, b *Term) bool {
	byConstant := b != nil && b.Op.leaf == constant
	switch {
	case op.nonlinear || b != nil && b.Op.tally && op.each == nil:
		return false
	case a != nil && a.Op.tally:
		return op.Sort == Bool || op == Remainder && byConstant
	case op == Multiply:
		return byConstant || a.Op.leaf == constant
	}
	return byConstant || op != Divide && op != Remainder
}

// IsLinear reports whether a proof can follow all of the term.
func (t *Term) IsLinear() bool {
	return t == nil || t.Op.IsLinear(t.A, t.B) && !(t.Op.each != nil && t.B.Op.tally) && t.A.IsLinear() && t.B.IsLinear() && t.C.IsLinear()
}

// Sort gives the term's type.
func (t *Term) Sort() Sort { return t.Op.Sort }

// Costing returns a copy of the term with another cost.
func (t *Term) Costing(cost int) *Term {
	copied := *t
	copied.Cost = cost
	return &copied
}

// Variable makes the leaf that reads a column of a Frame. natural says that it holds no negative number.
func Variable(name string, sort Sort, column int, natural bool) *Term {
	op := &Op{Sort: sort, Cost: 1, python: "7 " + name, c: "7 " + safeName(name), leaf: variable, number: int64(column)}
	if natural {
		op.sign = neverNegative
	}
	return op.Of()
}

// Element makes the leaf that stands for each item in the body of a comprehension.
func Element(name string) *Term {
	return (&Op{python: "7 " + name, c: "7 " + safeName(name), leaf: element}).Of()
}

// Index makes the leaf that stands for an item's place, from 0, in the body of a comprehension.
func Index(name string) *Term {
	return (&Op{Cost: 1, python: "7 " + name, c: "7 " + safeName(name), leaf: index, sign: neverNegative}).Of()
}

// Constant gives the value of a term that is a constant.
func (t *Term) Constant() (int64, bool) { return t.Op.number, t.Op.leaf == constant }

// Replace puts other terms in the place of some.
func (t *Term) Replace(with map[*Term]*Term) *Term {
	if other := with[t]; other != nil || t == nil {
		return other
	}
	a, b, c := t.A.Replace(with), t.B.Replace(with), t.C.Replace(with)
	if a == t.A && b == t.B && c == t.C {
		return t
	}
	return &Term{t.Op, a, b, c, t.Cost}
}

// Uses reports whether a term is or holds another.
func (t *Term) Uses(part *Term) bool {
	return t != nil && (t == part || t.A.Uses(part) || t.B.Uses(part) || t.C.Uses(part))
}

// free finds a leaf of some kind that no comprehension within the term binds.
func (t *Term) free(kind leaf) *Term {
	if t == nil || t.Op.leaf == kind {
		return t
	}
	found := t.A.free(kind)
	for _, operand := range []*Term{t.B, t.C} {
		if found == nil && t.Op.each == nil {
			found = operand.free(kind)
		}
	}
	return found
}
