package search

import "github.com/grundy-dev/grundy/internal/formula"

// Some short formulas are right only by a trick, which no person would think of or learn from. A whole formula is
// charged for each such trick, so that a longer and plainer one is taken if there is one.

// What the tricks cost.
const (
	slightTrick = 2
	plainTrick  = 4
)

// priced gives a formula at its cost with the charges for its tricks. It may be nil.
func priced(t *formula.Term) *formula.Term {
	if t == nil {
		return nil
	}
	charge := 0
	t.Walk(func(part *formula.Term) bool {
		charge += chargeFor(part)
		return true
	})
	if charge == 0 {
		return t // a copy of a variable would no longer be that variable
	}
	return t.Costing(t.Cost + charge)
}

// chargeFor looks only at a term's outermost operation, and at what that is applied to.
func chargeFor(t *formula.Term) int {
	if t.A == nil || t.B == nil || t.C != nil || t.A.Sort() != formula.Int || t.B.Sort() != formula.Int {
		return 0
	}
	a, b := t.A, t.B
	switch {
	case isParity(t) && a.Op == formula.Multiply && !isConstant(a.A):
		return slightTrick // a product that stands for "and"
	case isConstant(a) || isConstant(b):
		return 0
	case a.Op == formula.Count || b.Op == formula.Count:
		return slightTrick // arithmetic with a truth
	case isBitwise(t) && sharesInput(a, b) && a.Cost+b.Cost > 4:
		return plainTrick // such as x ^ (x // 2 + 1). The short ones, such as n & (n - 1), are idioms.
	case (t.Op == formula.Divide || t.Op == formula.Remainder) && !isSumOfVariables(b):
		return slightTrick
	case t.Sort() == formula.Bool && isSmallRemainder(a) != isSmallRemainder(b):
		return slightTrick // such as n % 3 > k
	}
	return 0
}

func isBitwise(t *formula.Term) bool {
	return t.Op == formula.Xor || t.Op == formula.BitAnd || t.Op == formula.BitOr
}

func isSmallRemainder(t *formula.Term) bool { return t.Op == formula.Remainder && isConstant(t.B) }

func isParity(t *formula.Term) bool {
	if !isSmallRemainder(t) {
		return false
	}
	modulus, _ := t.B.Constant()
	return modulus == 2
}

func isSumOfVariables(t *formula.Term) bool {
	switch t.Op {
	case formula.Add, formula.Subtract, formula.Multiply, formula.Min, formula.Max, formula.Gcd:
		return isSumOfVariables(t.A) && isSumOfVariables(t.B)
	}
	return t.A == nil || t.Op == formula.Length || t.Op == formula.CommonGcd
}

// sharesInput reports whether two terms both read one Int.
func sharesInput(a, b *formula.Term) (shares bool) {
	a.Walk(func(part *formula.Term) bool {
		shares = shares || part.A == nil && part.Sort() == formula.Int && !isConstant(part) && b.Uses(part)
		return !part.IsSummary()
	})
	return shares
}
