package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func TestErrors(t *testing.T) {
	checkFaults(t, map[string]string{
		"x = “a”":                          "1:5: “ (U+201C) is a curly quote; type \" in its place",
		"x = 'a’":                          "1:7: ’ (U+2019) is a curly",
		"f（1)":                             "1:2: （ (U+FF08) is a full-width bracket; type ( in its place",
		"if x:\n\u00a0 y":                  "2:1: U+00A0 is a special space",
		"def f(n)\n  pass":                 "1:9: syntax error: expected ':', found the end of the line; put a colon here",
		"if n = 1: pass":                   "to compare, write ==",
		"x = (1,\ny = 2":                   "1:5: this ( is never closed",
		"x = [1)":                          "does not match the [ on line 1",
		"if a:\nb":                         "1:5: no indented block",
		"a\n  b":                           "2:3: this line is indented",
		"if a:\n    b\n  c":                "3:3: this line's indent matches no block",
		"if a:\n\tb\n        c":            "tabs and spaces",
		"a && b":                           "write and",
		"i++":                              "write += 1",
		"x = 007":                          "write 7",
		"x = 2n":                           "2 * n",
		"print 'a'":                        "write print(...)",
		"def f():\n  retrun x":             "did you mean return",
		"return 1":                         "within a function",
		"break":                            "outside any loop",
		"def f():\n  nonlocal x":           "write global x",
		"def f(a, a): pass":                "two parameters named a",
		"f(x) = 1":                         "cannot be assigned",
		"x = *a":                           "a star unpacks",
		"[a, b for a in c]":                "in parentheses",
		"f'{a'":                            "never closed in its f-string",
		"f'{a b}'":                         "1:6: syntax error",
		"    x = 1\n    y = $":             "2:9: $",
		"match x:\n case a: b\n case 1: c": "matches everything",
		strings.Repeat("(", 300) + strings.Repeat(")", 300): "nested too deeply",
		"1" + strings.Repeat("+1", 100_000):                 "nested too deeply",
		strings.Repeat("#", MaxSize+1):                      "1 MiB",
	})
}

func TestTheSameFaultIsAlwaysReported(t *testing.T) {
	for range 50 {
		checkFaults(t, map[string]string{"def f():\n nonlocal a, b, c, d": "has a variable a"})
	}
}

func TestMappingPatternKeys(t *testing.T) {
	matching := func(pattern string) string { return "match x:\n case " + pattern + ": pass" }
	const twice = "has this key already"
	checkFaults(t, map[string]string{
		matching(`{"a": _, "a": _}`):     "2:16: this pattern " + twice,
		matching("{0: _, False: _}"):     twice,
		matching("{0: _, 0.0: _}"):       twice,
		matching("{0: _, -0: _}"):        twice,
		matching("{0: _, -0.0: _}"):      twice,
		matching("{0: _, 0j: _}"):        twice,
		matching("{2j: _, 2.0J: _}"):     twice,
		matching("{None: _, None: _}"):   twice,
		matching("[{True: _, 1: _}]"):    twice,
		matching("{1e999: _, 2e999: _}"): twice,
		matching("{...: _}"):             "only with a literal",

		matching("{1e20: _, 100000000000000000000: _}"):      twice,
		matching("{1e20: _, 100000000000000000001: _}"):      "",
		matching("{1: _, -1: _, '1': _, 1j: _, 1.5: _}"):     "",
		matching("{None: _, 0: _, '': _, b'a': _, b'b': _}"): "",
		matching("{a.b: _, a.c: _, 1: {1: _}}"):              "",
	})
}

func TestFutureImports(t *testing.T) {
	const (
		future = "from __future__ import "
		late   = "must come first"
	)
	checkFaults(t, map[string]string{
		future + "braces":                      "1:24: __future__ has no feature braces",
		future + "anotations":                  "did you mean annotations?",
		future + "*":                           "has no feature *",
		"x = 1\n" + future + "division":        "2:1: an import from __future__ " + late,
		"import math; " + future + "division":  late,
		"'a'\n'b'\n" + future + "division":     late,
		"def f():\n " + future + "annotations": late,

		"# a\n'b'\n" + future + "division as d, generators\n" + future + "annotations": "",
	})
}

