package stdlib

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var operator = &eval.Library{
	Name: "operator",
	Functions: append(binaryFunctions(),
		getterFunction("itemgetter", func(value) {}, (*thread).GetItem),
		getterFunction("attrgetter", func(path value) { eval.ToStr(path) }, dottedAttribute),
		define("methodcaller", "name, /, *args, **keywords", newMethodCaller),

		define("abs", "a, /", func(t *thread, a []value) value { return t.Abs(a[0]) }),
		define("index", "a, /", func(_ *thread, a []value) value { return eval.ToInteger(a[0]) }),
		define("getitem", "a, b, /", func(t *thread, a []value) value { return t.GetItem(a[0], a[1]) }),
		define("setitem", "a, b, c, /", setItem),
		define("delitem", "a, b, /", delItem),
		define("concat", "a, b, /", concat),
		define("indexOf", "a, b, /", indexOf),
		define("countOf", "a, b, /", borrow(eval.SequenceMethods, "count")),

		predicate("truth", "a, /", func(_ *thread, a []value) bool { return a[0].Truth() }),
		predicate("not_", "a, /", func(_ *thread, a []value) bool { return !a[0].Truth() }),
		predicate("is_", "a, b, /", func(_ *thread, a []value) bool { return eval.Identical(a[0], a[1]) }),
		predicate("is_not", "a, b, /", func(_ *thread, a []value) bool { return !eval.Identical(a[0], a[1]) }),
		predicate("contains", "a, b, /", func(t *thread, a []value) bool { return t.Contains(a[0], a[1]) }),

		inPlaceFunction("iadd", eval.Add),
		inPlaceFunction("isub", eval.Sub),
		inPlaceFunction("imul", eval.Mul),
		inPlaceFunction("iand", eval.And),
		inPlaceFunction("ior", eval.Or),
		inPlaceFunction("ixor", eval.Xor),

		comparisonFunction("eq", eval.Eq),
		comparisonFunction("ne", eval.Ne),
		comparisonFunction("lt", eval.Lt),
		comparisonFunction("le", eval.Le),
		comparisonFunction("gt", eval.Gt),
		comparisonFunction("ge", eval.Ge),

		unaryFunction("neg", eval.Neg),
		unaryFunction("pos", eval.Pos),
		unaryFunction("invert", eval.Invert),
		unaryFunction("inv", eval.Invert),
	),
}

// BinaryOperators are the functions of operator that stand for an arithmetic operator.
var BinaryOperators = map[string]eval.Op{
	"add":      eval.Add,
	"sub":      eval.Sub,
	"mul":      eval.Mul,
	"truediv":  eval.Div,
	"floordiv": eval.FloorDiv,
	"mod":      eval.Mod,
	"pow":      eval.Pow,
	"lshift":   eval.LShift,
	"rshift":   eval.RShift,
	"and_":     eval.And,
	"or_":      eval.Or,
	"xor":      eval.Xor,
}

func binaryFunctions() []*eval.Builtin {
	var rows []*eval.Builtin
	for name, op := range BinaryOperators {
		apply := func(t *thread, args []value) value { return t.Binary(op, args[0], args[1]) }
		rows = append(rows, define(name, "a, b, /", apply))
	}
	return rows
}

func inPlaceFunction(name string, op eval.Op) *eval.Builtin {
	return define(name, "a, b, /", func(t *thread, args []value) value { return t.InPlace(op, args[0], args[1]) })
}

func comparisonFunction(name string, op eval.Op) *eval.Builtin {
	return define(name, "a, b, /", func(t *thread, args []value) value {
		return eval.Bool(t.Compare(op, args[0], args[1]))
	})
}

func unaryFunction(name string, op eval.Op) *eval.Builtin {
	return define(name, "a, /", func(t *thread, args []value) value { return t.Unary(op, args[0]) })
}

func predicate(name, signature string, holds func(t *thread, args []value) bool) *eval.Builtin {
	return define(name, signature, func(t *thread, args []value) value { return eval.Bool(holds(t, args)) })
}

