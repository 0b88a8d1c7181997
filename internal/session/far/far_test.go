package far_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/far"
)

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func open(t *testing.T, source string, use session.ProofUse) *session.Session {
	t.Helper()
	options := session.Options{Answerers: []func(*session.Session) session.Answerer{far.New}}
	s := must(session.OpenSource(context.Background(), "rules.py", []byte(source), options))(t)
	t.Cleanup(s.Close)
	s.Proofs = use
	return s
}

func position(t *testing.T, s *session.Session, text string) session.Position {
	t.Helper()
	return must(s.Position(t.Context(), input.Fields(text), false))(t)
}

// holdAgainstSearch compares what a proof says of a position, and of its best moves, with a search.
// It reports false if no proof answers.
func holdAgainstSearch(t *testing.T, proving, searching *session.Session, text string) bool {
	t.Helper()
	const allBest = 1000
	got := must(proving.SolveByProof(t.Context(), position(t, proving, text), session.Query{Best: allBest}))(t)
	if got == nil {
		return false
	}
	want := must(searching.Solve(t.Context(), position(t, searching, text), session.Query{All: true}))(t)
	grundyDiffers := got.Grundy != game.None && got.Grundy != want.Grundy
	if got.Outcome != want.Outcome || grundyDiffers || got.Over() != want.Over() {
		t.Errorf("%s: got %+v, want %+v, in\n%s", text, got.Value, want.Value, proving.Source)
	}
	keeping := map[string]bool{} // where the moves lead that keep the outcome
	for _, c := range want.Choices {
		if c.Worth.Outcome == want.Outcome {
			keeping[want.To(c).RepKey()] = true
		}
	}
	for _, c := range got.Choices[:got.Best] {
		if !keeping[got.To(c).RepKey()] {
			t.Errorf("%s: the move to %s is no best one, in\n%s", text, proving.Rules.Text(got.To(c)), proving.Source)
		}
	}
	missesSome := got.Outcome == game.Win && got.BestCount != game.None && got.Best < len(keeping)
	if missesSome || got.Best == 0 && len(keeping) > 0 {
		t.Errorf("%s: got %d best moves, want %d, in\n%s", text, got.Best, len(keeping), proving.Source)
	}
	return true
}

// randomRules writes a game on two ints, whose moves are steps and runs of several kinds.
func randomRules(chance *rand.Rand) string {
	var text strings.Builder
	if chance.IntN(3) == 0 {
		text.WriteString("misere = True\n")
	}
	text.WriteString("def moves(x, y):\n")
	for range 2 {
		a, b := 1+chance.IntN(3), chance.IntN(3)
		text.WriteString([]string{
			fmt.Sprintf("    if x >= %d and y >= %d: yield x - %[1]d, y - %[2]d\n", a, b),
			fmt.Sprintf("    if y >= %d: yield x, y - %[1]d\n", a),
			fmt.Sprintf("    for k in range(%d, x + 1, %d): yield x - k, y\n", a, b+1),
			fmt.Sprintf("    for k in range(y // %d): yield x, k\n", a),
			fmt.Sprintf("    for k in range(1, min(y, %d) + 1): yield x, y - k\n", a+b),
		}[chance.IntN(5)])
	}
	return text.String()
}

func TestRandomGamesAgreeWithSearch(t *testing.T) {
	games := 4
	if more, err := strconv.Atoi(os.Getenv("GRUNDY_GAMES")); err == nil {
		games = more
	}
	chance := rand.New(rand.NewPCG(3, 4))
	proved := 0
	for range games {
		source := randomRules(chance)
		proving, searching := open(t, source, session.ProofsAlways), open(t, source, session.NoProofs)
		if !holdAgainstSearch(t, proving, searching, "70 90") {
			continue
		}
		proved++
		for range 20 {
			holdAgainstSearch(t, proving, searching, fmt.Sprint(chance.IntN(70), chance.IntN(70)))
		}
	}
	t.Logf("%d of %d games were proved", proved, games)
	if proved == 0 {
		t.Error("no game was proved")
	}
}