func TestAnnotations(t *testing.T) {
	const refused = "cannot stand in an annotation"
	checkFaults(t, map[string]string{
		"def g(a: (yield)): pass":            "1:11: yield, await and := " + refused,
		"def g() -> (yield from a): pass":    refused,
		"def g(*a: [await b]): pass":         refused,
		"def f():\n x: (yield) = 1":          refused,
		"x: (y := int)":                      refused,
		"x: lambda a=(yield): a":             refused,
		"x: lambda: (yield)":                 "",
		"def f():\n global x\n x: int":       "cannot be annotated",
		"def f():\n global x\n (x): int = 1": "",
	})
}

// checkFaults parses each source, and checks that its error holds the given text, or that it has none if that is empty.
func checkFaults(t *testing.T, faults map[string]string) {
	t.Helper()
	for source, want := range faults {
		_, err := Parse("f.py", []byte(source))
		switch {
		case want == "" && err != nil:
			t.Errorf("%.60q: got %v, want no error", source, err)
		case want != "" && (err == nil || !strings.Contains(err.Error(), want)):
			t.Errorf("%.60q: got %v, want %q", source, err, want)
		}
	}
}

// grouped writes an expression with parentheses around each operation.
func grouped(file *File, e Expr) string {
	switch n := e.(type) {
	case *BinOp:
		return fmt.Sprintf("(%s %s %s)", grouped(file, n.Left), n.Op, grouped(file, n.Right))
	case *UnaryOp:
		return fmt.Sprintf("(%s %s)", n.Op, grouped(file, n.Operand))
	}
	return file.Source(e)
}

func TestPrecedence(t *testing.T) {
	for source, want := range map[string]string{
		"a - b - c":      "((a - b) - c)",
		"a ** b ** c":    "(a ** (b ** c))",
		"-a ** -b":       "(- (a ** (- b)))",
		"a | b ^ c & d":  "(a | (b ^ (c & d)))",
		"a << b + c * d": "(a << (b + (c * d)))",
		"(a + b) * f(c)": "((a + b) * f(c))",
	} {
		file, e, err := ParseExpr("f.py", source)
		if err != nil {
			t.Fatal(err)
		}
		if got := grouped(file, e); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	for source, want := range map[string]any{
		`1_000`:          int64(1000),
		`0x_fF`:          int64(255),
		`1.5e-1`:         0.15,
		`2j`:             Unsupported{What: "complex numbers"},
		`'a' """b"""`:    "ab",
		`'\101\x42\n\q'`: "AB\n\\q",
		`r'\n'`:          `\n`,
	} {
		_, e, err := ParseExpr("f.py", source)
		if err != nil {
			t.Fatal(err)
		}
		if got := e.(*Constant).Value; got != want {
			t.Errorf("%s: got %#v, want %#v", source, got, want)
		}
	}
}

func TestScopes(t *testing.T) {
	file, err := Parse("f.py", []byte(`
def f(a, *b, c):
    global g
    g = [a + i for i in b if (d := i)]
    yield lambda: c
`))
	if err != nil {
		t.Fatal(err)
	}
	module := file.Scope(file.Module)
	f := file.Scope(file.Module.Body[0])
	if got, want := strings.Join(f.Locals, " "), "a b c d"; got != want {
		t.Errorf("the locals of f are %s, not %s", got, want)
	}
	for claim, holds := range map[string]bool{
		"f is a generator":                        f.Yields,
		"a list comprehension does not capture a": !f.Captured("a"),
		"the lambda captures c":                   f.Captured("c"),
		"g belongs to the module":                 f.Owner("g") == module,
		"a function assigns g":                    module.Rebound("g"),
		"no function assigns f":                   !module.Rebound("f"),
	} {
		if !holds {
			t.Errorf("it should hold that %s", claim)
		}
	}
}

// FuzzParse checks that no text makes the parser panic, and that every node has a place.
func FuzzParse(f *testing.F) {
	f.Add("def f(a, /, b=1, *c, d, **e):\n\tmatch a:\n\t\tcase [1, *x] | {'k': x} if x: yield f'{a!r:>{b}}'\n")
	f.Add("with (a as b, c): x[1:2, ::3] += [y for y in z if not y in w]\ntry: 0x_f\nexcept A as e: raise\n")
	f.Fuzz(func(t *testing.T, source string) {
		file, err := Parse("f.py", []byte(source))
		if err != nil {
			return
		}
		Inspect(file.Module, func(node Node) bool {
			if place := file.Place(node); place.Line < 1 || place.Column < 1 {
				t.Errorf("%T is at %v", node, place)
			}
			return true
		})
	})
}
