package effects

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

const prelude = `
import heapq, operator
from bisect import insort
from collections import Counter, OrderedDict, defaultdict, deque
from copy import copy, deepcopy
from functools import cache, partial, reduce
from itertools import chain, product
K = 1
FLAT = [1, 2, 3]
ROWS = [[1, 2], [3]]
PAIRS = [(0, 1), (1, 0)]
TABLE = {1: [2], 3: [4]}
`

func load(t *testing.T, source string) *eval.Module {
	t.Helper()
	program, err := eval.Compile("f.py", []byte(prelude+source))
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	module, err := program.Run(t.Context(), eval.Config{Libraries: stdlib.Libraries()})
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	return module
}

func global(module *eval.Module, name string) eval.Value {
	v, _ := module.Global(name)
	return v
}

func TestFindsChanges(t *testing.T) {
	for _, source := range []string{
		"def f(n):\n global K\n K = n",
		"def set_up(k):\n global K\n K = k\ndef f(n): set_up(n)",
		"def f(n): FLAT.remove(n)",
		"from contextlib import *\ndef f(n):\n with nullcontext(FLAT) as a: a.pop()",
		"from contextlib import *\ndef f(n):\n with suppress(KeyError): FLAT.pop()",
		"class C:\n def __enter__(s): return FLAT\n def __exit__(s, *a): pass\ndef f(n):\n with C() as a: a.pop()",
		"class C:\n def __enter__(s): pass\n def __exit__(s, *a): FLAT.pop()\ndef f(n):\n with C(): pass",
		"from contextlib import *\n@contextmanager\ndef m(): yield FLAT\ndef f(n):\n with m() as a: a.pop()",
		"from contextlib import *\n@contextmanager\ndef m(a): yield a.pop()\ndef f(n):\n with m(FLAT): pass",
		"from types import SimpleNamespace\ndef f(n): SimpleNamespace(a=FLAT).a.pop()",
		"from queue import Queue\nQ = Queue()\ndef f(n): Q.put(n)",
		"from collections import ChainMap\ndef f(n): ChainMap(TABLE)[n] = 1",
		"import os\nos.getenv('A')\ndef f(n): os.environ['A'] = n",
		"def f(n):\n alias = FLAT\n alias += [n]",
		"def f(n): ROWS[n].append(1)",
		"def f(n):\n for row in list(ROWS): row[0] = n",
		"def f(n):\n for key, row in TABLE.items(): del row[0]",
		"def f(n): TABLE.get(n, []).clear()",
		"def f(n, seen=[]): seen.append(n)",
		"def add(items, n): items.append(n)\ndef f(n): add(FLAT, n)",
		"def f(n):\n def add(items): items.append(n)\n add(FLAT)",
		"def f(n): return sorted(ROWS, key=lambda row: row.pop())",
		"def f(n):\n box = []\n other = box\n other.append(FLAT)\n box[0].sort()",
		"def f(n): heapq.heappush(FLAT, n)",
		"def f(n): operator.setitem(FLAT, 0, n)",
		"def f(n): operator.delitem(TABLE, n)",
		"def f(n):\n box = [[]]\n operator.setitem(box, 0, FLAT)\n box[0].sort()",
		"def f(n): list.append(FLAT, n)",
		"def f(n):\n push = FLAT.append\n push(n)",
		"push = FLAT.append\ndef f(n): push(n)",
		"def f(n): f.calls = n",
		"def make():\n count = 0\n def f(n):\n  nonlocal count\n  count += n\n return f\nf = make()",
		"def make():\n seen = set()\n return lambda n: seen.add(n)\nf = make()",
		"def bump(): FLAT.pop()\nSTEPS = {1: bump}\ndef f(n): STEPS[n]()",
		"def bump(n): FLAT.pop()\nlater = partial(bump, 1)\ndef f(n): later()",
		"NUMBERS = iter(FLAT)\ndef f(n): return n in NUMBERS",
		"EDGES = defaultdict(list)\ndef f(n): return EDGES[n], len(EDGES)",
		"EDGES = defaultdict(list)\ndef f(n): EDGES[n].append(1)",
		"SEEN = defaultdict(int)\ndef f(n): SEEN[n] += 1",
		"IDS = defaultdict(lambda: len(IDS))\ndef f(n): return IDS[n]",
		"@cache\ndef below(n): return [n - 1]\ndef f(n): below(n).pop()",
		"@cache\ndef rows(n):\n out = []\n out.append([n])\n return out\ndef f(n): rows(n)[0].pop()",
		"@cache\ndef f(n): yield n",
		"import re\n@cache\ndef f(s): return re.finditer('a', s)",
		"import re\nA = re.compile('a')\n@cache\ndef f(s): return A.finditer(s)",
		"import re\ndef f(s): return re.sub('a', lambda m: str(FLAT.pop()), s)",
		"import re\nA = re.compile('a')\ndef f(s): return A.subn(lambda m: str(FLAT.pop()), s)",
		"@cache\ndef f(n): return map(abs, (n, 1))",
	} {
		module := load(t, source)
		if NewAccount(module).OfRule(global(module, "f")) == nil {
			t.Errorf("no change was found in\n%s", source)
		}
	}
}

