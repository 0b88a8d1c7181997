package prove

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// trial is some rules, and a formula for them.
type trial struct {
	name   string
	rules  string
	inputs []symbolic.Input
	claim  certificate.Claim
}

func from(low int64) symbolic.Input { return symbolic.Input{Ints: []symbolic.Bound{{Low: low}}} }

func listFrom(low int64) symbolic.Input {
	return symbolic.Input{Ints: from(low).Ints, List: true, AnyLength: true, Shortest: 1}
}

var (
	heapAndLimit = []symbolic.Input{from(0), from(1)}
	oneList      = []symbolic.Input{listFrom(0)}
)

const eachHeap = "def moves(a):\n for i, x in enumerate(a):\n  "

// The rules of withParameter have the parameters n and m, and those of withList have a list a.
var withParameter = []trial{
	{"Bash", "def moves(n, m):\n for k in range(1, min(n, m) + 1): yield n - k, m", heapAndLimit,
		losing("n % (m + 1) == 0")},
	{"Bash's values", "def moves(n, m):\n for k in range(max(n - m, 0), n): yield k, m", heapAndLimit,
		grundy("n % (m + 1)")},
	{"misère Bash", "misere = True\ndef moves(n, m):\n for k in range(max(n - m, 0), n): yield k, m", heapAndLimit,
		losing("n % (m + 1) == 1")},
	{"exactly m", "def moves(n, m):\n if n >= m: yield n - m, m", heapAndLimit, losing("n // m % 2 == 0")},
	{"m or 2m", "def moves(n, m):\n for k in (m, 2 * m):\n  if k <= n: yield n - k, m", heapAndLimit,
		losing("n // m % 3 == 0")},
	{"multiples", "def moves(n, m):\n for k in range(m, n + 1, m): yield n - k, m", heapAndLimit, grundy("n // m")},
}

var withList = []trial{
	{"misère Nim", "misere = True\n" + eachHeap + "for y in range(x): yield a[:i] + (y,) + a[i + 1:]", oneList,
		losing("xor(a) == (max(a) <= 1)")},
	{"greedy Nim", eachHeap + "for y in range(x * (x == max(a))): yield a[:i] + (y,) + a[i + 1:]",
		[]symbolic.Input{listFrom(1)}, losing("a.count(max(a)) % 2 == 0")},
	{"greedy Nim by index",
		"def moves(a):\n i = a.index(max(a))\n for y in range(a[i]): yield a[:i] + (y,) + a[i + 1:]",
		[]symbolic.Input{listFrom(1)}, losing("a.count(max(a)) % 2 == 0")},
	{"greedy Nim, sorted",
		"def canonical(a): return sorted(a)\ndef moves(a):\n for y in range(a[-1]): yield a[:-1] + (y,)",
		[]symbolic.Input{listFrom(1)}, losing("a.count(max(a)) % 2 == 0")},
	{"one stone", eachHeap + "if x: yield a[:i] + (x - 1,) + a[i + 1:]", oneList, grundy("sum(a) % 2 == 1")},
	{"two odd heaps", `def moves(a):
 for i in range(len(a)):
  for j in range(i + 1, len(a)):
   b = list(a)
   b[i] -= 1
   b[j] -= 1
   if a[i] % 2 and a[j] % 2: yield b`, oneList, losing("sum(x % 2 for x in a) % 4 < 2")},
	{"erase until the xor is 0", eachHeap + "yield a[:i] + a[i + 1:]\ndef result(a): return None if xor(a) else WIN",
		oneList, losing("xor(a) != 0 and len(a) % 2 == 1")},
	{"Bash on each heap", `def moves(m, a):
 for i, x in enumerate(a):
  for y in range(max(x - m, 0), x): yield m, a[:i] + (y,) + a[i + 1:]`,
		[]symbolic.Input{from(1), listFrom(0)}, losing("xor(x % (m + 1) for x in a) == 0")},
}

