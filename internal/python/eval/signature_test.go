package eval_test

import (
	"errors"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

const functions = `
def plain(first, second=2): return first, second
def mixed(a, /, b=2, *rest, key, other=5, **more): return a, b, rest, key, other, more
`

// outcome gives the repr of an expression's value, or the exception that it raises.
func outcome(t *testing.T, module *eval.Module, expression string) string {
	t.Helper()
	function, err := module.Lambda("test", expression, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := module.Call(function)
	if raised, ok := errors.AsType[*eval.Exception](err); ok {
		return raised.Error()
	}
	if err != nil {
		t.Fatal(err)
	}
	return eval.Describe(result)
}

func TestArgumentsAreBound(t *testing.T) {
	module := mustRun(functions, eval.Config{})
	for _, test := range []struct{ call, want string }{
		{"plain(1)", "(1, 2)"},
		{"plain(second=3, first=1)", "(1, 3)"},
		{"mixed(1, key=4)", "(1, 2, (), 4, 5, {})"},
		{"mixed(1, 7, 8, 9, key=4, a=6)", "(1, 7, (8, 9), 4, 5, {'a': 6})"},
		{"dict(b=1, a=2)", "{'b': 1, 'a': 2}"},
		{"'a b c'.split(maxsplit=1)", "['a', 'b c']"},

		{"plain()", "TypeError: plain() is missing its argument 'first'"},
		{"mixed(1)", "TypeError: mixed() is missing its argument 'key'"},
		{"plain(1, 2, 3)", "TypeError: plain() takes at most 2 positional arguments, but was given 3"},
		{"plain(1, first=1)", "TypeError: plain() got two values for the argument 'first'"},
		{"plain(1, third=1)", "TypeError: plain() got an unexpected keyword argument 'third'"},
		{"len(object=())", "TypeError: len() got an unexpected keyword argument 'object'"},
		// A method's instance is not counted.
		{"[].append(1, 2)", "TypeError: append() takes at most 1 positional argument, but was given 2"},
	} {
		if got := outcome(t, module, test.call); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.call, got, test.want)
		}
	}
}
