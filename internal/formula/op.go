package formula

// Sort is the type of a term.
type Sort uint8

// The sorts. A Bool is held as 0 or 1, and a Text as the list of its code points. rows.go says how a Table is held.
const (
	Int Sort = iota
	Bool
	List
	Text
	Table     // rows of ints, all of one length: a grid, a list of edges or of pairs
	TextTable // rows of letters, all of one length
)

// Largest bounds the size of every int in a Frame, so that no sum overflows.
const Largest = 1 << largestBits

const largestBits = 56

// Op is an operation.
type Op struct {
	// Sort is that of its result.
	Sort Sort
	// Cost is how much it adds to a formula's length, as a reader feels it.
	Cost int
	// Unordered marks a list that Python can only go through, not index.
	Unordered bool

	// Its spellings are templates, which print.go explains.
	python   string
	c        string // for both C++ and Go; "" if that is the same as python
	cNatural string // a plainer c, for when the first operand cannot be negative and the second is a constant

	noun    string // names a part of a formula that it is the outermost operation of
	borrows string // the name of the user's own function that it calls, or ""

	sign      sign
	opposite  *Op  // of a test, if it has one
	nonlinear bool // a proof cannot follow it
	wide      bool // it gives a *big.Int in Go, or a list of them; only widen.go makes such operations
	tally     bool // it counts binary digits, so a proof can only test it or take its remainder

	// Its meaning is exactly one of these functions, unless it is a leaf, a choice, a fold or a part of a tuple.
	apply  func(out, a, b []int64) bool               // each row's ints to an int; false if some row has no value
	reduce func(items []int64, b int64) (int64, bool) // a list, and perhaps an int, to an int, if it has a value
	view   func(out, items []int64) []int64           // appends to out a list that it makes from a list
	each   func(out, items, body []int64) []int64     // the same for a comprehension, given its body at each item
	// derive is a view that may have a second operand, and reports whether it has a value.
	derive func(out, items, other []int64) ([]int64, bool)
	folds  bool // it runs an accumulator, which Frame.fold evaluates

	thresholds []int64 // of Passed

	leaf   leafKind
	number int64 // a variable's column, a constant's value, a field's place, or a fold's first value
}

// sign says when an operation's value cannot be negative.
type sign uint8

const (
	anySign       sign = iota
	neverNegative      // whatever its operands are
	keepsSign          // if its operands are not negative
)

// Of applies the operation to at most three operands.
func (op *Op) Of(operands ...*Term) *Term {
	var slots [3]*Term
	cost := op.Cost
	for i, operand := range operands {
		slots[i] = operand
		cost += operand.Cost
	}
	return &Term{Op: op, A: slots[0], B: slots[1], C: slots[2], Cost: cost}
}

// Apply works an operation on ints over as many rows as out has. It reports false if some row has no value.
// An operation on one int ignores b.
func (op *Op) Apply(out, a, b []int64) bool { return op.apply(out, a, b) }

func (op *Op) isComprehension() bool { return op.each != nil }

// IsLinear reports whether a proof can follow the operation on some operands, of which the second may be nil.
func (op *Op) IsLinear(a, b *Term) bool {
	if op.nonlinear {
		return false
	}
	if b != nil && b.Op.tally && !op.isComprehension() {
		return false
	}
	byConstant := b != nil && b.isConstant()
	if a != nil && a.Op.tally {
		return op.Sort == Bool || (op == Remainder && byConstant)
	}
	switch op {
	case Multiply:
		return byConstant || a.isConstant()
	case Divide, Remainder:
		return byConstant
	}
	return true
}

// truth holds a Bool as an int.
func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func abs(n int64) int64 { return max(n, -n) }