func TestOrdinaryRulesArePure(t *testing.T) {
	for _, source := range []string{
		"def f(n): return [n - k for k in FLAT if k <= n]",
		"from contextlib import suppress\ndef f(n):\n with suppress(IndexError): yield FLAT[n]",
		"from types import SimpleNamespace\nS = SimpleNamespace(a=FLAT)\ndef f(n): return S.a[n]",
		"from queue import Queue\ndef f(n):\n q = Queue()\n q.put(n)\n return q.get()",
		"import re\nA = re.compile('a')\ndef f(s): return [A.sub('', s[m.start():]) for m in re.finditer('b', s)]",
		"from fractions import Fraction\nHALF = Fraction(1, 2)\ndef f(n):\n part = HALF\n part *= n\n return int(part)",
		"def f(*heaps):\n heaps = list(heaps)\n heaps[0] -= 1\n heaps.sort()\n yield heaps",
		"EDGES = defaultdict(list, TABLE)\ndef f(n): return EDGES[n]",
		"def f(n):\n items = FLAT[:]\n items.append(n)\n items += FLAT",
		"def f(n):\n total = ROWS[0][1]\n total += n",
		"def f(n):\n for dx, dy in PAIRS:\n  dx += n\n  yield dx, dy",
		"def f(n):\n grid = [row[:] for row in ROWS]\n grid[0][0] = n",
		"def f(n):\n grid = deepcopy(ROWS)\n grid[0].append(n)",
		"def f(n):\n out = []\n for row in ROWS: out.extend(row)\n out[0] += n",
		"def f(n):\n seen = set()\n def visit(v, found):\n" +
			"  found.add(v)\n  for w in ROWS[v]: visit(w, found)\n visit(n, seen)",
		"def f(n):\n count = 0\n def bump():\n  nonlocal count\n  count += n\n bump()",
		"def f(n): return max(ROWS, key=len), sorted(map(abs, FLAT)), reduce(operator.xor, FLAT)",
		"@cache\ndef g(n): return n if n < 2 else g(n - 1) + g(n - 2)\ndef f(n):\n total = g(n)\n total += g(n + 1)",
		"@cache\ndef below(n): return [n - 1]\ndef f(n):\n items = list(below(n))\n items.pop()",
		"def f(n):\n counts = Counter(FLAT)\n counts[n] -= 1\n queue = deque([n])\n queue.popleft()",
		"def f(s): return [s[:i] + s[i:].replace('a', 'b') for i in range(len(s))] + ['%d' % K, f'{K:3}']",
	} {
		module := load(t, source)
		if change := NewAccount(module).OfRule(global(module, "f")); change != nil {
			t.Errorf("%s\nline %q %s", source, change.Place.Source, change.What)
		}
	}
}

// In a production, @ stands for a list of ints, # for a list of those, and $ for a statement.
var productions = map[rune][]string{
	'@': {"a", "b", "[1]", "FLAT", "@[:]", "list(@)", "#[0]", "(@ + @)", "(@ if n else @)", "(@ or @)", "max(#)",
		"same(@)", "kept()", "TABLE[1]", "TABLE.get(2, @)", "next(iter(#))", "copy(@)", "(lambda: @)()", "sum(#, [])",
		"min(@, @)", "{1: @}[1]", "dict(x=@)['x']", "list(chain(*#))", "reduce(lambda x, y: y, #)"},
	'#': {"c", "[@]", "[[1]]", "ROWS", "#[:]", "sorted(#)", "[x for x in #]", "[*#, @]", "deepcopy(#)", "(# * 2)",
		"list(TABLE.values())", "list(map(same, #))", "list(rows_of(#))", "[x for _, x in enumerate(#)]",
		"list(next(product(#, #)))", "list(filter(None, #))", "list(deque(#))"},
	'$': {"a = @", "b = @", "c = #", "a, b = @, @", "a, *c = #", "@.append(7)", "a += [7]", "c.append(@)", "c += #",
		"c[0] = @", "for b in #: pass", "grow(@)", "insort(@, 7)", "sorted(#, key=grow)", "c.extend(#)", "@[0] += 7"},
}

func produce(chance *rand.Rand, productions map[rune][]string, symbol rune, depth int) string {
	const plainOptions = 4
	options := productions[symbol]
	if depth <= 0 {
		options = options[:plainOptions]
	}
	var text strings.Builder
	for _, r := range options[chance.IntN(len(options))] {
		if productions[r] == nil {
			text.WriteRune(r)
		} else {
			text.WriteString(produce(chance, productions, r, depth-1))
		}
	}
	return text.String()
}

