package eval

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// code is a compiled function body. All the functions that one def or lambda makes share it.
type code struct {
	name       string
	file       *syntax.File
	scope      *syntax.Scope
	module     *Module
	extra      map[string]Value // names that come before the globals
	parameters []Parameter      // without their defaults
	body       stmt
	slots      int        // how many a frame needs: for parameters, locals, free variables and temporaries
	cursors    int        // how many loops a generator may be suspended in
	height     int        // what a call adds to Thread.stack
	yields     bool       // a call makes a generator
	cells      []int      // the slots of the locals that inner functions capture
	free       []variable // the variables of outer functions that it uses, in the order of Function.closure
	freeSlots  []int      // the slot of each of those
}

// Function is a function defined in Python.
type Function struct {
	code *code
	*signature
	closure  []Value          // the cell of each of code.free
	attrs    map[string]Value // those that Python code has assigned
	abstract bool             // see AbstractMethod
}

// function makes a function of code that has no defaults and no free variables.
func (c *code) function() *Function {
	return &Function{code: c, signature: functionSignature(c, nil)}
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
		v := *f.closure[i].cell()
		return v, !v.IsAbsent()
	}
	if v, found := f.code.extra[name]; found {
		return v, true
	}
	if v, found := f.code.module.Global(name); found {
		return v, true
	}
	if _, hidden := f.code.module.lacking[variable{name: name}]; hidden {
		return Value{}, false
	}
	return LookupBuiltin(name)
}

// Unwrap returns the Python function that v is, or that it wraps (the attribute __wrapped__), or nil.
// Of several that wrap each other, it returns the innermost.
func (m *Module) Unwrap(v Value) (f *Function) {
	const mostWrappers = 100 // they may form a ring
	// The usual end is the exception that GetAttr raises for a value that wraps nothing.
	m.thread.protect(func() {
		for range mostWrappers {
			if boundClass.Of(v) != nil { // its parameters are not those of its function
				f = nil
				return
			}
			if v.Kind() == KindFunction {
				f = v.Function()
			}
			v = m.thread.GetAttr(v, "__wrapped__")
		}
	})
	return f
}

// newCell boxes a variable that functions share. A cell lives only in a slot or a closure. Python code never sees it,
// so nothing asks for its type.
func (t *Thread) newCell(v Value) Value {
	cell := t.slabs.values.one(t)
	*cell = v
	return pointerValue(KindObject, cell)
}

func (v Value) cell() *Value { return (*Value)(v.p) }

// Attributes returns, in the order of their names, those that code has assigned to the function.
func (f *Function) Attributes() (names []string, values []Value) {
	names = slices.Sorted(maps.Keys(f.attrs))
	for _, name := range names {
		values = append(values, f.attrs[name])
	}
	return names, values
}

func init() {
	functionType.Attr = functionAttr
	functionType.SetAttr = functionSetAttr
}

func functionAttr(_ *Thread, self Value, name string) Value {
	f := self.Function()
	if v, found := f.attrs[name]; found {
		return v
	}
	switch name {
	case "__name__":
		return Str(f.name)
	case "__doc__":
		if def, ok := f.Scope().Node.(*syntax.FunctionDef); ok {
			return docstring(def.Body)
		}
		return None
	}
	return Value{}
}

// docstring gives the __doc__ of a function or a module: a str, or None.
func docstring(body []syntax.Stmt) Value {
	if doc, has := syntax.Docstring(body); has {
		return Str(doc)
	}
	return None
}

// functionLabels are the special attributes that only describe a function. Others, such as __defaults__, would change
// what it does, so they cannot be assigned.
var functionLabels = []string{"__name__", "__qualname__", "__module__", "__doc__", "__wrapped__"}

func functionSetAttr(_ *Thread, self Value, name string, v Value) bool {
	if isSpecial(name) && !slices.Contains(functionLabels, name) {
		return false
	}
	f := self.Function()
	if f.attrs == nil {
		f.attrs = map[string]Value{}
	}
	f.attrs[name] = v
	return true
}
