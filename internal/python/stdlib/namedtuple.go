package stdlib

import (
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// namedTuple takes the name, the fields, rename, the defaults and the module, and makes a type.
func namedTuple(t *thread, a []value) value {
	given := a[1]
	if given.Kind() == eval.KindStr {
		given = t.Call(t.GetAttr(eval.Str(strings.ReplaceAll(given.Str(), ",", " ")), "split"))
	}
	var defaults []value
	if a[3].Given() {
		defaults = t.Collect(a[3])
	}
	typ := newNamedTuple(t, t.Str(a[0]), fieldNames(t, t.Collect(given), a[2].Truth()), defaults)
	if a[4].Given() {
		typ.Module = t.Str(a[4])
	}
	return typ.Value()
}

func isIdentifier(name string) bool { return syntax.IsName(name) && !syntax.IsKeyword(name) }

// fieldNames checks the names of fields, or renames the bad ones by their places.
func fieldNames(t *thread, names []value, rename bool) (fields []string) {
	for i, v := range names {
		name := t.Str(v)
		if !isIdentifier(name) || strings.HasPrefix(name, "_") || slices.Contains(fields, name) {
			if !rename {
				panic(eval.Raise(eval.ValueError, "a field needs its own name, with no _ in front: %s", t.Repr(v)))
			}
			name = "_" + strconv.Itoa(i)
		}
		fields = append(fields, name)
	}
	return fields
}

func newNamedTuple(t *thread, name string, fields []string, defaults []value) *eval.Type {
	if !isIdentifier(name) {
		panic(eval.Raise(eval.ValueError, "a type's name must be an identifier: %s", eval.Quote(name)))
	}
	names := make([]value, len(fields))
	for i, field := range fields {
		names[i] = eval.Str(field)
	}
	required := len(fields) - len(defaults)
	if required < 0 {
		panic(eval.Raise(eval.TypeError, "Got more default values than field names"))
	}
	typ := &eval.Type{Name: name, Module: "rules", Base: eval.TupleType, AttrNames: fields}
	byField := func(t *thread, values []value) value { // which go with the last fields
		d := new(eval.Dict)
		for i, v := range values {
			d.Set(t, names[len(names)-len(values)+i], v)
		}
		return d.Value()
	}
	attributes := map[string]value{"_fields": eval.Tuple(names...), "_field_defaults": byField(t, defaults)}
	optional := func(fields []string) string { return strings.Join(append(slices.Clone(fields), ""), "=, ") }
	completed := func(given, fallback []value) value {
		for i, v := range slices.Backward(fallback) {
			at := len(given) - len(fallback) + i
			given[at] = given[at].Or(v)
		}
		return eval.TupleOfType(typ, given)
	}
	typ.New = define(typ.Name, strings.Join(fields[:required], ", ")+", "+optional(fields[required:]), func(_ *thread, a []value) value {
		return completed(a, defaults)
	})
	typ.Statics = []*eval.Builtin{define("_make", "iterable", func(t *thread, a []value) value {
		items := t.Collect(a[0])
		if len(items) != len(fields) {
			panic(eval.Raise(eval.TypeError, "Expected %d arguments, got %d", len(fields), len(items)))
		}
		return eval.TupleOfType(typ, items)
	})}
	typ.TypeAttr = func(_ *thread, name string) value { return attributes[name] }
	typ.Attr = func(t *thread, self value, name string) value {
		if i := slices.Index(fields, name); i >= 0 {
			return self.Items()[i]
		}
		return typ.TypeAttr(t, name)
	}
	typ.Repr = func(t *thread, self value) string { return FieldsRepr(t, typ, self.Items()) }
	typ.Methods = []*eval.Builtin{
		define("_replace", "*, "+optional(fields)+"**unknown", func(t *thread, a []value) value {
			if unknown := a[len(a)-1]; !unknown.IsAbsent() {
				panic(eval.Raise(eval.ValueError, "Got unexpected field names: [%s]", t.JoinReprs(t.Collect(unknown))))
			}
			return completed(a[1:len(a)-1], a[0].Items())
		}),
		define("_asdict", "", func(t *thread, a []value) value { return byField(t, a[0].Items()) }),
	}
	return typ
}

// FieldsRepr writes an instance as its type's name, with a value for each of its AttrNames.
func FieldsRepr(t *thread, typ *eval.Type, values []value) string {
	parts := make([]string, len(values))
	for i := range values {
		parts[i] = typ.AttrNames[i] + "=" + t.JoinReprs(values[i:i+1])
	}
	return typ.Name + "(" + strings.Join(parts, ", ") + ")"
}
