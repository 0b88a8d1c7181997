package stdlib

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var typing = &eval.Library{
	Name: "typing",
	Functions: []*eval.Builtin{
		define("cast", "type, value", func(_ *thread, args []value) value { return args[1] }),
		define("TypeVar", "*args, **options", func(*thread, []value) value { return newHint() }),
		define("ParamSpec", "*args, **options", func(*thread, []value) value { return newHint() }),
		define("assert_never", "arg, /", func(*thread, []value) value {
			panic(eval.Raise(eval.AssertionError, "Expected code to be unreachable"))
		}),
		define("NewType", "name, type", func(*thread, []value) value { return identity.Value() }),
		define("final", "f", identity.Fn),
		define("overload", "func", identity.Fn),
		define("runtime_checkable", "cls", identity.Fn),
	},
	Types: []*eval.Type{eval.GenericType, eval.ProtocolType, eval.TypedDictType, {
		Name:   "NamedTuple",
		New:    define("NamedTuple", "typename, fields, /", typedNamedTuple),
		Derive: deriveNamedTuple,
	}},
	Values: typingValues(),
}

func typingValues() map[string]value {
	values := allMeaning(newHint(), `AbstractSet Annotated Any DefaultDict Deque Final
		Generator Literal MutableSequence NoReturn Optional
		Type TypeAlias Union ClassVar Self MutableSet AnyStr Concatenate ItemsView KeysView LiteralString
		Match Never Pattern Reversible SupportsAbs SupportsFloat SupportsIndex SupportsInt TextIO TypeGuard Unpack
		ValuesView BinaryIO ContextManager IO NotRequired Required SupportsRound`)
	for name := range strings.FieldsSeq(abstractNames) {
		values[name] = eval.AbstractType(name)
	}
	values["List"] = eval.ListType.Value()
	values["Tuple"] = eval.TupleType.Value()
	values["Dict"] = eval.DictType.Value()
	values["Set"] = eval.SetType.Value()
	values["FrozenSet"] = eval.FrozenSetType.Value()
	values["Text"] = eval.StrType.Value()
	// A script that imports all of collections and then all of typing calls these.
	values["Counter"] = CounterType.Value()
	values["OrderedDict"] = orderedDictType.Value()
	values["TYPE_CHECKING"] = eval.False
	return values
}

// hintClass stands for most names of typing. Annotations are never evaluated, but an alias such as
// Move = Optional[int] | str is. So a hint takes a subscript and |, and any other use of it is refused.
var hintClass = &eval.Class[struct{}]{Type: eval.Type{Name: "typing.Any"}}

func init() {
	hintClass.GetItem = func(_ *thread, self, _ value) value { return self }
	hintClass.Binary = hintUnion
	hintClass.MakePlaceholder(eval.RefuseHint)
}

func newHint() value { return hintClass.Make(struct{}{}) }

func hintUnion(_ *thread, op eval.Op, _, _ value) value {
	if op != eval.Or {
		return value{}
	}
	return newHint()
}

// typedNamedTuple is NamedTuple(typename, fields), where each field is a pair of a name and a type.
func typedNamedTuple(t *thread, args []value) value {
	typeName, fields := args[0], args[1]
	var names []value
	for _, field := range t.Collect(fields) {
		names = append(names, t.GetItem(field, eval.Int(0)))
	}
	return newNamedTuple(t, t.Str(typeName), fieldNames(t, names, false), nil).Value()
}

// deriveNamedTuple makes the base of a class that derives from NamedTuple.
func deriveNamedTuple(t *thread, name string, fields []string, defaults []value) *eval.Type {
	var names []value
	for _, field := range fields {
		names = append(names, eval.Str(field))
	}
	return newNamedTuple(t, name, fieldNames(t, names, false), defaults)
}
