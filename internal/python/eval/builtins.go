package eval

import (
	"io"
	"slices"
	"strings"
)

var builtins = &Library{Name: "builtins"}

// LookupBuiltin returns the builtin of this name, to compare a value against with ==.
func LookupBuiltin(name string) (Value, bool) {
	v, found := builtins.Members()[name]
	return v, found
}

// NoInput is why rules cannot read or write.
const NoInput = "rules have no input or output: the position arrives as the arguments of moves, and a script's own code can go under if __name__ == \"__main__\":"

func extreme(name string, op Op) *Builtin {
	return Define(name, "first, second=, /, *rest, key=, default=", func(t *Thread, a []Value) Value {
		if a[0].IsInt() && a[1].IsInt() && a[2].length() == 0 && !a[3].Given() && a[4].IsAbsent() {
			if a[1].n < a[0].n == (op == Lt) {
				return a[1]
			}
			return a[0]
		}
		return t.extreme(name, op, a)
	})
}

func (t *Thread) extreme(name string, op Op, a []Value) Value {
	items, key := a[0], a[3]
	if !a[1].IsAbsent() {
		if !a[4].IsAbsent() {
			panic(Raise(TypeError, "Cannot specify a default for %s() with multiple positional arguments", name))
		}
		items = Tuple(slices.Concat(a[:2], a[2].tuple())...)
	}
	var best, bestKey Value
	t.Each(items, func(item Value) bool {
		itemKey := item
		if key.Given() {
			itemKey = t.Call(key, item)
		}
		if best.IsAbsent() || t.Compare(op, itemKey, bestKey) {
			best, bestKey = item, itemKey
		}
		return true
	})
	if best.Or(a[4]).IsAbsent() {
		panic(Raise(ValueError, "%s() arg is an empty sequence", name).Fixf("test for that first, or pass default=..."))
	}
	return best.Or(a[4])
}

// quantifier makes any or all: each stops at the first item of a given truth.
func quantifier(name string, decisive bool) *Builtin {
	return Define(name, "iterable, /", func(t *Thread, a []Value) Value {
		result := !decisive
		t.Each(a[0], func(item Value) bool {
			result = item.Truth()
			return result != decisive
		})
		return Bool(result)
	})
}

func radix(name string, verb byte) *Builtin {
	return Define(name, "number, /", func(t *Thread, a []Value) Value {
		return asciiStr(t.formatInt(ToInteger(a[0]), formatSpec{alternate: true, verb: verb}))
	})
}

func sum(t *Thread, a []Value) Value {
	total := a[1].Or(Int(0))
	if total.Kind() == KindStr {
		panic(Raise(TypeError, "sum() can't sum strings").Fixf(`use "".join(...)`))
	}
	t.Each(a[0], func(item Value) bool {
		if n, ok := smallArithmetic(Add, total.n, item.n); ok && total.IsInt() && item.IsInt() {
			total = Int(n)
		} else {
			total = t.Binary(Add, total, item)
		}
		return true
	})
	return total
}

