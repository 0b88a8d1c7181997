package study

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// countDown ends rules whose start gives one number.
const countDown = "\ndef moves(n): return [n - 1] if n > 0 else []\n"

func TestRangesStartWhereTheAssertsSay(t *testing.T) {
	for start, want := range map[string]string{
		"def start(a, i):\n assert 0 <= i < len(a)\n return a[i]":                        "1..6 0..7",
		"def start(*a):\n assert all(-99 <= x for x in a)\n return abs(sum(a))":          "-3..3",
		"def start(p: list[tuple[int, int]]):\n return sum(x * y for x, y in p)":         "1..6",
		"def start(p: list[tuple[int, int]]):\n assert min(map(min, p)) >= 0\n return 2": "0..6",
	} {
		if got := strings.Join(open(t, start+countDown, input.Ranges{}).Domain.Ranges().Words, " "); got != want {
			t.Errorf("the ranges of\n%s\nare %s; want %s", start, got, want)
		}
	}
}

func TestAListThatIsAnnotatedIsAVariable(t *testing.T) {
	s := searchOf(t, open(t, "def start(a: list[int]): return sum(a)"+countDown, ranges("1..2", "1..2")))
	if len(s.table.variables) != 1 {
		t.Errorf("the variables are %v; want a", s.table.variables)
	}
}

