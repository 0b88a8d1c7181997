package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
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
	} {
		if _, err := Parse("f.py", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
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
	f, module := file.Scope(file.Module.Body[0]), file.Scope(file.Module)
	got := fmt.Sprint(f.Locals, f.Yields, f.Captured("a"), f.Captured("c"), f.Owner("g") == module, module.Rebound("g"), module.Rebound("f"))
	if want := "[a b c d] true false true true true false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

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
