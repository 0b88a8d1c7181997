package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// suppress and nullcontext are in Go, so that the native tier can tell them by their types.
var (
	suppressClass    = &eval.Class[value]{Type: eval.Type{Name: "suppress", Module: "contextlib"}}
	nullContextClass = &eval.Class[value]{Type: eval.Type{Name: "nullcontext", Module: "contextlib"}}

	// SuppressType is contextlib.suppress. An instance holds a tuple of the types that it catches.
	SuppressType = &suppressClass.Type
	// NullContextType is contextlib.nullcontext. An instance holds what its __enter__ gives.
	NullContextType = &nullContextClass.Type
)

var contextlib = &eval.Library{
	Name:    "contextlib",
	Partial: true,
	Types:   []*eval.Type{SuppressType, NullContextType},
	Sources: []*eval.Source{{Names: "contextmanager closing", Text: contextlibText}},
}

func init() {
	suppressClass.New = define("suppress", "*exceptions", func(_ *thread, args []value) value {
		return suppressClass.Make(args[0])
	})
	suppressClass.Methods = []*eval.Builtin{
		define("__enter__", "", doNothing),
		define("__exit__", "type, exception, traceback, /", exitSuppress),
	}
	nullContextClass.New = define("nullcontext", "enter_result=", func(_ *thread, args []value) value {
		return nullContextClass.Make(args[0].Or(eval.None))
	})
	nullContextClass.Methods = []*eval.Builtin{
		define("__enter__", "", func(_ *thread, args []value) value { return *nullContextClass.Of(args[0]) }),
		define("__exit__", "*details", doNothing),
	}
	for _, typ := range contextlib.Types {
		typ.Attr = func(_ *thread, self value, name string) value {
			refuseOtherAttribute(self, name)
			return value{}
		}
	}
}

func exitSuppress(t *thread, args []value) value {
	caught, raised := *suppressClass.Of(args[0]), args[1]
	if raised.IsNone() {
		return eval.False
	}
	isSubclass, _ := eval.LookupBuiltin("issubclass")
	return t.Call(isSubclass, raised, caught)
}
