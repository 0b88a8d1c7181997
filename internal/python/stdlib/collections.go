package stdlib

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var (
	defaultDict = &eval.Type{Name: "defaultdict", Base: eval.DictType}
	orderedDict = &eval.Type{Name: "OrderedDict", Base: eval.DictType, Ordered: true}
)

var collections = &eval.Library{
	Name:  "collections",
	Types: []*eval.Type{defaultDict, orderedDict, counter, &dequeClass.Type},
	Functions: []*eval.Builtin{
		define("namedtuple", "typename, field_names, *, rename=, defaults=, module=", namedTuple),
	},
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
	defaultDict.Statics = []*eval.Builtin{define("fromkeys", "keys, value=, /", func(t *thread, a []value) value {
		return t.Call(defaultDict.Value(), eval.None, eval.DictType.Statics[0].Fn(t, a))
	})}
	defaultDict.Attr = func(_ *thread, self value, name string) value {
		if name == "default_factory" {
			return self.Dict().Extra
		}
		return value{}
	}
	defaultDict.SetAttr = func(_ *thread, self value, name string, v value) bool {
		if name == "default_factory" {
			self.Dict().Extra = v
		}
		return name == "default_factory"
	}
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
	orderedDict.Statics = []*eval.Builtin{define("fromkeys", "iterable, value=", func(t *thread, a []value) value {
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
			moveToEnd(t, a[0].Dict(), a[1], a[2].Or(eval.True).Truth())
			return eval.None
		}),
		define("pop", "key, default=", dictMethod("pop")),
		define("setdefault", "key, default=", dictMethod("setdefault")),
	}
}

// dictMethod gives the work of a method of dict, for a subtype whose own takes keywords.
func dictMethod(name string) func(*thread, []value) value {
	i := slices.IndexFunc(eval.DictType.Methods, func(method *eval.Builtin) bool { return method.Name == name })
	return eval.DictType.Methods[i].Fn
}

func moveToEnd(t *thread, d *eval.Dict, sought value, last bool) {
	key, found := d.Key(t, sought)
	if !found {
		panic(eval.RaiseWith(eval.KeyError, sought))
	}
	if eval.Identical(key, d.EndKey(last)) { // which is no change to an iteration
		return
	}
	v, _ := d.Delete(t, key)
	var rest value
	if !last {
		rest = d.Copy(t).Value()
		d.Clear()
	}
	d.Set(t, key, v)
	d.Update(t, rest)
}
