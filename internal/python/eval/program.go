package eval

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/syntax"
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

// Run runs the top level, and returns a new module.
func (p *Program) Run(ctx context.Context, config Config) (*Module, error) {
	m := NewModule(ctx, config)
	m.file = p.File
	m.scope = p.File.Scope(p.File.Module)
	*m.global("__doc__") = docstring(p.File.Module.Body)
	m.mayLack["__file__"] = true // so that HERE = os.path.dirname(__file__) is no fault until HERE is read
	m.noteLacking(variable{m.scope, "__file__"}, lacked{"__file__", m.unknownName("__file__", nil)})

	c := newCompiler(m, p.File, m.scope, "the top level", nil)
	pending := maps.Clone(config.Overrides)
	var steps []stmt
	for _, statement := range p.File.Module.Body {
		steps = append(steps, c.stmt(statement))
		for _, name := range assigned(statement) {
			if value, given := pending[name]; given {
				delete(pending, name)
				steps = append(steps, m.override(name, value))
			}
		}
	}
	c.code.body = sequence(steps)
	topLevel := c.code.function().Value()
	err := m.Try(func(t *Thread) {
		t.SetUp(func() { t.Call(topLevel) })
	})
	m.loaded = true
	return m, err
}

// override makes the statement that replaces a global's value, to run just after the first one that assigns it.
func (m *Module) override(name string, given Value) stmt {
	return func(f *frame) flow {
		global := m.global(name)
		value := given
		if m.config.Adapt != nil {
			value = m.config.Adapt(name, *global, given)
		}
		*global = f.t.DeepCopy(value)
		return onward
	}
}
