package eval

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/grundy-dev/grundy/internal/python/syntax"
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
	// Complete says that CPython's module has no public name that this lacks.
	Complete bool
	// Partial says that this has only a little of CPython's module, so that scripts often name the rest to no purpose.
	// The refusal of that is then put off, as it is for a module that is not offered at all.
	Partial bool
	// Instead, unless it is empty, is the fix for the use of a name that this lacks.
	Instead string
	// StarReplaces, unless it is nil, has the only names that `from library import *` binds anew if they have a value.
	StarReplaces []string
	// Sources are its parts that are written in Python. Members does not have them.
	Sources []*Source
	// OfferedWith, unless it is nil, tells the files that can import the library.
	OfferedWith func(*syntax.File) bool

	once    sync.Once
	members map[string]Value
	value   Value
}

// refusal is the placeholder for one of a library's Refused names.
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

	refusedClass.Attr = refusedAttr
	refusedClass.MakePlaceholder(func(self Value) *Exception { return refusedClass.Of(self).raise() })
	refusedClass.Compare = refusedCompare // after MakePlaceholder, which sets it too
}

// refusedAttr gives another placeholder, so that `read = sys.stdin.readline` is no fault until it is called.
func refusedAttr(_ *Thread, self Value, name string) Value {
	r := refusedClass.Of(self)
	return refusedClass.Make(refusal{r.name + "." + name, r.reason})
}

func refusedCompare(_ *Thread, _ Op, self, other Value) (result, ok bool) {
	if other.Kind() == KindType { // as in type(x) == memoryview, which no value of the rules is
		return false, false
	}
	panic(refusedClass.Of(self).raise())
}

// MakePlaceholder makes a type one whose instances stand for something that is not modelled. Whatever the type
// has no slot for is then refused, since an exception or a default might not be what CPython gives.
func (typ *Type) MakePlaceholder(refuse func(self Value) *Exception) {
	typ.refuse = refuse
	typ.Repr = func(_ *Thread, self Value) string { panic(refuse(self)) }
	typ.Iter = func(_ *Thread, self Value) Next { panic(refuse(self)) }
	typ.Reversed = typ.Iter
	typ.Len = func(self Value) int { panic(refuse(self)) }
	typ.SetItem = func(_ *Thread, self, _, _ Value) { panic(refuse(self)) }
	typ.DelItem = func(_ *Thread, self, _ Value) { panic(refuse(self)) }
	typ.Compare = func(_ *Thread, _ Op, self, _ Value) (bool, bool) { panic(refuse(self)) }
	if typ.Attr == nil {
		typ.Attr = func(_ *Thread, self Value, _ string) Value { panic(refuse(self)) }
	}
	if typ.Call == nil {
		typ.Call = func(_ *Thread, self Value, _ []Value, _ []string) Value { panic(refuse(self)) }
	}
	if typ.GetItem == nil {
		typ.GetItem = func(_ *Thread, self, _ Value) Value { panic(refuse(self)) }
	}
	if typ.Binary == nil {
		typ.Binary = func(_ *Thread, _ Op, a, b Value) Value {
			if a.Type() == typ {
				panic(refuse(a))
			}
			panic(refuse(b))
		}
	}
}

// Members returns what the library exports, by name. The map must not be changed.
func (l *Library) Members() map[string]Value {
	l.once.Do(func() {
		l.value = moduleClass.Make(l)
		l.members = map[string]Value{}
		maps.Copy(l.members, l.Values)
		for _, function := range l.Functions {
			l.members[function.Name] = function.Value()
		}
		for _, typ := range l.Types {
			l.members[typ.Name] = typ.Value()
		}
		for name, reason := range l.Refused {
			fullName := strings.TrimPrefix(l.Name+"."+name, "builtins.")
			l.members[name] = refusedClass.Make(refusal{fullName, reason})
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
		panic(l.lacks(name))
	}
	return v
}

func (l *Library) names() []string { return slices.Sorted(maps.Keys(l.Members())) }

// lacks is the refusal of a name that the library does not have.
func (l *Library) lacks(name string) *Exception {
	if l.Instead != "" {
		return Refuse("%s.%s is not available", l.Name, name).Fixf("%s", l.Instead)
	}
	names := l.names()
	for _, source := range l.Sources {
		names = append(names, strings.Fields(source.Names)...)
	}
	return Refuse("%s has no %s here", l.Name, name).Fixf("it has %s", strings.Join(names, ", ")).suggest(name, names)
}

// library finds a module that is offered, or returns nil.
func (m *Module) library(name string) *Library {
	for _, l := range m.config.Libraries {
		if l.Name == name && (l.OfferedWith == nil || m.file != nil && l.OfferedWith(m.file)) {
			return l
		}
	}
	return nil
}
