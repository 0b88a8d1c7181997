package stdlib_test

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// These tests are quick, and name the module at fault. The programs in ../testdata go much further.

// run runs a program with all of one module imported, and gives what it prints.
func run(t *testing.T, module, source string) (string, error) {
	t.Helper()
	program, err := eval.Compile("f.py", []byte("from "+module+" import *\n"+source))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	_, err = program.Run(t.Context(), eval.Config{Libraries: stdlib.Libraries(), Print: &out})
	return strings.TrimSuffix(out.String(), "\n"), err
}

func TestResults(t *testing.T) {
	for _, test := range []struct{ module, source, want string }{
		{"bisect", "print(bisect_left([1, 2, 2, 3], 2), bisect([1, 2, 2, 3], 2))", "1 3"},
		{"collections", "print(Counter('abb') - Counter('ab'))", "Counter({'b': 1})"},
		{"collections", "d = deque('abc', 3); d.append('d'); d.rotate(); print(*d)", "d b c"},
		{"collections", "d = defaultdict(list); d[1].append(2); print(dict(d))", "{1: [2]}"},
		{"collections", "d = OrderedDict(a=1, b=2); d.move_to_end('b', last=False); print(*d)", "b a"},
		{"collections", "P = namedtuple('P', 'x y', defaults=[0]); print(P(1)._replace(x=2))", "P(x=2, y=0)"},
		{"copy", "a = [[1]]; b = deepcopy(a); b[0].append(2); print(a)", "[[1]]"},
		{"functools", "f = lru_cache(1)(abs); f(1); f(1); f(2); f(1); print(*f.cache_info())", "1 3 1 1"},
		{"functools", "print(partial(int, base=2)('11'), reduce(max, [1, 3, 2]))", "3 3"},
		{"heapq", "h = [3, 1, 2]; heapify(h); print(heappop(h), *merge(h, [0, 4]))", "1 0 2 3 4"},
		{"itertools", "print(*map(''.join, permutations('abc', 2)))", "ab ac ba bc ca cb"},
		{"itertools", "print(*map(''.join, combinations_with_replacement('ab', 2)))", "aa ab bb"},
		{"itertools", "print(*(key + str(len(list(run))) for key, run in groupby('aaba')))", "a2 b1 a1"},
		{"math", "print(comb(5, 2), isqrt(10 ** 40), lcm(4, 6))", "10 100000000000000000000 12"},
		{"math", "print(fsum([0.1] * 10), log2(2 ** 2000))", "1.0 2000.0"},
		{"operator", "print(xor(5, 3), itemgetter(1, 0)('ab'))", "6 ('b', 'a')"},
		{"operator", "a = [1, 2, 3]; setitem(a, 0, 9); delitem(a, -1); print(a)", "[9, 2]"},
		{"typing", "Heap = Optional[int]; print(cast(Heap, 3))", "3"},
	} {
		got, err := run(t, test.module, test.source)
		if got != test.want || err != nil {
			t.Errorf("%s: %s\ngot %q, %v\nwant %q", test.module, test.source, got, err, test.want)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, test := range []struct{ module, source, want string }{
		{"collections", "deque().pop()", "IndexError: pop from an empty deque"},
		{"functools", "reduce(max, [])", "TypeError: reduce() of empty iterable"},
		{"heapq", "heappush((), 1)", "TypeError: a heap must be a list"},
		{"math", "sqrt(-1)", "ValueError: math domain error"},
		// CPython allows these, but they are not modelled.
		{"copy", "deepcopy([], {})", "cannot be given a memo in rules"},
		{"itertools", "repr(count())", "cannot be written as text in rules"},
	} {
		_, err := run(t, test.module, test.source)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %s\ngot %v\nwant %q", test.module, test.source, err, test.want)
		}
	}
}
