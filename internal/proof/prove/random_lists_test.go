package prove

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
)

// In these bodies of moves(a), each move lowers the sum or the length. TEST is a condition on the item x.
var listMoves = []string{
	"for i, x in enumerate(a):\n  if x and TEST: yield a[:i] + (x - 1,) + a[i + 1:]",
	"for i, x in enumerate(a):\n  if TEST: yield from (a[:i] + (y,) + a[i + 1:] for y in range(x))",
	"for i, x in enumerate(a):\n  if TEST: yield [y for j, y in enumerate(a) if j != i]",
	"for i in range(len(a)):\n  b = list(a)\n  x = b.pop(i)\n  if x > 1: b.append(x - 2)\n  if TEST: yield b",
	"for i in range(len(a)):\n  b = [*a]\n  x = b[i]\n  b[i] -= 1\n  if x < 2: del b[i]\n  if TEST: yield sorted(b)",
	"for x in set(a):\n  b = list(a)\n  b.remove(x)\n  if TEST: yield b",
	"for i in [i for i, x in enumerate(a) if x > 1]:\n  x = a[i]\n  if TEST: yield a[:i] + a[i + 1:]",
	"for i, j in combinations(range(len(a)), 2):\n  x = a[j]\n" +
		"  if TEST: yield a[:i] + a[i + 1:j] + a[j + 1:] + (a[i] + x,)",
	"for i, j in permutations(range(len(a)), 2):\n  x = a[i]\n" +
		"  if x < a[j] and TEST: yield [a[k] for k in range(len(a)) if k not in (i, j)]",
	"one = lambda a: [a[:i] + a[i + 1:] for i, x in enumerate(a) if TEST]\n" +
		" yield from (c for b in one(a) for c in one(b))",
	"if a:\n  x = min(a)\n  b = list(a)\n  b.remove(x)\n  if TEST: yield b",
	"if a:\n  b = sorted(a)\n  x = b.pop()\n  if TEST: yield from (b + [y] for y in range(x))",
	"if a:\n  b = sorted(a, reverse=True)\n  x = b[-1]\n  if TEST: yield b[:-1]",
	"if any(a):\n  b = sorted(a, reverse=True)\n  x = b[0]\n  b[0] -= 1\n  if TEST: yield b",
	"x = 0\n for y in a:\n  if y > 1: x ^= y\n if TEST: yield from (a[:i] + a[i + 1:] for i in range(len(a)))",
}

var (
	itemTests = []string{
		"True", "True", "x % 2", "x > 1", "x == max(a, default=0)", "x > min(a, default=0)",
		"len(a) != 3", "sum(a) % 2", "x ^ xor(a) < x",
	}
	listFolds = []string{
		"len(a)", "sum(a)", "xor(a)", "max(a, default=0)", "min(a, default=0)", "a.count(1)", "sum(x % 2 for x in a)",
		"a.count(max(a, default=0))", "a.count(min(a, default=0))", "any(a)", "xor(x % 3 for x in a)",
		"abs(sum(x - 1 for x in a))", "len([x for x in a if x > 1])",
	}
)

