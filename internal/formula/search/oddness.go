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

// The worst tricks are charged as terms are listed, so that a search meets the plain formula first.

// listedTrick is what such a trick costs.
const listedTrick = 3

// role says what kind of number a term is.
type role uint8

const (
	numberRole role = iota // made of the Int variables alone
	sizeRole               // the length of a list, or the gcd of its items, which others may well be divided by
	tallyRole              // any other number that sums a list up
	truthRole              // a Bool, as 0 or 1
)

func roleOf(feature *formula.Term) (r role) {
	switch {
	case feature.Op == formula.Count:
		return truthRole
	case feature.Op == formula.CommonGcd || feature.Op == formula.Length && feature.A.A == nil:
		return sizeRole
	}
	feature.Walk(func(part *formula.Term) bool {
		if part.IsSummary() && part.Op != formula.Height && part.Op != formula.Width && part.Op != formula.At {
			r = tallyRole
		}
		return true
	})
	return r
}

// roleAfter gives the role of what an operation makes of a, and of b if that is not nil.
func roleAfter(a, b *entry) role {
	if b == nil || b.isConstant() {
		return min(a.role, tallyRole)
	}
	if a.role == numberRole && b.role == numberRole {
		return numberRole
	}
	return tallyRole
}

// surchargeFor charges for arithmetic with a truth, for dividing by a tally, and for the product, the gcd or the
// common bits of two.
func surchargeFor(op *formula.Op, a, b *entry) int {
	divides := op == formula.Divide || op == formula.Remainder
	mixesDigits := op == formula.Gcd || op == formula.BitAnd || op == formula.BitOr
	switch {
	case a.role == truthRole || b.role == truthRole,
		divides && (b.role == tallyRole || b.role == sizeRole && !a.isLeaf()),
		op == formula.Multiply && a.role == tallyRole && b.role == tallyRole,
		mixesDigits && a.role != numberRole && b.role != numberRole:
		return listedTrick
	}
	return 0
}
