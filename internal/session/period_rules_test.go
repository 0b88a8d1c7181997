package session

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/periodic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// randomHeapRules writes a game with a few kinds of heap, in one of many ways. Its body starts with some more lines.
func randomHeapRules(random *rand.Rand, firstLines string) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	kinds := 1 + random.IntN(3)
	kind := func() int { return random.IntN(kinds) }
	splits := random.IntN(4) > 0
	text := "from grundy import Sum\ndef start(n):\n    return 0, n\n"
	if !splits {
		text += pick("", "misere = True\n")
	}
	text += "def moves(kind, n):\n" + firstLines
	text += pick("", "", fmt.Sprintf("    if n == %d:\n        return\n", random.IntN(90)))
	for range kinds + 1 + random.IntN(2) {
		take := 1 + random.IntN(4)
		residue := pick("", "", "", " and n % 2", " and n % 3")
		text += fmt.Sprintf("    if kind == %d and n >= %d%s:\n", kind(), take, residue)
		rest := fmt.Sprint("n - ", take)
		if !splits || random.IntN(2) == 0 {
			text += fmt.Sprintf("        yield %d, %s\n", kind(), pick(rest, rest, rest, "0"))
			continue
		}
		first, second := kind(), kind()
		loop := pick("@ + 1", "1, @", "2, @ - 2", "0, @ + 1, 2", "@, -1, -1")
		if first == second {
			loop = pick(loop, "(@) // 2 + 1")
		}
		text += fmt.Sprintf("        for a in range(%s):\n", strings.ReplaceAll(loop, "@", rest))
		parts := fmt.Sprintf("(%d, a), (%d, %s - a)", first, second, rest)
		parts = pick(parts, parts+", (0, 0)", "*[p for p in ("+parts+") if p[1]]")
		text += fmt.Sprintf("            yield Sum(%s)\n", parts)
	}
	return text + fmt.Sprintf("    if kind == 0 and n > 4:\n        yield %d, n - 5\n", kind())
}

func periodOf(t *testing.T, s *Session, q PeriodQuery) *Sequence {
	t.Helper()
	sequence, err := s.Period(ctx, q)
	if err != nil {
		t.Fatalf("%v, in\n%s", err, s.Source)
	}
	return sequence
}

// reread gives a certificate as it is after it has been saved and loaded.
func reread(t *testing.T, p *certificate.Period) *certificate.Period {
	t.Helper()
	text, err := json.Marshal(p)
	var read *certificate.Period
	if err != nil || json.Unmarshal(text, &read) != nil {
		t.Fatalf("%s cannot be read back: %v", text, err)
	}
	return read
}

func TestRandomPeriodsAgreeWithSearch(t *testing.T) {
	const largest = 600
	random := rand.New(rand.NewPCG(3, 4))
	proved := 0
	for range randomRounds(20) {
		source := randomHeapRules(random, "")
		s, searching := openRules(t, source, Options{}), openRules(t, source, Options{Search: true})
		got, searched := periodOf(t, s, PeriodQuery{Max: largest}), periodOf(t, searching, PeriodQuery{Max: largest})
		if got.Obstacle != nil || !slices.Equal(got.Values[:largest+1], searched.Values) {
			t.Fatalf("%v: got\n%v, and by search\n%v, in\n%s", got.Obstacle, got.Values, searched.Values, source)
		}
		if got.Status != Proved {
			continue
		}
		proved++
		if _, err := s.VerifyPeriod(ctx, reread(t, got.Certificate)); err != nil {
			t.Fatalf("the certificate is refused: %v, in\n%s", err, source)
		}
		proving := withProofs(t, source)
		for _, text := range []string{"597", "598", "599", "600"} {
			a := solved(t, proving, position(t, proving, text))
			requireSameAnswer(t, proving, a, solved(t, searching, position(t, searching, text)))
		}
	}
	if proved == 0 {
		t.Error("no period was proved")
	}
}

func TestFarChangesAreNeverProved(t *testing.T) {
	changes := []string{
		"if n == FAR:\n        return",
		"if n > FAR:\n        yield 0, n - 9",
		"if n % FAR == FAR - 1:\n        yield 0, 0",
		"if n > 2 * FAR:\n        yield 0, FAR",
		"assert n != FAR",
		"for a in range(FAR, n - FAR):\n        yield 0, a",
	}
	random := rand.New(rand.NewPCG(5, 6))
	for round := range randomRounds(24) {
		far := fmt.Sprint(5000 + random.Int64N(1<<(3+random.IntN(40))))
		change := "    " + strings.ReplaceAll(changes[round%len(changes)], "FAR", far) + "\n"
		seed := random.Uint64()
		near := openRules(t, randomHeapRules(rand.New(rand.NewPCG(seed, 0)), ""), Options{})
		changed := openRules(t, randomHeapRules(rand.New(rand.NewPCG(seed, 0)), change), Options{})
		q := PeriodQuery{Max: leastProvedHeaps}
		if got := periodOf(t, changed, q); got.Status == Proved || got.Obstacle == nil {
			t.Fatalf("the rules are taken to be the same at every size:\n%s", changed.Source)
		}
		if p := periodOf(t, near, q).Certificate; p != nil {
			if _, err := changed.VerifyPeriod(ctx, p); err == nil {
				t.Fatalf("the certificate of the unchanged rules holds for:\n%s", changed.Source)
			}
		}
	}
}

const kaylesRules = `from grundy import Sum
def moves(n):
    for down in (1, 2):
        for left in range((n - down) // 2 + 1):
            yield Sum(left, n - down - left)
`