// What is said to be pure must leave every kept value as it was.
func TestRandomAliases(t *testing.T) {
	const helpers = `
def same(x): return x
def grow(x): return x.append(7) or 0
def rows_of(rows): yield from rows
@cache
def kept(): return [1]
def state(): return repr((FLAT, ROWS, TABLE, kept()))
def f(n):
 a, b, c = [1], [2], [[3]]
`
	chance := rand.New(rand.NewPCG(1, 1))
	var pure, changed int
	for range 3000 {
		body := ""
		for range 4 {
			body += " " + produce(chance, productions, '$', 1+chance.IntN(2)) + "\n"
		}
		module := load(t, helpers+body)
		change := NewAccount(module).OfRule(global(module, "f"))
		before, _ := module.Call(global(module, "state"))
		module.Call(global(module, "f"), eval.Int(chance.Int64N(2))) // it may raise, having changed something
		after, _ := module.Call(global(module, "state"))
		if before.Str() != after.Str() {
			changed++
		}
		if change != nil {
			continue
		}
		pure++
		if before.Str() != after.Str() {
			t.Fatalf("this is said to be pure, but changes %s to %s:\n%s", before.Str(), after.Str(), body)
		}
	}
	if pure < 500 || changed < 500 {
		t.Errorf("only %d programs were pure, and %d changed something", pure, changed)
	}
}

// Every method and every function is called on samples. One that changes its first argument must be in a table.
func TestChangingTablesAreWhole(t *testing.T) {
	samples := []string{
		"[2, 1]", "{2, 1}", "{2: 3, 1: 4}", "deque([2, 1])", "Counter([2, 1])", "OrderedDict({2: 3, 1: 4})",
	}
	arguments := []string{"", "1", "0", "[5]", "{1}", "{5: 6}", "1, 5", "5, 5"}
	module, found := load(t, ""), 0
	changes := func(callee eval.Value, method, sample, more string) bool {
		call := fmt.Sprintf("callee(x, %s)", more)
		if method != "" {
			call = fmt.Sprintf("x.%s(%s)", method, more)
		}
		trial := fmt.Sprintf("(x := %s, before := repr(x), %s, repr(x) != before)[-1]", sample, call)
		function, err := module.Lambda("trial", trial, []string{"callee"}, nil)
		if err != nil {
			t.Fatal(err)
		}
		changed, err := module.Call(function, callee)
		return err == nil && changed.Truth()
	}
	check := func(callee eval.Value, method, name, sample string, table map[string]bool) {
		for _, more := range arguments {
			if changes(callee, method, sample, more) {
				found++
				if !table[name] {
					t.Errorf("%s changes %s, but is in no table", name, sample)
				}
				return
			}
		}
	}
	for _, sample := range samples {
		function, _ := module.Lambda("sample", sample, nil, nil)
		instance, _ := module.Call(function)
		for class := instance.Type(); class != nil; class = class.Base {
			for _, method := range class.Methods {
				check(eval.None, method.Name, method.Name, sample, changingMethods)
			}
		}
		for _, library := range stdlib.Libraries() {
			for _, function := range library.Functions {
				check(function.Value(), "", function.Name, sample, changingFunctions)
			}
		}
	}
	if found < 50 {
		t.Errorf("only %d changes were seen", found)
	}
}

func TestFingerprints(t *testing.T) {
	const source = `
OTHER = [1, 2, 3]
UNREAD = 0
def f(n): return K, FLAT, OTHER, helper()
def helper(seen=[]): return TABLE
def set_k(k):
    global K
    K = k
def share():
    global OTHER
    OTHER = FLAT
def unread():
    global UNREAD
    UNREAD = 1
def hide():
    global K
    K = iter(FLAT)
`
	after := func(code string) Fingerprint {
		module := load(t, source+code)
		return TakeFingerprint(module, global(module, "f"))
	}
	for code, same := range map[string]bool{
		"": true, "unread()": true, "set_k(2); set_k(1)": true,
		"set_k(2)": false, "set_k(True)": false, "share()": false, "TABLE[1].append(0)": false, "helper.x = 1": false,
	} {
		if after(code).Same(after("")) != same {
			t.Errorf("after %q the fingerprint is the same: %v", code, !same)
		}
	}
	if after("hide()").Same(after("hide()")) {
		t.Error("two iterators are taken to be the same")
	}
}

func TestCannotFail(t *testing.T) {
	module := load(t, "")
	for spec, want := range map[string]bool{"": true, "3d": true, ">04x": true, "c": false, ".1f": false, "s": false} {
		if CannotFail(module, func(t *eval.Thread, samples Samples) { t.Format(samples.Int, spec) }) != want {
			t.Errorf("the format %q of an int cannot fail: %v", spec, !want)
		}
	}
}
