package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/formula"
)

func countIf(items []int64, passes func(int64) bool) (count int64) {
	for _, n := range items {
		count += bit(passes(n))
	}
	return count
}

// ofList poses a function of every list of some items, up to a length.
func ofList(sort formula.Sort, items []int64, longest int, value func(a []int64) int64) Problem {
	variables := []Variable{variable("a", formula.List, 0)}
	return pose(variables, allLists(items, longest), sort, func(p position) int64 { return value(p[0]) })
}

// reasoned gives a search that has done the reasoning of some levels, and no plain search.
func reasoned(t *testing.T, p Problem, levels int) *Search {
	s := New(p)
	s.ctx = t.Context()
	for level := 0; level < levels && s.survivor == nil; level++ {
		s.reason(level)
	}
	return s
}

// expectToHold fails unless a search has a formula that is right on some lists that it has not seen.
func expectToHold(t *testing.T, s *Search, value func(a []int64) int64, lists ...[]int64) {
	t.Helper()
	if s.survivor == nil {
		t.Fatal("no formula was found")
	}
	for _, a := range lists {
		if got := s.Evaluate(s.survivor, []Row{{Cells: position{a}}})[0]; got != value(a) {
			t.Errorf("%v gives %d at %v; want %d", s.survivor, got, a, value(a))
		}
	}
}

var longLists = [][]int64{{9, 1, 1, 14, 3, 1, 1, 8, 7}, {2, 2, 1, 30, 11, 6, 6, 5, 1, 12}, {1, 1, 1, 5, 7, 9, 3, 2}}

func TestFitsAScoreAsAWeightedSum(t *testing.T) {
	value := func(a []int64) int64 {
		return 7*slices.Max(a) - 3*countIf(a, func(n int64) bool { return n%2 == 1 }) + 5*a[0] - 11
	}
	expectToHold(t, reasoned(t, ofList(formula.Int, []int64{1, 2, 3, 4, 7}, 4, value), 1), value, longLists...)
}

func TestReducesAListToCounts(t *testing.T) {
	value := func(a []int64) int64 {
		ones, even := countIf(a, func(n int64) bool { return n == 1 }), countIf(a, func(n int64) bool { return n%2 == 0 })
		return bit(ones > even || ones%2 == 1)
	}
	expectToHold(t, reasoned(t, ofList(formula.Bool, []int64{1, 2, 3, 4, 5}, 5, value), 1), value, longLists...)
}

func TestLearnsAFold(t *testing.T) {
	value := func(a []int64) (r int64) {
		for _, n := range a {
			r = max(r, n) - 1
		}
		return r
	}
	s := New(ofList(formula.Int, []int64{1, 2, 3, 4, 5, 6}, 4, value))
	s.ctx = t.Context()
	s.consider(s.learnFolds(1)...)
	expectToHold(t, s, value, longLists...)
}

func TestLearnsAMachine(t *testing.T) {
	value := func(a []int64) int64 { // whether the parities spell a multiple of 3 in binary
		n := int64(0)
		for _, item := range a {
			n = 2*n + item%2
		}
		return bit(n%3 == 0)
	}
	s := New(ofList(formula.Bool, []int64{1, 2}, 9, value))
	s.consider(s.learnMachines()...)
	expectToHold(t, s, value, longLists...)
}

func TestAMissSaysWhatMatters(t *testing.T) {
	noise := []int64{17, 3, 99, 41, 8, 64, 23}
	s := reasoned(t, ofList(formula.Int, []int64{1, 2, 3, 4}, 6, func(a []int64) int64 {
		return noise[countIf(a, func(n int64) bool { return n%2 == 1 })] * noise[len(a)] % 101
	}), 1)
	lessons := s.Lessons(t.Context())
	facts := strings.Join(lessons.Facts, "\n")
	for _, want := range []string{"The order of a does not matter.", "only x % 2 matters", "depends only on"} {
		if !strings.Contains(facts, want) {
			t.Errorf("%q is not among:\n%s", want, facts)
		}
	}
	if lessons.Reduced == nil || len(lessons.Reduced.Names) != 2 {
		t.Errorf("the reduced table is %+v; want one over two counts", lessons.Reduced)
	}
}

func TestTellingRowsAreWhereARivalDiffers(t *testing.T) {
	p := ofNumber(formula.Bool, func(n int64) int64 { return bit(n%3 == 0) })
	n := p.Variables[0].Leaf
	found := Finding{Formula: equalTo(formula.Remainder.By(n, 3), 0)}
	found.Rivals = []*formula.Term{formula.Or(found.Formula, equalTo(n, 1000))}
	var candidates []Row
	for id := 900; id < 1100; id++ {
		candidates = append(candidates, Row{Cells: position{{int64(id)}}, ID: id})
	}
	if picked := p.Telling(found, candidates); len(picked) != 1 || picked[0].ID != 1000 {
		t.Errorf("picked %v; want 1000 alone", picked)
	}
}

func TestWeighsIntsAgainstEachOther(t *testing.T) {
	for want, holds := range map[string]func(a, b int64) bool{
		"5 * b == 2 * a + 1": func(a, b int64) bool { return 2*a+1 == 5*b },
		"3 * a <= 2 * b + 4": func(a, b int64) bool { return 3*a <= 2*b+4 },
	} {
		p := ofPair(formula.Bool, func(a, b int64) int64 { return bit(holds(a, b)) })
		p.Within, p.HeldOut = p.allRows(), nil
		s := New(p)
		s.consider(s.balances()...)
		if s.survivor == nil || s.survivor.String() != want {
			t.Errorf("got %v; want %s", s.survivor, want)
		}
	}
}
