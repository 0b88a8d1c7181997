package eval

import (
	"io"
	"slices"
	"strings"
)

// builtins are the names that need no import.
var builtins = &Library{Name: "builtins"}

// LookupBuiltin returns the builtin of this name, to compare a value against with ==.
func LookupBuiltin(name string) (Value, bool) {
	v, found := builtins.Members()[name]
	return v, found
}

// NoInput is why rules cannot read or write.
const NoInput = "rules have no input or output: the position arrives as the arguments of moves, " +
	`and a script's own code can go under if __name__ == "__main__":`

func init() {
	builtins.Functions = []*Builtin{
		Define("abs", "number, /", builtinAbs),
		Define("all", "iterable, /", builtinAll),
		Define("any", "iterable, /", builtinAny),
		Define("ascii", "object, /", builtinASCII),
		Define("bin", "number, /", inRadix('b')),
		Define("callable", "object, /", builtinCallable),
		Define("chr", "code, /", builtinChr),
		Define("delattr", "object, name, /", builtinDelattr),
		Define("divmod", "a, b, /", builtinDivmod),
		Define("format", "value, spec=, /", builtinFormat),
		Define("getattr", "object, name, default=, /", builtinGetattr),
		Define("hasattr", "object, name, /", builtinHasattr),
		Define("hash", "object, /", builtinHash),
		Define("hex", "number, /", inRadix('x')),
		Define("isinstance", "object, types, /", builtinIsinstance),
		Define("issubclass", "type, types, /", builtinIssubclass),
		Define("iter", "iterable, sentinel=, /", builtinIter),
		Define("len", "object, /", builtinLen),
		extreme("max", Gt),
		extreme("min", Lt),
		Define("next", "iterator, default=, /", builtinNext),
		Define("oct", "number, /", inRadix('o')),
		Define("ord", "character, /", builtinOrd),
		Define("pow", "base, exp, mod=", builtinPow),
		Define("print", "*values, sep=, end=, file=, flush=", builtinPrint),
		Define("repr", "object, /", builtinRepr),
		Define("round", "number, ndigits=", builtinRound),
		Define("setattr", "object, name, value, /", builtinSetattr),
		Define("sorted", "iterable, /, *, key=, reverse=", builtinSorted),
		Define("sum", "iterable, /, start=", builtinSum),
	}
	builtins.Types = slices.Concat(exceptionTypes, iteratorTypes(), byteTypes(), []*Type{
		BoolType, IntType, FloatType, StrType, TupleType, ListType, SetType, FrozenSetType, DictType, RangeType,
		&complexClass.Type, &sliceClass.Type, objectType, typeType,
		&superClass.Type, &propertyClass.Type, &staticMethodClass.Type, &classMethodClass.Type,
	})
	builtins.Values = map[string]Value{
		"Ellipsis":         ellipsis,
		"NotImplemented":   notImplemented,
		"__debug__":        True,
		"IOError":          osError.Value(),
		"EnvironmentError": osError.Value(),
	}
	builtins.Refused = map[string]string{}
	refuseBuiltins("open input exit quit breakpoint help", NoInput)
	refuseBuiltins("eval exec compile globals locals vars dir id __import__",
		"rules cannot look into or run code; write it out")
	refuseBuiltins("memoryview", "use ints, floats, strings, tuples and lists")
}

func refuseBuiltins(names, reason string) {
	for name := range strings.FieldsSeq(names) {
		builtins.Refused[name] = reason
	}
}

func builtinAbs(t *Thread, args []Value) Value      { return t.Abs(args[0]) }
func builtinASCII(t *Thread, args []Value) Value    { return t.convert(args[0], 'a') }
func builtinCallable(_ *Thread, args []Value) Value { return Bool(Callable(args[0])) }
func builtinHasattr(t *Thread, args []Value) Value  { return Bool(t.hasAttr(args[0], ToStr(args[1]))) }
func builtinHash(t *Thread, args []Value) Value     { return Int(t.Hash(args[0])) }
func builtinIsinstance(_ *Thread, args []Value) Value {
	return Bool(isSubclass(args[0].Type(), args[1]))
}
func builtinIter(t *Thread, args []Value) Value  { return t.iter(args[0], args[1]) }
func builtinLen(t *Thread, args []Value) Value   { return Int(int64(t.Len(args[0]))) }
func builtinNext(t *Thread, args []Value) Value  { return t.advance(args[0], args[1]) }
func builtinOrd(_ *Thread, args []Value) Value   { return ordinal(args[0]) }
func builtinRepr(t *Thread, args []Value) Value  { return t.convert(args[0], 'r') }
func builtinRound(t *Thread, args []Value) Value { return t.round(args[0], args[1]) }

func builtinAll(t *Thread, args []Value) Value { return Bool(t.every(args[0], Value.Truth)) }
func builtinAny(t *Thread, args []Value) Value { return Bool(!t.every(args[0], isFalse)) }

// inRadix makes the body of bin, oct or hex, from the verb that format has for that base.
func inRadix(verb byte) func(*Thread, []Value) Value {
	return func(t *Thread, args []Value) Value {
		return asciiStr(t.formatInt(ToInteger(args[0]), formatSpec{alternate: true, verb: verb}))
	}
}

func builtinChr(_ *Thread, args []Value) Value {
	code := toInt32(args[0])
	return Str(character(Int(int64(code))))
}

