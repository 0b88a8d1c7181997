package stdlib

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"strings"
)

// BinaryOperators are the functions of operator that stand for an arithmetic operator.
var BinaryOperators = map[string]eval.Op{
	"add": eval.Add, "sub": eval.Sub, "mul": eval.Mul, "truediv": eval.Div, "floordiv": eval.FloorDiv, "mod": eval.Mod, "pow": eval.Pow,
	"lshift": eval.LShift, "rshift": eval.RShift, "and_": eval.And, "or_": eval.Or, "xor": eval.Xor,
}

// getter makes itemgetter or attrgetter. Each key must pass check.
func getter(name string, check func(key value), get func(t *thread, from, key value) value) *eval.Builtin {
	class := &eval.Class[[]value]{Type: eval.Type{Name: name, Module: "operator"}}
	class.Repr = func(t *thread, self value) string {
		return "operator." + name + "(" + t.JoinReprs(*class.Of(self)) + ")"
	}
	class.Call = func(t *thread, self value, args []value, names []string) value {
		if len(args) != 1 || len(names) > 0 {
			panic(eval.Raise(eval.TypeError, "%s expected 1 positional argument", name))
		}
		from, keys := args[0], *class.Of(self)
		if len(keys) == 1 {
			return get(t, from, keys[0])
		}
		items := make([]value, len(keys))
		for i, key := range keys {
			items[i] = get(t, from, key)
		}
		return eval.Tuple(items...)
	}
	return define(name, "key, /, *more", func(_ *thread, a []value) value {
		keys := append([]value{a[0]}, a[1].Items()...)
		for _, key := range keys {
			check(key)
		}
		return class.Make(keys)
	})
}

func dottedAttribute(t *thread, from, path value) value {
	for name := range strings.SplitSeq(path.Str(), ".") {
		from = t.GetAttr(from, name)
	}
	return from
}

func concat(t *thread, a []value) value {
	kind := a[0].Kind()
	if kind != eval.KindStr && kind != eval.KindTuple && kind != eval.KindList && dequeClass.Of(a[0]) == nil {
		panic(eval.Raise(eval.TypeError, "'%s' object can't be concatenated", a[0].TypeName()))
	}
	return t.Binary(eval.Add, a[0], a[1])
}

var operator = &eval.Library{Name: "operator", Functions: func() []*eval.Builtin {
	rows := []*eval.Builtin{
		getter("itemgetter", func(value) {}, (*thread).GetItem),
		getter("attrgetter", func(path value) { eval.ToStr(path) }, dottedAttribute),
		define("concat", "a, b, /", concat),
		define("abs", "a, /", func(t *thread, a []value) value { return t.Abs(a[0]) }),
		define("index", "a, /", func(_ *thread, a []value) value { return eval.ToInteger(a[0]) }),
		define("truth", "a, /", func(_ *thread, a []value) value { return eval.Bool(a[0].Truth()) }),
		define("not_", "a, /", func(_ *thread, a []value) value { return eval.Bool(!a[0].Truth()) }),
		define("is_", "a, b, /", func(_ *thread, a []value) value { return eval.Bool(eval.Identical(a[0], a[1])) }),
		define("is_not", "a, b, /", func(_ *thread, a []value) value { return eval.Bool(!eval.Identical(a[0], a[1])) }),
		define("contains", "a, b, /", func(t *thread, a []value) value { return eval.Bool(t.Contains(a[0], a[1])) }),
		define("getitem", "a, b, /", func(t *thread, a []value) value { return t.GetItem(a[0], a[1]) }),
		define("countOf", "a, b, /", func(t *thread, a []value) value { return eval.SequenceMethods[0].Fn(t, a) }),
	}
	for name, op := range BinaryOperators {
		rows = append(rows, define(name, "a, b, /", func(t *thread, a []value) value { return t.Binary(op, a[0], a[1]) }))
	}
	for name, op := range map[string]eval.Op{"iadd": eval.Add, "isub": eval.Sub, "imul": eval.Mul, "iand": eval.And, "ior": eval.Or, "ixor": eval.Xor} {
		rows = append(rows, define(name, "a, b, /", func(t *thread, a []value) value { return t.InPlace(op, a[0], a[1]) }))
	}
	for name, op := range map[string]eval.Op{"eq": eval.Eq, "ne": eval.Ne, "lt": eval.Lt, "le": eval.Le, "gt": eval.Gt, "ge": eval.Ge} {
		rows = append(rows, define(name, "a, b, /", func(t *thread, a []value) value { return eval.Bool(t.Compare(op, a[0], a[1])) }))
	}
	for name, op := range map[string]eval.Op{"neg": eval.Neg, "pos": eval.Pos, "invert": eval.Invert, "inv": eval.Invert} {
		rows = append(rows, define(name, "a, /", func(t *thread, a []value) value { return t.Unary(op, a[0]) }))
	}
	return rows
}()}
