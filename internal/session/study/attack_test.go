package study

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// searchOf solves the ranges of a study, and prepares a search that has no time limit to speak of.
func searchOf(t *testing.T, st *Study) *formulaSearch {
	t.Helper()
	st.Budget = time.Hour
	s, _, err := st.newFormulaSearch(t.Context(), t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRulesRefuteAFormulaWithoutASearch(t *testing.T) {
	const source = "def moves(n): return [n - k for k in ((1, 2) if n < LIMIT else (1, 3)) if k <= n]"
	for limit, isWrong := range map[string]bool{"5000": true, "10**15": false} {
		s := searchOf(t, open(t, strings.Replace(source, "LIMIT", limit, 1), ranges("0..40")))
		term := formula.Compare(formula.Equal, formula.Remainder.By(s.table.variables[0].Leaf, 3), 0)
		_, c := s.holdAgainstRules(t.Context(), Losing, term, nil)
		if (c != nil) != isWrong || c != nil && c.Point[0].Int() < 5000 {
			t.Errorf("with the limit %s, the contradiction is %+v", limit, c)
		}
	}
}

func TestTriesTheLimitsThatTheRulesName(t *testing.T) {
	const source = `
LONG = 20
def start(*a):
    assert max(a) <= 10**9
    return 1 + (len(a) > LONG + 5) + (a[0] == 10**4)` + countDown
	s := searchOf(t, open(t, source, ranges("1..3", "1..3")))
	if got := fewLimits(s.namedLimits(t.Context())); !slices.Equal(got, []int64{25, 10_000}) {
		t.Errorf("the limits are %v", got)
	}
	points := s.pointsAtLimits(t.Context(), formula.True)
	if !slices.ContainsFunc(points, func(p point) bool { return lengthOf(p[0]) > 25 }) {
		t.Error("no list is longer than the limit")
	}
	if !slices.ContainsFunc(points, func(p point) bool { return slices.Contains(numbersOf(p[0]), 10_000) }) {
		t.Error("no list holds the limit")
	}
}

func TestSolvesFarLongerListsWhereTheyAreQuick(t *testing.T) {
	s := searchOf(t, open(t, "def start(*a): return len(set(a))"+countDown, ranges("1..3", "1..3")))
	hasManyValues := func(r record) bool { return len(distinctItems(r.Point[0].Items())) > 12 }
	if !slices.ContainsFunc(s.solveFarOut(t.Context(), time.Hour), hasManyValues) {
		t.Error("no list with many different items was solved")
	}
}

func TestARivalStandsWhereTheRulesContradictAFormula(t *testing.T) {
	const source = "def moves(n): return [n - k for k in (1, 2) if k <= n]"
	s := searchOf(t, open(t, source, ranges("0..40")))
	n := s.table.variables[0].Leaf
	right := formula.Compare(formula.Equal, formula.Remainder.By(n, 3), 0)
	wrong := formula.And(right, formula.Compare(formula.AtMost, n, 5000))
	_, c := s.holdAgainstRules(t.Context(), Losing, wrong, nil)
	if c == nil {
		t.Fatalf("%v is not contradicted", wrong)
	}
	s.refuted[Losing] = refutedFormula{term: wrong, at: c}
	s.pursuits[Losing] = &pursuit{}
	rival := s.standingRival(t.Context(), Losing, search.Finding{Formula: wrong})
	if rival == nil || rival.String() != right.String() {
		t.Errorf("the rival is %v; want %v", rival, right)
	}
}

func TestAConstantOnAFewPositionsIsNoGuess(t *testing.T) {
	const source = "def start(n):\n assert 0 < n < 4\n return 2 * len(str(n))" + countDown
	s := searchOf(t, open(t, source, input.Ranges{}))
	if s.isFairGuess(Losing, formula.True) {
		t.Error("True is a fair guess")
	}
}

func TestPositionsThatFillGapsInTheRangesAreNoLargerTests(t *testing.T) {
	s := searchOf(t, open(t, stones, input.Ranges{}))
	s.explorer.ranOutOfTime = true
	s.table.addTests(s.table.records[:100])
	if !s.hasFewTests(Losing, formula.True) {
		t.Error("positions within the ranges count as larger ones")
	}
	var longer []point
	for n := range int64(40) {
		longer = append(longer, point{input.Ints([]int64{1, 1, 1, 1, 1 + n}, eval.Tuple)})
	}
	s.table.addTests(s.solveEach(t.Context(), longer, time.Hour))
	if s.hasFewTests(Losing, formula.True) {
		t.Error("40 longer lists are too few")
	}
}

func TestAFormulaFromFewValuesIsAGuess(t *testing.T) {
	const source = `
def start(n):
    assert n < 7
    return n
def moves(n): return [n - 1] if n and str(n ** n) else []`
	if f := findLosing(t, open(t, source, ranges("1..6"))); f.Status != session.Guessed {
		t.Errorf("%v is %s; want a guess", f.Body, f.Status)
	}
}

func TestUsesTheUsersFeature(t *testing.T) {
	const source = `
from grundy import WIN, LOSS
BASE = 37
def scramble(n): return pow(n, 5, BASE)
def result(n): return LOSS if scramble(n) % 3 == 1 else WIN
def moves(n): return []`
	st := open(t, source, ranges("0..100"))
	if err := st.Use("mixed=scramble(n) + comb(3, 3)"); err != nil {
		t.Fatal(err)
	}
	f := findLosing(t, st)
	if f.Body == nil {
		t.Fatal("no formula was found")
	}
	code := formula.Source(formula.Python, f.Function)
	for _, want := range []string{"from math import comb", "BASE = 37", "def scramble", "return mixed % 3 == 2"} {
		if !strings.Contains(code, want) {
			t.Errorf("%q is not in:\n%s", want, code)
		}
	}
	for _, bad := range []string{"n % 2", "n=1", "x==1", "x=(", "mixed=1"} {
		if st.Use(bad) == nil {
			t.Errorf("%s is taken as a feature", bad)
		}
	}
}

func TestKindsHaveEachValueOnce(t *testing.T) {
	for _, c := range []struct {
		parameters string
		spec       input.Ranges
		want       int
	}{
		{"p: Permutation", ranges("", "1..4"), 1 + 2 + 6 + 24},
		{"edges: Tree", ranges("", "1..5"), 1 + 1 + 3 + 16 + 125},
		{"n, edges: Graph", ranges("1..4", "1..4"), 1 + 2 + 8 + 64},
		{"g: Grid", ranges("0..1", "1..2"), 2 + 4 + 4 + 16},
		{"g: TextGrid", input.Ranges{Alphabet: ".#x", Lengths: []string{"2"}}, 81},
	} {
		source := "from grundy import *\ndef start(" + c.parameters + "): return 0\ndef moves(n): return []"
		s := searchOf(t, open(t, source, c.spec))
		distinct := map[string]bool{}
		for _, r := range s.table.records {
			distinct[keyOf(r.Point)] = true
		}
		if len(distinct) != c.want || len(s.table.records) != c.want {
			t.Errorf("%s has %d values, %d distinct; want %d", c.parameters, len(s.table.records), len(distinct), c.want)
		}
	}
}

func TestChoosesRangesThatStartAccepts(t *testing.T) {
	const source = "def start(k, a):\n    assert len(set(a)) == len(a) == 2 * k\n    return k\n" +
		"def moves(k): return range(k)"
	const want = "1 <= k <= 7 and 1 <= len(a) <= 4 and all(1 <= x <= 6 for x in a)"
	if got := open(t, source, input.Ranges{}).scope(); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
