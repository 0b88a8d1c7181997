package stdlib

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Short names for what every row of a table needs.
type (
	thread = eval.Thread
	value  = eval.Value
)

var define = eval.Define

// Libraries returns the modules.
func Libraries() []*eval.Library {
	return []*eval.Library{
		mathLibrary, itertools, functools, operator, collections, bisect, heapq, stringLibrary, copyLibrary,
		typing, {Name: "collections.abc", Values: typing.Values}, sys, future, re, fractions,
		abc, eval.DataclassesLibrary, eval.EnumLibrary,
		randomLibrary, loggingLibrary, jsonLibrary, textwrapLibrary, pprintLibrary, statisticsLibrary,
		datetimeLibrary, calendarLibrary, typesLibrary,
		contextlib, graphlib, queueLibrary, arrayLibrary, osLibrary, abstractBases,
	}
}

// These types show the name of their module, as in <class 'collections.deque'>.
func init() {
	for _, library := range []*eval.Library{itertools, functools, collections} {
		for _, typ := range library.Types {
			typ.Module = library.Name
		}
	}
}

var identity = define("identity", "x, /", func(_ *thread, args []value) value { return args[0] })

// refuseRepr is the Repr of a type whose instances show their state in CPython.
func refuseRepr(_ *thread, self value) string {
	panic(eval.Refuse("a %s cannot be written as text in rules", self.TypeName()).Fixf("write what it gives instead"))
}

func integer(n int) value { return eval.Int(int64(n)) }

// natural reads a count, which may not be negative.
func natural(v value, what string) int {
	n := eval.ToInt(v)
	if n < 0 {
		panic(eval.Raise(eval.ValueError, "%s must not be negative", what))
	}
	return n
}

// applyKey gives what an item is compared by. The key function may be absent or None.
func applyKey(t *thread, key, item value) value {
	if key.Given() {
		return t.Call(key, item)
	}
	return item
}

// allMeaning gives one value to each of the names, which have spaces between them.
func allMeaning(v value, names string) map[string]value {
	values := map[string]value{}
	for name := range strings.FieldsSeq(names) {
		values[name] = v
	}
	return values
}

// borrow gives the Go function of a row in one of the tables of package eval.
func borrow(rows []*eval.Builtin, name string) func(*thread, []value) value {
	i := slices.IndexFunc(rows, func(row *eval.Builtin) bool { return row.Name == name })
	return rows[i].Fn
}

// side is an end of a sequence, or of a run of equal items.
type side bool

const (
	left  side = false
	right side = true
)

func (s side) opposite() side { return !s }
