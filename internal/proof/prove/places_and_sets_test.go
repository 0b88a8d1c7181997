package prove

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

const moveDown = "for k in range(1, a[i] + 1): yield a[:i - 1] + (a[i - 1] + k, a[i] - k) + a[i + 1:]"

// The list is a in all of these, and the input of start is n or a.
var (
	byPlace = []trial{
		{"staircase", "def moves(a):\n for i in range(1, len(a)):\n  " + moveDown, oneList,
			losing("xor(a[1::2]) == 0")},
		{"staircase with a floor", eachHeap + `for k in range(1, x + 1):
   b = list(a)
   b[i] -= k
   if i: b[i - 1] += k
   yield b`, oneList, losing("xor(a[::2]) == 0")},
		{"an odd count of steps down", `def moves(a):
 for i in range(1, len(a) + 1):
  for j in range(1, i):
   b = list(a)
   b[i - 1] -= 1
   b[j - 1] += 1
   if (i + j) % 2 and a[i - 1]: yield b`, oneList, losing("sum(x for i, x in enumerate(a, 1) if i % 2 == 0) % 2 == 0")},
		{"not the same heap twice", `def start(a): return a, None
def moves(a, last):
 for i, x in enumerate(a):
  if x and i != last: yield a[:i] + (x - 1,) + a[i + 1:], i`,
			[]symbolic.Input{listFrom(1)}, losing("sum(a) % 2 == 0 and 2 * max(a) <= sum(a)")},
	}
	madeFromRange = []trial{
		{"one member or two", `def start(n): return frozenset(range(1, n + 1))
def moves(a):
 for x in a:
  yield a - {x}
  yield from ({z for z in a if z != x and z != y} for y in a if x < y)`,
			[]symbolic.Input{from(0)}, losing("n % 3 == 0")},
		{"odd and even by turns", `def start(n): return set(range(n)), None
def moves(a, last):
 return [(a.difference([x]), x) for x in a if last is None or (x + last) % 2]`,
			[]symbolic.Input{from(1)}, losing("n % 2 == 0")},
		{"threes", "def start(n): return (3,) * n\n" + eachHeap + "if x: yield a[:i] + (x - 1,) + a[i + 1:]",
			[]symbolic.Input{from(0)}, losing("n % 2 == 0")},
	}
	byStrides = []trial{
		{"multiples", "def moves(n, m):\n while n >= m:\n  n -= m\n  yield n, m", heapAndLimit, losing("n < m")},
		{"Euclid", "def moves(n, m):\n if n > m: n, m = m, n\n while n and m >= n:\n  m -= n\n  yield n, m",
			[]symbolic.Input{from(1), from(1)},
			losing("n != m and n <= (m + isqrt(5 * m ** 2)) // 2 and m <= (n + isqrt(5 * n ** 2)) // 2")},
	}
)

var signatureOfMoves = regexp.MustCompile(`def moves\((.*)\):`)

// mutants gives rules that have no move where some far condition holds, and some whose start changes at a far size.
func (c trial) mutants(random *rand.Rand) (mutants []trial) {
	far := 40 + random.Int64N(8)
	conditions := []string{"n == %d", "m > %d"}
	if c.inputs[0].List || len(c.inputs) == 1 {
		conditions = []string{"len(a) == %d"}
	}
	if c.inputs[0].List && rounds(1) > 1 { // these take seconds each
		conditions = append(conditions, "%d in a", "len(a) > %d and a[%[1]d] == 2", "any(a[%d::2])")
	}
	signature := signatureOfMoves.FindStringSubmatch(c.rules)[1]
	for _, condition := range conditions {
		mutant := c
		condition = fmt.Sprintf(condition, far)
		mutant.rules = strings.Replace(c.rules, "def moves", "def near", 1) +
			fmt.Sprintf("\ndef moves(%s):\n if not (%s): yield from near(%[1]s)", signature, condition)
		mutants = append(mutants, mutant)
	}
	if strings.HasPrefix(c.rules, "def start(n):") {
		mutant := c
		mutant.rules = strings.Replace(c.rules, "def start", "def first", 1) +
			fmt.Sprintf("\ndef start(n): return first(n + (n > %d))", far)
		mutants = append(mutants, mutant)
	}
	return mutants
}

