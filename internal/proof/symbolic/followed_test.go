package symbolic

import (
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// followed are bodies whose moves, and whose errors, must be exactly the evaluator's.
var followed = []struct{ name, body string }{
	{"comprehensions", `
		return [(x - k, y) for k in T if k <= x] + [(x, k) for k in range(y - 1, 0, -3)]`},
	{"break and continue", `
		for k in range(1, x):
			if k % 3 == 0: continue
			if k > y: break
			yield k, y
		yield 0, 0`},
	{"return from a loop", `
		for k in range(x):
			if 2 * k > y: return
			yield k, 1
		yield 9, 9`},
	{"nested loops", `
		for a in range(x):
			for b in range(a, y):
				if a + b == 5: break
				yield a, b`},
	{"while with a counter", `
		k = 2
		while k <= x:
			yield x - k, y
			k += 3`},
	{"while unrolled", `
		k = 1
		while k < 9:
			if k < x: yield k, y
			k *= 2`},
	{"while with a counter in the middle", `
		while x > 2:
			x = x - 3
			yield x, y`},
	{"while with powers", `
		k = 3
		while k <= x + y:
			yield k, 0
			k <<= 1
		k = 1
		while True:
			if k > 2 * x + y: break
			yield k, 1
			k *= 4`},
	{"None as a number", `
		k = None if x < 4 else x - 4
		yield y, k or 1
		if k is not None and k < y: yield k + 1, min(k, 2)
		if y == 5: yield k * 2, 0
		if y == 6 and k <= 2: yield 0, 0`},
	{"None is counted and looked up", `
		k = None if x < 4 else x - 4
		yield [k, y].count(0), {None: 5, 0: 6}.get(k, 7)`},
	{"append in a loop", `
		out = []
		for k in range(x):
			if k % 2: z = 1
			else: z = y
			out.append((k, z))
		return out`},
	{"swap and division", `
		if x > y: x, y = y, x
		if x == 3: return
		yield y - x, (x - 4) // 3 + 2
		yield (x - y) % 4, (y - 7) % -3 + 5`},
	{"sorted, min and max", `
		yield sorted([y, 4, x])[1:]
		yield min(x, y, 5), max((k for k in (x, y) if k % 2), default=7)`},
	{"bitwise", `
		yield x ^ y, x & y | 2
		yield (x - 3) ^ (y - 4) & 15, ~x & 7
		yield x & -x, x >> 1 << 2`},
	{"index out of range", `yield T[x], 0`},
	{"index and get", `yield T[x % 3], {1: 2, 4: 6}.get(y, 0)`},
	{"division by zero", `yield 6 // (x % 3), 0`},
	{"assert", `
		assert x != y
		yield 0, 0`},
	{"a list changes after its yield", `
		h = [x, y]
		h[x % 2] += 1
		if y > 4: h[0] = 0
		yield h
		h[1] = 3
		yield h`},
	{"sets, count and index", `
		yield len({x, y, 3}), sum({x, y})
		yield [x, y, 2].count(2), [x, y, y].index(y)`},
	{"any, all and comparisons", `
		yield int(any(k % 5 == 4 for k in range(x, y))), int(all((x, y)))
		yield int((x, 1) < (y, x)), x in (1, y)`},
	{"defaults and keywords", `
		def f(a, b=2):
			if a > 4: return a - b, b
			return b, a
		yield f(x)
		yield f(y, b=x % 3)`},
	{"product and combinations", `
		yield from ((p, q) for p, q in product(range(x), range(y)) if p + q == 4)
		yield from combinations((x, y, 1), 2)`},
	{"and, or and bit counts", `
		yield x and y, x or 5
		yield Move((x.bit_count() % 3, y.bit_length() > 2), label=f'{x}')`},
	{"reduce and divmod", `
		yield (x > 2) * y, reduce(lambda a, b: a + 2 * b, (x, y, 1))
		yield divmod(x + y, 4)`},
	{"a helper returns from a loop", `
		def first(n):
			for k in range(n):
				if k * 3 > y: return 1
			return 2
		yield first(x), 0`},
	{"one list under two names", `
		a = [0]
		b, c = a, 1
		grid = [a]
		first = grid[0]
		a[0] = x
		yield b[0], first[0] + c`},
	{"a yield of either list", `
		p, q = [x, 0], [y, 1]
		yield p if x > 2 else q
		p[0] = 7
		yield int(bool(k for k in ())), 0`},
	{"members of a set", `
		def g():
			yield from {x // 2, x - x // 2}
		yield len(list(g())), 0
		for k in {1, 3}:
			if k <= y: yield x, y - k`},
	{"the truth of a Move", `
		m = Move((0, 0)) if x == 3 else None
		if m: yield m`},
	{"effects in an f-string", `
		ks = [1]
		if x == 3: print(f'{ks.append(3)}')
		yield from ((k, y) for k in ks)`},
	{"an index is worked out once", `
		h, calls = [2, 2, 2], []
		def i():
			calls.append(0)
			return len(calls)
		if x > 3: h[i()] += 1
		yield h[1:]`},
	{"errors in a label", `yield Move((0, 0), label=f'{6 // (x % 3)} {T[y]:>3}')`},
	{"formatted labels", `
		for k in range(x): yield Move((k, y), 'take %d of %s' % (x - k, y) + ' and {}'.format(k) + str(k))`},
	{"tuples in order", `yield int((x, y) <= (y, 3)), int([x] >= [y, 0]) + 2 * ((x,) >= (y,))`},
	{"sets of moves and of frozensets", `
		s = {x}
		s |= {y} if x else frozenset([3])
		yield from {Move((len(s), 0), 'a'), Move((0, len({frozenset([x])})))}`},
	{"a loop over a set appends", `
		out = []
		for k in {1, x}:
			h = [x, y]
			h[0] -= k
			out.append(h)
		return out`},
	{"None has no moves", `return None if x < 2 else [(1, 1)] if y else []`},
}

func TestAgreesWithTheEvaluator(t *testing.T) {
	for _, c := range followed {
		t.Run(c.name, func(t *testing.T) { checkAgrees(t, c.body, automaton.Binary) })
	}
}

// Each root is decided in the digits that belong to it.
func TestSquareRoots(t *testing.T) {
	checkAgrees(t, "yield (x + isqrt(5 * x ** 2)) // 2, isqrt(5 * (x - y) ** 2)", automaton.Fibonacci)
	checkAgrees(t, "yield isqrt(2 * x ** 2), isqrt(8 * y ** 2) // 2", automaton.Pell)
}

func TestPowersOfThree(t *testing.T) {
	checkAgrees(t, "k = 1\nwhile k <= x + y:\n\tyield k, y\n\tk *= 3", automaton.System{Radix: 3})
}

func checkAgrees(t *testing.T, body string, system automaton.System) {
	t.Helper()
	file := loadBody(t, body)
	read, err := readRules(t, file, system)
	if err == nil {
		err = read.check(t, file)
	}
	if err != nil {
		t.Errorf("%s\n%v", body, err)
	}
}
