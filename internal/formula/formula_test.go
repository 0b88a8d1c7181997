package formula

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

var (
	n, m = Variable("n", Int, 0, true), Variable("new", Int, 1, false)
	a, s = Variable("a", List, 2, true), Variable("s", Text, 3, true)
	x, i = Element("x"), Index("i")

	parameters = []Parameter{{Name: "n"}, {Name: "new"}, {Name: "a", Sort: List}, {Name: "s", Sort: Text}}
)

// everyOp gives a term for each operation, and then random nestings of them.
func everyOp(chance *rand.Rand) (terms []*Term) {
	positive, odd := Plus(n, 1), Compare(Equal, Remainder.By(x, 2), 1)
	binaries := []*Op{Add, Subtract, Xor, Min, Max, Distance, Between, Multiply, Divide, Remainder, BitAnd, BitOr, Gcd}
	for _, op := range binaries {
		terms = append(terms, op.Of(m, positive), op.Of(n, Number(3)))
	}
	for _, op := range slices.Concat(Functions, Tests, []*Op{Negate, Beatty(-1, 13, 2), Beatty(-2, 20, 2), Beatty(2, 3, 1)}) {
		terms = append(terms, op.Of(positive))
	}
	lists := []*Term{a, Digits.Of(s), Runs.Of(s), Counts.Of(s), Tuple(n, m, positive), Map.Of(a, Subtract.Of(Remainder.By(x, 3), i), x), Map.Of(a, Subtract.Of(x, Least.Of(a)), x), Filter.Of(a, odd, x), TakeWhile.Of(a, odd, x)}
	for _, op := range append(Slices(List), Sorted, Set, SortedSet, Counts, Runs, Gaps, Steps, Accumulate) {
		lists = append(lists, op.Of(a))
	}
	for _, op := range append(WithLetter('1'), CountWord([]rune("11")), CountRun('1', 2), SameEnds, Palindrome, Misses) {
		if t := op.Of(s); t.Sort() == List {
			lists = append(lists, t)
		} else {
			terms = append(terms, t)
		}
	}
	for _, list := range lists {
		for _, op := range []*Op{Length, Sum, NimSum, LeastOrZero, MostOrZero, CommonGcd, Mex} {
			terms = append(terms, op.Of(list))
		}
		if list.Ordered() {
			terms = append(terms, Sum.Of(Map.Of(list, Multiply.Of(x, i), x)), IsSorted.Of(list), CountOf.Of(list, Number(2)), Holds.Of(list, n))
		}
	}
	terms = append(terms, Least.Of(a), Most.Of(a), Columns(3).Of(a), IndexOf.Of(a, Most.Of(a)), At.Of(a, Number(-1)), Any.Of(Map.Of(a, odd, x)), All.Of(Map.Of(a, odd, x)),
		Length.Of(Slices(Text)[1].Of(s)), Lookup([]int64{4, -1, 0}).Of(Remainder.By(m, 3)), Except(n, []int64{1, 4}, []int64{7, -2}, m), In(n, []int64{2, 3, 9}), In(n, []int64{0, 1}),
		InZones(n, Zone{2, 1}, Zone{3, 0}, 4, 1), InZones(n, Zone{5, -2}, Zone{8, -5}, 4, 3), InZones(n, Zone{1, -1}, Zone{1, -1}, 2, 1))
	for _, system := range []automaton.System{automaton.Binary, {Radix: 3}, automaton.Fibonacci, automaton.Pell} {
		set := automaton.NewEngine(context.Background(), system).Linear([]int64{3, -7}, 40, false)
		terms = append(terms, Accepts(system, set, n, Plus(m, 20)).Costing(99))
	}
	pick := func(sort Sort) *Term {
		for {
			if t := terms[chance.IntN(len(terms))]; t.Sort() == sort && t.Cost < 14 {
				return t
			}
		}
	}
	for range 60 {
		terms = append(terms, binaries[chance.IntN(len(binaries))].Of(pick(Int), pick(Int)), Compare([]*Op{Equal, AtMost}[chance.IntN(2)], pick(Int), chance.Int64N(4)-1),
			Not(pick(Bool)), And(pick(Bool), Or(pick(Bool), pick(Bool))), Same.Of(pick(Bool), pick(Bool)), If(pick(Bool), pick(Bool), pick(Bool)), If(pick(Bool), pick(Int), Count.Of(pick(Bool))))
	}
	return terms
}

func randomFrame(chance *rand.Rand, rows int) *Frame {
	f := &Frame{Rows: rows, Columns: make([]Column, 4)}
	some := func(low, count int64) (items []int64) {
		for range 1 + chance.IntN(6) {
			items = append(items, low+chance.Int64N(count))
		}
		return items
	}
	for range rows {
		f.Columns[0].Items, f.Columns[1].Items = append(f.Columns[0].Items, chance.Int64N(50)), append(f.Columns[1].Items, chance.Int64N(41)-20)
		f.Columns[2].Add(some(0, 6))
		f.Columns[3].Add(some('0', 3))
	}
	return f
}

func word(f *Frame, row int) (text string) {
	for _, code := range f.Columns[3].Row(row) {
		text += string(rune(code))
	}
	return text
}

