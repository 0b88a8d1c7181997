package stdlib

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// BinaryOperators are the functions of operator that stand for an arithmetic operator.
var BinaryOperators = map[string]eval.Op{
	"add": eval.Add, "sub": eval.Sub, "mul": eval.Mul, "truediv": eval.Div, "floordiv": eval.FloorDiv, "mod": eval.Mod, "pow": eval.Pow,
	"lshift": eval.LShift, "rshift": eval.RShift, "and_": eval.And, "or_": eval.Or, "xor": eval.Xor, "concat": eval.Add,
}

// getter makes itemgetter or attrgetter.
func getter(name string, get func(t *thread, from, key value) value) *eval.Builtin {
	return define(name, "key, /, *more", func(_ *thread, a []value) value {
		keys := append([]value{a[0]}, a[1].Items()...)
		return define(name, "object, /", func(t *thread, a []value) value {
			if len(keys) == 1 {
				return get(t, a[0], keys[0])
			}
			items := make([]value, len(keys))
			for i, key := range keys {
				items[i] = get(t, a[0], key)
			}
			return eval.Tuple(items...)
		}).Value()
	})
}

var operator = &eval.Library{Name: "operator", Functions: func() []*eval.Builtin {
	rows := []*eval.Builtin{
		getter("itemgetter", (*thread).GetItem),
		getter("attrgetter", func(t *thread, from, name value) value { return t.GetAttr(from, eval.ToStr(name)) }),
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
