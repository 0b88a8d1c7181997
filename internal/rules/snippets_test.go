package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Each test draws its random numbers from a stream of its own, so that equal seeds give unrelated numbers.
const (
	snippetStream  = 4
	programStream  = 7
	mutationStream = 9
)

const oneIndent = "    "

// snippetPrelude makes a game of any piece of Python, since only a game's rules are compiled. It ends with the first
// line of snippet, whose body is to follow. A position holds snippet's arguments and None. It has a move for each value
// that snippet yields, to a final position that holds the value in place of None. So two tiers that list the same
// moves have computed the same values.
const snippetPrelude = `
from math import *
from itertools import *
from functools import reduce, cache
from bisect import *
from collections import Counter as tally, defaultdict, deque
import operator
from dataclasses import dataclass, replace
from enum import Enum
from grundy import *
TABLE = [[1, 2], [], [3, 4, 5]]
NAMES = {"a": 1, "ab": -2, "": 0, "b0": 7}
PRIMES = {2, 3, 5, 7, 11, 13}
LONG = tuple(range(0, 60, 3))

@cache
def helper(x, y=2, *rest):
    if x > y:
        return x - y
    return len(rest)

mv = Move

@cache
def below(n):
    return [n - k for k in (1, 2) if k <= n]

def note(log, x):
    log.append(x)
    return len(log)

def name(log, x):
    return "n" + str(note(log, x))

def evens(items):
    for item in items:
        if item == 7:
            return
        if item % 2 == 0:
            yield item
    yield -1

@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

def digit_sum(n):
    return n % 10 + digit_sum(n // 10) if n > 0 else 0

@dataclass(frozen=True, order=True)
class point:
    x: int
    y: int = 2

    def shifted(self, by):
        return replace(self, y=self.y + by)

    def __add__(self, other):
        return point(self.x + other.x, self.y + other.y)

class side(Enum):
    LEFT = 1
    RIGHT = 2

    def sign(self):
        return -1 if self is side.LEFT else 1

class holder:
    def __init__(self):
        self.total = 0
        self.at = point(0)

    def add(self, n):
        self.total += n
        return self.total

def moves(a, b, xs, s, out):
    if out is not None:
        return
    for value in snippet(a, b, xs, s):
        yield 0, 0, (), "", value

def snippet(a, b, xs, s):
`

func loadSnippet(body string, limits game.Limits) (*File, error) {
	return Load(ctx, "f.py", []byte(snippetPrelude+body), Options{Limits: limits})
}

// snippetBodies reads testdata/snippets.txt, and gives a body for each snippet there. In the file's first paragraph,
// each line is a snippet. Each later paragraph is one snippet. A snippet is an expression, or statements that yield.
func snippetBodies(t *testing.T) []string { return readSnippets(t, "testdata/snippets.txt") }

// readSnippets is snippetBodies for any file of that form.
func readSnippets(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	paragraphs := strings.Split(strings.TrimSpace(string(text)), "\n\n")
	oneLiners := strings.Split(paragraphs[0], "\n")
	var bodies []string
	for _, snippet := range slices.Concat(oneLiners, paragraphs[1:]) {
		if !strings.Contains(snippet, "yield") {
			snippet = "yield " + snippet
		}
		bodies = append(bodies, oneIndent+strings.ReplaceAll(snippet, "\n", "\n"+oneIndent))
	}
	return bodies
}

// Every snippet must be compiled, and must then give the evaluator's values.
func TestTiersAgreeOnSnippets(t *testing.T) {
	limits := game.Limits{CallTimeout: 100 * time.Millisecond, Memory: 64 << 20}
	for i, body := range snippetBodies(t) {
		if testing.Short() && i%10 != 0 {
			continue
		}
		for _, fixedLength := range []bool{false, true} {
			if fixedLength && !strings.Contains(body, "xs") {
				continue
			}
			f, err := loadSnippet(body, limits)
			if err != nil {
				t.Fatal(err)
			}
			chance := rand.New(rand.NewPCG(uint64(i), snippetStream))
			if err := compareTiers(f, chance, fixedLength); err != nil {
				t.Errorf("%s\n%v", body, err)
			}
		}
	}
}

var errTiersDisagree = errors.New("the tiers disagree")

// compareTiers runs a snippet in both tiers, at random positions and at their keys. If they give different moves, the
// error is errTiersDisagree. Any other error says why too little could be compared.
func compareTiers(f *File, chance *rand.Rand, fixedLength bool) error {
	return compareTiersAt(f, snippetStates(f, chance, fixedLength))
}