func TestAlteredCertificatesAreRefused(t *testing.T) {
	s := openRules(t, kaylesRules, Options{})
	good := periodOf(t, s, PeriodQuery{}).Certificate
	alterations := map[string]func(p *periodic.Proof){
		"an earlier claim":   func(p *periodic.Proof) { p.Claim.Preperiod-- },
		"a shorter claim":    func(p *periodic.Proof) { p.Claim.Length = 6 },
		"a rule less":        func(p *periodic.Proof) { p.Kinds[0].Rules = p.Kinds[0].Rules[1:] },
		"another take":       func(p *periodic.Proof) { p.Kinds[0].Rules[0].Take++ },
		"another first heap": func(p *periodic.Proof) { p.First.Rules[0].Take++ },
		"no first rule":      func(p *periodic.Proof) { p.First.Rules = nil },
		"no such kind":       func(p *periodic.Proof) { p.Kinds[0].Rules[0].Heaps[0] = 1 },
		"no such cell":       func(p *periodic.Proof) { p.Kinds[0].Cell = 1 },
		"no modulus":         func(p *periodic.Proof) { p.Modulus = 0 },
		"outcomes":           func(p *periodic.Proof) { p.Outcomes = true },
		"no small positions": func(p *periodic.Proof) { p.Small = nil },
		"a small value":      func(p *periodic.Proof) { p.Small[0].Value++ },
		"no position":        func(p *periodic.Proof) { p.Small[0].Position = periodic.Position{} },
		"an empty position":  func(p *periodic.Proof) { p.Small[0].Position.Args = eval.Tuple() },
		"an earlier period": func(p *periodic.Proof) {
			p.Period.Preperiod--
			p.Kinds[0].Values = p.Kinds[0].Values[:len(p.Kinds[0].Values)-1]
		},
	}
	for n := range good.Kinds[0].Values {
		alterations[fmt.Sprint("value ", n)] = func(p *periodic.Proof) { p.Kinds[0].Values[n] ^= 1 << (n % 4) }
	}
	for name, alter := range alterations {
		altered := reread(t, good)
		alter(&altered.Proof)
		if _, err := s.VerifyPeriod(ctx, altered); err == nil {
			t.Errorf("it holds with %s", name)
		}
	}
}

func TestPlayMustEnd(t *testing.T) {
	const source = "def start(n):\n    return n, 0\ndef moves(n, k):\n    if n > 99:\n        yield n, 1 - k\n"
	s := openRules(t, source, Options{})
	if got := periodOf(t, s, PeriodQuery{Max: leastProvedHeaps, Of: "outcome"}); got.Status == Proved {
		t.Errorf("a game with endless play has the proved period %+v", got.Period)
	}
}

func TestAnEndingThatPeriodsDoNotModelIsRefused(t *testing.T) {
	const source = `
from grundy import WIN, ends_game
@ends_game
def result(n): return WIN if n == 1 else None
def moves(n): return [n - k for k in (1, 2) if k <= n]`
	got := periodOf(t, openRules(t, source, Options{}), PeriodQuery{Max: leastProvedHeaps, Of: "outcome"})
	if got.Status == Proved || got.Obstacle == nil || !strings.Contains(got.Obstacle.Error(), "@ends_game") {
		t.Errorf("the period is %s, with the obstacle %v", got.Status, got.Obstacle)
	}
}

// The rules of the built-in game of a code are one more rule file, whose period the kernels know by another way.
func TestCodesHaveCertificates(t *testing.T) {
	for _, code := range []string{"0.77", "0.137", "4.07", "0.156", "0.45", "0.03", "0.f"} {
		s := open(t, code, withTheory)
		got := periodOf(t, s, PeriodQuery{Certify: true})
		if got.Certificate == nil {
			t.Fatalf("%s has no certificate: %v", code, got.Obstacle)
		}
		values, err := s.VerifyPeriod(ctx, reread(t, got.Certificate))
		if err != nil || !slices.Equal(values, got.Values[:got.Preperiod+got.Length]) {
			t.Errorf("%s: %v, with the claim %+v and the period %+v", code, err, got.Certificate.Claim, got.Period)
		}
	}
}

func TestTakeAndBreak(t *testing.T) {
	for source, code := range map[string]string{
		kaylesRules: "0.77",
		strings.Replace(kaylesRules, "(1, 2)", "(2,)", 1):                                         "0.07",
		strings.Replace(kaylesRules, "in (1, 2)", "in (1, 2) if n != 30 else (1,)", 1):            "",
		strings.Replace(kaylesRules, "in (1, 2)", "in (1, 2) if n != 10**9 else (1,)", 1):         "",
		strings.Replace(kaylesRules, "Sum(left,", "Sum(left, 1 if n > 2 else 0,", 1):              "",
		"def moves(n):\n    return [n - k for k in (2, 3) if k <= n]\n":                           "0.033",
		"def moves(n):\n    return [n // 2] if n else []\n":                                       "",
		"def moves(n):\n    return [n - 1, 0] if n else []\n":                                     "",
		"def moves(*a):\n    return [a[:i] + (h - 1,) + a[i + 1:] for i, h in enumerate(a) if h]": "0.3",
	} {
		got, err := openRules(t, source, Options{}).TakeAndBreak(ctx, false)
		want, _ := heap.Parse(code)
		if (err == nil) != (code != "") || err == nil && got.String() != want.String() {
			t.Errorf("got %v, %v, and wanted %q, for\n%s", got, err, code, source)
		}
	}
}
