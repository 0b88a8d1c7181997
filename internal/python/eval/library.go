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
	// Complete says that CPython's module has no public name that this lacks.
	Complete bool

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
	refusedClass.MakePlaceholder(func(self Value) *Exception { return refusedClass.Of(self).raise() })
	refusedClass.Compare = func(_ *Thread, _ Op, self, other Value) (bool, bool) {
		if other.Kind() == KindType { // as in type(x) == complex, which no value of the rules is
			return false, false
		}
		panic(refusedClass.Of(self).raise())
	}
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
		panic(l.lacks(name))
	}
	return v
}

func (l *Library) names() []string { return slices.Sorted(maps.Keys(l.Members())) }

func (l *Library) lacks(name string) *Exception {
	names := l.names()
	return Refuse("%s has no %s here", l.Name, name).Fixf("it has %s", strings.Join(names, ", ")).suggest(name, names)
}

// library finds a module that is offered, or returns nil.
func (m *Module) library(name string) *Library {
	for _, l := range m.config.Libraries {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// lackingBuiltins are the names in CPython's builtins that are not here, apart from warnings and special names.
var lackingBuiltins = strings.Fields(`NotImplemented aiter anext copyright credits license BaseExceptionGroup
	BlockingIOError BrokenPipeError BufferError ChildProcessError ConnectionAbortedError ConnectionError
	ConnectionRefusedError ConnectionResetError ExceptionGroup FileExistsError IndentationError InterruptedError
	IsADirectoryError NotADirectoryError PermissionError ProcessLookupError ReferenceError StopAsyncIteration
	SystemError TabError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError`)

// python2Builtins are what scripts probe for, with except NameError, to run under either Python.
var python2Builtins = strings.Fields("basestring cmp long raw_input reduce unichr unicode xrange")

// unknownName reports a name that is bound nowhere, with the import or the spelling that would mend it.
func (m *Module) unknownName(name string, visible []string) *Exception {
	if isSpecial(name) || strings.HasSuffix(name, "Warning") || slices.Contains(lackingBuiltins, name) {
		return Refuse("%s is not available", name).Fixf("write the rules without it")
	}
	e := Raise(NameError, "name '%s' is not defined", name)
	isOwn := m.scope != nil && slices.Contains(m.scope.Locals, name)
	if len(m.starred) > 0 && !isOwn && !slices.Contains(python2Builtins, name) {
		// CPython may have it, so no except may take its absence as a fact
		modules := strings.Join(m.starred, " or ")
		e = Refuse("name '%s' is not defined, or is a part of %s that is not available", name, modules)
	}
	e.Fixf("assign or define it before it is used")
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
