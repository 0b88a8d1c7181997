package eval

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Module is a program's globals and the thread that runs its code. It is for
// one goroutine at a time.
type Module struct {
	thread  Thread
	config  Config
	globals map[string]*Value
	sites   []source
	scope   *syntax.Scope       // nil if there is no program
	file    *syntax.File        // likewise
	kept    map[*Library]*Value // see Thread.KeptFor

	exports     map[*Source]map[string]Value // of those that have run
	sourceFiles []*syntax.File               // their texts

	builtins map[string]*Value   // what each name means while no global has it
	lacking  map[variable]lacked // the variables that stand for what is not offered; a global has no owner
	mayLack  map[string]bool     // the names that the code compiled so far could make so
	starred  []string            // the modules imported with a star that have more in CPython

	iterating int   // how many iterators written in Go are at work; only differences count
	hashed    int64 // how many instances identityHash has numbered

	loaded  bool    // the top level has ended
	classes []*Type // those made before that
	watch   func(function Value, args []Value, names []string)
}

// site is the index of a node in Module.sites. It is small, so that a frame can note each one that it reaches.
type site int32

// nowhere is the site of no node.
const nowhere site = 0

type source struct {
	file *syntax.File
	node syntax.Node
}

// NewModule makes a module with no code, to compile expressions against.
func NewModule(ctx context.Context, config Config) *Module {
	shortcutsAdded.Do(addShortcuts)
	m := &Module{
		config:   config,
		globals:  map[string]*Value{},
		sites:    []source{nowhere: {}},
		builtins: map[string]*Value{},
		lacking:  map[variable]lacked{},
		mayLack:  map[string]bool{},
	}
	m.thread = Thread{
		module:    m,
		ctx:       ctx,
		limits:    machine.WithDefaults(config.Limits),
		baseline:  machine.GoMemory(),
		stepsLeft: stepsBetweenChecks,
	}
	m.thread.makeSinks()
	*m.global("__name__") = Str("rules")
	return m
}

// global gives the place of a global, which never moves, so that compiled code can keep it.
func (m *Module) global(name string) *Value {
	if m.globals[name] == nil {
		m.globals[name] = new(Value)
	}
	return m.globals[name]
}

// builtin gives the place of what a name means while no global has it. Each module has its own: see noteLacking.
func (m *Module) builtin(name string) *Value {
	if m.builtins[name] == nil {
		v, _ := LookupBuiltin(name)
		m.builtins[name] = &v
	}
	return m.builtins[name]
}

func (m *Module) place(at site) diag.Place {
	if at == nowhere {
		return diag.Place{}
	}
	return m.sites[at].file.Place(m.sites[at].node)
}

// SetContext sets the context that bounds later calls.
func (m *Module) SetContext(ctx context.Context) { m.thread.ctx = ctx }

// Global returns the value of a global.
func (m *Module) Global(name string) (Value, bool) {
	if v := m.globals[name]; v != nil {
		return *v, !v.IsAbsent()
	}
	return Value{}, false
}

// Lacking returns the refusal of a global that has no value because it stands for something that is not offered,
// as after `from elsewhere import name`. It returns nil for any other name. A host must ask before it takes the
// absence of a global as a default.
func (m *Module) Lacking(name string) error {
	l, found := m.lacking[variable{name: name}]
	if _, bound := m.Global(name); bound || !found {
		return nil
	}
	return m.report(l.refuse()).Notef("%s comes from there", name)
}

// Globals lists the globals that have values, in alphabetical order.
func (m *Module) Globals() []string {
	names := slices.Sorted(maps.Keys(m.globals))
	return slices.DeleteFunc(names, func(name string) bool { return m.globals[name].IsAbsent() })
}

// Classes lists the user classes that the top level made, in order. The slice must not be changed.
func (m *Module) Classes() []*Type { return m.classes }

// Watch has watch told before Python code is called from Go with no Python code around it, as a special method is when
// a host applies an operator to an instance. watch may panic to prevent the call. nil ends the watching.
func (m *Module) Watch(watch func(function Value, args []Value, names []string)) { m.watch = watch }

// Rebound reports whether any function of the module assigns this global.
func (m *Module) Rebound(name string) bool { return m.scope != nil && m.scope.Rebound(name) }

// Try makes one call into the rules, and returns what it raised. Calls may nest.
func (m *Module) Try(work func(t *Thread)) error {
	t := &m.thread
	if t.top == nil { // this call is not within another, so its time starts afresh
		t.began = time.Time{}
		t.beginSlabs()
	}
	if raised := t.protect(func() { work(t) }); raised != nil {
		return m.report(raised)
	}
	return nil
}

// Call calls a function.
func (m *Module) Call(fn Value, args ...Value) (result Value, err error) {
	err = m.Try(func(t *Thread) { result = t.Call(fn, args...) })
	return result, err
}

// Mismatches counts the signs that code has met another type than it expects: each TypeError and AttributeError,
// caught or not, and each test of a list against a tuple for equality. Only differences count.
func (m *Module) Mismatches() int { return m.thread.mismatches }

// Origin gives the place of the yield or return that gave the latest value.
func (m *Module) Origin() diag.Place { return m.place(m.thread.origin) }

// Lambda compiles an expression as the body of a function of the given parameters ("n", "*heaps").
// A name is a parameter, else in extra, else a global of the module, else a builtin.
func (m *Module) Lambda(name, expression string, parameters []string, extra map[string]Value) (Value, error) {
	file, node, err := syntax.ParseLambda(name, expression, parameters)
	if err != nil {
		return None, err
	}
	c := newCompiler(m, file, file.Scope(node).Parent, name, nil)
	c.extra = extra
	return c.functionCode(node, name, node.Args).function().Value(), nil
}
