package symbolic

import (
	"fmt"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

func load(t *testing.T, body string) *rules.File {
	t.Helper()
	source := "from itertools import *\nfrom functools import *\nfrom math import isqrt\nfrom grundy import *\nT = (3, 1, 4)\ndef moves(x, y):\n" + strings.ReplaceAll(" "+body, "\n", "\n ")
	file, err := rules.Load(t.Context(), "test.py", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

var pair = Scope{Inputs: []Input{{Ints: []Bound{{}}}, {Ints: []Bound{{}}}}}

// Each body's moves, and where it raises, must be the evaluator's.
var followed = []string{
	"return [(x - k, y) for k in T if k <= x] + [(x, k) for k in range(y - 1, 0, -3)]",
	"for k in range(1, x):\n if k % 3 == 0: continue\n if k > y: break\n yield k, y\nyield 0, 0",
	"for k in range(x):\n if 2 * k > y: return\n yield k, 1\nyield 9, 9",
	"for a in range(x):\n for b in range(a, y):\n  if a + b == 5: break\n  yield a, b",
	"k = 2\nwhile k <= x:\n yield x - k, y\n k += 3",
	"k = 1\nwhile k < 9:\n if k < x: yield k, y\n k *= 2",
	"out = []\nfor k in range(x):\n if k % 2: z = 1\n else: z = y\n out.append((k, z))\nreturn out",
	"if x > y: x, y = y, x\nif x == 3: return\nyield y - x, (x - 4) // 3 + 2\nyield (x - y) % 4, (y - 7) % -3 + 5",
	"yield sorted([y, 4, x])[1:]\nyield min(x, y, 5), max((k for k in (x, y) if k % 2), default=7)",
	"yield x ^ y, x & y | 2\nyield (x - 3) ^ (y - 4) & 15, ~x & 7\nyield x & -x, x >> 1 << 2",
	"yield T[x], 0", "yield T[x % 3], {1: 2, 4: 6}.get(y, 0)", "yield 6 // (x % 3), 0", "assert x != y\nyield 0, 0",
	"h = [x, y]\nh[x % 2] += 1\nif y > 4: h[0] = 0\nyield h\nh[1] = 3\nyield h",
	"yield len({x, y, 3}), sum({x, y})\nyield [x, y, 2].count(2), [x, y, y].index(y)",
	"yield int(any(k % 5 == 4 for k in range(x, y))), int(all((x, y)))\nyield int((x, 1) < (y, x)), x in (1, y)",
	"def f(a, b=2):\n if a > 4: return a - b, b\n return b, a\nyield f(x)\nyield f(y, b=x % 3)",
	"yield from ((p, q) for p, q in product(range(x), range(y)) if p + q == 4)\nyield from combinations((x, y, 1), 2)",
	"yield x and y, x or 5\nyield Move((x.bit_count() % 3, y.bit_length() > 2), label=f'{x}')",
	"yield (x > 2) * y, reduce(lambda a, b: a + 2 * b, (x, y, 1))\nyield divmod(x + y, 4)",
	"def first(n):\n for k in range(n):\n  if k * 3 > y: return 1\n return 2\nyield first(x), 0",
	"a = [0]\nb, c = a, 1\ngrid = [a]\nfirst = grid[0]\na[0] = x\nyield b[0], first[0] + c",
	"p, q = [x, 0], [y, 1]\nyield p if x > 2 else q\np[0] = 7\nyield int(bool(k for k in ())), 0",
	"def g():\n yield from {x // 2, x - x // 2}\nyield len(list(g())), 0\nfor k in {1, 3}:\n if k <= y: yield x, y - k",
	"m = Move((0, 0)) if x == 3 else None\nif m: yield m",
	"ks = [1]\nif x == 3: print(f'{ks.append(3)}')\nyield from ((k, y) for k in ks)",
	"h, calls = [2, 2, 2], []\ndef i():\n calls.append(0)\n return len(calls)\nif x > 3: h[i()] += 1\nyield h[1:]",
	"yield Move((0, 0), label=f'{6 // (x % 3)} {T[y]:>3}')",
	"for k in range(x): yield Move((k, y), 'take %d of %s' % (x - k, y) + ' and {}'.format(k) + str(k))",
	"return None if x < 2 else [(1, 1)] if y else []",
	"yield (x + isqrt(5 * x ** 2)) // 2, isqrt(5 * (x - y) ** 2)", "yield isqrt(2 * x ** 2), isqrt(8 * y ** 2) // 2",
}

// reading is what the machine makes of the rules: automata of (x, y, p + offset, q) for a move, and of (x, y) for an error.
type reading struct {
	system       automaton.System
	moves, fault *automaton.DFA
}

// offset lets a move lead to a negative number.
const offset = 8

func readRules(t *testing.T, file *rules.File, system automaton.System) (r reading, err error) {
	r.system = system
	err = automaton.Try(func() {
		start := Begin(t.Context(), file, pair)
		g := start.Game(t.Context(), start.Free)
		some := arith.False
		for _, m := range g.Moves {
			to := m.Parts[0].Cells
			leadsThere := arith.And(arith.Equal(to[0].Shift(offset), arith.Variable(2)), arith.Equal(to[1], arith.Variable(3)))
			some = arith.Or(some, arith.Exists(arith.And(m.Holds, leadsThere), m.Loops...))
		}
		c := arith.NewCompiler(t.Context(), system)
		r.moves = c.Widen(c.Compile(some), automaton.Numbered(4))
		r.fault = c.Widen(c.Compile(g.Fault), automaton.Numbered(2))
	})
	return r, err
}

// differs describes a small position at which the evaluator does something else, or gives "".
func (r reading) differs(t *testing.T, file *rules.File) string {
	for index := range int64(81) {
		x, y := index/9, index%9
		state, _ := file.At(t.Context(), input.Ints([]int64{x, y}, eval.Tuple).Items())
		listed, err := file.Moves(t.Context(), state)
		if (err != nil) != r.fault.Accepts(r.system.Word(x, y)) {
			return fmt.Sprintf("at %d, %d the evaluator gives the error %v", x, y, err)
		}
		want := map[[2]int64]bool{}
		for _, move := range listed {
			to := move.To[0].Args.Items()
			want[[2]int64{eval.ToInteger(to[0]).Int(), eval.ToInteger(to[1]).Int()}] = true
		}
		for to := int64(0); to < 32*24 && err == nil; to++ {
			p, q := to%32-offset, to/32
			if r.moves.Accepts(r.system.Word(x, y, p+offset, q)) != want[[2]int64{p, q}] {
				return fmt.Sprintf("from %d, %d the moves differ at %d, %d", x, y, p, q)
			}
		}
	}
	return ""
}

func TestAgreesWithTheEvaluator(t *testing.T) {
	for _, body := range followed {
		file, system := load(t, body), automaton.Binary
		if strings.Contains(body, "isqrt") {
			system = map[bool]automaton.System{true: automaton.Fibonacci, false: automaton.Pell}[strings.Contains(body, "5 *")]
		}
		read, err := readRules(t, file, system)
		if err != nil {
			t.Errorf("%s\n%v", body, err)
		} else if fault := read.differs(t, file); fault != "" {
			t.Errorf("%s\n%s", body, fault)
		}
	}
}

func TestRefusesWithTheLine(t *testing.T) {
	for body, want := range map[string]string{
		"yield Move((0, 0), f'{x:c}')":                                                           "a format that may fail",
		"yield Move((0, 0), '{} {}'.format(x))":                                                  "a format that may fail",
		"yield Move((x, y))[0], 0":                                                               "a loop over this",
		"moves.seen = x\nyield 0, 0":                                                             "code that assigns an attribute",
		"yield x * y, 0":                                                                         "test.py:7:8: a proof cannot follow this *",
		"yield x % (y + 1), 0":                                                                   "test.py:7:8: a proof cannot follow this %",
		"total = 0\nfor k in range(x):\n total += k\n yield total, 0":                            "test.py:9:3: a proof cannot follow total",
		"for k in range(x): z = k\nyield z, 0":                                                   "test.py:8:8: a proof cannot follow z",
		"a = []\nfor k in range(x):\n a.append(k)\n yield len(a), 0":                             "both reads and adds",
		"h = [x, y]\nfor k in range(x):\n h[0] -= 1\n yield h":                                   "change to a list",
		"g = (k for k in range(x))\nyield any(g), any(g)":                                        "kept for later",
		"h = [x, 1]\nfor i, v in enumerate(h):\n h[1] += v\nyield h":                             "changes what its generator reads",
		"h = []\nfor v in (k for k in (x, y) if k not in h): h.append(v)\nyield len(h), 0":       "changes what its generator reads",
		"def g():\n yield t\n yield t\nt = 1\nfor v in g(): t += v\nyield t, x":                  "changes what its generator reads",
		"h = []\ndef f(k):\n h.append(k)\n return k\nany(f(k) for k in (x, y))\nyield len(h), 0": "a generator that changes a list",
		"def g():\n h = [0]\n yield h\n h[0] = x\nyield list(g())[0][0], 0":                      "change to a list",
		"h = []\nfor k in range(x):\n yield h\n h.append(k)":                                     "change to a list",
		"r = reversed(range(x))\nyield any(r), any(r)":                                           "kept for later",
		"g = (k for k in T) if x else T\nyield sum(g), sum(g)":                                   "kept for later",
		"yield len(k for k in (x, y)), 0":                                                        "kept for later",
		"for k in {2, 1}: z = k\nyield z, 0":                                                     "cannot follow z",
		"yield list({2, 1})":                                                                     "length depends on the position",
		"while x > 0: x //= 2\nyield x, 0":                                                       "a while loop",
		"yield Move((0, 0), again=x > 1)":                                                        "another turn",
		"yield (x, y) if x else (x, y, 0)":                                                       "different forms",
		"for k in (x - j for j in (1, 2)):\n x = 0\n yield k, 0":                                 "changes what its generator reads",
	} {
		file := load(t, body)
		err := automaton.Try(func() { start := Begin(t.Context(), file, pair); start.Game(t.Context(), start.Free) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v; want %s", body, err, want)
		}
	}
}
