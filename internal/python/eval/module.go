package eval

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Program is a checked rule file. It is safe to share between goroutines.
type Program struct{ File *syntax.File }

// Compile parses and checks a file.
func Compile(name string, source []byte) (*Program, error) {
	file, err := syntax.Parse(name, source)
	if err != nil {
		return nil, err
	}
	return &Program{file}, nil
}

// Doc returns the docstring, without the indent of its later lines.
func (p *Program) Doc() string {
	doc, _ := syntax.Docstring(p.File.Module.Body)
	return strings.TrimSpace(doc)
}

// Parameters lists, in order, the names that Config.Overrides may hold.
func (p *Program) Parameters() (names []string) {
	for _, statement := range p.File.Module.Body {
		for _, name := range assigned(statement) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// assigned lists the names that an assignment statement binds.
func assigned(statement syntax.Stmt) (names []string) {
	var targets []syntax.Expr
	switch s := statement.(type) {
	case *syntax.Assign:
		targets = s.Targets
	case *syntax.AnnAssign:
		if s.Value != nil {
			targets = append(targets, s.Target)
		}
	}
	for _, target := range targets {
		syntax.Inspect(target, func(node syntax.Node) bool {
			if name, ok := node.(*syntax.Name); ok && name.Ctx == syntax.Store {
				names = append(names, name.ID)
			}
			return true
		})
	}
	return names
}

// Config says how to run a program.
type Config struct {
	Libraries []*Library
	Print     io.Writer // nil discards
	// Overrides stand in for what the top level first assigns to their names.
	// Lists, sets and dicts are copied for each module.
	Overrides map[string]Value
	// Adapt, unless it is nil, may change an override to suit the value that it replaces.
	Adapt  func(name string, original, given Value) Value
	Limits game.Limits // Memory, MaxCalls and CallTimeout apply
}

// Module is a program's globals and the thread that runs its code. It is for
// one goroutine at a time.
type Module struct {
	thread  Thread
	config  Config
	globals map[string]*Value
	sites   []source
	scope   *syntax.Scope // nil if there is no program

	builtins map[string]*Value   // what each name means while no global has it
	lacking  map[variable]lacked // the variables that stand for what is not offered; a global has no owner
	mayLack  map[string]bool     // the names that the code compiled so far could make so
	starred  []string            // the modules imported with a star that have more in CPython

	iterating int // how many iterators written in Go are at work; only differences count
}

// site is the index of a node in Module.sites.
type site int32

type source struct {
	file *syntax.File
	node syntax.Node
}

// NewModule makes a module with no code, to compile expressions against.
func NewModule(ctx context.Context, config Config) *Module {
	m := &Module{config: config, globals: map[string]*Value{}, sites: []source{{}}}
	m.builtins, m.lacking, m.mayLack = map[string]*Value{}, map[variable]lacked{}, map[string]bool{}
	m.thread = Thread{module: m, ctx: ctx, limits: machine.WithDefaults(config.Limits), baseline: machine.GoMemory(), fuel: fuelLoad}
	*m.global("__name__") = Str("rules")
	return m
}

// Run runs the top level, and returns a new module.
func (p *Program) Run(ctx context.Context, config Config) (*Module, error) {
	m := NewModule(ctx, config)
	m.scope, *m.global("__doc__") = p.File.Scope(p.File.Module), None
	if doc, has := syntax.Docstring(p.File.Module.Body); has {
		*m.global("__doc__") = Str(doc)
	}
	c := newCompiler(m, p.File, m.scope, "the top level", nil)
	overrides := maps.Clone(config.Overrides)
	var steps []stmt
	for _, statement := range p.File.Module.Body {
		steps = append(steps, c.stmt(statement))
		for _, name := range assigned(statement) {
			if value, given := overrides[name]; given {
				delete(overrides, name)
				steps = append(steps, func(f *frame) flow {
					if config.Adapt != nil {
						value = config.Adapt(name, *m.global(name), value)
					}
					*m.global(name) = f.t.DeepCopy(value)
					return onward
				})
			}
		}
	}
	c.code.body = sequence(steps)
	return m, m.Try(func(t *Thread) { t.Call(c.code.function().Value()) })
}

func (m *Module) global(name string) *Value {
	if m.globals[name] == nil {
		m.globals[name] = new(Value)
	}
	return m.globals[name]
}

func (m *Module) builtin(name string) *Value {
	if m.builtins[name] == nil {
		v, _ := LookupBuiltin(name)
		m.builtins[name] = &v
	}
	return m.builtins[name]
}

func (m *Module) place(at site) diag.Place {
	if at == 0 {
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
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.globals)), func(name string) bool { return m.globals[name].IsAbsent() })
}

// Rebound reports whether any function of the module assigns this global.
func (m *Module) Rebound(name string) bool { return m.scope != nil && m.scope.Rebound(name) }

// Try makes one call into the rules, and returns what it raised. Calls may nest.
func (m *Module) Try(work func(t *Thread)) error {
	t := &m.thread
	if t.top == nil {
		t.began = time.Time{}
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

// Describe is repr for messages: it needs no Thread, never fails, and is cut if long.
func Describe(v Value) string {
	if v.Type().refuse != nil {
		return "<" + v.TypeName() + " object>"
	}
	return describe(func(t *Thread) string { return t.Repr(v) })
}

func describe(write func(*Thread) string) string {
	text := "(a value too large to show)"
	m := NewModule(context.Background(), Config{Limits: game.Limits{MaxCalls: 500, CallTimeout: 200 * time.Millisecond}})
	raised := m.thread.protect(func() { text = write(&m.thread) })
	if raised != nil && raised.fatal != nil && raised.fatal.Kind == diag.Input {
		text = "(a value that cannot be shown)"
	}
	return diag.Clip(text, 300)
}
