package stdlib

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

var (
	defaultDict = &eval.Type{Name: "defaultdict", Base: eval.DictType}
	orderedDict = &eval.Type{Name: "OrderedDict", Base: eval.DictType}
)

var collections = &eval.Library{
	Name:      "collections",
	Types:     []*eval.Type{defaultDict, orderedDict, counter, &dequeClass.Type},
	Functions: []*eval.Builtin{define("namedtuple", "typename, field_names, *, defaults=", namedTuple)},
}

func filled(t *thread, d *eval.Dict, sources []value) value {
	for _, source := range sources {
		d.Update(t, source)
	}
	return d.Value()
}

func pairs(d *eval.Dict) (items []value) {
	for key, v := range d.All() {
		items = append(items, eval.Tuple(key, v))
	}
	return items
}

func init() {
	defaultDict.New = define("defaultdict", "factory=, source=, /, **entries", func(t *thread, a []value) value {
		if a[0].Given() && !eval.Callable(a[0]) {
			panic(eval.Raise(eval.TypeError, "first argument must be callable or None"))
		}
		return filled(t, &eval.Dict{Subtype: defaultDict, Extra: a[0].Or(eval.None)}, a[1:])
	})
	defaultDict.Missing = func(t *thread, self, key value) value {
		if self.Dict().Extra.IsNone() {
			panic(eval.RaiseWith(eval.KeyError, key))
		}
		v := t.Call(self.Dict().Extra)
		self.Dict().Set(t, key, v)
		return v
	}
	defaultDict.Repr = func(t *thread, self value) string {
		return "defaultdict(" + t.Repr(self.Dict().Extra) + ", " + t.DictRepr(self.Dict()) + ")"
	}

	orderedDict.New = define("OrderedDict", "source=, /, **entries", func(t *thread, a []value) value { return filled(t, &eval.Dict{Subtype: orderedDict}, a) })
	orderedDict.Statics = []*eval.Builtin{define("fromkeys", "keys, value=", func(t *thread, a []value) value {
		return t.Call(orderedDict.Value(), eval.DictType.Statics[0].Fn(t, a))
	})}
	orderedDict.Repr = func(t *thread, self value) string {
		if self.Dict().Len() == 0 {
			return "OrderedDict()"
		}
		return "OrderedDict([" + t.JoinReprs(pairs(self.Dict())) + "])"
	}
	orderedDict.Compare = func(t *thread, op eval.Op, self, other value) (bool, bool) {
		ok := op == eval.Eq && other.Type() == orderedDict
		return ok && t.CompareItems(op, pairs(self.Dict()), pairs(other.Dict())), ok
	}
	orderedDict.Methods = []*eval.Builtin{
		define("popitem", "last=", func(_ *thread, a []value) value {
			key, v, ok := a[0].Dict().Pop(a[1].Or(eval.True).Truth())
			if !ok {
				panic(eval.Raise(eval.KeyError, "dictionary is empty"))
			}
			return eval.Tuple(key, v)
		}),
		define("move_to_end", "key, last=", func(t *thread, a []value) value {
			d, v, rest := a[0].Dict(), t.GetItem(a[0], a[1]), value{}
			if d.Delete(t, a[1]); !a[2].Or(eval.True).Truth() {
				rest = d.Copy(t).Value()
				d.Clear()
			}
			d.Set(t, a[1], v)
			d.Update(t, rest)
			return eval.None
		}),
	}
}

// namedTuple takes the name, the fields and their defaults, and makes a type.
func namedTuple(t *thread, a []value) value {
	names, fields, defaults := t.Collect(a[1]), []string(nil), []value(nil)
	if a[1].Kind() == eval.KindStr {
		names = nil
		for name := range strings.FieldsSeq(strings.ReplaceAll(a[1].Str(), ",", " ")) {
			names = append(names, eval.Str(name))
		}
	}
	for _, name := range names {
		if !syntax.IsName(eval.ToStr(name)) || slices.Contains(fields, name.Str()) {
			panic(eval.Raise(eval.ValueError, "field names must be distinct identifiers: %s", t.Repr(name)))
		}
		fields = append(fields, name.Str())
	}
	if a[2].Given() {
		defaults = t.Collect(a[2])
	}
	required := len(fields) - len(defaults)
	if required < 0 {
		panic(eval.Raise(eval.TypeError, "Got more default values than field names"))
	}
	typ, all := &eval.Type{Name: eval.ToStr(a[0]), Base: eval.TupleType, AttrNames: fields}, eval.Tuple(names...)
	optional := func(fields []string) string { return strings.Join(append(slices.Clone(fields), ""), "=, ") }
	completed := func(given, fallback []value) value {
		for i, v := range slices.Backward(fallback) {
			at := len(given) - len(fallback) + i
			given[at] = given[at].Or(v)
		}
		return eval.TupleOfType(typ, given)
	}
	typ.New = define(typ.Name, strings.Join(fields[:required], ", ")+", "+optional(fields[required:]), func(_ *thread, a []value) value { return completed(a, defaults) })
	typ.Statics = []*eval.Builtin{define("_make", "iterable", func(t *thread, a []value) value { return t.Call(typ.Value(), t.Collect(a[0])...) })}
	typ.TypeAttr = func(_ *thread, name string) value { return map[string]value{"_fields": all}[name] }
	typ.Attr = func(t *thread, self value, name string) value {
		if i := slices.Index(fields, name); i >= 0 {
			return self.Items()[i]
		}
		return typ.TypeAttr(t, name)
	}
	typ.Repr = func(t *thread, self value) string { return FieldsRepr(t, typ, self.Items()) }
	typ.Methods = []*eval.Builtin{
		define("_replace", "*, "+optional(fields), func(_ *thread, a []value) value { return completed(a[1:], a[0].Items()) }),
		define("_asdict", "", func(t *thread, a []value) value {
			d := new(eval.Dict)
			for i, name := range names {
				d.Set(t, name, a[0].Items()[i])
			}
			return d.Value()
		}),
	}
	return typ.Value()
}

// FieldsRepr writes an instance as its type's name, with a value for each of its AttrNames.
func FieldsRepr(t *thread, typ *eval.Type, values []value) string {
	parts := make([]string, len(values))
	for i := range values {
		parts[i] = typ.AttrNames[i] + "=" + t.JoinReprs(values[i:i+1])
	}
	return typ.Name + "(" + strings.Join(parts, ", ") + ")"
}