const imports = `import functools, operator
from math import isqrt
from itertools import combinations, permutations
from grundy import WIN, LOSS
def xor(a): return functools.reduce(operator.xor, a, 0)
`

func (c trial) load(t *testing.T) *rules.File {
	t.Helper()
	file, err := rules.Load(t.Context(), "test.py", []byte(imports+c.rules+"\n"), rules.Options{})
	if err != nil {
		t.Fatalf("%v, in\n%s", err, c.rules)
	}
	return file
}

func (c trial) prove(t *testing.T, file *rules.File) (*certificate.Proof, error) {
	proof, _, err := NewInducer(file, symbolic.Scope{Inputs: c.inputs}).Prove(t.Context(), c.claim)
	return proof, err
}

// draw gives a position whose ints lie less than some spread above their bounds.
func (c trial) draw(t *testing.T, file *rules.File, random *rand.Rand, spread int64) rules.Part {
	t.Helper()
	var args []eval.Value
	for _, in := range c.inputs {
		drawInt := func() eval.Value { return eval.Int(in.Ints[0].Low + random.Int64N(spread)) }
		if !in.List {
			args = append(args, drawInt())
			continue
		}
		var items []eval.Value
		for range in.Shortest + random.Int64N(4) {
			items = append(items, drawInt())
		}
		args = append(args, eval.Tuple(items...))
	}
	_, state, err := file.Start(t.Context(), args)
	if err != nil {
		t.Fatal(err)
	}
	return state[0]
}

// rounds gives how many random trials a test makes.
func rounds(usual int) int {
	if asked, err := strconv.Atoi(os.Getenv("GRUNDY_PROGRAMS")); err == nil {
		return asked
	}
	return usual
}

// isLost searches a position in the plainest way.
func isLost(t *testing.T, file *rules.File, state rules.State, known map[string]bool) bool {
	t.Helper()
	if lost, isKnown := known[state.RepKey()]; isKnown {
		return lost
	}
	ending, isOver, err := file.Ending(t.Context(), state)
	moves, movesErr := file.Moves(t.Context(), state)
	if err != nil || movesErr != nil {
		t.Fatal(err, movesErr)
	}
	lost := ending.Outcome == game.Loss
	if !isOver {
		lost = !slices.ContainsFunc(moves, func(m rules.Move) bool { return isLost(t, file, m.To, known) })
	}
	known[state.RepKey()] = lost
	return lost
}

// holdAgainstSearch compares the values of a proof, and its winning moves, with a search of small positions.
func (c trial) holdAgainstSearch(t *testing.T, file *rules.File, proof *certificate.Proof) {
	t.Helper()
	induced, err := NewInduced(t.Context(), file, proof)
	if err != nil {
		t.Fatal(err)
	}
	random, known := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for range 12 {
		spread := int64(30)
		if c.inputs[len(c.inputs)-1].List {
			spread = 4
		} else if len(c.inputs) == 1 { // the length of a list
			spread = 7
		}
		part := c.draw(t, file, random, spread)
		state := rules.State{part}
		value, isCovered := induced.ValueOf(t.Context(), part.Rep)
		if !isCovered || (value.Sign() == 0) != isLost(t, file, state, known) {
			t.Fatalf("the value of %s is given as %v, in\n%s", file.Text(state), value, c.rules)
		}
		moves, _ := file.Moves(t.Context(), state)
		targets, err := induced.MovesTo(t.Context(), part.Rep, new(big.Int), 2)
		if err != nil || (len(targets) > 0) != (value.Sign() > 0 && len(moves) > 0) {
			t.Fatalf("the winning moves from %s are given as %v, %v, in\n%s", file.Text(state), targets, err, c.rules)
		}
		for _, target := range targets {
			to, _ := file.At(t.Context(), target[0])
			isMove := slices.ContainsFunc(moves, func(m rules.Move) bool { return m.To.RepKey() == to.RepKey() })
			if !isMove || !isLost(t, file, to, known) {
				t.Fatalf("%s is no winning move from %s, in\n%s", file.Text(to), file.Text(state), c.rules)
			}
		}
	}
}

