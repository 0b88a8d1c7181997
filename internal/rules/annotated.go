package rules

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// asAnnotated gives the arguments of a function the types that its annotations name. So for moves(p: Point) a user
// may type 3 4, and a table may run through ranges. The arguments must be thawed.
func (in *instance) asAnnotated(t *eval.Thread, fn *function, args []eval.Value) []eval.Value {
	args = slices.Clone(args)
	for i, p := range fn.parameters[:min(len(args), len(fn.parameters))] {
		if p.Annotation != "" && p.Kind != eval.VarPositional {
			args[i] = in.convert(t, args[i], annotatedClass(p))
		}
	}
	return args
}

// annotatedClass gives the name in a parameter's annotation: "collections.Counter[int]" has Counter.
func annotatedClass(p eval.Parameter) string {
	name, _, _ := strings.Cut(strings.Trim(p.Annotation, `"'`), "[")
	return strings.TrimPrefix(name, "collections.")
}

// MayConvert reports whether what is typed for a parameter may reach the rules as a value that behaves otherwise.
// A named tuple with no code of its own does all that a tuple does.
func (f *File) MayConvert(p eval.Parameter) bool {
	name := annotatedClass(p)
	typ := f.Classes().Named(name)
	return name == shape.Counter || typ != nil && typ.User != nil
}

// convert makes a record of its fields, an enum member of its name, or a Counter of a dict. It leaves all else.
func (in *instance) convert(t *eval.Thread, v eval.Value, annotation string) eval.Value {
	typ := in.classes.Named(annotation)
	if typ == nil {
		if annotation == shape.Counter && v.Type() == eval.DictType {
			return t.Call(stdlib.CounterType.Value(), v)
		}
		return v
	}
	class := in.classes.Of(typ)
	isSequence := v.Type() == eval.TupleType || v.Type() == eval.ListType
	switch {
	case class.Kind == shape.Record && isSequence && len(v.Items()) == len(class.Parts):
		return t.Call(typ.Value(), v.Items()...)
	case class.Kind == shape.Enum && v.Kind() == eval.KindStr && slices.Contains(class.Parts, v.Str()):
		return t.GetAttr(typ.Value(), v.Str())
	}
	return v
}
