package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// lackingBuiltins are the names in CPython's builtins that are not here, apart from warnings and special names.
var lackingBuiltins = strings.Fields(`aiter anext copyright credits license BaseExceptionGroup
	BlockingIOError BrokenPipeError BufferError ChildProcessError ConnectionAbortedError ConnectionError
	ConnectionRefusedError ConnectionResetError ExceptionGroup FileExistsError IndentationError InterruptedError
	IsADirectoryError NotADirectoryError PermissionError ProcessLookupError ReferenceError StopAsyncIteration
	SystemError TabError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError`)

// python2Builtins are what scripts probe for, with except NameError, to run under either Python.
var python2Builtins = strings.Fields("basestring cmp long raw_input reduce unichr unicode xrange")

// unknownName reports a name that is bound nowhere. visible lists the locals that could have been meant.
func (m *Module) unknownName(name string, visible []string) *Exception {
	if isSpecial(name) || strings.HasSuffix(name, "Warning") || slices.Contains(lackingBuiltins, name) {
		return Refuse("%s is not available", name).Fixf("write the rules without it")
	}
	e := Raise(NameError, "name '%s' is not defined", name)
	isOwn := m.scope != nil && slices.Contains(m.scope.Locals, name)
	if len(m.starred) > 0 && !isOwn && !slices.Contains(python2Builtins, name) {
		// CPython may have it, so no except may take its absence as a fact.
		modules := strings.Join(m.starred, " or ")
		e = Refuse("name '%s' is not defined, or is a part of %s that is not available", name, modules)
	}
	if statement := m.importOf(name); statement != "" {
		return e.Fixf("add: %s", statement)
	}
	e.Fixf("assign or define it before it is used")
	builtinNames := slices.Collect(maps.Keys(builtins.Members()))
	return e.suggest(name, slices.Concat(visible, m.Globals(), builtinNames))
}

// importOf gives the statement that would import a name, or "".
func (m *Module) importOf(name string) string {
	if m.library(name) != nil {
		return "import " + name
	}
	const longestVariable = 2 // a name as short as e or pi is more likely the user's own
	if len(name) <= longestVariable {
		return ""
	}
	for _, l := range m.config.Libraries {
		if _, found := l.Members()[name]; found {
			return "from " + l.Name + " import " + name
		}
	}
	return ""
}

// unboundGlobal is the fault of reading, in a given scope, a global that has no value.
func (c *compiler) unboundGlobal(v variable, scope *syntax.Scope) *Exception {
	if l, found := c.module.lacks(v); found {
		return l.refuse()
	}
	visible := slices.Collect(maps.Keys(c.extra))
	for ; !isTopLevel(scope); scope = scope.Parent {
		visible = append(visible, scope.Locals...)
	}
	return c.module.unknownName(v.name, visible)
}

// unboundLocal is the fault of reading a variable that has no value: the reader's own, or an outer function's.
func (m *Module) unboundLocal(v variable, isOwn bool) *Exception {
	if l, found := m.lacks(v); found {
		return l.refuse()
	}
	typ := NameError
	if isOwn {
		typ = unboundLocalError
	}
	e := Raise(typ, "the local variable '%s' is used before it is assigned", v.name)
	if _, isGlobal := m.Global(v.name); isGlobal {
		return e.Fixf("to mean the top-level %s, add: global %s", v.name, v.name)
	}
	return e.Fixf("assign it on every path that leads here")
}