func TestAnUnknownKindNamesItsAnnotation(t *testing.T) {
	const source = "def start(edges): return sum(u * v for u, v in edges)" + countDown
	s, err := session.OpenSource(t.Context(), "test.py", []byte(source), session.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	_, err = New(t.Context(), s, input.Ranges{}, false, true, 0)
	if err == nil || !strings.Contains(diag.From(err).Report(), "list[tuple[int, int]], grundy.Tree") {
		t.Errorf("the error is %v", err)
	}
}

func TestLeavesOutChosenPositionsOnWhichTheRulesFail(t *testing.T) {
	st := open(t, "def start(n): return 60 // abs(n - 50)"+countDown, input.Ranges{})
	st.Budget = time.Hour
	report := &Report{}
	within, err := st.solveForReport(t.Context(), report)
	if err != nil || report.Faults != 1 || len(within) != int(st.Domain.Size())-1 {
		t.Errorf("%d positions and %d faults, with the error %v", len(within), report.Faults, err)
	}
}

func TestGrowsPositionsThatStartTakes(t *testing.T) {
	const source = "def start(s: str):\n assert s == s[::-1] and s.count('b') == 2\n return len(s)" + countDown
	s := searchOf(t, open(t, source, input.Ranges{Alphabet: "abc", Lengths: []string{"1..5"}}))
	isLong := func(p point) bool { return lengthOf(p[0]) > 10 && s.explorer.accepts(t.Context(), p) }
	if !slices.ContainsFunc(s.explorer.drawBeyond(t.Context(), 150, 0.8, 1), isLong) {
		t.Error("no long palindrome was drawn")
	}
}

func TestTriesAFormulaOnZeros(t *testing.T) {
	const source = "def moves(*a): return [a[:i] + (0,) + a[i + 1:] for i in range(len(a)) if a[i]]"
	s := searchOf(t, open(t, source, ranges("1..3", "1..3")))
	length := formula.Length.Of(s.table.variables[0].Leaf)
	f := &Formula{Subject: Losing}
	f.Body = formula.Compare(formula.Equal, formula.Remainder.By(length, 2), 0)
	s.noteFailuresBelow(t.Context(), &Report{Formulas: []*Formula{f}}, 0, time.Now().Add(time.Hour))
	if f.Below == nil || keyOf(f.Below.Point) != keyOf(point{eval.Tuple(eval.Int(0))}) {
		t.Errorf("%v fails at %+v; want (0,)", f.Body, f.Below)
	}
	if f.FailureBeyond() != f.Below {
		t.Error("the moves make zeros, and yet the failure does not count as one beyond the ranges")
	}
}

func TestZerosAreUnusualWherePlayMakesNone(t *testing.T) {
	const source = "def moves(a, b): return [(k, n - k) for n in (a, b) for k in range(1, n)]"
	if searchOf(t, open(t, source, ranges("1..9 1..9"))).areZerosUsual(t.Context(), 0) {
		t.Error("zeros are taken to be usual")
	}
}

func TestZerosAreUsualOnlyInTheParameterThatPlayEmpties(t *testing.T) {
	const source = "def moves(n, most): return [(n - k, 2 * k) for k in range(1, min(n, most) + 1)]"
	s := searchOf(t, open(t, source, ranges("1..9 1..9")))
	if !s.areZerosUsual(t.Context(), 0) {
		t.Error("play empties the heap, and yet its zeros are taken to be unusual")
	}
	if s.areZerosUsual(t.Context(), 1) {
		t.Error("no move sets the bound to 0, and yet its zeros are taken to be usual")
	}
}

func TestRangesStartAboveEndlessMoves(t *testing.T) {
	const source = "def moves(n, k):\n p = 1\n while p <= n:\n  yield n - p, k\n  p *= k"
	if got := open(t, source, input.Ranges{}).scope(); got != "0 <= n <= 30 and 2 <= k <= 31" {
		t.Errorf("the ranges are %s", got)
	}
}

func TestTriesTheOtherLettersOnShortStrings(t *testing.T) {
	const source = "def start(s: str):\n assert s.isdigit() and len(s) < 3\n return int(s)" + countDown
	s := searchOf(t, open(t, source, input.Ranges{}))
	hasNine := func(p point) bool { return strings.Contains(p[0].Str(), "9") }
	if !slices.ContainsFunc(s.explorer.drawBeyond(t.Context(), 100, 0, 0.1), hasNine) {
		t.Errorf("no 9 is tried beyond %s", s.scope())
	}
}

func TestPinsWhereAValueChanges(t *testing.T) {
	s := searchOf(t, open(t, "def moves(n): return [0] if n >= 4321 else []", ranges("0..100")))
	s.table.addTests(s.solveEach(t.Context(), []point{{eval.Int(90_000)}}, time.Hour))
	s.pinChanges(t.Context())
	for _, n := range []int64{4320, 4321} {
		if !s.explorer.seen[keyOf(point{eval.Int(n)})] {
			t.Errorf("%d was not solved", n)
		}
	}
}

func TestBreedsPositionsOfARareValue(t *testing.T) {
	const source = "def start(s: str): return int(s != s[::-1])" + countDown
	s := searchOf(t, open(t, source, input.Ranges{Alphabet: "abc", Lengths: []string{"1..5"}}))
	isLong := func(r record) bool { return r.size.length > 8 }
	if !slices.ContainsFunc(s.uncommon(Losing, s.breed(t.Context(), Losing, time.Hour)), isLong) {
		t.Error("no long palindrome was solved")
	}
}

func TestALongFormulaNeedsPositionsThatItsSearchHasNotSeen(t *testing.T) {
	s := searchOf(t, open(t, marbles, ranges("0..100")))
	solve := func(from int64) {
		for n := range int64(70) {
			s.table.addTests(s.solveEach(t.Context(), []point{{eval.Int(from + n)}}, time.Hour))
		}
	}
	solve(200)
	term := formula.Compare(formula.AtMost, formula.Remainder.By(s.table.variables[0].Leaf, 7), 1).Costing(30)
	s.foundAt = map[*formula.Term]int{term: len(s.table.records)}
	if !s.isThin(Losing, term) {
		t.Error("it is checked before any new position")
	}
	solve(300)
	if s.isThin(Losing, term) {
		t.Error("it is still a guess after 70 new positions")
	}
}

func TestTheRulesHelpersAreFeatures(t *testing.T) {
	const source = `
def is_lucky(x): return set(str(x)) <= set("47")
def is_prime(x): return x > 1 and all(x % d for d in range(2, x))
def wins(*a): return any(not wins(*b) for b in moves(*a))
def moves(*a): return [a[:i] + a[i + 1:] for i, x in enumerate(a) if is_lucky(x) or is_prime(x)]`
	st := open(t, source, ranges("1..3", "1..2"))
	var shapes []string
	for _, shape := range searchOf(t, st).table.mentions.Shapes {
		shapes = append(shapes, shape.Term.String()+" "+strings.Join(shape.Term.Definitions(), ""))
	}
	// The test for primes has become the one that all three languages have.
	if want := []string{"is_lucky(hole0) is_lucky", "is_prime(hole0) "}; !slices.Equal(shapes[len(shapes)-2:], want) {
		t.Errorf("the shapes are %q; want them to end in %q", shapes, want)
	}
	if prelude := strings.Join(st.preludeFor([]string{"is_lucky"}), "\n"); !strings.HasPrefix(prelude, "def is_lucky") {
		t.Errorf("the prelude is %q", prelude)
	}
}

func TestEndsWhateverTheRulesDo(t *testing.T) {
	for _, stuck := range []string{"while n > 60: pass", "if n > 60: yield from range(10**15)"} {
		st := open(t, "def moves(n):\n "+stuck+"\n if n: yield n - 1", ranges("0..40"))
		st.Budget, st.Patience = time.Second/2, time.Second/2
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		if _, err := st.Pattern(ctx, ""); ctx.Err() != nil {
			t.Errorf("with %q, the search ran on: %v", stuck, err)
		}
		cancel()
	}
}