func printValues(t *Thread, a []Value) Value {
	text := func(v Value, fallback string) string {
		if !v.Given() {
			return fallback
		}
		return ToStr(v)
	}
	if a[3].Given() && a[3].Type().refuse == nil { // sys.stdout and sys.stderr are placeholders
		panic(Raise(AttributeError, "'%s' object has no attribute 'write'", a[3].TypeName()))
	}
	between, end := text(a[1], " "), text(a[2], "\n")
	var b strings.Builder
	for i, v := range a[0].tuple() {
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

// Iters begins an iteration over each of some values.
func (t *Thread) Iters(iterables []Value) []Next {
	nexts := make([]Next, len(iterables))
	for i, iterable := range iterables {
		nexts[i] = t.Iter(iterable)
	}
	return nexts
}

func zip(t *Thread, a []Value) Next {
	nexts, strict := t.Iters(a[0].tuple()), a[1].Truth()
	return func() (Value, bool) {
		items := make([]Value, len(nexts))
		for i, next := range nexts {
			var more bool
			items[i], more = next()
			if more {
				continue
			}
			if strict && (i > 0 || slices.ContainsFunc(nexts[1:], func(other Next) bool { _, more := other(); return more })) {
				panic(Raise(ValueError, "zip() arguments differ in length"))
			}
			return Value{}, false
		}
		return Tuple(items...), len(items) > 0
	}
}

// Filter gives the items for which a test, or their own truth if that is None, comes out as wanted.
func (t *Thread) Filter(test, iterable Value, wanted bool) Next {
	next := t.Iter(iterable)
	return func() (Value, bool) {
		for item, more := next(); more; item, more = next() {
			if test.IsNone() && item.Truth() == wanted || !test.IsNone() && t.Call(test, item).Truth() == wanted {
				return item, true
			}
		}
		return Value{}, false
	}
}

// firstOfEach is map(next, iterators), which ends at the first iterator that has ended.
func (t *Thread) firstOfEach(iterators Next) Next {
	ended := Tuple(None) // which is no other value
	return func() (Value, bool) {
		iterator, more := iterators()
		if !more {
			return Value{}, false
		}
		item := t.advance(iterator, ended)
		return item, item != ended
	}
}

// toFlag reads an optional argument that CPython takes only as a bool or an int.
func toFlag(v Value) bool { return !v.IsAbsent() && toInt32(v) != 0 }

func toInt32(v Value) int {
	n := ToInt(v)
	if n != int(int32(n)) {
		panic(Raise(OverflowError, "Python int too large to convert to C int"))
	}
	return n
}

func reversedType() *Type {
	typ := IteratorType("reversed", "", nil)
	typ.New = Define("reversed", "sequence, /", func(t *Thread, a []Value) Value {
		if a[0].Kind() == KindRange {
			return t.iter(t.getSlice(a[0], slice{None, None, Int(-1)}), Value{})
		}
		return t.NewIterator(typ, t.reversed(a[0]))
	})
	return typ
}

func iteratorTypes() []*Type {
	return []*Type{
		IteratorType("zip", "*iterables, strict=", zip),
		reversedType(),
		IteratorType("filter", "test, iterable, /", func(t *Thread, a []Value) Next { return t.Filter(a[0], a[1], true) }),
		IteratorType("enumerate", "iterable, start=", func(t *Thread, a []Value) Next {
			items, index := t.open(a[0]), t.Binary(Sub, ToInteger(a[1].Or(Int(0))), Int(1))
			return func() (Value, bool) {
				item, more := items.advance()
				if !more {
					return Value{}, false
				}
				index = t.intArithmetic(Add, index, Int(1))
				return Tuple(index, item), true
			}
		}),
		IteratorType("map", "function, iterable, /, *more", func(t *Thread, a []Value) Next {
			fn, nexts := a[0], t.Iters(append(a[1:2:2], a[2].tuple()...))
			if next, _ := LookupBuiltin("next"); fn == next && len(nexts) == 1 {
				return t.firstOfEach(nexts[0])
			}
			return func() (Value, bool) {
				base := len(t.args)
				for _, next := range nexts {
					item, more := next()
					if !more {
						t.args = t.args[:base]
						return Value{}, false
					}
					t.args = append(t.args, item)
				}
				return t.callPushed(fn, base, nil), true
			}
		}),
	}
}

func init() {
	builtins.Types = slices.Concat(exceptionTypes, iteratorTypes(), []*Type{
		BoolType, IntType, FloatType, StrType, TupleType, ListType, SetType, FrozenSetType, DictType, RangeType, &sliceClass.Type, objectType, typeType,
	})
	builtins.Values = map[string]Value{
		"Ellipsis": ellipsis, "__debug__": True, "IOError": osError.Value(), "EnvironmentError": osError.Value(),
	}
	builtins.Refused = map[string]string{}
	for reason, names := range map[string]string{
		NoInput: "open input exit quit breakpoint help",
		"rules cannot look into or run code; write it out": "eval exec compile globals locals vars dir id __import__ super property staticmethod classmethod delattr",
		"use ints, floats, strings, tuples and lists":      "bytes bytearray memoryview complex",
	} {
		for name := range strings.FieldsSeq(names) {
			builtins.Refused[name] = reason
		}
	}
	builtins.Functions = []*Builtin{
		extreme("min", Lt), extreme("max", Gt), quantifier("any", true), quantifier("all", false),
		radix("bin", 'b'), radix("oct", 'o'), radix("hex", 'x'),
		Define("sum", "iterable, /, start=", sum),
		Define("print", "*values, sep=, end=, file=, flush=", printValues),
		Define("len", "object, /", func(t *Thread, a []Value) Value { return Int(int64(t.Len(a[0]))) }),
		Define("abs", "number, /", func(t *Thread, a []Value) Value { return t.Abs(a[0]) }),
		Define("divmod", "a, b, /", func(t *Thread, a []Value) Value {
			return Tuple(t.Binary(FloorDiv, a[0], a[1]), t.Binary(Mod, a[0], a[1]))
		}),
		Define("round", "number, ndigits=", func(t *Thread, a []Value) Value { return t.round(a[0], a[1]) }),
		Define("pow", "base, exp, mod=", func(t *Thread, a []Value) Value {
			if a[2].Given() {
				return t.modularPower(a[0], a[1], a[2])
			}
			return t.Binary(Pow, a[0], a[1])
		}),
		Define("sorted", "iterable, /, *, key=, reverse=", func(t *Thread, a []Value) Value {
			items := t.Collect(a[0])
			t.Sort(items, a[1], toFlag(a[2]))
			return List(items...)
		}),
		Define("iter", "iterable, sentinel=, /", func(t *Thread, a []Value) Value { return t.iter(a[0], a[1]) }),
		Define("next", "iterator, default=, /", func(t *Thread, a []Value) Value { return t.advance(a[0], a[1]) }),
		Define("chr", "code, /", func(_ *Thread, a []Value) Value { return Str(character(Int(int64(toInt32(a[0]))))) }),
		Define("ord", "character, /", func(_ *Thread, a []Value) Value { return ordinal(a[0]) }),
		Define("repr", "object, /", func(t *Thread, a []Value) Value { return t.convert(a[0], 'r') }),
		Define("ascii", "object, /", func(t *Thread, a []Value) Value { return t.convert(a[0], 'a') }),
		Define("format", "value, spec=, /", func(t *Thread, a []Value) Value { return Str(t.Format(a[0], ToStr(a[1].Or(Str(""))))) }),
		Define("hash", "object, /", func(t *Thread, a []Value) Value { return Int(t.Hash(a[0])) }),
		Define("callable", "object, /", func(_ *Thread, a []Value) Value { return Bool(Callable(a[0])) }),
		Define("isinstance", "object, types, /", func(_ *Thread, a []Value) Value { return Bool(isSubclass(a[0].Type(), a[1])) }),
		Define("issubclass", "type, types, /", func(_ *Thread, a []Value) Value {
			if refuse := a[0].Type().refuse; refuse != nil {
				panic(refuse(a[0]))
			}
			if a[0].Kind() != KindType && a[1] != Tuple() {
				panic(Raise(TypeError, "issubclass() arg 1 must be a class"))
			}
			return Bool(a[0].Kind() == KindType && isSubclass(a[0].AsType(), a[1]))
		}),
		Define("hasattr", "object, name, /", func(t *Thread, a []Value) Value {
			return Bool(t.hasAttr(a[0], ToStr(a[1])))
		}),
		Define("getattr", "object, name, default=, /", func(t *Thread, a []Value) Value {
			if a[2].IsAbsent() {
				return t.GetAttr(a[0], ToStr(a[1]))
			}
			return t.attr(a[0], ToStr(a[1])).Or(a[2])
		}),
		Define("setattr", "object, name, value, /", func(t *Thread, a []Value) Value {
			t.SetAttr(a[0], ToStr(a[1]), a[2])
			return None
		}),
	}
}