func TestPlacesSetsAndStridesAreProvedButNotTheirMutants(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for _, c := range slices.Concat(byPlace, madeFromRange, byStrides) {
		t.Run(c.name, func(t *testing.T) {
			proof := c.mustProve(t)
			for range rounds(1) {
				mutants := c.mutants(random)
				mutant := mutants[random.IntN(len(mutants))]
				_, err := certificate.Verify(t.Context(), mutant.load(t), proof)
				if err == nil || symbolic.IsRefusal(err) {
					t.Errorf("a check should fail, and the error is %v, in\n%s", err, mutant.rules)
				}
			}
		})
	}
}

// In these bodies of moves(a), TEST is a condition on the item x and its place i.
var (
	placeMoves = []string{
		"for i in range(1, len(a)):\n  x = a[i]\n  if TEST:\n   " + moveDown,
		"for i, x in enumerate(a):\n  if i and TEST:\n   " + moveDown,
		"for i in range(len(a) - 1):\n  x = a[i]\n  if x and TEST: yield a[:i] + (x - 1, a[i + 1] + 1) + a[i + 2:]",
		"for i in range(len(a)):\n  b = list(a)\n  x = b[i]\n  b[i] = 0\n  if i > 0: b[i - 1] += 1\n" +
			"  if x and TEST: yield b",
		"for i, x in enumerate(a, 1):\n  if x and TEST: yield a[:i - 1] + (x - 1,) + a[i:]",
		"for i, x in enumerate(a):\n  if x and TEST: yield [y - (i == j) for j, y in enumerate(a)]",
		"for i in range(1, len(a) + 1):\n  for j in range(1, i):\n   b = list(a)\n   x = b[i - 1]\n" +
			"   b[i - 1], b[j - 1] = b[j - 1], x\n   if x > a[j - 1] and TEST: yield b",
	}
	placeTests = []string{
		"True", "True", "i % 2", "i != 1", "x > a[0]", "x + i < 3", "i + 1 < len(a)", "sum(a[::2]) % 2",
	}
	placeFolds = []string{
		"xor(a[1::2])", "sum(a[::2])", "sum(a[1:])", "(a[1] if len(a) > 1 else 0)", "max(a[2::3], default=0)", "sum(a)",
		"sum(x == i for i, x in enumerate(a))", "xor(a[i] for i in range(len(a)) if i % 3)",
	}
)

func randomPlaceGame(random *rand.Rand) trial {
	body := strings.Replace(pick(random, placeMoves), "TEST", pick(random, placeTests), 1)
	return trial{rules: pick(random, []string{"", "", "misere = True\n"}) + "def moves(a):\n " + body, inputs: oneList}
}

func TestRandomMovesByPlaceAreThoseOfTheEvaluator(t *testing.T) {
	holdMovesAgainstEvaluator(t, randomPlaceGame, placeFolds)
}

func TestRandomFormulasByPlaceAreProvedOnlyIfTrue(t *testing.T) {
	holdFormulasAgainstSearch(t, rounds(12), randomPlaceGame, placeFolds)
}

