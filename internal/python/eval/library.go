package eval

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Library is a module written in Go, which Python code can import. It is shared between goroutines.
type Library struct {
	Name      string
	Functions []*Builtin
	Types     []*Type          // each under its Name
	Values    map[string]Value // immutable ones
	// Refused gives, for each name that CPython's module has and this lacks on purpose, the
	// reason. Importing such a name succeeds; using it is refused.
	Refused map[string]string

	once    sync.Once
	members map[string]Value
	value   Value
}

type refusal struct{ name, reason string }

var (
	moduleClass  = &Class[*Library]{Type{Name: "module"}}
	refusedClass = &Class[refusal]{Type{Name: "builtin_function_or_method"}}
)

func (r refusal) raise() *Exception {
	return Refuse("%s is not available", r.name).Fixf("%s", r.reason)
}

func init() {
	moduleClass.Repr = func(_ *Thread, self Value) string { return "<module '" + self.AsLibrary().Name + "'>" }
	moduleClass.Attr = func(_ *Thread, self Value, name string) Value { return self.AsLibrary().member(name) }
	refusedClass.Attr = func(_ *Thread, self Value, name string) Value {
		r := refusedClass.Of(self)
		return refusedClass.Make(refusal{r.name + "." + name, r.reason})
	}
	refusedClass.Call = func(_ *Thread, self Value, _ []Value, _ []string) Value { panic(refusedClass.Of(self).raise()) }
	refusedClass.Iter = func(_ *Thread, self Value) Next { panic(refusedClass.Of(self).raise()) }
	refusedClass.Len = func(self Value) int { panic(refusedClass.Of(self).raise()) }
	refusedClass.GetItem = func(_ *Thread, self, _ Value) Value { panic(refusedClass.Of(self).raise()) }
}

// Members returns what the library exports, by name. The map must not be changed.
func (l *Library) Members() map[string]Value {
	l.once.Do(func() {
		l.value, l.members = moduleClass.Make(l), map[string]Value{}
		maps.Copy(l.members, l.Values)
		for _, function := range l.Functions {
			l.members[function.Name] = function.Value()
		}
		for _, typ := range l.Types {
			l.members[typ.Name] = typ.Value()
		}
		for name, reason := range l.Refused {
			l.members[name] = refusedClass.Make(refusal{strings.TrimPrefix(l.Name+"."+name, "builtins."), reason})
		}
	})
	return l.members
}

// Value returns the library as a Python module.
func (l *Library) Value() Value {
	l.Members()
	return l.value
}

// AsLibrary returns the library that v is the module of, or nil.
func (v Value) AsLibrary() *Library {
	if l := moduleClass.Of(v); l != nil {
		return *l
	}
	return nil
}

// member refuses a name that the library lacks. It might be one that CPython
// has, so no except may take its absence as a fact.
func (l *Library) member(name string) Value {
	v, found := l.Members()[name]
	if !found {
		names := slices.Sorted(maps.Keys(l.members))
		panic(Refuse("%s has no %s here", l.Name, name).Fixf("it has %s", strings.Join(names, ", ")).suggest(name, names))
	}
	return v
}

func (m *Module) library(name string) *Library {
	var names []string
	for _, l := range m.config.Libraries {
		if l.Name == name {
			return l
		}
		if !strings.ContainsAny(l.Name, "_.") {
			names = append(names, l.Name)
		}
	}
	panic(Refuse("the module %s is not available", name).Fixf("rules may import %s", strings.Join(names, ", ")).suggest(name, names))
}

// unknownName reports a name that is bound nowhere, with the import or the spelling that would mend it.
func (m *Module) unknownName(name string, visible []string) *Exception {
	e := Raise(NameError, "name '%s' is not defined", name).Fixf("assign or define it before it is used")
	for _, l := range m.config.Libraries {
		if l.Name == name {
			return e.Fixf("add: import %s", name)
		}
	}
	visible = slices.Concat(visible, m.Globals(), slices.Collect(maps.Keys(builtins.Members())))
	for _, l := range m.config.Libraries {
		if _, found := l.Members()[name]; found && len(name) > 2 {
			return e.Fixf("add: from %s import %s", l.Name, name)
		}
	}
	return e.suggest(name, visible)
}
