package lower_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

var (
	anInt  = &shape.Shape{Kind: shape.Int}
	oneInt = tupleOf(anInt)
)

func tupleOf(items ...*shape.Shape) *shape.Shape {
	return &shape.Shape{Kind: shape.Tuple, Items: items}
}

// load gives the rules whose moves(n) has a body, which starts on line 3.
func load(t *testing.T, body string) lower.Rules {
	t.Helper()
	source := "import bisect, itertools, math, operator\ndef moves(n):\n " + strings.ReplaceAll(body, "\n", "\n ")
	file, err := rules.Load(t.Context(), "f.py", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file.ForLowering()
}

func mustLower(t *testing.T, body string, positions *shape.Shape, narrow bool) *lower.Program {
	t.Helper()
	program, err := lower.Lower(load(t, body), positions, narrow)
	if err != nil {
		t.Fatalf("%s\n%v", body, err)
	}
	return program
}

// run expands one position by the interpreter. It returns the words of the moves, or the status if that failed.
func run(program *lower.Program, position ...int64) (words []int64, status int64) {
	const heapWords, outputWords = 1000, 1000
	memory := append(make([]int64, ir.DataAt/ir.WordBytes), program.Data...)
	header := func(at int) *int64 { return &memory[at/ir.WordBytes] }
	// addPart puts some words at the end of memory, and their address in the header. It returns their index.
	addPart := func(at int, words []int64) int {
		start := len(memory)
		memory = append(memory, words...)
		*header(at) = int64(start) * ir.WordBytes
		return start
	}
	node := addPart(ir.NodesAt, make([]int64, ir.NodeBytes/ir.WordBytes))
	addPart(ir.InputAt, append([]int64{int64(len(position))}, position...))
	addPart(ir.HeapAt, make([]int64, heapWords))
	output := addPart(ir.OutputAt, make([]int64, outputWords))
	*header(ir.HeapEndAt) = *header(ir.OutputAt)
	*header(ir.CountAt) = 1

	program.Run(memory)
	if *header(ir.CountAt) > 0 {
		return nil, *header(ir.StatusAt)
	}
	length := memory[node+ir.NodeEnd/ir.WordBytes]
	return memory[output:][:length], 0
}

// evaluate gives the moves from n by the evaluator. They must be ints.
func evaluate(rules lower.Rules, n int64) (moves []int64, err error) {
	err = rules.Module.Try(func(t *eval.Thread) {
		for _, move := range t.Collect(t.Call(rules.Moves, eval.Int(n))) {
			moves = append(moves, move.Int())
		}
	})
	return moves, err
}

func TestMoves(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		n    int64
		want []int64
	}{
		"comprehension":  {"return [n - k for k in (1, 3, 4) if k <= n]", 3, []int64{2, 0}},
		"range":          {"yield from range(n, 0, -3)", 10, []int64{10, 7, 4, 1}},
		"division":       {"return [n // 3, n % 3, n // -4, n % -4]", -7, []int64{-3, 2, 1, -3}},
		"floats":         {"return [math.floor(n / 4), int(n ** 0.5)]", 27, []int64{6, 5}},
		"carried":        {"a, b = 0, 1\nfor _ in range(n): a, b = b, a + b\nyield a", 10, []int64{55}},
		"maybe unset":    {"if n: x = 5\nyield x", 1, []int64{5}},
		"slices":         {"t = tuple(range(n))\nreturn t[:1] + (9,) + t[-2:]", 5, []int64{0, 9, 3, 4}},
		"aliased list":   {"a = [n]\nb = a\nb.append(2)\nb[0] += 1\nreturn a", 7, []int64{8, 2}},
		"set":            {"return sorted({k * k % 5 for k in range(n)} - {1})", 9, []int64{0, 4}},
		"stable sort":    {"return sorted(range(n), key=lambda k: k % 2, reverse=True)", 4, []int64{1, 3, 0, 2}},
		"strings":        {"yield int(str(n)[::-1].replace('2', '77'))", 123, []int64{3771}},
		"inner function": {"def f(a, b=2, *c): return a * b + len(c)\nreturn [f(n), f(b=3, a=n)]", 5, []int64{10, 15}},
		"itertools":      {"return [10 * a + b for a, b in itertools.combinations(range(n), 2)]", 3, []int64{1, 2, 12}},
	} {
		t.Run(name, func(t *testing.T) {
			got, status := run(mustLower(t, c.body, oneInt, false), c.n)
			if status != 0 || !slices.Equal(got, c.want) {
				t.Errorf("got %v with status %d, want %v", got, status, c.want)
			}
		})
	}
}

