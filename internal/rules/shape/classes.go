package shape

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// Classes pairs the types of one copy of the rules with the classes that describe them. It holds those that a position
// may hold, and that can be found by name from the top level. It does not change, and is safe for concurrent use.
type Classes struct {
	byType map[*eval.Type]*Class
	byName map[string]*eval.Type
}

// noClasses is that of rules which define none.
var noClasses = new(Classes)

// FindClasses looks through the globals of a module.
func FindClasses(module *eval.Module) *Classes {
	c := &Classes{byType: map[*eval.Type]*Class{}, byName: map[string]*eval.Type{}}
	for _, name := range module.Globals() {
		v, _ := module.Global(name)
		if v.Kind() == eval.KindType {
			c.add(module, v.AsType(), name)
		}
	}
	return c
}

// add enters a type that a global holds, unless no position can hold its instances.
func (c *Classes) add(module *eval.Module, typ *eval.Type, global string) {
	class := describe(typ)
	if class == nil {
		return
	}
	c.byName[global] = typ
	if c.byType[typ] != nil {
		return
	}
	// The two names differ after P = namedtuple("Point", ...). The type's own is the one that Python prints,
	// but it will not do if it also means something else.
	owner, isGlobal := module.Global(class.Name)
	if known := c.byName[class.Name]; isGlobal && owner != typ.Value() || known != nil && known != typ {
		class.Name = global
	}
	c.byType[typ] = class
	c.byName[class.Name] = typ
}

// describe gives nil for a type that is neither a record nor an enum.
func describe(typ *eval.Type) *Class {
	if typ.Base == eval.TupleType {
		return &Class{Kind: Record, Name: typ.Name, Parts: typ.AttrNames}
	}
	return nil
}

// Of gives the class of a record type or an enum, or nil.
func (c *Classes) Of(typ *eval.Type) *Class { return c.byType[typ] }

// Named gives the record type or the enum that has a name, as its own or as that of a global. It may be nil.
func (c *Classes) Named(name string) *eval.Type { return c.byName[name] }

// IsNamedTuple tells a named tuple from the other classes.
func (c *Classes) IsNamedTuple(class *Class) bool {
	return class.Kind == Record && c.Named(class.Name).IsSubtype(eval.TupleType)
}

// Names lists those that Named knows, in alphabetical order.
func (c *Classes) Names() []string { return slices.Sorted(maps.Keys(c.byName)) }

// withID finds the class that a value of the kind Any names, or gives nil.
func (c *Classes) withID(id int64) *Class {
	for _, class := range c.byType {
		if class.id() == id {
			return class
		}
	}
	for _, class := range dictClasses {
		if class.id() == id {
			return class
		}
	}
	return nil
}

// dictClasses are all those of the kind Dict.
var dictClasses = []*Class{
	{Kind: Dict, Name: PlainDict},
	{Kind: Dict, Name: Counter},
	{Kind: Dict, Name: DefaultDict, Factory: "int"},
	{Kind: Dict, Name: DefaultDict, Factory: "bool"},
	{Kind: Dict, Name: DefaultDict, Factory: "str"},
	{Kind: Dict, Name: DefaultDict, Factory: "tuple"},
	{Kind: Dict, Name: DefaultDict, Factory: "list"},
	{Kind: Dict, Name: DefaultDict, Factory: "set"},
	{Kind: Dict, Name: DefaultDict, Factory: "frozenset"},
	{Kind: Dict, Name: DefaultDict, Factory: "dict"},
	{Kind: Dict, Name: DefaultDict, Factory: "None"},
}

// DictClass gives the class of the kind Dict that has a name and a factory, or nil. Only a defaultdict has a factory.
func DictClass(name, factory string) *Class {
	for _, class := range dictClasses {
		if class.Name == name && class.Factory == factory {
			return class
		}
	}
	return nil
}

// AsObject gives the Object that a value is, or nil. A dict that has not been frozen is shown as one too, with its keys
// in their own order. That is for writing it out.
func AsObject(v eval.Value) *Object {
	if v.Kind() != eval.KindDict {
		return ObjectOf(v)
	}
	class := classOfDict(v.Dict())
	if class == nil {
		return nil
	}
	var pairs []eval.Value
	for key, value := range v.Dict().All() {
		pairs = append(pairs, eval.Tuple(key, value))
	}
	return &Object{class, eval.Tuple(pairs...)}
}

// classOfDict gives nil for a dict that no position can hold.
func classOfDict(d *eval.Dict) *Class {
	switch d.Subtype {
	case nil:
		return DictClass(PlainDict, "")
	case stdlib.CounterType:
		return DictClass(Counter, "")
	case stdlib.DefaultDictType:
		for _, class := range dictClasses {
			if class.Name == DefaultDict && class.factory() == d.Extra {
				return class
			}
		}
	}
	return nil
}

// factory gives that of a defaultdict.
func (c *Class) factory() eval.Value {
	builtin, _ := eval.LookupBuiltin(c.Factory)
	return builtin.Or(eval.None)
}

// NewDict makes an empty dict of a class of the kind Dict.
func (c *Class) NewDict() *eval.Dict {
	switch c.Name {
	case Counter:
		return &eval.Dict{Subtype: stdlib.CounterType}
	case DefaultDict:
		return &eval.Dict{Subtype: stdlib.DefaultDictType, Extra: c.factory()}
	}
	return new(eval.Dict)
}