// mustProve gives the trial's proof, once that has been held against a search.
func (c trial) mustProve(t *testing.T) *certificate.Proof {
	t.Helper()
	file := c.load(t)
	proof, err := c.prove(t, file)
	if err != nil {
		t.Fatal(err)
	}
	c.holdAgainstSearch(t, file, proof)
	return proof
}

func TestProvesByInduction(t *testing.T) {
	for _, c := range slices.Concat(withParameter, withList) {
		t.Run(c.name, func(t *testing.T) {
			c.mustProve(t)
		})
	}
}

func TestSolvesForAMoveAmongVeryMany(t *testing.T) {
	const huge = 1_000_000_000_000_000_000
	for _, c := range []struct {
		trial
		position []eval.Value
		want     string
	}{
		{withParameter[0], []eval.Value{eval.Int(huge + 123), eval.Int(999_999)}, "(1000000000000000000, 999999)"},
		{withList[0], []eval.Value{eval.Tuple(eval.Int(1), eval.Int(huge), eval.Int(1))}, "(1, 1, 1)"},
	} {
		file := c.load(t)
		proof, err := c.prove(t, file)
		if err != nil {
			t.Fatal(err)
		}
		induced, _ := NewInduced(t.Context(), file, proof)
		targets, err := induced.MovesTo(t.Context(), eval.Tuple(c.position...), new(big.Int), 5)
		if err != nil || len(targets) != 1 || file.PartText(eval.Tuple(targets[0][0]...)) != c.want {
			t.Errorf("%s: got %v, %v; want the one move to %s", c.name, targets, err, c.want)
		}
	}
}

// farCondition gives one that no sample meets, and that both wins and losses do.
func farCondition(random *rand.Rand, hasList bool) string {
	far := 100 + random.Int64N(1<<random.IntN(14))
	conditions := []string{"n == %d", "m == %d", "n > %d", "n // m == %d and n %% 2", "n %% (m + 1) == %d"}
	if hasList {
		far = 40 + far*random.Int64N(2)
		conditions = []string{"len(a) == %d", "max(a, default=0) == %d", "a.count(1) == %d", "sum(a) > %d", "%d in a"}
	}
	return fmt.Sprintf(conditions[random.IntN(len(conditions))], far)
}

// Where a far condition holds, a mutant has no moves, or its formula is turned round. No sample would tell it from the
// original, so the checker is given the original's proof.
func TestNeverProvesWhatChangesFarAway(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range slices.Concat(withParameter, withList[:len(withList)-1]) {
		original, err := c.prove(t, c.load(t))
		if err != nil {
			t.Fatal(err)
		}
		for range rounds(1) {
			mutant, proof, induction := c, *original, *original.Induction
			proof.Induction = &induction
			condition := farCondition(random, c.inputs[0].List)
			signature := "n, m"
			if c.inputs[0].List {
				signature = "a"
			}
			if random.IntN(2) == 0 {
				induction.Value = fmt.Sprintf("(not (%s)) if %s else (%[1]s)", induction.Value, condition)
				proof.Claims = []certificate.Claim{{Subject: c.claim.Subject, Formula: induction.Value}}
			} else {
				mutant.rules = strings.Replace(c.rules, "def moves", "def near", 1) +
					fmt.Sprintf("\ndef moves(%s):\n if not (%s): yield from near(%[1]s)", signature, condition)
			}
			_, err := certificate.Verify(t.Context(), mutant.load(t), &proof)
			if err == nil || symbolic.IsRefusal(err) {
				t.Errorf("%s should fail a check, and gives %v, in\n%s", induction.Value, err, mutant.rules)
			}
		}
	}
}