// Each body works at 1, and must leave another position unexpanded.
func TestPositionsThatAreNotExpanded(t *testing.T) {
	for name, c := range map[string]struct {
		body      string
		n, status int64
	}{
		"overflow":         {"yield n * n", 1 << 40, ir.GaveUp},
		"division by zero": {"yield 6 // n", 0, ir.GaveUp},
		"index":            {"yield (4, 5)[n]", 2, ir.GaveUp},
		"unset variable":   {"if n: x = 5\nyield x", 0, ir.GaveUp},
		"very long loop":   {"yield sum(range(n % 2**31))", 1 << 30, ir.GaveUp},
		"long list":        {"yield len([0] * n)", 5000, ir.NeedsRoom},
	} {
		t.Run(name, func(t *testing.T) {
			program := mustLower(t, c.body, oneInt, false)
			if _, status := run(program, 1); status != 0 {
				t.Errorf("at 1 the status is %d", status)
			}
			if _, status := run(program, c.n); status != c.status {
				t.Errorf("at %d the status is %d, want %d", c.n, status, c.status)
			}
		})
	}
}

func TestRefusalsSayWhatAndWhere(t *testing.T) {
	for _, c := range []struct{ body, line, reason string }{
		{"x = 1\nyield {n / 2: x}[n]", "f.py:4", "a key of a dict"},
		{"x = 1 if n else iter([n])\nyield x", "f.py:3", "values of different types"},
		{"it = map(abs, range(n))\nyield next(it)\nyield next(it)", "f.py:5", "an iterator is used more than once"},
		{"def f(k): return f((k,)) if n else 0\nyield f(n)", "f.py:3", "no one type"},
	} {
		_, err := lower.Lower(load(t, c.body), oneInt, false)
		if err == nil || !strings.Contains(err.Error(), c.line) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s\ngot the error %v, want %q at %s", c.body, err, c.reason, c.line)
		}
	}
}

func TestShapeIsWidenedToHoldTheMoves(t *testing.T) {
	program := mustLower(t, "yield (None, n[1] - 1)", tupleOf(tupleOf(anInt, anInt)), false)
	if got, want := program.Shape.String(), "tuple[tuple[int | None, int]]"; got != want {
		t.Fatalf("the positions are %s, want %s", got, want)
	}
	// The first item is now a flag and an int.
	got, _ := run(program, 1, 5, 8)
	if want := []int64{0, 0, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNarrowProgramNeedsFewerChecks(t *testing.T) {
	narrow := mustLower(t, "yield n * n", oneInt, true)
	wide := mustLower(t, "yield n * n", oneInt, false)
	if narrow.Registers >= wide.Registers {
		t.Errorf("the narrow program has %d registers, and the wide one %d", narrow.Registers, wide.Registers)
	}
}

// Python raises a TypeError for each of these calls, so none may give a move.
func TestCallsThatPythonRejectsGiveNoMoves(t *testing.T) {
	for _, body := range []string{
		"def f(x, /): return x\nyield f(x=n)",
		"def f(x): return x\nyield f(n, x=n)",
		"def f(x): return x\nyield f(n, n)",
		"def f(x, y): return x\nyield f(n)",
		"yield from range(n, step=2)",
		"yield abs(x=n)",
		"yield int(x=n)",
		"yield math.isqrt(x=n)",
		"yield operator.add(a=n, b=1)",
		"yield sum(items=[n])",
		"yield next(iter([n]), default=1)",
		"yield min(n, 1, default=0)",
		"yield from sorted([n, 1], abs)",
		"xs = [n, 1]\nxs.sort(abs)\nyield from xs",
		"yield [n, 1].pop(index=0)",
		"yield str(n).count(sought='3')",
		"yield from (a for a, b in itertools.combinations((n, 1)))",
		"yield from (a for a, b in itertools.combinations((n, 1), None))",
	} {
		rules := load(t, body)
		_, err := evaluate(rules, 3)
		if err == nil || !strings.Contains(err.Error(), "TypeError") {
			t.Errorf("%s\nthe evaluator gives the error %v", body, err)
		}
		program, err := lower.Lower(rules, oneInt, false)
		if err != nil {
			continue
		}
		if moves, status := run(program, 3); status != ir.GaveUp {
			t.Errorf("%s\ngot the moves %v", body, moves)
		}
	}
}

func TestKeywordsThatPythonAcceptsAreLowered(t *testing.T) {
	for _, call := range []string{
		"sum([n], start=1)",
		"int(str(n), base=8)",
		"pow(base=n, exp=2)",
		"min([n], key=abs, default=0)",
		"sorted([n], key=abs, reverse=True)[0]",
		"next(enumerate(iterable=[n], start=1))[0]",
		"next(itertools.count(start=n, step=2))",
		"next(itertools.combinations(iterable=[n], r=1))[0]",
		"next(itertools.permutations(iterable=[n], r=None))[0]",
		"bisect.bisect_left(a=[1, 5], x=n)",
		"len(str(n).split(sep='1'))",
	} {
		body := "yield " + call
		evaluated, err := evaluate(load(t, body), 3)
		got, _ := run(mustLower(t, body, oneInt, false), 3)
		if err != nil || !slices.Equal(got, evaluated) {
			t.Errorf("%s: got %v, and the evaluator %v, %v", call, got, evaluated, err)
		}
	}
}