func setItem(t *thread, args []value) value {
	t.SetItem(args[0], args[1], args[2])
	return eval.None
}

func delItem(t *thread, args []value) value {
	t.DelItem(args[0], args[1])
	return eval.None
}

// concat is a + b, but only for sequences.
func concat(t *thread, args []value) value {
	a, b := args[0], args[1]
	builtinSequence := a.Kind() == eval.KindStr || a.Kind() == eval.KindTuple || a.Kind() == eval.KindList
	if !builtinSequence && dequeClass.Of(a) == nil {
		panic(eval.Raise(eval.TypeError, "'%s' object can't be concatenated", a.TypeName()))
	}
	return t.Binary(eval.Add, a, b)
}

func indexOf(t *thread, args []value) value {
	items, sought := args[0], args[1]
	index := 0
	found := false
	t.Each(items, func(item value) bool {
		found = t.Equal(item, sought)
		index++
		return !found
	})
	if !found {
		panic(eval.Raise(eval.ValueError, "sequence.index(x): x not in sequence"))
	}
	return integer(index - 1)
}

// methodCall is what a methodcaller holds. The last of its arguments are those of the keywords.
type methodCall struct {
	name     string
	args     []value
	keywords []string
}

var methodCallerClass = &eval.Class[methodCall]{Type: eval.Type{Name: "methodcaller", Module: "operator"}}

func init() {
	methodCallerClass.Repr = refuseRepr
	methodCallerClass.Call = func(t *thread, self value, args []value, names []string) value {
		if len(args) != 1 || len(names) > 0 {
			panic(eval.Raise(eval.TypeError, "methodcaller expected 1 positional argument"))
		}
		call := methodCallerClass.Of(self)
		return t.CallNamed(t.GetAttr(args[0], call.name), call.args, call.keywords)
	}
}

func newMethodCaller(t *thread, args []value) value {
	call := methodCall{name: eval.ToStr(args[0]), args: t.Collect(args[1])}
	if keywords := args[2]; !keywords.IsAbsent() {
		for name, v := range keywords.Dict().All() {
			call.args = append(call.args, v)
			call.keywords = append(call.keywords, name.Str())
		}
	}
	return methodCallerClass.Make(call)
}

// lookup gets an item or an attribute of a value.
type lookup func(t *thread, from, key value) value

// getterFunction makes itemgetter or attrgetter. That function takes keys, each of
// which must pass check, and gives a getter: an instance that holds them.
func getterFunction(name string, check func(key value), get lookup) *eval.Builtin {
	class := &eval.Class[[]value]{Type: eval.Type{Name: name, Module: "operator"}}
	class.Repr = func(t *thread, self value) string {
		return "operator." + name + "(" + t.JoinReprs(*class.Of(self)) + ")"
	}
	class.Call = func(t *thread, self value, args []value, names []string) value {
		if len(args) != 1 || len(names) > 0 {
			panic(eval.Raise(eval.TypeError, "%s expected 1 positional argument", name))
		}
		return lookUpAll(t, get, args[0], *class.Of(self))
	}
	return define(name, "key, /, *more", func(_ *thread, args []value) value {
		keys := append([]value{args[0]}, args[1].Items()...)
		for _, key := range keys {
			check(key)
		}
		return class.Make(keys)
	})
}

// lookUpAll gives what a single key finds, or a tuple of what several do.
func lookUpAll(t *thread, get lookup, from value, keys []value) value {
	if len(keys) == 1 {
		return get(t, from, keys[0])
	}
	items := make([]value, len(keys))
	for i, key := range keys {
		items[i] = get(t, from, key)
	}
	return eval.Tuple(items...)
}

// dottedAttribute follows a path such as "start.real".
func dottedAttribute(t *thread, from, path value) value {
	for name := range strings.SplitSeq(eval.ToStr(path), ".") {
		from = t.GetAttr(from, name)
	}
	return from
}
