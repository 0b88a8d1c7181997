package stdlib

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var copyLibrary = &eval.Library{
	Name: "copy",
	Functions: []*eval.Builtin{
		define("copy", "x", func(t *thread, args []value) value { return t.ShallowCopy(args[0]) }),
		define("deepcopy", "x, memo=, _nil=", deepCopy),
	},
}

func deepCopy(t *thread, args []value) value { return t.DeepCopyWith(args[0], args[1]) }

var abc = &eval.Library{
	Name:      "abc",
	Types:     []*eval.Type{eval.ABCType, eval.ABCMetaType},
	Functions: []*eval.Builtin{define("abstractmethod", "funcobj", eval.AbstractMethod)},
}

const (
	lowercase   = "abcdefghijklmnopqrstuvwxyz"
	uppercase   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits      = "0123456789"
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	whitespace  = " \t\n\r\v\f"
)

var stringLibrary = &eval.Library{
	Name: "string",
	Sources: []*eval.Source{{
		Names: "capwords",
		Text:  "def capwords(s, sep=None): return (sep or ' ').join([word.capitalize() for word in s.split(sep)])",
	}},
	Values: map[string]value{
		"ascii_lowercase": eval.Str(lowercase),
		"ascii_uppercase": eval.Str(uppercase),
		"ascii_letters":   eval.Str(lowercase + uppercase),
		"digits":          eval.Str(digits),
		"hexdigits":       eval.Str(digits + "abcdefABCDEF"),
		"octdigits":       eval.Str("01234567"),
		"punctuation":     eval.Str(punctuation),
		"whitespace":      eval.Str(whitespace),
		"printable":       eval.Str(digits + lowercase + uppercase + punctuation + whitespace),
	},
}

// future has the names that scripts import from __future__. None changes how rules run.
var future = &eval.Library{
	Name: "__future__",
	Values: allMeaning(eval.None, `annotations division print_function unicode_literals
		absolute_import generator_stop generators nested_scopes with_statement`),
}

// typesLibrary has MappingProxyType, which gives the dict itself. That reads as a proxy would, but can be changed.
var typesLibrary = &eval.Library{
	Name:      "types",
	Partial:   true,
	Functions: []*eval.Builtin{define("MappingProxyType", "mapping", identity.Fn)},
	Sources:   []*eval.Source{{Names: "SimpleNamespace", Text: namespaceText}},
}

// cpythonRecursionLimit is CPython's default. Grundy has limits of its own, which a script cannot change.
const cpythonRecursionLimit = 1000

var sys = &eval.Library{
	Name:    "sys",
	Partial: true,
	Functions: []*eval.Builtin{
		define("setrecursionlimit", "limit, /", doNothing),
		define("set_int_max_str_digits", "maxdigits", doNothing),
		define("intern", "string, /", func(_ *thread, args []value) value { return eval.Str(eval.ToStr(args[0])) }),
		define("getrecursionlimit", "", func(*thread, []value) value { return eval.Int(cpythonRecursionLimit) }),
	},
	Values: map[string]value{"maxsize": eval.Int(math.MaxInt64)},
	Refused: map[string]string{
		"stdin":  eval.NoInput,
		"stdout": eval.NoInput,
		"stderr": eval.NoInput,
		"argv":   eval.NoInput,
		"exit":   eval.NoInput,
	},
}

func doNothing(*thread, []value) value { return eval.None }
