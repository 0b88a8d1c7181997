package shape

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Apply gives a frozen value with new lists and sets at the form's places. Any Object in it is still to be thawed.
func (f *Form) Apply(t *eval.Thread, v eval.Value) eval.Value {
	if !f.HasMutable() {
		return v
	}
	switch object := ObjectOf(v); {
	case v.Kind() == eval.KindTuple && f.List:
		return eval.List(f.applyToItems(t, v.Items())...)
	case v.Kind() == eval.KindTuple:
		return eval.Tuple(f.applyToItems(t, v.Items())...)
	case v.Kind() == eval.KindFrozenSet && f.Set:
		return t.NewSet(v).Value()
	case object != nil && object.Class.Kind == Record:
		return Object{object.Class, eval.Tuple(f.applyToItems(t, object.Plain.Items())...)}.Value()
	case object != nil && object.Class.Kind == Dict:
		pairs := slices.Clone(object.Plain.Items())
		for i, pair := range pairs {
			key, value := pair.Items()[0], pair.Items()[1]
			pairs[i] = eval.Tuple(key, f.UnderKey(key).Apply(t, value))
		}
		return Object{object.Class, eval.Tuple(pairs...)}.Value()
	}
	return v
}

func (f *Form) applyToItems(t *eval.Thread, frozen []eval.Value) []eval.Value {
	t.Work(len(frozen))
	items := slices.Clone(frozen)
	for i, item := range items {
		if item.Kind() > eval.KindStr { // None, a number or a string is spared the calls
			items[i] = f.Item(i, len(items)).Apply(t, item)
		}
	}
	return items
}
