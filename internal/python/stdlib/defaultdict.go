package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// DefaultDictType is collections.defaultdict. An instance keeps its factory, or None, in the Extra of its eval.Dict.
var DefaultDictType = &eval.Type{Name: "defaultdict", Base: eval.DictType}

func init() {
	typ := DefaultDictType
	typ.New = define("defaultdict", "factory=, source=, /, **entries", newDefaultDict)
	typ.Statics = []*eval.Builtin{define("fromkeys", "keys, value=, /", defaultDictFromKeys)}
	typ.Attr = defaultDictAttr
	typ.SetAttr = defaultDictSetAttr
	typ.Missing = defaultDictMissing
	typ.Repr = defaultDictRepr
}

func newDefaultDict(t *thread, args []value) value {
	factory, sources := args[0], args[1:]
	if factory.Given() && !eval.Callable(factory) {
		panic(eval.Raise(eval.TypeError, "first argument must be callable or None"))
	}
	d := &eval.Dict{Subtype: DefaultDictType, Extra: factory.Or(eval.None)}
	return fillDict(t, d, sources...)
}

func defaultDictFromKeys(t *thread, args []value) value {
	return t.Call(DefaultDictType.Value(), eval.None, plainFromKeys(t, args))
}

func defaultDictAttr(_ *thread, self value, name string) value {
	if name != "default_factory" {
		return value{}
	}
	return self.Dict().Extra
}

func defaultDictSetAttr(_ *thread, self value, name string, v value) bool {
	if name != "default_factory" {
		return false
	}
	self.Dict().Extra = v
	return true
}

// defaultDictMissing makes the value of a key that is not there, and keeps it.
func defaultDictMissing(t *thread, self, key value) value {
	factory := self.Dict().Extra
	if factory.IsNone() {
		panic(eval.RaiseWith(eval.KeyError, key))
	}
	v := t.Call(factory)
	self.Dict().Set(t, key, v)
	return v
}

func defaultDictRepr(t *thread, self value) string {
	d := self.Dict()
	return "defaultdict(" + t.Repr(d.Extra) + ", " + t.DictRepr(d) + ")"
}
