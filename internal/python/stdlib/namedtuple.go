package stdlib

import (
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// namedTuple is namedtuple(typename, field_names, rename, defaults, module), which makes a type.
func namedTuple(t *thread, args []value) value {
	typeName := args[0]
	names := args[1]
	rename := args[2]
	defaults := args[3]
	module := args[4]

	if names.Kind() == eval.KindStr { // "x y" or "x, y"
		spaced := eval.Str(strings.ReplaceAll(names.Str(), ",", " "))
		names = t.Call(t.GetAttr(spaced, "split"))
	}
	var defaultValues []value
	if defaults.Given() {
		defaultValues = t.Collect(defaults)
	}
	typ := newNamedTuple(t, t.Str(typeName), fieldNames(t, t.Collect(names), rename.Truth()), defaultValues)
	if module.Given() {
		typ.Module = t.Str(module)
	}
	return typ.Value()
}

func isIdentifier(name string) bool { return syntax.IsName(name) && !syntax.IsKeyword(name) }

// fieldNames checks the names of fields, or renames the bad ones by their places.
func fieldNames(t *thread, names []value, rename bool) []string {
	var fields []string
	for i, v := range names {
		name := t.Str(v)
		switch {
		case isIdentifier(name) && !strings.HasPrefix(name, "_") && !slices.Contains(fields, name):
			fields = append(fields, name)
		case rename:
			fields = append(fields, "_"+strconv.Itoa(i))
		default:
			panic(eval.Raise(eval.ValueError, "a field needs its own name, with no _ in front: %s", t.Repr(v)))
		}
	}
	return fields
}

// namedTupleType is what the slots and methods of one type of named tuple share.
type namedTupleType struct {
	typ        *eval.Type
	fields     []string
	fieldKeys  []value          // the fields as Python strings
	defaults   []value          // of the last fields
	attributes map[string]value // of the type itself
}

func newNamedTuple(t *thread, name string, fields []string, defaults []value) *eval.Type {
	if !isIdentifier(name) {
		panic(eval.Raise(eval.ValueError, "a type's name must be an identifier: %s", eval.Quote(name)))
	}
	required := len(fields) - len(defaults)
	if required < 0 {
		panic(eval.Raise(eval.TypeError, "Got more default values than field names"))
	}

	typ := &eval.Type{Name: name, Module: "rules", Base: eval.TupleType, AttrNames: fields}
	n := &namedTupleType{typ: typ, fields: fields, defaults: defaults}
	for _, field := range fields {
		n.fieldKeys = append(n.fieldKeys, eval.Str(field))
	}
	n.attributes = map[string]value{
		"_fields":         eval.Tuple(n.fieldKeys...),
		"_field_defaults": n.dictOfLastFields(t, defaults),
	}

	signature := strings.Join(fields[:required], ", ") + ", " + optionalParameters(fields[required:])
	typ.New = define(name, signature, n.construct)
	typ.Statics = []*eval.Builtin{define("_make", "iterable", n.fromIterable)}
	typ.TypeAttr = func(_ *thread, name string) value { return n.attributes[name] }
	typ.Attr = n.attr
	typ.Repr = func(t *thread, self value) string { return FieldsRepr(t, self.Type(), self.Items()) }
	typ.Methods = []*eval.Builtin{
		define("_replace", "*, "+optionalParameters(fields)+"**unknown", n.replace),
		define("_asdict", "", func(t *thread, args []value) value { return n.dictOfLastFields(t, args[0].Items()) }),
	}
	return typ
}

// optionalParameters writes part of a signature, such as "x=, y=, ".
func optionalParameters(names []string) string {
	var signature strings.Builder
	for _, name := range names {
		signature.WriteString(name + "=, ")
	}
	return signature.String()
}

// dictOfLastFields pairs the values with as many fields, counted from the end.
func (n *namedTupleType) dictOfLastFields(t *thread, values []value) value {
	keys := n.fieldKeys[len(n.fieldKeys)-len(values):]
	d := new(eval.Dict)
	for i, v := range values {
		d.Set(t, keys[i], v)
	}
	return d.Value()
}

// fillTuple makes a tuple of the items. The fallbacks stand in for those of the last items that are absent.
func fillTuple(typ *eval.Type, items, fallbacks []value) value {
	last := items[len(items)-len(fallbacks):]
	for i, fallback := range fallbacks {
		last[i] = last[i].Or(fallback)
	}
	return eval.TupleOfType(typ, items)
}

func (n *namedTupleType) construct(_ *thread, args []value) value {
	return fillTuple(n.typ, args, n.defaults)
}

func (n *namedTupleType) fromIterable(t *thread, args []value) value {
	items := t.Collect(args[0])
	if len(items) != len(n.fields) {
		panic(eval.Raise(eval.TypeError, "Expected %d arguments, got %d", len(n.fields), len(items)))
	}
	return eval.TupleOfType(n.typ, items)
}

// replace gets the instance, an argument for each field, and a dict of the keywords that name no field.
func (n *namedTupleType) replace(t *thread, args []value) value {
	self := args[0]
	changes := args[1 : len(args)-1]
	unknown := args[len(args)-1]
	if !unknown.IsAbsent() {
		panic(eval.Raise(eval.ValueError, "Got unexpected field names: [%s]", t.JoinReprs(t.Collect(unknown))))
	}
	return fillTuple(self.Type(), changes, self.Items())
}

func (n *namedTupleType) attr(_ *thread, self value, name string) value {
	if i := slices.Index(n.fields, name); i >= 0 {
		return self.Items()[i]
	}
	return n.attributes[name]
}

// FieldsRepr writes an instance as its type's name, with a value for each of its AttrNames.
func FieldsRepr(t *thread, typ *eval.Type, values []value) string {
	parts := make([]string, len(values))
	for i := range values {
		// JoinReprs, unlike Repr, counts a level of nesting, which stops at a value that holds itself.
		parts[i] = typ.AttrNames[i] + "=" + t.JoinReprs(values[i:i+1])
	}
	return typ.Name + "(" + strings.Join(parts, ", ") + ")"
}