// compareTiersAt is compareTiers for some states, the first of which is a plain one.
func compareTiersAt(f *File, states []State) error {
	const leastCompared, mostKeyed = 15, 25
	// The shape of positions is learned by playing on from the first state, a middle one and the last. A snippet may
	// fail at a random state and so teach nothing, which is why the plain one is put last as well as first.
	plain := states[0]
	g, err := f.Game(ctx, append(states, plain, plain), nil)
	if err != nil {
		return err
	}
	defer g.Close()
	if name, details := g.Tier(); name != "native" {
		return fmt.Errorf("the rules were not compiled: %v", details)
	}
	native, err := g.NewExpander(ctx)
	if err != nil {
		return err
	}

	// Positions that overflow go to the program with longs from the first.
	native.(*compiled).givenUp = leastGivenUpForLongs - 1
	reference := &evaluator{Game: g}
	compared := 0
	var small []game.Position // some of those, which keys have room for
	for _, state := range states {
		p := g.Encode(state)[0]
		evaluatedBefore := g.evaluated.Load()
		got, _ := expansionText(native, p)
		if g.evaluated.Load() != evaluatedBefore {
			continue // machine code gave up, as it does at a big int or an error, so the answer is the evaluator's own
		}
		if want, _ := expansionText(reference, p); got != want {
			return fmt.Errorf("%w at %s:\n got %s\nwant %s", errTiersDisagree, g.Describe(p), got, want)
		}
		compared++
		if len(small) < mostKeyed && len(p) < 20 && slices.Min(p) > -10 && slices.Max(p) < 1000 {
			small = append(small, p)
		}
	}
	if compared < leastCompared {
		return fmt.Errorf("only %d positions of the shape %v ran natively", compared, g.codec.Shape)
	}
	if len(small) == 0 {
		return nil
	}
	return compareKeyed(g, withTheirMoves(g, small), small, new(keyedTally))
}

// snippetStates gives positions of a snippet's game: a plain one, and then many at random.
func snippetStates(f *File, chance *rand.Rand, fixedLength bool) []State {
	const randomStates = 200
	xs := eval.Tuple(eval.Int(1), eval.Int(2), eval.Int(3), eval.Int(4))
	plain := eval.Tuple(eval.Int(1), eval.Int(2), xs, eval.Str("ab"), eval.None)
	states := []State{{{Args: plain, Rep: plain}}}
	for range randomStates {
		state, _ := f.At(ctx, append(randomArguments(chance, fixedLength), eval.None))
		states = append(states, state)
	}
	return states
}

func pick[T any](chance *rand.Rand, items []T) T {
	return items[chance.IntN(len(items))]
}

// A numberSource draws one int of a snippet's arguments.
type numberSource func(*rand.Rand) int64

func smallNatural(chance *rand.Rand) int64 { return chance.Int64N(9) }

func smallSigned(chance *rand.Rand) int64 { return chance.Int64N(9) - 4 }

// extremeInts are where the arithmetic of machine words parts from Python's.
var extremeInts = []int64{
	1<<31 - 1, 1 << 31, 1<<32 + 1, // the ends of half a word
	3037000500,                     // the least whose square overflows
	1 << 53,                        // past which a float is not exact
	1 << 62, 1<<63 - 1, -1<<63 + 1, // the ends of a word
	63, 64, // as the length of a shift
	999999999,
}

func smallOrExtreme(chance *rand.Rand) int64 {
	if chance.IntN(2) != 0 {
		return smallSigned(chance)
	}
	extreme := pick(chance, extremeInts)
	sign := 1 - 2*chance.Int64N(2)
	return sign * extreme
}

// randomArguments gives a, b, xs and s. With fixedLength, xs always has four items: a tuple of one length is compiled
// differently from one whose length varies.
func randomArguments(chance *rand.Rand, fixedLength bool) []eval.Value {
	// All the ints come from one source, so that many positions have only small ones, which the narrow program takes.
	number := pick(chance, []numberSource{smallNatural, smallNatural, smallSigned, smallOrExtreme})

	length := pick(chance, []int{0, 1, 2, 3, 4, 5, 6, 40})
	if fixedLength {
		length = 4
	}
	xs := make([]eval.Value, length)
	for i := range xs {
		xs[i] = eval.Int(number(chance))
	}
	s := randomText(chance)
	a := number(chance)
	b := number(chance)
	return []eval.Value{eval.Int(a), eval.Int(b), eval.Tuple(xs...), eval.Str(s)}
}

func randomText(chance *rand.Rand) string {
	const longest = 5
	alphabet := []rune(pick(chance, []string{"ab", "0123", "ab0é"}))
	text := make([]rune, chance.IntN(longest+1))
	for i := range text {
		text[i] = pick(chance, alphabet)
	}
	return string(text)
}