func pick(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

func randomListGame(random *rand.Rand) trial {
	body := strings.Replace(pick(random, listMoves), "TEST", pick(random, itemTests), 1)
	heading := pick(random, []string{"", "", "misere = True\n", "def canonical(a): return sorted(a)\n"})
	return trial{rules: heading + "def moves(a):\n " + body, inputs: oneList}
}

// unchecked gives a proof that has not been verified, whose region is all the lists of numbers from 0 up.
func unchecked(subject, value string) *certificate.Proof {
	h := symbolic.Hypothesis{Cells: []symbolic.Cell{{}}, Subject: subject, Value: value}
	return &certificate.Proof{
		Scope:     symbolic.Scope{Inputs: oneList},
		Induction: &certificate.Induction{Hypothesis: h, Rank: [][]int64{{1, 1}}},
		Claims:    []certificate.Claim{{Subject: subject, Formula: value}},
	}
}

// setTouched gives a proof the least count of touched items with which its rules can be read.
func setTouched(t *testing.T, file *rules.File, proof *certificate.Proof) (err error) {
	h := &proof.Induction.Hypothesis
	for h.Touched = 1; ; h.Touched++ {
		err = automaton.Try(func() {
			symbolic.Outline(t.Context(), file, proof.Scope, true).ReadStep(t.Context(), h, h.Cells, h.Touched)
		})
		if err == nil || h.Touched == certificate.MostTouched {
			return err
		}
	}
}

func TestRandomMovesInListsAreThoseOfTheEvaluator(t *testing.T) {
	holdMovesAgainstEvaluator(t, randomListGame, listFolds)
}

// A fold stands in for the value here. The reading must have a move to a value exactly where the evaluator has one.
func holdMovesAgainstEvaluator(t *testing.T, randomGame func(*rand.Rand) trial, folds []string) {
	random := rand.New(rand.NewPCG(5, 6))
	refused := 0
	count := rounds(40)
	for range count {
		c := randomGame(random)
		file, proof := c.load(t), unchecked(certificate.Grundy, pick(random, folds))
		if setTouched(t, file, proof) != nil {
			refused++
			continue
		}
		induced, _ := NewInduced(t.Context(), file, proof)
		for range 3 {
			part := c.draw(t, file, random, 4)
			moves, _ := file.Moves(t.Context(), rules.State{part})
			for value := range int64(6) {
				leadsThere := func(m rules.Move) bool {
					after, _ := induced.ValueOf(t.Context(), m.To[0].Rep)
					return after.Int64() == value
				}
				targets, err := induced.MovesTo(t.Context(), part.Rep, big.NewInt(value), 1)
				if err != nil || (len(targets) > 0) != slices.ContainsFunc(moves, leadsThere) {
					t.Fatalf("the moves from %s to where %s is %d are %v, %v, in\n%s",
						file.PartText(part.Rep), proof.Induction.Value, value, targets, err, c.rules)
				}
			}
		}
	}
	if refused > count/10 {
		t.Errorf("%d of %d games were refused", refused, count)
	}
}

func TestRandomFormulasOverListsAreProvedOnlyIfTrue(t *testing.T) {
	holdFormulasAgainstSearch(t, rounds(40), randomListGame, listFolds)
}

// The formulas here fit a few tiny lists, and go straight to the checker. Any that it accepts must fit larger ones.
func holdFormulasAgainstSearch(t *testing.T, games int, randomGame func(*rand.Rand) trial, folds []string) {
	random := rand.New(rand.NewPCG(7, 8))
	proved := 0
	for range games {
		c := randomGame(random)
		file, known := c.load(t), map[string]bool{}
		fits := func(proof *certificate.Proof, positions int, spread int64) bool {
			induced, _ := NewInduced(t.Context(), file, proof)
			for range positions {
				part := c.draw(t, file, random, spread)
				value, _ := induced.ValueOf(t.Context(), part.Rep)
				if (value.Sign() == 0) != isLost(t, file, rules.State{part}, known) {
					return false
				}
			}
			return true
		}
		for range 25 {
			test := pick(random, []string{" % 2 == 0", " % 2 == 1", " == 0", " % 4 < 2"})
			proof := unchecked(certificate.Losing, pick(random, folds)+test)
			proof.Induction.Touched, proof.Induction.Lowers = 1, certificate.LowersLast
			if !fits(proof, 6, 3) || setTouched(t, file, proof) != nil {
				continue
			}
			if _, err := certificate.Verify(t.Context(), file, proof); err != nil {
				continue
			}
			proved++
			if !fits(proof, 40, 5) {
				t.Fatalf("%s is proved, and is wrong, in\n%s", proof.Induction.Value, c.rules)
			}
		}
	}
	t.Logf("%d were proved", proved)
	if proved == 0 {
		t.Error("no formula was proved")
	}
}

// The same for games on a heap n, in which a move takes an amount that depends on a parameter m.
func TestRandomFormulasWithAParameterAreProvedOnlyIfTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	takes := []string{"range(1, m + 1)", "range(m, 2 * m + 1)", "(m,)", "(m, 2 * m)", "(1, m)", "range(m, n + 1, m)"}
	divisors := []string{"m", "(m + 1)", "(2 * m)", "(3 * m)"}
	formulas := []string{"n % D == 0", "n % D < m", "n // D % 2 == 0", "n // D == 0", "(n - 1) % D == m"}
	proved := 0
	for range rounds(80) {
		c := trial{inputs: heapAndLimit}
		c.rules = "def moves(n, m): return [(n - k, m) for k in " + pick(random, takes) + " if k <= n]"
		file := c.load(t)
		proof := unchecked(certificate.Losing, strings.Replace(pick(random, formulas), "D", pick(random, divisors), 1))
		proof.Scope.Inputs = c.inputs
		proof.Induction.Cells = []symbolic.Cell{{Low: 0}, {Low: 1}}
		proof.Induction.Reach = 1
		if _, err := certificate.Verify(t.Context(), file, proof); err == nil {
			proved++
			c.holdAgainstSearch(t, file, proof)
		}
	}
	t.Logf("%d were proved", proved)
	if proved == 0 {
		t.Error("no formula was proved")
	}
}
