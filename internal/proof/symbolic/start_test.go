package symbolic

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
)

func begin(t *testing.T, source string, scope Scope) *Start {
	t.Helper()
	var start *Start
	file := loadSource(t, source)
	if err := automaton.Try(func() { start = Begin(t.Context(), file, scope) }); err != nil {
		t.Fatal(err)
	}
	return start
}

// checkEquivalent checks that two conditions hold for the same numbers.
func checkEquivalent(t *testing.T, what string, got, want *arith.Cond) {
	t.Helper()
	if mayHold(t.Context(), arith.Choose(got, arith.Not(want), want)) {
		t.Errorf("%s is wrong for some numbers", what)
	}
}

func TestStartAndResultAndCanonical(t *testing.T) {
	const source = `
from grundy import *
def start(n):
    assert n != 3
    return n + 1, 5
def canonical(a, b): return min(a, b), max(a, b)
def result(a, b): return DRAW if a == 7 else None
def moves(a, b): yield a - 1, b
`
	start := begin(t, source, Scope{Inputs: []Input{{Ints: []Bound{{Low: 2}}}}, Where: "n < 50"})
	if got, want := start.String(), "n >= 2 and (n < 50) and start accepts the position"; got != want {
		t.Errorf("the scope is %q; want %q", got, want)
	}
	n := start.Free[0]
	isInRange := arith.And(arith.AtMost(arith.Number(2), n), arith.Less(n, arith.Number(50)))
	checkEquivalent(t, "Holds", start.Holds, arith.And(isInRange, arith.Not(arith.Equal(n, arith.Number(3)))))
	if first := start.Parts[0].Cells; start.Size != 2 || !first[0].Same(n.Shift(1)) || !first[1].Same(arith.Number(5)) {
		t.Error("the first position is not (n + 1, 5)")
	}

	a, b := arith.Variable(0), arith.Variable(1)
	g := start.Game(t.Context(), []arith.Term{a, b})
	isDrawn := arith.Equal(a, arith.Number(7))
	checkEquivalent(t, "Final", g.Final[game.Draw], isDrawn)
	checkEquivalent(t, "the move", g.Moves[0].Holds, arith.Not(isDrawn))
	checkEquivalent(t, "Rep", arith.Equal(g.Rep[0], a), arith.AtMost(a, b))
	checkEquivalent(t, "Fault", g.Fault, arith.False)
}

// Python accepts each n here, so a None that is read as 0 must not take any out of the scope.
func TestNoneDoesNotNarrowTheScope(t *testing.T) {
	const last = "(None if n > 50 else 1)"
	for _, test := range []string{"[" + last + "].count(0) == 0", "max([" + last + "]) != 0"} {
		for source, where := range map[string]string{
			"def start(n):\n assert " + test + "\n return n\ndef moves(n): return []": "",
			"def moves(n): return []": test,
		} {
			file, scope := loadSource(t, source), Scope{Inputs: []Input{natural}, Where: where}
			var start *Start
			err := automaton.Try(func() { start = Begin(t.Context(), file, scope) })
			if !IsRefusal(err) && (err != nil || mayHold(t.Context(), arith.Not(start.Holds))) {
				t.Errorf("%s narrows the scope, with the error %v, in\n%s", test, err, source)
			}
		}
	}
}

// Python accepts each n here. The machine does not know what a loop has left in t, and must not take a guess for it.
func TestAFaultDoesNotNarrowTheScope(t *testing.T) {
	const last = "def last(n):\n t = 0\n for k in range(n): t = 1\n if n < 50: t = n\n return t\n"
	for _, c := range []struct{ start, where string }{
		{"assert last(n) < 50", ""},
		{"pass", "last(n) < 50"},
		{"for k in range(n):\n  assert k < 50\n  if last(n) < 50: break", ""},
	} {
		source := last + "def start(n):\n " + c.start + "\n return n\ndef moves(n): return []"
		start := begin(t, source, Scope{Inputs: []Input{natural}, Where: c.where})
		checkEquivalent(t, "Holds, in\n"+source, start.Holds, arith.True)
	}
}

func TestAnErrorAfterAFailedAssertIsOutOfScope(t *testing.T) {
	const source = "def start(n):\n assert n < 2\n return (5, 6)[n]\ndef moves(n): return []"
	start := begin(t, source, Scope{Inputs: []Input{natural}})
	checkEquivalent(t, "Holds", start.Holds, arith.Less(start.Free[0], arith.Number(2)))
}

func TestReadsAFormula(t *testing.T) {
	start := begin(t, "def moves(x, y): return []", twoNaturals)
	x, y := start.Free[0], start.Free[1]
	f := start.Read(t.Context(), "(0, 1)[x] < y", start.Free, true)
	checkEquivalent(t, "Fault", f.Fault, arith.Less(arith.Number(1), x))
	checkEquivalent(t, "Holds", arith.Or(f.Fault, f.Holds), arith.Or(f.Fault, arith.Less(x, y)))
}

func TestScopeMustFitTheRules(t *testing.T) {
	file := loadSource(t, "def moves(x, y): return []")
	for _, inputs := range [][]Input{{natural}, {natural, {}}, {natural, {Literal: "1", Ints: natural.Ints}}} {
		_, err := follow(t, file, Scope{Inputs: inputs})
		checkRefusal(t, err, "the scope does not fit the rules")
	}
}

func TestInputsAsConditions(t *testing.T) {
	for want, in := range map[string]Input{
		"x == 'ab'":              {Literal: "'ab'"},
		"x >= -2":                {Ints: []Bound{{Low: -2}}},
		"all(v >= 1 for v in x)": {Ints: []Bound{{Low: 1}}, List: true, AnyLength: true},
		"len(x) == 2 and x[0] >= 0 and x[1] == 4": {Ints: []Bound{{}, {Low: 4, Fixed: true}}, List: true},
	} {
		if got := strings.Join(in.conditions("x"), " and "); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}
