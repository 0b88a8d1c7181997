package search

import (
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/formula"
)

// expectOnPairs fails unless a search has a formula that is right on some pairs far beyond its rows.
func expectOnPairs(t *testing.T, s *Search, value func(a, b int64) int64) {
	t.Helper()
	if s.survivor == nil {
		t.Fatal("no formula was found")
	}
	for a := int64(3); a < 3000; a += 71 {
		for b := int64(0); b < 3000; b += 1 + b/2 {
			if got := s.Evaluate(s.survivor, []Row{{Cells: position{{a}, {b}}}})[0]; got != value(a, b) {
				t.Fatalf("%v gives %d at (%d, %d); want %d", s.survivor, got, a, b, value(a, b))
			}
		}
	}
}

func started(t *testing.T, p Problem) *Search {
	s := New(p)
	s.ctx = t.Context()
	return s
}

func TestLearnsARecursionOnHalves(t *testing.T) {
	var value func(n, k int64) int64
	value = func(n, k int64) int64 {
		if n == 0 {
			return 1
		}
		return n + k - value(n/2, k)
	}
	s := started(t, ofPair(formula.Int, value))
	s.learnRecursions(1)
	expectOnPairs(t, s, value)
}

func TestLearnsARecursionAlongEuclidsAlgorithm(t *testing.T) {
	var value func(a, b int64) int64
	value = func(a, b int64) int64 {
		low, high := min(a, b), max(a, b)
		if low == 0 {
			return 0
		}
		return high/low - value(high%low, low)
	}
	s := started(t, ofPair(formula.Int, value))
	s.learnRecursions(1)
	expectOnPairs(t, s, value)
}

func TestRestatesAProblemOverWhatMatters(t *testing.T) {
	for want, value := range map[string]func(a, b int64) int64{
		"a":         func(a, _ int64) int64 { return a % 5 },
		"min(a, b)": func(a, b int64) int64 { return max(a, b) % (min(a, b) + 1) },
		"":          func(a, b int64) int64 { return a % (b + 1) },
	} {
		p := ofPair(formula.Int, value)
		got := ""
		if r := p.restated(); r != nil {
			got = r.features[0].String()
		}
		if got != want {
			t.Errorf("the first variable is %q; want %q", got, want)
		}
	}
}

func TestSearchesWhatAnOpeningLeaves(t *testing.T) {
	value := func(a []int64) int64 {
		if a[0] == 1 {
			return 0
		}
		return 7*slices.Max(a) - 3*countIf(a, func(n int64) bool { return n%2 == 1 }) + 5*a[0] - 11
	}
	s := started(t, ofList(formula.Int, []int64{1, 2, 3, 4, 7}, 4, value))
	s.tryLevel(0)
	if s.survivor != nil {
		t.Fatalf("the plain fit has found %v, so this tests nothing", s.survivor)
	}
	rests := s.bestRests(1)
	if len(rests) == 0 {
		t.Fatal("no opening was found")
	}
	r := rests[0]
	r.deepenTo(s.ctx, 0)
	if r.survivor != nil {
		s.consider(formula.If(r.opening.condition, r.opening.then, r.survivor))
	}
	expectToHold(t, s, value, longLists...)
}

func TestComparesTwoLongTerms(t *testing.T) {
	value := func(a, b int64) int64 { return bit(a%(b+1) < a/3) }
	s := started(t, ofPair(formula.Bool, value))
	s.tryExact(0)
	expectOnPairs(t, s, value)
}

func TestFindsTheBestWindowAndTheBestCut(t *testing.T) {
	total := func(a []int64) (sum int64) {
		for _, n := range a {
			sum += n
		}
		return sum
	}
	value := func(a []int64) int64 {
		window, cut := total(a), total(a)
		for i := range a {
			window = min(window, total(a[min(i, (len(a)-1)/2):][:len(a)/2+1]))
			cut = min(cut, max(total(a[:i]), total(a[i+1:])))
		}
		return 2*window - cut
	}
	s := started(t, ofList(formula.Int, []int64{1, 2, 5, 9}, 6, value))
	f := newFit(s.ctx, &s.Problem, s.wide.fitted, nil, 0, s.bound)
	s.consider(f.linearFormulas(f.newPool(true), 0)...)
	expectToHold(t, s, value, longLists...)
}

func TestPolishingPutsInAPlainerCondition(t *testing.T) {
	p := ofList(formula.Int, []int64{1, 2, 3, 6}, 5, func(a []int64) int64 {
		return []int64{slices.Max(a), slices.Min(a)}[len(a)%2]
	})
	a := p.Variables[0].Leaf
	halves := formula.Halves()[0]
	isEven := formula.Equal.Of(formula.Length.Of(halves[0].Of(a)), formula.Length.Of(halves[1].Of(a)))
	s := started(t, p)
	s.consider(formula.If(isEven, formula.Most.Of(a), formula.Least.Of(a)).Costing(readableCost))
	s.polish()
	if want := "max(a) if len(a) % 2 == 0 else min(a)"; s.survivor.String() != want {
		t.Errorf("got %v; want %s", s.survivor, want)
	}
}

func TestTakesATotalOffAScore(t *testing.T) {
	value := func(a []int64) (score int64) {
		for _, n := range a {
			score += n
		}
		return score - 2*min(a[0]%3, countIf(a, func(n int64) bool { return n == 1 }))
	}
	s := started(t, ofList(formula.Int, []int64{1, 2, 3, 5, 10, 17}, 4, value))
	f := newFit(s.ctx, &s.Problem, s.wide.fitted, nil, 0, s.bound)
	s.offset = s.findOffset(f.newPool(false))
	if s.offset == nil || s.offset.total.String() != "sum(a)" || s.offset.scale != -2 {
		t.Fatalf("the offset is %+v; want sum(a), less twice the rest", s.offset)
	}
	s.searchOffset(0)
	expectToHold(t, s, value, longLists...)
}

func TestFindsAScoreThatIsPaid(t *testing.T) {
	value := func(a, b int64) int64 { return -min(a/2+b, 2*a-a%3) }
	s := started(t, ofPair(formula.Int, value))
	s.tryLevel(0)
	expectOnPairs(t, s, value)
}

func TestTestsALoneFeature(t *testing.T) {
	value := func(a []int64) int64 {
		sum := int64(0)
		for _, n := range a {
			sum ^= n - 1
		}
		return bit(sum == 2)
	}
	s := started(t, ofList(formula.Bool, []int64{1, 2, 3, 4, 7}, 4, value))
	f := newFit(s.ctx, &s.Problem, s.wide.fitted, nil, 0, s.bound)
	s.consider(loneTests(f.newPool(false))...)
	expectToHold(t, s, value, append(longLists, []int64{12, 10, 1, 1, 1})...)
}
