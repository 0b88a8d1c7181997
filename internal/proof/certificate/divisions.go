package certificate

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has all that the checker knows of a quotient, a remainder or a product of two unknowns.
//
// # The lemma
//
// Let a == q * d + r and b == p * d + s, where r and s are at least 0 and less than d. Put t == a - b + s. Then
//
//	t == (q - p) * d + r,
//
// so q - p is the quotient of t by d, and r is its remainder. For any constant k it follows that q - p >= k exactly
// when t >= k * d. And if -k * d <= t < (k + 1) * d, then r is one of t + k * d, ..., t, ..., t - k * d.
// Those statements are linear. The checker takes them for each k up to the proof's reach.
//
// A product is such an a, with r == 0. It is also 0 if a factor is, and odd exactly when both are.

// divisionFacts gives a fact for each of the tracks of a division.
func divisionFacts(d *symbolic.Division, reach int64) []*arith.Cond {
	ofRemainder, ofQuotient := arith.True, arith.True
	if len(d.Alike) == 0 || d.IsProduct {
		ofRemainder, ofQuotient = compareWithZero(d, reach)
	}
	ofRemainder = arith.And(ofRemainder, implies(isDefined(d), arith.Less(d.Remainder, d.Divisor)))
	for _, other := range d.Alike {
		remainders, quotients := compare(d, other, reach)
		ofRemainder = arith.And(ofRemainder, remainders)
		ofQuotient = arith.And(ofQuotient, quotients)
	}
	if !d.IsProduct {
		return []*arith.Cond{ofRemainder, ofQuotient}
	}
	if len(d.Loops) > 0 { // the facts below cost much there, and seldom help
		return []*arith.Cond{arith.And(ofRemainder, ofQuotient)}
	}
	// Either factor of a product may be the small one.
	swapped := &symbolic.Division{Dividend: d.Dividend, Divisor: d.Quotient, Quotient: d.Divisor, IsProduct: true}
	remainders, quotients := compareWithZero(swapped, 1)
	ofZero := implies(isZero(d.Divisor), isZero(d.Dividend))
	bothOdd := arith.And(isOdd(d.Quotient), isOdd(d.Divisor))
	ofParity := implies(isDefined(d), arith.Choose(bothOdd, isOdd(d.Dividend), arith.Not(isOdd(d.Dividend))))
	return []*arith.Cond{arith.And(ofRemainder, ofQuotient, remainders, quotients, ofZero, ofParity)}
}

// compareWithZero is compare, with 0 == 0 * d + 0. For the remainder, a reach above 1 would cost much and tell little.
func compareWithZero(d *symbolic.Division, reach int64) (ofRemainder, ofQuotient *arith.Cond) {
	zero := &symbolic.Division{Divisor: d.Divisor}
	remainderReach := int64(1)
	if len(d.Loops) > 0 && !d.IsProduct { // its dividend has the most tracks
		remainderReach = 0
	}
	ofRemainder, _ = compare(d, zero, remainderReach)
	_, ofQuotient = compare(d, zero, reach)
	return ofRemainder, ofQuotient
}

// isDefined says where a division says anything.
func isDefined(d *symbolic.Division) *arith.Cond {
	if d.IsProduct {
		return arith.And(isPositive(d.Divisor), arith.AtMost(arith.Number(0), d.Quotient))
	}
	return isPositive(d.Divisor)
}

// compare gives what the lemma says of the remainder of one division, and of its quotient, given another.
func compare(d, other *symbolic.Division, reach int64) (ofRemainder, ofQuotient *arith.Cond) {
	t := d.Dividend.Minus(other.Dividend).Plus(other.Remainder)
	reaches := func(k int64) *arith.Cond { return arith.AtMost(d.Divisor.Times(k), t) }

	ofRemainder = arith.Or(arith.Not(reaches(-reach)), reaches(reach+1))
	for k := -reach; k <= reach; k++ {
		ofRemainder = arith.Or(ofRemainder, arith.Equal(d.Remainder, t.Minus(d.Divisor.Times(k))))
	}
	ofQuotient = arith.True
	for k := -reach; k <= reach+1; k++ {
		isAhead := arith.AtMost(other.Quotient.Shift(k), d.Quotient)
		ofQuotient = arith.And(ofQuotient, arith.Choose(reaches(k), isAhead, arith.Not(isAhead)))
	}
	applies := arith.And(isDefined(d), isDefined(other), arith.Equal(d.Divisor, other.Divisor))
	return implies(applies, ofRemainder), implies(applies, ofQuotient)
}
