package certificate

import (
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// verifySaved checks a certificate of testdata, with a change made to it, against its rules and some more lines.
func verifySaved(t *testing.T, name, moreRules string, change func(*Proof)) (scope string, err error) {
	t.Helper()
	source, err := os.ReadFile("testdata/" + name + ".py")
	if err != nil {
		t.Fatal(err)
	}
	file, err := rules.Load(t.Context(), name+".py", append(source, moreRules...), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	saved, err := Load("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	if change != nil {
		change(saved.Proofs[0])
	}
	return Verify(t.Context(), file, saved.Proofs[0])
}

func TestSavedProofsByInductionHold(t *testing.T) {
	for name, want := range map[string]string{
		"between":    "n >= 0 and p >= 1 and q >= 1 and start accepts the position",
		"greedy_nim": "len(heaps) >= 1 and all(x >= 1 for x in heaps)",
		"misere_nim": "len(heaps) >= 1 and all(x >= 0 for x in heaps)",
	} {
		if scope, err := verifySaved(t, name, "", nil); scope != want || err != nil {
			t.Errorf("%s: got %q, %v", name, scope, err)
		}
	}
}

func TestFlawedProofsByInductionAreRefused(t *testing.T) {
	value := func(formula string) change {
		return func(p *Proof) { p.Induction.Value, p.Claims[0].Formula = formula, formula }
	}
	// wrapped gives rules whose moves run a line before the old ones.
	wrapped := func(line string) string {
		return "old = moves\ndef moves(*heaps):\n " + line + "\n yield from old(*heaps)\n"
	}
	const lateResult = "from grundy import LOSS\ndef result(*a): return LOSS if 99 in a else None\n"
	const twoLoops = "yield from (heaps for x in heaps for y in heaps if x < y)"
	for _, c := range []struct {
		name, moreRules string
		change          change
		want            string
	}{
		{"between", "", value("n % (p + q) <= p"), "from a loss to a loss"},
		{"between", "", value("n < p"), "each win has a winning move"},
		{"between", "", value("n % (q - p) < p"), "raise no error"},
		{"between", "", claim(Losing, "n % (p + q) < p and q != 9000"), "agrees with the values"},
		{"between", "", claim(Grundy, "0"), "say nothing of"},
		{"between", "", claims(), "claims nothing"},
		{"between", "", func(p *Proof) { p.Induction.Region = "" }, "each win has a winning move"},
		{"between", "", func(p *Proof) { p.Induction.Region += " and n != 7000" }, "play stays"},
		{"between", "", func(p *Proof) { p.Induction.Cells[1].Count = 5 }, "play stays"},
		{"between", "", func(p *Proof) { p.Induction.Cells[1].Count = -1 }, "asks too much"},
		{"between", "", func(p *Proof) { p.Induction.Cells = nil }, "not those of the rules"},
		{"between", "", func(p *Proof) { p.Induction.Rank = nil }, "play ends"},
		{"between", "", func(p *Proof) { p.Induction.Reach = 1 << 40 }, "asks too much"},
		{"between", "", func(p *Proof) { p.Induction.Touched = 1 }, "does not keep its list"},
		{"greedy_nim", "", value("heaps.count(max(heaps)) % 2 == 0"), "each win has a winning move"},
		{"greedy_nim", "", func(p *Proof) { p.Scope.Inputs[0].Shortest = 0 }, "raise no error"},
		{"greedy_nim", "", func(p *Proof) { p.Induction.Touched = 0 }, "for its Grundy value"},
		{"greedy_nim", "", func(p *Proof) { p.Scope.Inputs[0].Ints[0].Fixed = true }, "cannot follow"},
		{"greedy_nim", "", func(p *Proof) { p.Scope.Inputs[0].List = false }, "does not fit"},
		{"greedy_nim", wrapped("if len(heaps) == 40: yield heaps"), nil, "play ends"},
		{"greedy_nim", wrapped("assert sum(heaps) != 10 ** 9"), nil, "raise no error"},
		{"greedy_nim", wrapped(twoLoops), nil, "touches more"},
		{"misere_nim", "", value("xor(heaps) == 0"), "each loss has a move"},
		{"misere_nim", "", value("xor(heaps) == (max(heaps) <= 1) and len(heaps) != 40"), "has a winning move"},
		{"misere_nim", "", func(p *Proof) { p.Induction.Subject = Grundy }, "no Grundy values"},
		{"misere_nim", lateResult, nil, "with result"},
	} {
		_, err := verifySaved(t, c.name, c.moreRules, c.change)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestLemmasAboutDivisionsAreTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() *symbolic.Division {
		divisor, quotient := random.Int64N(5), random.Int64N(12)-4
		d := &symbolic.Division{Divisor: arith.Number(divisor), Quotient: arith.Number(quotient)}
		d.IsProduct = random.IntN(2) == 0
		if !d.IsProduct {
			d.Remainder = arith.Number(random.Int64N(max(divisor, 1)))
		}
		d.Dividend = d.Remainder.Shift(quotient * divisor)
		return d
	}
	for range 3000 {
		d := draw()
		d.Alike = []*symbolic.Division{draw()}[:random.IntN(2)]
		if arith.And(divisionFacts(d, random.Int64N(4))...) != arith.True {
			t.Fatalf("a fact is false of %+v, beside %+v", d, d.Alike)
		}
	}
}

func TestLemmasAboutListsAreTrue(t *testing.T) {
	const itemTrack = 0
	item := arith.Variable(itemTrack)
	_, third := arith.DivMod(item, 3)
	folds := []*symbolic.Fold{
		{Kind: symbolic.Total, Of: arith.Number(1)}, {Kind: symbolic.Total, Of: item},
		{Kind: symbolic.Total, Of: third},
		{Kind: symbolic.Xor, Of: item}, {Kind: symbolic.Most, Of: third}, {Kind: symbolic.Least, Of: item},
	}
	for i, fold := range folds {
		fold.Track = i + 1
	}
	compiler := arith.NewCompiler(t.Context(), automaton.Binary)
	f := newFacts(&symbolic.Reading{Compiler: compiler, List: &symbolic.List{Item: itemTrack, Folds: folds}}, 0)
	var mentionsAll arith.Term
	for _, fold := range folds {
		mentionsAll = mentionsAll.Plus(arith.Variable(fold.Track))
	}
	ofResidues := f.residueFacts(isZero(mentionsAll))

	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var items []int64
		isItem := arith.False
		var length, sum, thirds, xor, most, least int64
		for range random.IntN(6) {
			x := random.Int64N(9)
			items = append(items, x)
			isItem = arith.Or(isItem, arith.Equal(item, arith.Number(x)))
			length, sum, thirds, xor, most = length+1, sum+x, thirds+x%3, xor^x, max(most, x%3)
			if x > 0 && (least == 0 || x < least) {
				least = x
			}
		}
		var values []*big.Int
		for _, n := range []int64{length, sum, thirds, xor, most, least} {
			values = append(values, big.NewInt(n))
		}
		if !compiler.Knowing(tracksOf(folds), values).Holds(arith.And(f.listFacts(folds, isItem), ofResidues)) {
			t.Fatalf("a lemma is false of %v", items)
		}
	}
}
