// Package stdlib is the part of Python's standard library that rules may
// import, a file for each module.
package stdlib

import (
	"math"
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
		typing, {Name: "collections.abc", Values: typing.Values}, sys, future,
	}
}

func init() {
	for _, library := range []*eval.Library{itertools, functools, collections} {
		for _, typ := range library.Types {
			typ.Module = library.Name
		}
	}
}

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

// keyed applies a key function, which may be absent or None.
func keyed(t *thread, key, item value) value {
	if key.Given() {
		return t.Call(key, item)
	}
	return item
}

func named(names string, v value) map[string]value {
	values := map[string]value{}
	for name := range strings.FieldsSeq(names) {
		values[name] = v
	}
	return values
}

func shallowCopy(t *thread, v value) value { return t.Copy(v, func(item value) value { return item }) }

var copyLibrary = &eval.Library{Name: "copy", Functions: []*eval.Builtin{
	define("copy", "x", func(t *thread, a []value) value { return shallowCopy(t, a[0]) }),
	define("deepcopy", "x, memo=, _nil=", func(t *thread, a []value) value {
		if a[1].Given() {
			panic(eval.Refuse("deepcopy cannot be given a memo in rules").Fixf("give it one argument"))
		}
		return t.DeepCopy(a[0])
	}),
}}

const (
	lowercase   = "abcdefghijklmnopqrstuvwxyz"
	uppercase   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits      = "0123456789"
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	whitespace  = " \t\n\r\v\f"
)

var stringLibrary = &eval.Library{Name: "string", Values: map[string]value{
	"ascii_lowercase": eval.Str(lowercase), "ascii_uppercase": eval.Str(uppercase), "ascii_letters": eval.Str(lowercase + uppercase),
	"digits": eval.Str(digits), "hexdigits": eval.Str(digits + "abcdefABCDEF"), "octdigits": eval.Str(digits[:8]),
	"punctuation": eval.Str(punctuation), "whitespace": eval.Str(whitespace),
	"printable": eval.Str(digits + lowercase + uppercase + punctuation + whitespace),
}}

var future = &eval.Library{Name: "__future__", Values: named(`annotations division print_function unicode_literals
	absolute_import generator_stop generators nested_scopes with_statement`, eval.None)}

func accepted(*thread, []value) value { return eval.None }

var sys = &eval.Library{
	Name: "sys",
	Functions: []*eval.Builtin{
		define("setrecursionlimit", "limit, /", accepted),
		define("set_int_max_str_digits", "maxdigits", accepted),
		define("getrecursionlimit", "", func(*thread, []value) value { return eval.Int(1000) }),
	},
	Values:  map[string]value{"maxsize": eval.Int(math.MaxInt64)},
	Refused: map[string]string{"stdin": eval.NoInput, "stdout": eval.NoInput, "stderr": eval.NoInput, "argv": eval.NoInput, "exit": eval.NoInput},
}

// hint stands for any name of typing. Annotations are never evaluated, but aliases are.
var hint = &eval.Class[struct{}]{Type: eval.Type{Name: "typing.Any"}}

func init() {
	hint.GetItem = func(_ *thread, self, _ value) value { return self }
	hint.Binary = func(_ *thread, op eval.Op, _, _ value) value {
		if op != eval.Or {
			return value{}
		}
		return hint.Make(struct{}{})
	}
	hint.MakePlaceholder(eval.RefuseHint)
}

var typing = &eval.Library{
	Name: "typing",
	Functions: []*eval.Builtin{
		define("cast", "type, value", func(_ *thread, a []value) value { return a[1] }),
		define("TypeVar", "*args, **options", func(*thread, []value) value { return hint.Make(struct{}{}) }),
		define("NewType", "name, type", func(*thread, []value) value { return identity.Value() }),
		define("NamedTuple", "typename, fields, /", func(t *thread, a []value) value {
			fields := t.Collect(a[1])
			for i, field := range fields {
				fields[i] = t.GetItem(field, eval.Int(0))
			}
			return newNamedTuple(t, t.Str(a[0]), fieldNames(t, fields, false), nil).Value()
		}),
	},
	Values: func() map[string]value {
		values := named(`AbstractSet Annotated Any Callable Collection Container DefaultDict Deque Final Generator Hashable Iterable
			Iterator Literal Mapping MutableMapping MutableSequence NoReturn Optional Sequence Sized Type TypeAlias Union`, hint.Make(struct{}{}))
		for name, typ := range map[string]*eval.Type{"List": eval.ListType, "Tuple": eval.TupleType, "Dict": eval.DictType, "Set": eval.SetType, "FrozenSet": eval.FrozenSetType} {
			values[name] = typ.Value()
		}
		values["TYPE_CHECKING"] = eval.False
		return values
	}(),
}

var identity = define("identity", "x, /", func(_ *thread, a []value) value { return a[0] })
