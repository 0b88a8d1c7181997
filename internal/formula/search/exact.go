package search

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Most games are decided by who has more of something, or by whether a number of moves is even. This file finds such
// conditions exactly, over the features of a catalog.

// mostExact is how many conditions that fit the sample each method gives.
const mostExact = 12

// cheapestExact gives the first few of some conditions, from the cheapest.
func cheapestExact(found []*formula.Term) []*formula.Term {
	slices.SortStableFunc(found, byCost)
	return firstOf(found, mostExact)
}

// loneTests gives the conditions that test a single feature against a constant, and fit a pool's first rows.
func loneTests(p *pool) (found []*formula.Term) {
	rows := firstOf(p.rows, fittedRows)
	for _, feature := range p.features {
		for _, value := range []int64{1, 0} {
			if n, isMarked := soleValueOn(rows, feature.first, value); isMarked {
				found = append(found, formula.If(equalTo(feature.term, n), boolOf(value), boolOf(1-value)))
			}
		}
		limit, trueBelow, separates := separateByDifference(rows, feature.first, feature.first, [2]int64{1, 0})
		if separates {
			atMost := formula.Compare(formula.AtMost, feature.term, limit)
			found = append(found, formula.If(atMost, boolOf(bit(trueBelow)), boolOf(bit(!trueBelow))))
		}
	}
	return cheapestExact(found)
}

// soleValueOn looks for a number that a column has on just the rows with some value.
func soleValueOn(rows []Row, column []int32, value int64) (n int64, found bool) {
	first := slices.IndexFunc(rows, func(row Row) bool { return row.Value == value })
	if first < 0 {
		return 0, false
	}
	for i, row := range rows {
		if (column[i] == column[first]) != (row.Value == value) {
			return 0, false
		}
	}
	return int64(column[first]), true
}

// comparisons gives the conditions a <= b + c that fit the sample, where a or b may count twice. One of the two is
// among the cheapest features, or both are fairly cheap.
func (f *fit) comparisons(p *pool) (found []*formula.Term) {
	const (
		cheapest, fairlyCheap = 60, 1500
		mostFound             = 200
	)
	for i, a := range p.features {
		partners := min(i, cheapest)
		if i < fairlyCheap {
			partners = i
		}
		if len(found) > mostFound || f.ctx.Err() != nil {
			break
		}
		for _, b := range p.features[:partners] {
			for _, weights := range [...][2]int64{{1, 1}, {1, 2}, {2, 1}} {
				limit, trueBelow, separates := separateByDifference(p.rows, a.first, b.first, weights)
				if !separates {
					continue
				}
				left, right := formula.Multiply.By(a.term, weights[0]), formula.Multiply.By(b.term, weights[1])
				atMost := formula.Compare(formula.AtMost, formula.Subtract.Of(left, right), limit)
				found = append(found, formula.If(atMost, boolOf(bit(trueBelow)), boolOf(bit(!trueBelow))))
			}
		}
	}
	return cheapestExact(found)
}

// separateByDifference looks for a limit such that the weighted difference of two columns is at most that on just the
// true rows, or on just the false ones. Most pairs fail within a few rows.
func separateByDifference(rows []Row, a, b []int32, weights [2]int64) (limit int64, trueBelow, separates bool) {
	least := [2]int64{math.MaxInt64, math.MaxInt64} // by the rows' value
	most := [2]int64{math.MinInt64, math.MinInt64}
	// The last rows are of all sizes, and so rule a pair out sooner than the first, which are the smallest.
	for i := len(rows) - 1; i >= 0; i-- {
		difference := weights[0]*int64(a[i]) - weights[1]*int64(b[i])
		value := rows[i].Value & 1
		least[value] = min(least[value], difference)
		most[value] = max(most[value], difference)
		if most[0] >= least[1] && most[1] >= least[0] {
			return 0, false, false
		}
	}
	if most[0] == math.MinInt64 || most[1] == math.MinInt64 {
		return 0, false, false // all rows have one value
	}
	return min(most[0], most[1]), most[1] < most[0], true
}

func bit(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// paritySpan is all sums modulo 2 of some features' parities on a sample, in echelon form.
type paritySpan []parityVector

// parityVector is the rows on which a sum of features is odd.
type parityVector struct {
	odd     rowSet
	members uint64 // has a bit for each feature of the span that the sum holds
}

// reduce takes out of a vector all that the span can give. Each of the span's vectors is the only one from there on
// that has its first row.
func (s paritySpan) reduce(v parityVector) parityVector {
	for _, own := range s {
		if v.odd.has(own.odd.first()) {
			v = parityVector{odd: v.odd.xor(own.odd), members: v.members ^ own.members}
		}
	}
	return v
}

// parities gives the conditions that fit the sample, and say whether a sum is even: of any of the first core features,
// and of up to two others.
//
// What the span leaves of the others' parities must add up to what it leaves of the truth. So each takes one look-up.
func (f *fit) parities(p *pool) (found []*formula.Term) {
	const mostCore, rowsPerTerm, mostFound = 32, 6, 200
	sampled := f.whole.sample
	span := paritySpan{{odd: sampled, members: 1}}
	terms := []*formula.Term{nil} // the constant 1
	for _, feature := range p.features[:p.core] {
		v := span.reduce(parityVector{odd: oddRows(feature.first).and(sampled), members: 1 << len(terms)})
		if !v.odd.empty() && len(terms) < min(mostCore, len(p.rows)/rowsPerTerm) {
			span, terms = append(span, v), append(terms, feature.term)
		}
	}
	truth := span.reduce(parityVector{odd: trueRows(f.sample().values).and(sampled)})
	if truth.odd.empty() {
		return []*formula.Term{parityCondition(terms, truth.members)}
	}
	type reduced struct {
		term    *formula.Term
		members uint64
	}
	firstWith := map[rowSet]reduced{{}: {}} // by what the span leaves; nothing is left of no feature
	for _, feature := range p.features {
		v := span.reduce(parityVector{odd: oddRows(feature.first).and(sampled)})
		if other, completes := firstWith[v.odd.xor(truth.odd)]; completes && len(found) < mostFound {
			members := truth.members ^ v.members ^ other.members
			found = append(found, parityCondition(terms, members, feature.term, other.term))
		}
		if _, known := firstWith[v.odd]; !known {
			firstWith[v.odd] = reduced{term: feature.term, members: v.members}
		}
	}
	return cheapestExact(found)
}

func oddRows(values []int32) (rows rowSet) {
	for row, n := range values {
		rows[row/wordRows] |= uint64(n&1) << (row % wordRows)
	}
	return rows
}

// parityCondition says that the sum of some members of a span, and of some other terms, is odd. The first member is the
// constant 1. Any of the others may be nil.
func parityCondition(members []*formula.Term, chosen uint64, others ...*formula.Term) *formula.Term {
	for i, t := range members {
		if chosen>>i&1 == 1 {
			others = append(others, t)
		}
	}
	var sum *formula.Term
	for _, t := range others {
		if t != nil && isParity(t) {
			t = t.A
		}
		if sum == nil {
			sum = t
		} else if t != nil {
			sum = formula.Add.Of(sum, t)
		}
	}
	if sum == nil {
		return boolOf(int64(chosen & 1))
	}
	return equalTo(parityOf(sum), 1-int64(chosen&1)).Costing(sum.Cost + 1)
}
