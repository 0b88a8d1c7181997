package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A score is often the best of a few plans, each of which has a formula. Each of those is never above the score, and
// on each row one of them equals it. That finds the plans without the conditions under which each is the best.

// addBound keeps a candidate if it is on one side of the value on all rows of the sample.
func (n *numeric) addBound(c candidate, values []int64) {
	const mostBounds = 4000
	isAbove, isBelow := false, false
	for row, want := range n.sample().values {
		isAbove = isAbove || values[row] > want
		isBelow = isBelow || values[row] < want
		if isAbove && isBelow {
			return
		}
	}
	if isBelow && len(n.lower) < mostBounds {
		n.lower = append(n.lower, c)
	}
	if isAbove && len(n.upper) < mostBounds {
		n.upper = append(n.upper, c)
	}
}

// tryExtremes offers the value as the greatest of a few lower bounds, and as the least of a few upper ones.
func (n *numeric) tryExtremes() {
	const mostPlans = 4
	for plans := 2; plans <= mostPlans; plans++ {
		n.cover(formula.Max, n.lower, nil, n.whole.sample, plans)
		n.cover(formula.Min, n.upper, nil, n.whole.sample, plans)
	}
}

// cover joins so many more bounds to a term, which may be nil, so that one is right on each of the rows that are left.
func (n *numeric) cover(op *formula.Op, bounds []candidate, sofar *formula.Term, left rowSet, plans int) {
	const mostFollowed = 6
	gain := func(c candidate) int { return c.right.and(left).count() - c.term.Cost }
	// Some bound must be right on its share of the rows, and the order in which they are joined does not matter.
	isLikely := func(c candidate) bool { return c.right.and(left).count()*plans >= left.count() }
	var likely []candidate
	for _, c := range bounds {
		if isLikely(c) {
			likely = append(likely, c)
		}
	}
	n.work -= workPerRanking * len(bounds)
	slices.SortStableFunc(likely, func(a, b candidate) int { return gain(b) - gain(a) })
	for _, c := range firstOf(likely, mostFollowed) {
		joined := c.term
		if sofar != nil {
			joined = op.Of(sofar, c.term)
		}
		rest := left.without(c.right)
		switch {
		case joined.Cost >= n.bound || n.spent():
		case !rest.empty():
			n.cover(op, bounds, joined, rest, plans-1)
		case n.confirm(n.whole, joined):
			n.offer(joined)
		}
	}
}
