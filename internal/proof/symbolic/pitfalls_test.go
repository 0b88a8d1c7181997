package symbolic

import (
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// pitfalls are bodies for which one of the machine's departures from Python would give wrong moves, or miss an error,
// if it were not guarded against. Each may be refused. If it is followed, it must agree with the evaluator.
var pitfalls = []struct{ name, body string }{
	{"a factor that is a constant plus an unknown", `
		f = 2 + (y > 3)
		k = 1
		while k <= x:
			yield k, 0
			k *= f`},
	{"a known set is a later argument", `
		s = {7, 15} | {23, 8} | {16}
		for k, member in zip((0, 1, 2), s): yield k, member`},
	{"a key has ties in a known set", `
		yield max({8, 1} | {2, 3, 1}, key=bool), 0`},
	{"the last member of a set is left in a list", `
		h = [0, 0]
		for v in {x, y}: h[0] = v
		yield h`},
	{"the last member of a set, by way of a list", `
		h = [0, 0]
		for v in list({x, y}): h[0] = v
		yield h`},
	{"the first member of a set is appended", `
		out = []
		for v in {x, y}:
			if not out: out.append(v)
		yield sum(out), 0`},
	{"a set comprehension counts its turns", `
		log = []
		{log.append(v) is None for v in {x, y}}
		yield len(log), 0`},
	{"a set grows in a loop over it", `
		s = {x}
		for v in s: s.add(v + 1)
		yield 0, 0`},
	{"the items of two appends take turns", `
		out, seen = [], []
		for k in range(x):
			out.append((0, k))
			out.append((1, k))
		for tag, k in out:
			if tag == 1: seen.append(k)
			elif seen: yield k, 0`},
	{"a list is yielded in a loop over it", `
		def g():
			h = [1]
			for v in h: yield h
			h[0] = x
		for l in g(): yield l[0], 0`},
	{"a returned list depends on the turn", `
		def f():
			for k in range(x):
				l = []
				if k < y: continue
				l.append(1)
				if k % 2: return l
			return [2, 2]
		yield len(f()), 0`},
	{"a list changes while it is reduced", `
		h = [x, 0]
		def f(a, b):
			h[1] = 5
			return a + b
		yield reduce(f, h, 0), 0`},
	{"what a generator reads changes while it is reduced", `
		h = [x, 0]
		def f(a, b):
			h[1] = 5
			return a + b
		yield reduce(f, (v for v in h), 0), 0`},
	{"a generator in *args is used twice", `
		def f(*a): return sum(a[0]), sum(a[0])
		yield f(k for k in (x, y))`},
	{"a generator is unpacked twice", `
		a, b = c, d = (k for k in (x, y))
		yield a, d`},
	{"sets within tuples have a partial order", `yield int((x, frozenset({1})) <= (x, frozenset({2}))), 0`},
	{"a bool is merged with an equal int", `yield int(isinstance(True if x > 2 else 1, bool)), 0`},
	{"a bool is the least", `yield int(str(min(False, x)) == '0'), 0`},
	{"a bool is sorted", `yield int(str(sorted([False, x])[0]) == '0'), 0`},
	{"a bool is masked", `yield int(str((True if x else 2) & False) == '0'), 0`},

	// In the rest Python raises an error.
	{"a list in a set", `yield len({(0, [x])}), 0`},
	{"a list as the label of a Move in a set", `yield from {Move((x, y), [])}`},
	{"a list is looked for in a set", `yield int([x] in set()), 0`},
	{"a list is looked for in a dict", `yield {}.get([x], 0), 0`},
	{"an int is looked for in a string", `yield int(x in ''), 0`},
	{"a tuple has no copy", `yield (x, y).copy()`},
	{"a tuple has no sort", `yield int((x,)[1:].sort() is None), 0`},
	{"a set has no count", `yield {x, y}.count(x), 0`},
	{"a frozenset has no update", `yield int(frozenset([x]).update([]) is None), 0`},
	{"the copy of a frozenset has no add", `yield int(frozenset([x]).copy().add(1) is None), 0`},
	{"the union of a frozenset has no add", `yield int((frozenset([x]) | {y}).add(1) is None), 0`},
	{"a generator cannot be reversed", `yield list(reversed(k for k in (x, y)))`},
	{"a default for several arguments", `yield max(x, y, default=0), 0`},
	{"three arguments of get", `yield {1: 2}.get(x, 0, 0), 0`},
	{"keys have no index", `yield {1: 2}.keys()[x], 0`},
	{"a keyword for a positional-only parameter", `yield (lambda a, /: (a, 0))(a=x)`},
	{"|= of a set and a list", `
		s = {x}
		s |= [y]
		yield len(s), 0`},
	{"a comprehension's variable hides another", `
		b = (5,)
		yield [b for a in (1,) for b in b][0], 0`},
}

func TestPitfallsAreRefusedOrReadRightly(t *testing.T) {
	for _, c := range pitfalls {
		t.Run(c.name, func(t *testing.T) {
			if _, refusal := follow(t, loadBody(t, c.body), twoNaturals); refusal == nil {
				checkAgrees(t, c.body, automaton.Binary)
			}
		})
	}
}