// Each of these would pass if the reader or the checker forgot the thing that it is named for.
func TestFalseProofsAboutPlacesAndSetsFail(t *testing.T) {
	const moveUp = "if a[i - 1]: yield a[:i - 1] + (a[i - 1] - 1, a[i] + 1) + a[i + 1:]"
	const oneDown = "if a[i]: yield a[:i - 1] + (a[i - 1] + 1, a[i] - 1) + a[i + 1:]"
	const neighbours = "def moves(a):\n for i in range(1, len(a)):\n  "
	const eachMember = "\ndef moves(a): return [a - {x} for x in a]"
	for _, c := range []struct{ name, rules, value, want string }{
		{"play goes both ways", neighbours + oneDown + "\n  " + moveUp, "sum(a[1::2]) % 2 == 0", "play ends"},
		{"the list grows", neighbours + oneDown + " + (0,)", "sum(a) < 0", "play ends"},
		{"sorting moves items", "def canonical(a): return sorted(a)\n" + neighbours + oneDown, "sum(a[1::2]) % 2 == 0",
			"sorted or filtered"},
		{"index finds the first", "def moves(a):\n if any(a):\n  i = a.index(max(a))\n  yield a[:i] + (0,) + a[i + 1:]",
			"sum(a[::2]) == 0", "a use of a place"},
		{"items shift down", eachHeap + "yield a[:i] + a[i + 1:]", "sum(a[::2]) == 0", "just a part"},
		{"a set drops repeats", "def start(a): return frozenset(a)" + eachMember, "len(a) % 2 == 0", "holds a set"},
		{"None is not -1", "def start(a): return a, None\ndef moves(a, last):\n if last is None: yield a, -1",
			"last is not None", "raise no error"},
	} {
		file, proof := trial{rules: c.rules}.load(t), unchecked(certificate.Losing, c.value)
		in := proof.Induction
		in.Touched, in.Lowers, in.Rank = 2, certificate.LowersLast, nil
		if strings.Contains(c.rules, ".index") {
			in.Touched = 1
		}
		if strings.Contains(c.rules, "last") {
			in.Cells = append(in.Cells, symbolic.Cell{Low: symbolic.NoneCell})
			proof.Claims[0].Formula = "False"
		}
		_, err := certificate.Verify(t.Context(), file, proof)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestAnUnknownWayToLowerIsRefused(t *testing.T) {
	proof := unchecked(certificate.Losing, "True")
	proof.Induction.Touched, proof.Induction.Lowers = 1, "middle"
	_, err := certificate.Verify(t.Context(), trial{rules: "def moves(a): return []"}.load(t), proof)
	if err == nil || !strings.Contains(err.Error(), "neither the first nor the last") {
		t.Errorf("got %v", err)
	}
}

// Each of these has no move where Python finds another order than that in which the items were listed.
func TestAnOrderThatIsNotKnownIsRefused(t *testing.T) {
	const lowersOne = "\n for i, x in enumerate(a):\n  if x and goes: yield a[:i] + (x - 1,) + a[i + 1:]"
	const sorted = "sorted(a + (-1, -2))"
	for _, c := range []struct {
		rules, value string
		inputs       []symbolic.Input
		want         string
	}{
		{"def moves(a):\n goes = [z for z in " + sorted + " if z < 0][0] == -1" + lowersOne,
			"sum(a) % 2 == 0", oneList, "picked out of"},
		{"def moves(a):\n low = []\n [low.append(z) for z in " + sorted + " if z < 0]\n goes = low[0] == -1" + lowersOne,
			"sum(a) % 2 == 0", oneList, "picked out of"},
		{`def start(n): return frozenset(range(n))
def moves(a):
 for x in a:
  if len(a) == 1: yield a - {x}
  for y in a:
   rising = [z for z in sorted(a) if z in (x, y)]
   falling = [z for z in sorted(a, reverse=True) if z in (x, y)]
   if x != y and rising == falling: yield a - {x}`, "len(a) % 2 == 0", []symbolic.Input{from(0)}, "picked out of"},
		{`from itertools import product
def start(a):
 pairs = list(product(a, (0, 1)))
 return tuple(pairs[j][0] for j in range(len(a)))
def moves(a):
 goes = True` + lowersOne, "sum(a) % 2 == 0", oneList, "more than once"},
	} {
		proof := unchecked(certificate.Losing, c.value)
		proof.Scope.Inputs, proof.Induction.Touched = c.inputs, 2
		if !c.inputs[0].List {
			proof.Claims[0].Formula = "n % 2 == 0"
		}
		_, err := certificate.Verify(t.Context(), trial{rules: c.rules}.load(t), proof)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q, in\n%s", err, c.want, c.rules)
		}
	}
}

// Each of these has no move if all the items are 1000, though the list that it goes through has a mark for the turns
// that were left out.
func TestTurnsThatWereLeftOutMakeNoMove(t *testing.T) {
	const picked = "[(x,) for x in a if x != 1000]"
	for _, moves := range []string{
		"map(lambda t: (n - 1, a), " + picked + ")",
		"[(n - k, a) for t, k in product(" + picked + ", (1,))]",
		"[(n - k, a) for k in [1 for t in [x for x in a if x != 1000] + " + picked + "]]",
	} {
		rules := "from itertools import product\ndef moves(n, a):\n if n: yield from " + moves
		proof := unchecked(certificate.Losing, "n % 2 == 0")
		proof.Scope.Inputs = []symbolic.Input{from(0), listFrom(0)}
		in := proof.Induction
		in.Touched, in.Cells, in.Rank = 2, []symbolic.Cell{{}, {}}, [][]int64{{1, 0, 0}}
		_, err := certificate.Verify(t.Context(), trial{rules: rules}.load(t), proof)
		if !symbolic.IsRefusal(err) {
			t.Errorf("got %v, want a refusal, in\n%s", err, rules)
		}
	}
}

// The turns of a loop by an unknown stride must be Python's, or else count as an error.
func TestStridesAreThoseOfTheEvaluator(t *testing.T) {
	for body, mayFail := range map[string]bool{
		"k = n\n while k >= m:\n  k -= m\n  yield k, m":             false,
		"k = n - m\n while k > 0:\n  yield k, m\n  k = k - m":       false,
		"k = n\n while k != 9 and k >= m:\n  k -= m\n  yield k, m":  true, // Python may step over 9, or stop there
		"k = n\n d = m - 1\n while k >= m:\n  k -= d\n  yield k, m": true, // the loop may not end
	} {
		c := trial{rules: "def moves(n, m):\n " + body, inputs: heapAndLimit}
		file, proof := c.load(t), unchecked(certificate.Grundy, "n")
		proof.Scope.Inputs = c.inputs
		proof.Induction.Cells = []symbolic.Cell{{Low: 0}, {Low: 1}}
		_, err := certificate.Verify(t.Context(), file, proof)
		proof.Induction.Reach = 4 // which the check above has no need of
		if err == nil || strings.Contains(err.Error(), "raise no error") != mayFail {
			t.Errorf("got %v, in\n%s", err, c.rules)
		}
		induced, _ := NewInduced(t.Context(), file, proof)
		random := rand.New(rand.NewPCG(13, 14))
		for round := 0; round < 4 && !mayFail; round++ {
			part := c.draw(t, file, random, 5) // so that all the turns are within the reach
			moves, _ := file.Moves(t.Context(), rules.State{part})
			for n := range int64(5) {
				targets, _ := induced.MovesTo(t.Context(), part.Rep, big.NewInt(n), 1)
				leadsThere := func(m rules.Move) bool { return m.To[0].Rep.Items()[0].Int() == n }
				if slices.ContainsFunc(moves, leadsThere) != (len(targets) > 0) {
					t.Errorf("the moves from %s to %d are %v, in\n%s", file.PartText(part.Rep), n, targets, c.rules)
				}
			}
		}
	}
}

func TestEuclidsGameHasAWinningMoveAtAnySize(t *testing.T) {
	euclid := byStrides[1]
	file := euclid.load(t)
	proof, err := euclid.prove(t, file)
	if err != nil {
		t.Fatal(err)
	}
	induced, _ := NewInduced(t.Context(), file, proof)
	const huge = 1_000_000_000_000_000_000
	for _, c := range []struct{ n, m, left int64 }{
		{12345, huge, huge%12345 + 12345}, // the remainder is 5890, which would leave the other player a choice
		{1, huge, 0},
		{huge / 10, huge - 1, huge/10 - 1},
	} {
		targets, err := induced.MovesTo(t.Context(), eval.Tuple(eval.Int(c.n), eval.Int(c.m)), new(big.Int), 1)
		if err != nil || len(targets) != 1 || targets[0][0][1].Int() != c.left {
			t.Errorf("from %d, %d: got %v and %v, want a move that leaves %d", c.n, c.m, targets, err, c.left)
		}
	}
}

func TestAFailedInductionNamesItsLine(t *testing.T) {
	const bash = "def moves(n, m):\n for k in range(1, min(n, m) + 1):\n  yield n - k, m\n"
	for _, c := range []struct{ rules, message, source string }{
		{bash + " if n > 900 + m:\n  yield n - m - 1, m", "from a loss to a loss", "yield n - m - 1, m"},
		{bash + " assert n != 900", "raise no error", "assert n != 900"},
		{bash + "def result(n, m):\n if n == 900: return WIN", "agrees with result", "def result(n, m):"},
		{strings.Replace(bash, "yield", "if n != 900: yield", 1), "has a winning move", "def moves(n, m):"},
	} {
		game := trial{rules: c.rules, inputs: heapAndLimit, claim: losing("n % (m + 1) == 0")}
		_, err := game.prove(t, game.load(t))
		if err == nil {
			t.Fatalf("a false formula is proved, in\n%s", c.rules)
		}
		told := diag.From(err)
		if !strings.Contains(told.Message, c.message) || strings.TrimSpace(told.Place.Source) != c.source {
			t.Errorf("got %q at %q, want %q at %q", told.Message, told.Place.Source, c.message, c.source)
		}
	}
}
