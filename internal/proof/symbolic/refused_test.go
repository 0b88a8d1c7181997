package symbolic

import (
	"strings"
	"testing"
)

// refused are bodies that cannot be followed, each with a part of its error.
var refused = []struct{ name, want, body string }{
	{"a format for a character", "a format that may fail", `yield Move((0, 0), f'{x:c}')`},
	{"too few fields", "a format that may fail", `yield Move((0, 0), '{} {}'.format(x))`},
	{"an item of a Move", "a loop over this", `yield Move((x, y))[0], 0`},
	{"an attribute is assigned", "code that assigns an attribute", `
		moves.seen = x
		yield 0, 0`},
	{"a product of unknowns", "test.py:7:8: a proof cannot follow this *", `yield x * y, 0`},
	{"an unknown divisor", "test.py:7:8: a proof cannot follow this %", `yield x % (y + 1), 0`},
	{"a running total", "test.py:9:3: a proof cannot follow total", `
		total = 0
		for k in range(x):
			total += k
			yield total, 0`},
	{"a variable after its loop", "test.py:8:8: a proof cannot follow z", `
		for k in range(x): z = k
		yield z, 0`},
	{"a loop reads what it appends", "both reads and adds", `
		a = []
		for k in range(x):
			a.append(k)
			yield len(a), 0`},
	{"a loop assigns an item", "change to a list", `
		h = [x, y]
		for k in range(x):
			h[0] -= 1
			yield h`},
	{"a generator is used twice", "kept for later", `
		g = (k for k in range(x))
		yield any(g), any(g)`},
	{"enumerate of a changing list", "changes what its generator reads", `
		h = [x, 1]
		for i, v in enumerate(h):
			h[1] += v
		yield h`},
	{"a generator reads a growing list", "changes what its generator reads", `
		h = []
		for v in (k for k in (x, y) if k not in h): h.append(v)
		yield len(h), 0`},
	{"a generator reads a changing variable", "changes what its generator reads", `
		def g():
			yield t
			yield t
		t = 1
		for v in g(): t += v
		yield t, x`},
	{"a generator appends", "a generator that changes a list", `
		h = []
		def f(k):
			h.append(k)
			return k
		any(f(k) for k in (x, y))
		yield len(h), 0`},
	{"a yielded list changes", "change to a list", `
		def g():
			h = [0]
			yield h
			h[0] = x
		yield list(g())[0][0], 0`},
	{"a loop yields what it appends", "change to a list", `
		h = []
		for k in range(x):
			yield h
			h.append(k)`},
	{"reversed is used twice", "kept for later", `
		r = reversed(range(x))
		yield any(r), any(r)`},
	{"either may be a generator", "kept for later", `
		g = (k for k in T) if x else T
		yield sum(g), sum(g)`},
	{"len of a generator", "kept for later", `yield len(k for k in (x, y)), 0`},
	{"the last member of a set", "cannot follow z", `
		for k in {2, 1}: z = k
		yield z, 0`},
	{"the order of a set", "length depends on the position", `yield list({2, 1})`},
	{"while without a counter", "a while loop", `
		while x > 0: x //= 2
		yield x, 0`},
	{"an extra turn", "another turn", `yield Move((0, 0), again=x > 1)`},
	{"a list within itself", "a list that holds itself", `
		h = [x]
		h.append((h,))
		yield h`},
	{"two layouts", "different forms", `yield (x, y) if x else (x, y, 0)`},
	{"a generator reads a reassigned parameter", "changes what its generator reads", `
		for k in (x - j for j in (1, 2)):
			x = 0
			yield k, 0`},
}

func TestRefusesWithTheLine(t *testing.T) {
	for _, c := range refused {
		t.Run(c.name, func(t *testing.T) {
			_, err := follow(t, loadBody(t, c.body), twoNaturals)
			checkRefusal(t, err, c.want)
		})
	}
}

func TestRefusesClasses(t *testing.T) {
	const classes = `
from enum import IntEnum
from typing import NamedTuple
class Take(IntEnum):
    ONE = 1
class Step(NamedTuple):
    size: int
    def __radd__(self, other): return other - 1
class Solution:
    def less(self, x): return x - 1
KEPT = Solution()
TAKES = {Take.ONE}
STEPS = [Step(1)]
def moves(x, y):
`
	for _, body := range []string{
		"if x == Take.ONE: yield 0, 0",
		"if x in TAKES: yield 0, 0",
		"yield x + STEPS[0], 0",
		"yield KEPT.less(x), 0",
		"yield Solution().less(x), 0",
	} {
		_, err := follow(t, loadSource(t, classes+"    "+body), twoNaturals)
		checkRefusal(t, err, "test.py:15:")
		checkRefusal(t, err, "a class of the rules' own")
	}
}

func checkRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v; want one with %q", err, want)
	}
}
