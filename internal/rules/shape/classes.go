package shape

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// Classes pairs the types of one copy of the rules with the classes that describe them. It holds those that a position
// may hold, and that can be found by name from the top level. It does not change, and is safe for concurrent use.
type Classes struct {
	byType map[*eval.Type]*Class
	byName map[string]*eval.Type
}

// NoClasses is that of rules which define none.
var NoClasses = new(Classes)

// FindClasses looks through the globals of a module, and the classes within those that are classes.
func FindClasses(module *eval.Module) *Classes {
	c := &Classes{byType: map[*eval.Type]*Class{}, byName: map[string]*eval.Type{}}
	for _, name := range module.Globals() {
		v, _ := module.Global(name)
		if v.Kind() == eval.KindType {
			c.add(module, v.AsType(), name)
			c.addInner(module, v.AsType(), name)
		}
	}
	return c
}

// addInner enters the types that are bound in the body of a class, which is found by a path such as Game.Board.
func (c *Classes) addInner(module *eval.Module, outer *eval.Type, path string) {
	if outer.User == nil {
		return
	}
	names, values := outer.User.Members()
	for i, v := range values {
		if v.Kind() != eval.KindType {
			continue
		}
		inner, innerPath := v.AsType(), path+"."+names[i]
		c.add(module, inner, innerPath)
		// Classes may hold one another in a ring, but each is defined in only one.
		if inner.QualifiedName() == outer.QualifiedName()+"."+names[i] {
			c.addInner(module, inner, innerPath)
		}
	}
}

// add enters a type that is found by some path, unless no position can hold its instances.
func (c *Classes) add(module *eval.Module, typ *eval.Type, path string) {
	class := describe(typ)
	if class == nil {
		return
	}
	c.byName[path] = typ
	if c.byType[typ] != nil {
		return
	}
	// The two names differ after P = namedtuple("Point", ...). The type's own is the one that Python prints,
	// but it will not do if it also means something else, or cannot be typed.
	owner, isGlobal := module.Global(class.Name)
	known := c.byName[class.Name]
	isTaken := isGlobal && owner != typ.Value() || known != nil && known != typ
	if isTaken || typ.User != nil && strings.Contains(class.Name, ".") {
		class.Name = path
	}
	c.byType[typ] = class
	c.byName[class.Name] = typ
}

// describe gives nil for a type that is neither a record nor an enum.
func describe(typ *eval.Type) *Class {
	class := &Class{Name: typ.QualifiedName()}
	switch {
	case hasOwnEquality(typ):
		return nil
	case typ.IsNamedTuple() || typ.IsFrozenRecord():
		class.Kind = Record
		class.Parts = typ.FieldNames()
	case len(typ.EnumMembers()) > 0:
		class.Kind = Enum
		for _, member := range typ.EnumValues() {
			class.Parts = append(class.Parts, memberName(member))
		}
	default:
		return nil
	}
	return class
}

// memberName gives the name of a member of an enum. For a union of flags that has none, it gives its value in digits.
func memberName(member eval.Value) string {
	attributes, values := member.Attributes()
	name := values[slices.Index(attributes, "_name_")]
	if name.IsNone() || member.Type().NumbersFlags() && strings.Contains(name.Str(), "|") {
		return strconv.FormatInt(values[slices.Index(attributes, "_value_")].Int(), 10)
	}
	return name.Str()
}

// hasOwnEquality reports whether the rules say for themselves which instances of a class are the same.
func hasOwnEquality(typ *eval.Type) bool {
	isOwn := func(method string) bool { return typ.User.Lookup(method).Kind == eval.MethodMember }
	return typ.User != nil && (isOwn("__eq__") || isOwn("__hash__"))
}

// Of gives the class of a record type or an enum, or nil.
func (c *Classes) Of(typ *eval.Type) *Class { return c.byType[typ] }

// Named gives the record type or the enum that has a name, as its own or as that of a global. It may be nil.
func (c *Classes) Named(name string) *eval.Type { return c.byName[name] }

// IsNamedTuple tells a named tuple from the other classes.
func (c *Classes) IsNamedTuple(class *Class) bool {
	return class.Kind == Record && c.Named(class.Name).IsNamedTuple()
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
