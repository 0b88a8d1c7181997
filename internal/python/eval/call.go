package eval

import (
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Builtin is a function written in Go: a row of a table.
//
// Signature is written as in Python, with nothing after the = of an optional parameter:
// "iterable, /, *, key=, reverse=". Fn gets exactly one argument for each parameter, in the
// order written: the zero Value for an omitted one, a tuple for *args, and a dict, or the zero
// Value if it would be empty, for **kwargs. Fn must not keep the args slice itself.
type Builtin struct {
	Name      string
	Signature string
	Fn        func(t *Thread, args []Value) Value

	parsed atomic.Pointer[signature]
}

// Define makes a Builtin.
func Define(name, signature string, fn func(t *Thread, args []Value) Value) *Builtin {
	return &Builtin{Name: name, Signature: signature, Fn: fn}
}

// Value returns the builtin as a Python value.
func (b *Builtin) Value() Value { return pointerValue(KindBuiltin, b) }

// callBuiltin calls b on the arguments from t.args[base] on, and pops them.
// self is 1 if the first is a method's instance.
func (t *Thread) callBuiltin(b *Builtin, self, base int, names []string) Value {
	s := b.parsed.Load()
	if s == nil {
		s = parseSignature(b, self)
		b.parsed.Store(s)
	}
	first, end := base, len(t.args)
	direct := s.plain && names == nil && s.required <= end-base && end-base <= s.positional
	if !direct {
		first = end
	}
	for len(t.args) < first+len(s.parameters) {
		t.args = append(t.args, Value{})
	}
	if !direct {
		s.bind(t, t.args[first:], t.args[base:end], names)
	}
	result := b.Fn(t, t.args[first:])
	t.args = t.args[:base]
	return result
}

// code is a compiled function body.
type code struct {
	name       string
	file       *syntax.File
	scope      *syntax.Scope
	module     *Module
	extra      map[string]Value // names that come before the globals
	parameters []Parameter      // without their defaults
	body       stmt
	slots      int
	cursors    int
	height     int
	yields     bool
	cells      []int      // the slots that hold new cells
	free       []variable // what the closure holds
	freeSlots  []int
}

// Function is a function defined in Python.
type Function struct {
	code *code
	*signature
	closure []Value
	attrs   map[string]Value
}

func (c *code) function() *Function {
	return &Function{code: c, signature: newSignature(c.name, c.parameters)}
}

// Value returns the function as a Python value.
func (f *Function) Value() Value { return pointerValue(KindFunction, f) }

// Name returns the name in the function's definition.
func (f *Function) Name() string { return f.name }

// Parameters returns the parameters, which must not be changed.
func (f *Function) Parameters() []Parameter { return f.parameters }

// Scope returns the function's scope, whose Node is a *syntax.FunctionDef or a *syntax.Lambda.
func (f *Function) Scope() *syntax.Scope { return f.code.scope }

// File returns the text that defines the function.
func (f *Function) File() *syntax.File { return f.code.file }

// Place returns where the function is defined.
func (f *Function) Place() diag.Place { return f.code.file.Place(f.code.scope.Node) }

// Lookup returns the present value of a name that is not local to f: from its
// closure, else a global, else a builtin.
func (f *Function) Lookup(name string) (Value, bool) {
	if i := slices.IndexFunc(f.code.free, func(v variable) bool { return v.name == name }); i >= 0 {
		return *f.closure[i].cell(), !f.closure[i].cell().IsAbsent()
	}
	if v, found := f.code.extra[name]; found {
		return v, true
	} else if v, found := f.code.module.Global(name); found {
		return v, true
	}
	if _, hidden := f.code.module.lacking[variable{name: name}]; hidden {
		return Value{}, false
	}
	return LookupBuiltin(name)
}

// Unwrap returns the Python function that v is, or that it wraps (the attribute __wrapped__), or nil.
func (m *Module) Unwrap(v Value) (f *Function) {
	m.thread.protect(func() {
		for range 100 {
			if v.Kind() == KindFunction {
				f = v.Function()
			}
			v = m.thread.GetAttr(v, "__wrapped__")
		}
	})
	return f
}

func newCell(v Value) Value { return pointerValue(KindObject, &v) }

func (v Value) cell() *Value { return (*Value)(v.p) }

// newFrame makes a frame with empty slots. Unless it is a generator's, it is from the pool, and enter returns it.
func (t *Thread) newFrame(c *code) *frame {
	if c.yields {
		return newGenerator(t, c)
	}
	if t.pooled == len(t.pool) {
		t.pool = append(t.pool, &frame{t: t})
	}
	f := t.pool[t.pooled]
	t.pooled++
	if cap(f.slots) < c.slots {
		f.slots = make([]Value, c.slots, c.slots+8)
	} else {
		f.slots = f.slots[:c.slots]
		clear(f.slots)
	}
	f.code = c
	return f
}

// enter runs a function whose frame holds its arguments.
func (t *Thread) enter(fn *Function, f *frame) Value {
	c := fn.code
	for _, slot := range c.cells {
		f.slots[slot] = newCell(f.slots[slot])
	}
	for i, slot := range c.freeSlots {
		f.slots[slot] = fn.closure[i]
	}
	if c.yields {
		return pointerValue(KindGenerator, f.gen)
	}
	how := t.run(f)
	t.pooled--
	if how != returned {
		return None
	}
	return f.result
}

func (t *Thread) callFunction(fn *Function, args []Value, names []string) Value {
	f := t.newFrame(fn.code)
	if names == nil && len(args) == len(fn.parameters) && len(args) == fn.positional {
		copy(f.slots, args)
		return t.enter(fn, f)
	}
	fn.bind(t, f.slots, args, names)
	for i := range fn.parameters {
		if p := &fn.parameters[i]; f.slots[i].IsAbsent() {
			f.slots[i] = p.Default
			if p.Kind == VarKeyword {
				f.slots[i] = new(Dict).Value()
			}
		}
	}
	return t.enter(fn, f)
}

// Call calls a value with positional arguments.
func (t *Thread) Call(fn Value, args ...Value) Value { return t.CallNamed(fn, args, nil) }

// CallNamed is Call where the last len(names) arguments are keyword arguments.
func (t *Thread) CallNamed(fn Value, args []Value, names []string) Value {
	base := len(t.args)
	t.args = append(t.args, args...)
	return t.callPushed(fn, base, names)
}

// callPushed calls fn on the arguments from t.args[base] on, and pops them.
func (t *Thread) callPushed(fn Value, base int, names []string) (result Value) {
	switch fn.Kind() {
	case KindBuiltin:
		return t.callBuiltin(fn.Builtin(), 0, base, names)
	case KindType:
		if fn.AsType().New == nil {
			panic(Raise(TypeError, "cannot create '%s' instances", fn.AsType().Name))
		}
		return t.callBuiltin(fn.AsType().New, 0, base, names)
	case KindFunction:
		result = t.callFunction(fn.Function(), t.args[base:], names)
	default:
		call := fn.Type().Call
		if call == nil {
			panic(Raise(TypeError, "'%s' object is not callable", fn.TypeName()).Fixf("an operator or a comma may be missing before the parenthesis, or a variable hides a function"))
		}
		t.stack += 4
		if t.stack > stackLoad {
			t.onNewStack(func() { result = call(t, fn, t.args[base:], names) })
		} else {
			result = call(t, fn, t.args[base:], names)
		}
		t.stack -= 4
	}
	t.args = t.args[:base]
	return result
}

// Callable is Python's callable(v).
func Callable(v Value) bool {
	kind := v.Kind()
	return kind == KindFunction || kind == KindBuiltin || kind == KindType || v.Type().Call != nil
}
