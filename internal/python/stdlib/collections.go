package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

var collections = &eval.Library{
	Name:  "collections",
	Types: []*eval.Type{DefaultDictType, orderedDictType, CounterType, &dequeClass.Type},
	Functions: []*eval.Builtin{
		define("namedtuple", "typename, field_names, *, rename=, defaults=, module=", namedTuple),
	},
	Sources: []*eval.Source{{Names: "ChainMap UserDict", Text: mappingsText}},
}

// The rest of this file is shared by the subtypes of dict.

// fillDict updates d from each source in turn, and gives it as a value. An absent source adds nothing.
func fillDict(t *thread, d *eval.Dict, sources ...value) value {
	for _, source := range sources {
		d.Update(t, source)
	}
	return d.Value()
}

// pairs gives the entries of a dict as tuples of a key and a value.
func pairs(d *eval.Dict) []value {
	var items []value
	for key, v := range d.All() {
		items = append(items, eval.Tuple(key, v))
	}
	return items
}

// plainFromKeys is dict.fromkeys(keys, value).
func plainFromKeys(t *thread, args []value) value {
	return borrow(eval.DictType.Statics, "fromkeys")(t, args)
}
