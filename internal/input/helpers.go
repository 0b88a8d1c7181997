package input

import (
	"maps"
	"strings"

	"github.com/grundy-dev/grundy/internal/grundymod"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

var helpers = &eval.Library{Functions: []*eval.Builtin{
	eval.Define("xor", "values, /, *more", func(t *eval.Thread, a []eval.Value) eval.Value {
		values, total := append([]eval.Value{a[0]}, a[1].Items()...), eval.Int(0)
		if len(values) == 1 {
			values = t.Collect(a[0])
		}
		for _, v := range values {
			total = t.Binary(eval.Xor, total, v)
		}
		return total
	}),
	eval.Define("mex", "values, /", func(t *eval.Thread, a []eval.Value) eval.Value {
		seen, least := t.NewSet(a[0]), int64(0)
		for seen.Has(t, eval.Int(least)) {
			least++
		}
		return eval.Int(least)
	}),
}}

// Helpers returns the names that expressions see with no import: the modules,
// what math, itertools, functools and collections hold, and a few of Grundy's own.
func Helpers() map[string]eval.Value {
	names := map[string]eval.Value{}
	for _, library := range grundymod.Libraries() {
		names[library.Name] = library.Value()
		if strings.Contains("math itertools functools collections grundy", library.Name) {
			maps.Copy(names, library.Members())
		}
	}
	delete(names, "pow") // the builtin is the exact one
	maps.Copy(names, helpers.Members())
	return names
}
