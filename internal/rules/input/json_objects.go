package input

import (
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// objectFromJSON reads a set, a dict, a record or an enum member. It reports false for any other JSON object.
func (r *Reader) objectFromJSON(object map[string]any) (eval.Value, bool) {
	if members, isSet := tagged(object, "set"); isSet {
		return r.setFromJSON(members)
	}
	if pairs, isDict := tagged(object, "dict"); isDict {
		return r.dictFromJSON(shape.DictClass(shape.PlainDict, ""), pairs)
	}
	if pairs, isCounter := tagged(object, "counter"); isCounter {
		return r.dictFromJSON(shape.DictClass(shape.Counter, ""), pairs)
	}
	if len(object) != 2 {
		return eval.None, false
	}
	text := func(field string) string {
		s, _ := object[field].(string)
		return s
	}
	if pairs, isDefaultDict := object["defaultdict"].([]any); isDefaultDict {
		return r.dictFromJSON(shape.DictClass(shape.DefaultDict, text("factory")), pairs)
	}
	if fields, isRecord := object["fields"].(map[string]any); isRecord {
		return r.recordFromJSON(r.class(text("class")), fields)
	}
	if class := r.class(text("enum")); class != nil && class.Kind == shape.Enum {
		member, err := r.member(class, text("member"))
		return member, err == nil
	}
	return eval.None, false
}

// frozenFromJSON reads a value that must be hashed, or that lies within a record.
func (r *Reader) frozenFromJSON(data any) (eval.Value, bool) {
	v, ok := r.fromJSON(data)
	if !ok || v.Kind() <= eval.KindStr {
		return v, ok
	}
	frozen, err := r.freeze(v)
	return frozen, err == nil
}

func (r *Reader) setFromJSON(members []any) (set eval.Value, ok bool) {
	frozen, ok := r.frozenFromJSON(members)
	if !ok {
		return eval.None, false
	}
	err := eval.NewModule(r.ctx, r.config).Try(func(t *eval.Thread) { set = t.NewSet(frozen).Value() })
	return set, err == nil
}

// dictFromJSON reads an array of pairs. The class may be nil.
func (r *Reader) dictFromJSON(class *shape.Class, pairs []any) (eval.Value, bool) {
	if class == nil {
		return eval.None, false
	}
	var entries []eval.Value
	for _, data := range pairs {
		pair, _ := data.([]any)
		if len(pair) != 2 {
			return eval.None, false
		}
		key, isKey := r.frozenFromJSON(pair[0])
		value, isValue := r.fromJSON(pair[1])
		if !isKey || !isValue {
			return eval.None, false
		}
		entries = append(entries, eval.Tuple(key, value))
	}
	d := class.NewDict()
	err := eval.NewModule(r.ctx, r.config).Try(func(t *eval.Thread) { d.Update(t, eval.Tuple(entries...)) })
	return d.Value(), err == nil
}

// recordFromJSON needs every field, and takes each as it is, with no call of the class. The class may be nil.
func (r *Reader) recordFromJSON(class *shape.Class, fields map[string]any) (eval.Value, bool) {
	if class == nil || class.Kind != shape.Record || len(fields) != len(class.Parts) {
		return eval.None, false
	}
	inOrder := []any{}
	for _, name := range class.Parts {
		field, given := fields[name]
		if !given {
			return eval.None, false
		}
		inOrder = append(inOrder, field)
	}
	frozen, ok := r.frozenFromJSON(inOrder)
	return shape.Object{Class: class, Plain: frozen}.Value(), ok
}

// checkClassesInJSON fails if some JSON that could not be read holds a record or an enum member that is at fault.
// It would otherwise be taken as a dict.
func (r *Reader) checkClassesInJSON(data any) error {
	var within []any
	object, _ := data.(map[string]any)
	if items, isArray := data.([]any); isArray {
		within = items
	}
	for _, field := range slices.Sorted(maps.Keys(object)) {
		within = append(within, object[field])
	}
	for _, item := range within {
		if err := r.checkClassesInJSON(item); err != nil {
			return err
		}
	}
	if len(object) != 2 || len(r.classes.Names()) == 0 {
		return nil
	}
	if _, ok := r.objectFromJSON(object); ok {
		return nil
	}
	if name, isRecord := object["class"].(string); isRecord && object["fields"] != nil {
		return r.misfit(name, "fields")
	}
	if name, isMember := object["enum"].(string); isMember && object["member"] != nil {
		return r.misfit(name, "members")
	}
	return nil
}

// misfit is the error for JSON that names a class, but is not one of its values.
func (r *Reader) misfit(name, parts string) error {
	class := r.class(name)
	if class == nil {
		return r.unknownClass(name)
	}
	return diag.Inputf("this JSON is not a %s", name).Fixf("its %s are %s", parts, strings.Join(class.Parts, ", "))
}
