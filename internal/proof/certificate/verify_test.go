package certificate

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// The proofs here are written by hand, so that they owe nothing to the search. Most are of this game, in which a move
// takes one stone. The even heaps are lost, and the Grundy value is n % 2.
const takeOne = "def moves(n):\n if n > 0: yield n - 1\n"

// takeOneFromAny is the same game, on a list of heaps.
const takeOneFromAny = "def moves(*a): return [a[:i] + (h - 1,) + a[i + 1:] for i, h in enumerate(a) if h > 0]\n"

// Automata over binary digits. For one number, a state's row says where the digits 0 and 1 lead.
var (
	everything = &automaton.DFA{Next: []int32{0, 0}, Accept: []bool{true}}
	nothing    = &automaton.DFA{Next: []int32{0, 0}, Accept: []bool{false}}
	even       = &automaton.DFA{Next: []int32{0, 1, 0, 1}, Accept: []bool{true, false}} // the state is the last digit
	odd        = &automaton.DFA{Next: []int32{0, 1, 0, 1}, Accept: []bool{false, true}}
	positive   = &automaton.DFA{Next: []int32{0, 1, 1, 1}, Accept: []bool{false, true}}

	// parity accepts n and n % 2. The second number is 0 up to the last symbol, in which the two digits are equal.
	parity = &automaton.DFA{
		Next: []int32{
			0, 1, 3, 2, // after the digits 0 and 0
			0, 1, 3, 2, // after 1 and 0
			3, 3, 3, 3, // after 1 and 1, which must be the last
			3, 3, 3, 3, // dead
		},
		Accept: []bool{true, false, true, false},
	}
	everyPair = &automaton.DFA{Next: []int32{0, 0, 0, 0}, Accept: []bool{true}}
	noPair    = &automaton.DFA{Next: []int32{0, 0, 0, 0}, Accept: []bool{false}}
)

// evenHeapsLose gives a proof for takeOne, with some changes made to it.
func evenHeapsLose(changes ...change) *Proof {
	p := &Proof{
		Scope:  symbolic.Scope{Inputs: []symbolic.Input{{Ints: []symbolic.Bound{{Low: 0}}}}},
		System: automaton.Binary,
		Cells:  []symbolic.Bound{{Low: 0}},
		Region: everything,
		Rank:   [][]int64{{1}},
		Values: Values{Losing: even},
		Claims: []Claim{{Subject: Losing, Formula: "n % 2 == 0"}},
	}
	for _, change := range changes {
		change(p)
	}
	return p
}

type change func(*Proof)

func digits(system automaton.System) change { return func(p *Proof) { p.System = system } }
func scopeFrom(low int64) change            { return func(p *Proof) { p.Scope.Inputs[0].Ints[0].Low = low } }
func cells(bounds ...symbolic.Bound) change { return func(p *Proof) { p.Cells = bounds } }
func region(set *automaton.DFA) change      { return func(p *Proof) { p.Region = set } }
func rank(sums ...[]int64) change           { return func(p *Proof) { p.Rank = sums } }
func losing(set *automaton.DFA) change      { return func(p *Proof) { p.Losing = set } }
func drawn(set *automaton.DFA) change       { return func(p *Proof) { p.Drawn = set } }
func grundy(set *automaton.DFA) change      { return func(p *Proof) { p.Values = Values{Grundy: set} } }
func claims(all ...Claim) change            { return func(p *Proof) { p.Claims = all } }
func claim(subject, formula string) change  { return claims(Claim{Subject: subject, Formula: formula}) }

func anyLength(p *Proof) {
	p.Scope.Inputs[0].List = true
	p.Scope.Inputs[0].AnyLength = true
}