// defined gives the terms that have a value on every row, as functions, and a line of values for each.
func defined(t *testing.T, f *Frame, terms []*Term) (functions []Function, lines []string) {
	t.Helper()
	for _, term := range terms {
		if values := f.Ints(term); values != nil {
			functions = append(functions, Function{Name: fmt.Sprint("f", len(lines)), Parameters: parameters, Body: term})
			lines = append(lines, joined(values))
		}
	}
	if len(functions) < 600 {
		t.Fatalf("only %d terms have values", len(functions))
	}
	return functions, lines
}

func TestEvaluatorAgrees(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	f, module := randomFrame(chance, 80), eval.NewModule(t.Context(), eval.Config{})
	functions, lines := defined(t, f, everyOp(chance))
	for k, function := range functions {
		if function.Body.Cost == 99 {
			continue // an automaton is code, not a formula
		}
		lambda, err := module.Lambda("test", "int("+function.Body.String()+")", []string{"n", "new", "a", "s"}, input.Helpers())
		var got []int64
		for row := 0; row < f.Rows && err == nil; row++ {
			var v eval.Value
			v, err = module.Call(lambda, eval.Int(f.Columns[0].Items[row]), eval.Int(f.Columns[1].Items[row]), input.Ints(f.Columns[2].Row(row), eval.Tuple), eval.Str(word(f, row)))
			got = append(got, v.Int())
		}
		if err != nil || joined(got) != lines[k] {
			t.Errorf("%v gives %v, %v; want %s", function.Body, got, err, lines[k])
		}
	}
}

func TestSourceAgrees(t *testing.T) {
	chance := rand.New(rand.NewPCG(2, 2))
	f := randomFrame(chance, 40)
	functions, lines := defined(t, f, everyOp(chance))
	for _, c := range []struct {
		language                      Language
		file, head, row, call, driver string
		commands                      [][]string
	}{
		{Python, "main.py", "", "(%d, %d, (%s,), %q),", "show(%s)\n", "rows = [%s]\ndef show(f): print(', '.join(str(int(f(*r))) for r in rows))\n%s", [][]string{{"python3", "main.py"}}},
		{CPP, "main.cpp", "#include <bits/stdc++.h>\nusing namespace std;\n", "{%d, %d, {%s}, %q},", "show(%s);\n",
			"struct { long long n, m; vector<long long> a; string s; } rows[] = {%s};\ntemplate <class F> void show(F f) { auto gap = \"\"; for (auto& r : rows) cout << gap << f(r.n, r.m, r.a, r.s), gap = \", \"; cout << endl; }\nint main() {%s}",
			[][]string{{"g++", "-std=c++17", "-Wall", "-Wno-parentheses", "-Wno-bool-compare", "-Werror", "-o", "main", "main.cpp"}, {"./main"}}},
		{Go, "main.go", "package main\nimport \"fmt\"\n", "{%d, %d, []int64{%s}, %q},", "show(%s)\n",
			"var rows = []struct{ n, m int64; a []int64; s string }{%s}\nfunc show[T any](f func(int64, int64, []int64, string) T) { gap := \"\"; for _, r := range rows { var v any = f(r.n, r.m, r.a, r.s); if b, is := v.(bool); is { v = num(b) }; fmt.Print(gap, v); gap = \", \" }; fmt.Println() }\nfunc main() {%s}",
			[][]string{{"go", "run", "main.go"}}},
	} {
		t.Run(string(c.language), func(t *testing.T) {
			if _, err := exec.LookPath(c.commands[0][0]); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			t.Parallel()
			var rows, calls string
			for row := range f.Rows {
				rows += fmt.Sprintf(c.row, f.Columns[0].Items[row], f.Columns[1].Items[row], joined(f.Columns[2].Row(row)), word(f, row))
			}
			for _, function := range functions {
				calls += fmt.Sprintf(c.call, function.Name)
			}
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.head+Source(c.language, functions...)+fmt.Sprintf(c.driver, rows, calls)), 0o600); err != nil {
				t.Fatal(err)
			}
			var output []byte
			for _, words := range c.commands {
				cmd := exec.Command(words[0], words[1:]...)
				cmd.Dir = dir
				var err error
				if output, err = cmd.CombinedOutput(); err != nil {
					t.Fatalf("%v: %v\n%.3000s", words, err, output)
				}
			}
			got := strings.Split(string(output), "\n")
			for k, want := range lines {
				if got[k] != want {
					t.Errorf("%s gives %s; want %s", functions[k].Body.in(c.language), got[k], want)
				}
			}
		})
	}
}

func TestRewritesKeepTheMeaning(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 3))
	f := randomFrame(chance, 80)
	functions, _ := defined(t, f, everyOp(chance))
	for _, function := range functions {
		term, values := function.Body, f.Ints(function.Body)
		same := func(rewritten *Term, want func(int64) bool) {
			if !slices.EqualFunc(f.Ints(rewritten), values, func(got, v int64) bool { return got == truth(want(v)) }) {
				t.Errorf("%v is wrong, from %v", rewritten, term)
			}
		}
		if term.Sort() == Bool {
			same(Not(term), func(v int64) bool { return v == 0 })
			continue
		}
		for k := int64(-1); k <= 2; k++ {
			same(Compare(Equal, term, k), func(v int64) bool { return v == k })
			same(Not(Compare(Equal, term, k)), func(v int64) bool { return v != k })
			same(Compare(AtMost, term, k), func(v int64) bool { return v <= k })
		}
	}
}
