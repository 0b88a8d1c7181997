package input

import (
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// entryOf makes the entry of a def with some parameters.
func entryOf(t *testing.T, parameters string) Entry {
	t.Helper()
	program, err := eval.Compile("f.py", []byte("def f("+parameters+"): pass"))
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Run(t.Context(), eval.Config{})
	if err != nil {
		t.Fatal(err)
	}
	f, _ := module.Global("f")
	return Entry{Name: "f", Parameters: f.Function().Parameters()}
}

func TestFields(t *testing.T) {
	got := Fields(` 3  (1, [2, 3])	'a \' b' + "c`)
	if want := []string{"3", "(1, [2, 3])", `'a \' b'`, "+", `"c`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestArguments(t *testing.T) {
	for _, c := range []struct{ parameters, line, want string }{
		{"n", "1e3", "[1000]"},
		{"n", "3 4", "[(3, 4)]"},
		{"a, b", "3,4", "[3, 4]"},
		{"a, b", "3, false", "[3, False]"},
		{"s: str", "007", "['007']"},
		{"heaps: list, k=1", "3,4", "[[3, 4]]"},
		{"year, month, day", "2001-11-04", "[2001, 11, 4]"},
		{"a, b", "1 2 3", "the position has 3 values"},
	} {
		args, err := NewReader(t.Context(), game.Limits{}).Arguments(entryOf(t, c.parameters), Fields(c.line))
		got := eval.Describe(eval.List(args...))
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("f(%s) given %s: got %s, want %s", c.parameters, c.line, got, c.want)
		}
	}
}

func TestTerm(t *testing.T) {
	for _, c := range []struct {
		parameters string
		ranges     Ranges
		want       string
	}{
		{"a, b", Ranges{Words: []string{"0..1", "5"}}, "[0, 5] [1, 5]"},
		{"*heaps", Ranges{Words: []string{"1..2"}, Lengths: []string{"1..2"}}, "[1] [2] [1, 1] [1, 2] [2, 1] [2, 2]"},
		{"s: str, k", Ranges{Words: []string{"7"}, Lengths: []string{"1"}, Alphabet: "aba"}, "['a', 7] ['b', 7]"},
	} {
		entry := entryOf(t, c.parameters)
		term, err := NewReader(t.Context(), game.Limits{}).Term(entry, c.ranges.Words, c.ranges, nil)
		if err != nil {
			t.Fatal(err)
		}
		var positions []string
		for values := range Product(term) {
			args, err := term.Arguments(entry, values)
			if err != nil {
				t.Fatal(err)
			}
			positions = append(positions, eval.Describe(eval.List(args...)))
		}
		if got := strings.Join(positions, " "); got != c.want {
			t.Errorf("f(%s) over %v: got %s, want %s", c.parameters, c.ranges, got, c.want)
		}
	}
}