const (
	steps   = "def moves(n):\n    yield from range(max(n - 2, 0), n)\n"
	halving = "def moves(n): return [n - k for k in range(1, n // 2 + 1)]"
	wythoff = `def moves(x, y):
    for k in range(1, x + 1): yield x - k, y
    for k in range(1, y + 1): yield x, y - k
    for k in range(1, min(x, y) + 1): yield x - k, y - k`
	bash = "def moves(n, m): return [(n - k, m) for k in range(1, min(n, m) + 1)]"
	nim  = `def moves(*heaps):
    for i, h in enumerate(heaps):
        for left in range(h): yield heaps[:i] + (left,) + heaps[i + 1:]`
	fallingNim = `def moves(*heaps):
    for i, h in enumerate(heaps):
        for left in range(h): yield tuple(sorted(heaps[:i] + (left,) + heaps[i + 1:], reverse=True))`
	setsGlobal = `def start(n, k):
    global K
    K = k
    return n
def moves(n): return range(max(n - K, 0), n)`
	withDraws = `from grundy import DRAW, WIN
def result(n): return DRAW if n == 1 else WIN if n == 0 else None
def moves(n): return [n - k for k in (2, 4) if k <= n]`
)

func TestEachKindOfLawAgreesWithSearch(t *testing.T) {
	for name, c := range map[string]struct{ source, positions string }{
		"Fibonacci digits": {wythoff, "40 50; 21 34; 34 21; 0 0; 0 7; 30 30"},
		"a parameter":      {bash, "300 99; 301 99; 50 70; 0 3; 41 5"},
		"any length":       {nim, "20 12 17; 3 5 6; 1 2 4 8 7; 0"},
		"misère":           {"misere = True\n" + nim, "20 12 17; 1 1 9; 1 1; 1 1 1; 5 1; 0 0; 2 2"},
		"a falling list":   {"misere = True\n" + fallingNim, "20 17 12; 5 1; 9 3 1"},
		"draws":            {withDraws, "100; 101; 102; 103; 104; 0; 1"},
		"a global":         {setsGlobal, "100 3; 101 3; 100 4; 101 4; 102 3"},
		"sums":             {bash, "40 3 + 30 3; 41 3 + 5 3 + 2 3; 9 3 + 9 3"},
	} {
		t.Run(name, func(t *testing.T) {
			proving, searching := open(t, c.source, session.ProofsAlways), open(t, c.source, session.NoProofs)
			for text := range strings.SplitSeq(c.positions, ";") {
				if !holdAgainstSearch(t, proving, searching, text) {
					t.Errorf("%s has no proof", text)
				}
			}
		})
	}
}

// Past the change, the near formula n % 3 == 0 is wrong at each of these positions.
func TestRulesThatChangeFarOffAreNotAnsweredByTheNearFormula(t *testing.T) {
	for _, change := range []string{
		"if n == 3_000_000_000: yield n - 3",
		"if n == 3 * 10**17: yield n - 3",
		"if n * n == 9 * 10**18: yield n - 3",
	} {
		s := open(t, steps+"    "+change, session.ProofsBeyondSearch)
		for text, want := range map[string]game.Outcome{"3*10**18": game.Win, "3*10**18+1": game.Loss} {
			got := must(s.SolveByProof(t.Context(), position(t, s, text), session.Query{Best: 1}))(t)
			if got != nil && got.Outcome != want {
				t.Errorf("with %q, %s is a %v", change, text, got.Outcome)
			}
		}
	}
}

// The rules get a list in place of a tuple only once they have shown that they need one, which may be far off.
func TestProofsCompareListsAsPlayDoes(t *testing.T) {
	const source = `def start(n): return n, %s
def moves(n, steps):
    yield from [(n - k, steps) for k in steps if k <= n]
    if %s and steps == [1, 2]: yield n - 3, steps`
	for _, c := range []struct {
		steps, condition, text string
		want                   game.Outcome
	}{
		{"[1, 2]", "n == 30000", "3*10**17", game.Win},
		{"[1, 2]", "n >= 3", "3*10**17+3", game.Win},
		{"(1, 2)", "n >= 3", "3*10**17+3", game.Loss},
	} {
		s := open(t, fmt.Sprintf(source, c.steps, c.condition), session.ProofsBeyondSearch)
		got := must(s.SolveByProof(t.Context(), position(t, s, c.text), session.Query{Best: 1}))(t)
		if got != nil && got.Outcome != c.want {
			t.Errorf("%s is a %v by %s, in\n%s", c.text, got.Outcome, got.Method, s.Source)
		}
	}
}