func verify(t *testing.T, source string, p *Proof) (scope string, err error) {
	t.Helper()
	file, err := rules.Load(t.Context(), "test.py", []byte("from grundy import *\n"+source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Verify(t.Context(), file, p)
}

// Rules for the tests. Those that differ from takeOne only far out would fool any table.
const (
	misere      = "misere = True\n" + takeOne
	endsInDraw  = takeOne + "def result(n):\n if n == 0: return DRAW\n"
	endsInWin   = takeOne + "def result(n):\n if n == 0: return WIN\n"
	byParity    = takeOne + "def canonical(n): return n % 2\n"
	toThreeHeap = "def moves(n):\n if n > 0: yield Sum(n - 1, n // 2, n // 2)\n" // the two halves cancel
	farOut      = " if n == 10**12: "
)

func TestSoundProofsAreAccepted(t *testing.T) {
	oddHeapsLose := []change{losing(odd), claim(Losing, "n % 2 == 1")}
	for _, c := range []struct {
		name, rules string
		proof       *Proof
	}{
		{"outcomes", takeOne, evenHeapsLose()},
		{"an automaton as the claim", takeOne, evenHeapsLose(claims(Claim{Subject: Losing, Automaton: even}))},
		{"Grundy values", takeOne, evenHeapsLose(grundy(parity), claim(Grundy, "n % 2"))},
		{"outcomes from Grundy values", takeOne, evenHeapsLose(grundy(parity))},
		{"a rank whose first sum never falls", takeOne, evenHeapsLose(rank([]int64{0}, []int64{1}))},
		{"misère play", misere, evenHeapsLose(oddHeapsLose...)},
		{"a result", endsInWin, evenHeapsLose(oddHeapsLose...)},
		{"a result in misère play", "misere = True\n" + endsInWin, evenHeapsLose()},
		{"draws", endsInDraw, evenHeapsLose(losing(nothing), drawn(everything), claim(Drawn, "True"))},
		{"canonical forms", byParity, evenHeapsLose()},
		{"sums", toThreeHeap, evenHeapsLose(grundy(parity))},
		{"cells below 0", "def moves(n):\n if n > -3: yield n - 1\n",
			evenHeapsLose(cells(symbolic.Bound{Low: -3}), claim(Losing, "n % 2 == 1"))},
		{"a list of any length", takeOneFromAny,
			evenHeapsLose(anyLength, grundy(parity), claim(Losing, "xor(h % 2 for h in a) == 0"))},
	} {
		if _, err := verify(t, c.rules, c.proof); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestVerifyGivesTheScope(t *testing.T) {
	// This claim is false at 0, which the scope leaves out.
	scope, err := verify(t, takeOne, evenHeapsLose(scopeFrom(1), claim(Losing, "n % 2 == 0 and n > 0")))
	if scope != "n >= 1" || err != nil {
		t.Errorf("got %q and %v", scope, err)
	}
}

// broken is a proof, or rules, with one fault. The checker must refuse it for that fault, and not for another.
type broken struct {
	name, rules string
	proof       *Proof
	reason      string
}

func checkRefused(t *testing.T, cases []broken) {
	t.Helper()
	for _, c := range cases {
		if _, err := verify(t, c.rules, c.proof); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.reason)
		}
	}
}

func TestMalformedProofsAreRefused(t *testing.T) {
	countsDigits := &automaton.DFA{Next: []int32{1, 1, 0, 0}, Accept: []bool{true, false}}
	checkRefused(t, []broken{
		{"no proof", takeOne, nil, "no digits"},
		{"base 1", takeOne, evenHeapsLose(digits(automaton.System{Radix: 1})), "no digits"},
		{"tables of another base", takeOne, evenHeapsLose(digits(automaton.System{Radix: 3})), "table does not fit"},
		{"a scope of other rules", "def moves(x, y): return []\n", evenHeapsLose(), "scope does not fit"},
		{"no cells", takeOne, evenHeapsLose(cells()), "positions are not those of the rules"},
		{"no region", takeOne, evenHeapsLose(region(nil)), "table does not fit"},
		{"no values", takeOne, evenHeapsLose(losing(nil)), "table does not fit"},
		{"values that count digits", takeOne, evenHeapsLose(losing(countsDigits)), "after leading zeros"},
		{"too many weights", takeOne, evenHeapsLose(rank([]int64{1, 1})), "rank does not fit"},
	})
}

func TestErrorsInTheRulesAreFound(t *testing.T) {
	const reason = "may raise an error"
	const zeroOrError = "0 * (1, 1)[2 * (n == 10**12)]"
	checkRefused(t, []broken{
		{"in start", takeOne + "def start(n): return n + " + zeroOrError, evenHeapsLose(), reason},
		{"in canonical", takeOne + "def canonical(n): return n % 2 + " + zeroOrError, evenHeapsLose(), reason},
		{"in result", takeOne + "def result(n): assert n != 10**12", evenHeapsLose(), reason},
		{"in moves", takeOne + " assert n != 10**12", evenHeapsLose(), reason},
	})
}

func TestOpenRegionsAreRefused(t *testing.T) {
	const first, move, canonical = "a first position is outside", "a move leaves", "a canonical form is outside"
	fromOne := symbolic.Bound{Low: 1}
	justOne := symbolic.Bound{Low: 1, Fixed: true}
	justOneRegion := region(automaton.Constant(true))
	checkRefused(t, []broken{
		{"an empty region", takeOne, evenHeapsLose(region(nothing)), first},
		{"a bound above the scope's", takeOne, evenHeapsLose(cells(fromOne)), first},
		{"a fixed cell that varies", takeOne, evenHeapsLose(scopeFrom(1), cells(justOne), justOneRegion), first},
		{"a move out of the set", takeOne, evenHeapsLose(scopeFrom(1), region(positive)), move},
		{"a move below the bound", takeOne, evenHeapsLose(scopeFrom(1), cells(fromOne)), move},
		{"a far move below 0", takeOne + farOut + "yield -1", evenHeapsLose(), move},
		{"one part of a sum", takeOne + farOut + "yield Sum(1, -1)", evenHeapsLose(grundy(parity)), move},
		{"a canonical form outside", byParity, evenHeapsLose(scopeFrom(1), region(positive)), canonical},
		{"a canonical form that has another", takeOne + "def canonical(n): return n // 2", evenHeapsLose(), canonical},
	})
}

func TestEndlessPlayIsRefused(t *testing.T) {
	const rises, stays = "raises the rank", "does not lower the rank"
	// In the last two of these games the supposed values do follow from the moves. Only the rank shows the fault.
	checkRefused(t, []broken{
		{"no rank", takeOne, evenHeapsLose(rank()), stays},
		{"a rank that rises", takeOne, evenHeapsLose(rank([]int64{-1})), rises},
		{"a rise before a fall", takeOne, evenHeapsLose(rank([]int64{-1}, []int64{1})), rises},
		{"a far pass", takeOne + farOut + "yield n", evenHeapsLose(), stays},
		{"a far move upward", takeOne + farOut + "yield n + 1", evenHeapsLose(), rises},
		{"counting up for ever", "def moves(n): yield n + 1", evenHeapsLose(rank([]int64{-1})), "falls without end"},
	})
}

func TestWrongValuesAreRefused(t *testing.T) {
	const reason = "values do not follow"
	checkRefused(t, []broken{
		{"the wrong heaps lose", takeOne, evenHeapsLose(losing(odd), claim(Losing, "n % 2 == 1")), reason},
		{"a far winning move", takeOne + farOut + "yield 0", evenHeapsLose(), reason},
		{"a far result", takeOne + "def result(n):\n" + farOut + "return WIN", evenHeapsLose(), reason},
		{"normal values in misère play", misere, evenHeapsLose(), reason},
		{"draws that are not there", takeOne, evenHeapsLose(drawn(odd)), reason},
		{"draws that are left out", endsInDraw, evenHeapsLose(losing(nothing)), reason},
		{"no Grundy value anywhere", takeOne, evenHeapsLose(grundy(noPair)), reason},
		{"every Grundy value everywhere", takeOne, evenHeapsLose(grundy(everyPair)), reason},
		{"a far Grundy value", takeOne + farOut + "yield 0", evenHeapsLose(grundy(parity)), reason},
		{"a far sum", takeOne + farOut + "yield Sum(1, 1)", evenHeapsLose(grundy(parity)), reason},
		{"Grundy values in misère play", misere, evenHeapsLose(grundy(parity)), "no Grundy values"},
		{"Grundy values with a result", endsInWin, evenHeapsLose(grundy(parity)), "no Grundy values"},
		{"outcomes of sums", toThreeHeap, evenHeapsLose(), "takes a formula for its Grundy value"},
		{"outcomes of a list", takeOneFromAny, evenHeapsLose(anyLength), "takes a formula for its Grundy value"},
	})
}

func TestWrongClaimsAreRefused(t *testing.T) {
	const reason = "does not agree"
	right := Claim{Subject: Losing, Formula: "n % 2 == 0"}
	onList := func(c change) *Proof { return evenHeapsLose(anyLength, grundy(parity), c) }
	checkRefused(t, []broken{
		{"none", takeOne, evenHeapsLose(claims()), "claims nothing"},
		{"one heap too many", takeOne, evenHeapsLose(claim(Losing, "n % 2 == 0 or n == 10**12 + 1")), reason},
		{"one heap too few", takeOne, evenHeapsLose(claim(Losing, "n % 2 == 0 and n != 10**12")), reason},
		{"a far error", takeOne, evenHeapsLose(claim(Losing, "(1, 0)[n % 2 + 2 * (n == 10**12 + 1)]")), reason},
		{"the second of two", takeOne, evenHeapsLose(claims(right, Claim{Subject: Drawn, Formula: "n == 7"})), reason},
		{"an automaton", takeOne, evenHeapsLose(claims(Claim{Subject: Losing, Automaton: odd})), reason},
		{"a Grundy value", takeOne, evenHeapsLose(grundy(parity), claim(Grundy, "n % 2 + (n == 10**12)")), reason},
		{"a Grundy value from outcomes", takeOne, evenHeapsLose(claim(Grundy, "n % 2")), "no Grundy values"},
		{"an unknown subject", takeOne, evenHeapsLose(claim("winning", "n % 2 == 0")), "say nothing of"},
		{"a wrong xor", takeOneFromAny, onList(claim(Losing, "xor(h % 3 for h in a) == 0")), reason},
		{"draws of a list", takeOneFromAny, onList(claim(Drawn, "xor(h % 2 for h in a) == 0")), "no Grundy values"},
		{"wins of a list", takeOneFromAny, onList(claim("winning", "xor(h % 2 for h in a) == 0")), "say nothing of"},
		{"an automaton for a list", takeOneFromAny, onList(claims(Claim{Subject: Losing, Automaton: even})), "cannot read"},
	})
}