func builtinDivmod(t *Thread, args []Value) Value {
	a, b := args[0], args[1]
	if a.operandClass() != nil || b.operandClass() != nil {
		if result := t.askArithmetic(a, b, "__divmod__", "__rdivmod__"); !result.IsAbsent() {
			return result
		}
		a, b = a.Plain(), b.Plain()
	}
	if a.Type().User != nil || b.Type().User != nil {
		panic(Raise(TypeError, "unsupported operand type(s) for divmod(): '%s' and '%s'", a.TypeName(), b.TypeName()))
	}
	return Tuple(t.Binary(FloorDiv, a, b), t.Binary(Mod, a, b))
}

func builtinFormat(t *Thread, args []Value) Value {
	spec := ToStr(args[1].Or(Str("")))
	return Str(t.Format(args[0], spec))
}

func builtinGetattr(t *Thread, args []Value) Value {
	object := args[0]
	name := args[1]
	fallback := args[2]
	if fallback.IsAbsent() {
		return t.GetAttr(object, ToStr(name))
	}
	return t.optionalAttr(object, ToStr(name)).Or(fallback)
}

func builtinSetattr(t *Thread, args []Value) Value {
	t.SetAttr(args[0], ToStr(args[1]), args[2])
	return None
}

func builtinDelattr(t *Thread, args []Value) Value {
	t.delAttr(args[0], ToStr(args[1]))
	return None
}

func builtinIssubclass(_ *Thread, args []Value) Value {
	class, bases := args[0], args[1]
	if refuse := class.Type().refuse; refuse != nil {
		panic(refuse(class))
	}
	if class.Kind() == KindType {
		return Bool(isSubclass(class.AsType(), bases))
	}
	if bases == Tuple() { // with no base to try, CPython never looks at the class
		return False
	}
	panic(Raise(TypeError, "issubclass() arg 1 must be a class"))
}

// extreme makes min or max. An item replaces the best so far if `item op best` holds.
// For the reason that it is not inlined, see compile.go.
//
//go:noinline
func extreme(name string, op Op) *Builtin {
	return Define(name, "first, second=, /, *rest, key=, default=", func(t *Thread, args []Value) Value {
		first := args[0]
		second := args[1]
		rest := args[2]
		key := args[3]
		fallback := args[4]
		justTwoInts := first.IsInt() && second.IsInt() && rest.length() == 0 && !key.Given() && fallback.IsAbsent()
		if justTwoInts {
			if (second.n < first.n) == (op == Lt) {
				return second
			}
			return first
		}
		items := first
		if !second.IsAbsent() {
			if !fallback.IsAbsent() {
				panic(Raise(TypeError, "Cannot specify a default for %s() with multiple positional arguments", name))
			}
			items = Tuple(slices.Concat(args[:2], rest.tuple())...)
		}
		return t.bestOf(name, op, items, key, fallback)
	})
}

// bestOf is min or max of an iterable.
func (t *Thread) bestOf(name string, op Op, items, key, fallback Value) Value {
	best := t.best(op, items, key).Or(fallback)
	if best.IsAbsent() {
		panic(Raise(ValueError, "%s() arg is an empty sequence", name).Fixf("test for that first, or pass default=..."))
	}
	return best
}

// best returns the first of the least items, for Lt, or of the greatest, for Gt. It is absent if there are no items.
func (t *Thread) best(op Op, items, key Value) Value {
	if !key.Given() && items.isSequence() && len(items.Items()) > 0 && allInts(items.Items()) {
		t.Work(len(items.Items()) / itemsPerStep)
		best := items.Items()[0]
		for _, item := range items.Items() {
			if (item.n < best.n) == (op == Lt) {
				best = item
			}
		}
		return best
	}
	return t.bestByComparing(op, items, key)
}

func (t *Thread) bestByComparing(op Op, items, key Value) Value {
	var best keyed
	t.Each(items, func(item Value) bool {
		itemKey := item
		if key.Given() {
			itemKey = t.Call(key, item)
		}
		if best.item.IsAbsent() || t.Compare(op, itemKey, best.key) {
			best = keyed{itemKey, item}
		}
		return true
	})
	return best.item
}

func builtinPow(t *Thread, args []Value) Value {
	base := args[0]
	exponent := args[1]
	modulus := args[2]
	if modulus.Given() {
		return t.modularPower(base, exponent, modulus)
	}
	return t.Binary(Pow, base, exponent)
}

func builtinPrint(t *Thread, args []Value) Value {
	values, file := args[0], args[3]
	// The only files are sys.stdout and sys.stderr, which are placeholders. Both go to Config.Print.
	if file.Type().User != nil {
		panic(Refuse("print cannot be given a file in rules").Fixf("leave it out"))
	}
	if file.Given() && file.Type().refuse == nil {
		panic(Raise(AttributeError, "'%s' object has no attribute 'write'", file.TypeName()))
	}
	between := optionalStr(args[1], " ")
	end := optionalStr(args[2], "\n")
	var b strings.Builder
	for i, v := range values.tuple() {
		if i > 0 {
			t.write(&b, between)
		}
		t.write(&b, t.Str(v))
	}
	if to := t.module.config.Print; to != nil {
		io.WriteString(to, b.String()+end)
	}
	return None
}

// optionalStr reads an argument that is a str, or else is omitted or None.
func optionalStr(v Value, fallback string) string {
	if !v.Given() {
		return fallback
	}
	return ToStr(v)
}

func builtinSorted(t *Thread, args []Value) Value {
	iterable := args[0]
	key := args[1]
	reverse := args[2]
	items := t.Collect(iterable)
	t.Sort(items, key, toFlag(reverse))
	return t.newList(items)
}

func builtinSum(t *Thread, args []Value) Value {
	total := args[1].Or(Int(0))
	if total.Kind() == KindStr {
		panic(Raise(TypeError, "sum() can't sum strings").Fixf(`use "".join(...)`))
	}
	return t.sum(args[0], total)
}
