package search

import (
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/formula"
)

// catalogOf gives a search, and a fit on its rows with a small catalog.
func catalogOf(t *testing.T, p Problem) (*Search, *fit, *catalog) {
	const size = 12_000
	s := New(p)
	s.ctx = t.Context()
	f := newFit(s.ctx, &s.Problem, s.distinctRows(s.wide.fitted), nil, 1, s.bound)
	return s, f, f.newCatalog(size)
}

// sumOfGaps adds up every other gap of a list, from the first: a feature that only a pipeline gives.
func sumOfGaps(a []int64) (sum int64) {
	for i := 1; i < len(a); i += 2 {
		sum += a[i] - a[i-1]
	}
	return sum
}

func largestPrefixSum(a []int64) int64 {
	sums := slices.Clone(a)
	for i := 1; i < len(sums); i++ {
		sums[i] += sums[i-1]
	}
	return slices.Max(sums)
}

func TestTheCatalogGivesAScore(t *testing.T) {
	value := func(a []int64) int64 { return 3*largestPrefixSum(a[min(1, len(a)-1):]) - 2*slices.Max(a) + 1 }
	p := ofList(formula.Int, []int64{-4, -1, 2, 3, 7}, 5, value)
	p.Within = slices.DeleteFunc(p.Within, func(row Row) bool { return len(row.Cells[0]) == 1 })
	s, f, c := catalogOf(t, p)
	s.consider(f.linearFormulas(c.pool, 0)...)
	expectToHold(t, s, value, []int64{9, -1, 14, -30, 8, 7}, []int64{2, -2, 1, 30, -11, 6, 6})
}

func TestTheCatalogGivesAComparison(t *testing.T) {
	value := func(a []int64) int64 { return bit(2*sumOfGaps(a) > slices.Max(a)) }
	s, f, c := catalogOf(t, ofList(formula.Bool, []int64{1, 2, 4, 5, 9}, 5, value))
	s.consider(f.comparisons(c.pool)...)
	expectToHold(t, s, value, longLists...)
}

func TestTheCatalogGivesAParity(t *testing.T) {
	value := func(a []int64) int64 {
		return (slices.Max(a) + a[0] + int64(len(a)) + slices.Sorted(slices.Values(a))[max(len(a)-2, 0)]) % 2
	}
	p := ofList(formula.Bool, []int64{1, 2, 4, 5, 9}, 5, value)
	p.Within = slices.DeleteFunc(p.Within, func(row Row) bool { return len(row.Cells[0]) == 1 })
	s, f, c := catalogOf(t, p)
	s.consider(f.parities(c.pool)...)
	expectToHold(t, s, value, longLists...)
}

func TestFindsTheBestOfAFewPlans(t *testing.T) {
	value := func(a, b int64) int64 { return max(a-b, b/2, a/3) }
	p := ofPair(formula.Int, value)
	found := Find(t.Context(), p).Formula
	if found == nil || found.Op != formula.Max || !p.Fits(found) {
		t.Errorf("got %v; want the greatest of three terms", found)
	}
}

func TestSearchesEachSideOfASetting(t *testing.T) {
	value := func(a, b int64) int64 {
		if b == 0 {
			return a * a % 7
		}
		return a%(b+1) + b/2
	}
	s := New(ofPair(formula.Int, value))
	s.ctx = t.Context()
	s.splitIntoCases(0)
	if s.survivor == nil || s.Evaluate(s.survivor, []Row{{Cells: position{{500}, {41}}}})[0] != value(500, 41) {
		t.Errorf("got %v", s.survivor)
	}
}

func TestAPeriodThatWasHardlySeenIsThin(t *testing.T) {
	for longest, isThin := range map[int]bool{6: true, 10: false} {
		p := ofList(formula.Bool, []int64{1, 2}, longest, func(a []int64) int64 {
			return bit(len(a)%3 == 2 && a[0] == 1)
		})
		a := p.Variables[0].Leaf
		term := formula.And(equalTo(formula.Remainder.By(formula.Length.Of(a), 3), 2), equalTo(itemAt(a, 0), 1))
		if p.hasUnseenPeriod(term) != isThin {
			t.Errorf("on lists of up to %d items, %v is thin: %t", longest, term, !isThin)
		}
	}
}