func TestAnItemWithNoProofIsWarnedOf(t *testing.T) {
	const source = `def moves(*heaps):
    for i, h in enumerate(heaps):
        for k in (1, h * h % 3 + 2, bin(h).count("1") + 1):
            if k <= h: yield heaps[:i] + (h - k,) + heaps[i + 1:]`
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var warning string
	options := session.Options{Answerers: []func(*session.Session) session.Answerer{far.New}}
	options.Limits.Memory = 64 << 20
	options.Warn = func(text string) {
		warning = text
		cancel()
	}
	s := must(session.OpenSource(ctx, "rules.py", []byte(source), options))(t)
	defer s.Close()
	s.Proofs = session.ProofsBeyondSearch
	if _, err := s.Solve(ctx, position(t, s, "10**18 5"), session.Query{}); err == nil {
		t.Fatal("the position is answered")
	}
	for _, want := range []string{"rules.py:3:", "too large to search", "sum of independent items", "can reach"} {
		if !strings.Contains(warning, want) {
			t.Errorf("the warning lacks %q:\n%s", want, warning)
		}
	}
}

// The ints of Euclid's game say little of its search. Their quotients say all.
func TestAHugeQuotientIsFar(t *testing.T) {
	const source = `def moves(a, b):
    if a > b: a, b = b, a
    while a and b >= a:
        b -= a
        yield a, b`
	s := open(t, source, session.ProofsInPlay) // in which fewer moves are counted
	for text, want := range map[string]bool{
		"12345 10**18":                          true,
		"10**17+3 10**18":                       true, // its third quotient is huge
		"1500000000 1000000000000":              false,
		"420196140727489673 679891637638612258": false, // Fibonacci numbers
	} {
		if got := s.IsFar(t.Context(), position(t, s, text).State); got != want {
			t.Errorf("that %s is far should be %v", text, want)
		}
	}
}

func TestMisereSumsAreRefused(t *testing.T) {
	s := open(t, "misere = True\n"+halving, session.ProofsBeyondSearch)
	if must(s.SolveByProof(t.Context(), position(t, s, "10**18"), session.Query{Best: 1}))(t) == nil {
		t.Fatal("one heap has no proof")
	}
	if a := must(s.SolveByProof(t.Context(), position(t, s, "10**18 + 10**17"), session.Query{Best: 1}))(t); a != nil {
		t.Errorf("a misère sum is a %v by %s", a.Outcome, a.Method)
	}
}

func TestWhatIsFar(t *testing.T) {
	const marbles = "def moves(n): return [n - k for k in (2, 3, 5) if k <= n]"
	const counting = "def moves(n, end): return [(n + k, end) for k in (1, 2) if n + k <= end]"
	for _, c := range []struct {
		source, text string
		isFar        bool
	}{
		{marbles, "10**7", false},
		{marbles, "10**9", true},
		{"def moves(n): return [n // 2, n // 3] if n else []", "10**18", false},
		{"def moves(n): return [n - 10**17] if n > 10**17 else []", "10**18", false},
		{"def moves(n, k): return [(n - t, k) for t in (1, 2, k) if t <= n]", "10**9 300", true},
		{counting, "10**18-9 10**18", false},
		{counting, "0 10**18", true},
		{"def moves(n): return [n + k for k in (1, 2) if n + k <= 10**6]", "10**6-50", false},
		{"def moves(a, b): return [(b, a | 1 << i) for i in range(4) if not (a | b) >> i & 1]", "2**40 2**41", false},
		{wythoff, "2000 2000", false},
		{wythoff, "100000 100000", true},
		{nim, "100 100 100", false},
		{nim, "2000 2000 2000", true},
		{halving, "10**7", true},
	} {
		s := open(t, c.source, session.ProofsBeyondSearch)
		if got := s.IsFar(t.Context(), position(t, s, c.text).State); got != c.isFar {
			t.Errorf("at %s, far is %v for\n%s", c.text, got, c.source)
		}
	}
}

func TestUnlistedMovesAreExactlyTheRules(t *testing.T) {
	s := open(t, `from grundy import Sum
def moves(n):
    for k in range(1, n):
        if k == 10**12: break
        yield Sum(k, n - k) if k % 2 else n - k`, session.ProofsInPlay)
	unlisted := s.UnlistedMoves(t.Context(), position(t, s, "10**18").State[0])
	for text, isLegal := range map[string]bool{
		"10**18-2": true, "10**18-3": false, "10**18-7 + 7": true, "8 + 10**18-8": false, "7 + 10**18-9": false,
		"10**18-10**12+2": true, "10**18-10**12": false, "10**18": false,
	} {
		if _, found, err := unlisted.To(t.Context(), position(t, s, text).State); found != isLegal || err != nil {
			t.Errorf("a move to %s: found is %v, with the error %v", text, found, err)
		}
	}
	isTooSmall := func(move rules.Move) bool { return len(s.Rules.Text(move.To)) < len("999999000000000000") }
	if some := must(unlisted.Some(t.Context()))(t); len(some) == 0 || slices.ContainsFunc(some, isTooSmall) {
		t.Errorf("some moves are %v", some)
	}
}

func TestCountsAgreeWithSearch(t *testing.T) {
	const threeHeaps = `from grundy import Sum
def start(n):
    assert n % 5 != 1
    return Sum(n, 2 * n, 3 * n)
def moves(h): return range(h)`
	const dawson = `from grundy import Sum
def moves(n): return [Sum(k, n - 2 - k) for k in range(n - 1)]`
	for _, c := range []struct {
		source string
		ranges input.Ranges
	}{
		{dawson, input.Ranges{Words: []string{"41..600"}}},
		{dawson, input.Ranges{Words: []string{"0..20"}}},
		{"def start(n):\n    assert n < 400\n    return n\n" + steps, input.Ranges{Words: []string{"0..500"}}},
		{"misere = True\n" + bash, input.Ranges{Words: []string{"1..50", "4"}}},
		{threeHeaps, input.Ranges{Words: []string{"3..300"}}},
		{wythoff, input.Ranges{Words: []string{"5..70", "2..90"}, Where: "x < y"}},
		{withDraws, input.Ranges{Words: []string{"0..500"}}},
		{bash, input.Ranges{Words: []string{"7..100", "3"}}},
		{nim, input.Ranges{Words: []string{"1..12"}, Lengths: []string{"1..3"}}},
	} {
		count := func(use session.ProofUse) *far.Counts {
			s := open(t, c.source, use)
			return must(far.Count(t.Context(), s, must(s.Domain(t.Context(), c.ranges, false))(t)))(t)
		}
		got, want := count(session.ProofsAlways), count(session.NoProofs)
		isProved := slices.Equal(got.Methods, []string{"a proved automaton"}) ||
			slices.Equal(got.Methods, []string{"a proved period"})
		if !isProved || fmt.Sprint(got.Win, got.Loss, got.Draw) != fmt.Sprint(want.Win, want.Loss, want.Draw) {
			t.Errorf("over %v got %v, want %v, for\n%s", c.ranges, *got, *want, c.source)
		}
	}
}

// BenchmarkFarPosition times a position whose proof is at hand, as in a batch.
func BenchmarkFarPosition(b *testing.B) {
	for name, source := range map[string]string{"automata": wythoff, "induction": bash} {
		options := session.Options{Answerers: []func(*session.Session) session.Answerer{far.New}}
		s, err := session.OpenSource(b.Context(), "rules.py", []byte(source), options)
		if err != nil {
			b.Fatal(err)
		}
		s.Proofs = session.ProofsBeyondSearch
		chance := rand.New(rand.NewPCG(5, 6))
		solve := func() {
			p, err := s.Position(b.Context(), input.Fields(fmt.Sprint(chance.Int64(), chance.Int32())), false)
			if err == nil {
				_, err = s.Solve(b.Context(), p, session.Query{Best: 1})
			}
			if err != nil {
				b.Fatal(err)
			}
		}
		solve()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solve()
			}
		})
		s.Close()
	}
}
