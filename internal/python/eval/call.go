package eval

import (
	"sync/atomic"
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

	// unbound stands in for Fn in a builtin that takes **kwargs, and is too often called to have a dict made of them.
	unbound func(t *Thread, args []Value, names []string) Value
	shortcuts
	parsed atomic.Pointer[signature]
}

// Define makes a Builtin.
func Define(name, signature string, fn func(t *Thread, args []Value) Value) *Builtin {
	return &Builtin{Name: name, Signature: signature, Fn: fn}
}

// Value returns the builtin as a Python value.
func (b *Builtin) Value() Value { return pointerValue(KindBuiltin, b) }

// How many arguments come before those that a Builtin's Signature lists.
const (
	withoutInstance = 0
	withInstance    = 1 // a method's
)

// signature reads b's when it is first needed. self is withInstance for a method.
func (b *Builtin) signature(self int) *signature {
	s := b.parsed.Load()
	if s == nil {
		s = builtinSignature(b, self)
		b.parsed.Store(s)
	}
	return s
}

// builtinOf gives the Builtin that a call of fn runs, if fn is one or is a type in Go. Otherwise it gives nil.
func builtinOf(fn Value) *Builtin {
	switch fn.Kind() {
	case KindBuiltin:
		return fn.Builtin()
	case KindType:
		return fn.AsType().New
	}
	return nil
}

// padArguments pushes absent values until the stack of arguments has a given length.
func (t *Thread) padArguments(length int) {
	for len(t.args) < length {
		t.args = append(t.args, Value{})
	}
}

// callBuiltin calls b on the arguments from t.args[base] on, and pops them. self is withInstance for a method.
func (t *Thread) callBuiltin(b *Builtin, self, base int, names []string) Value {
	if b.unbound != nil {
		result := b.unbound(t, t.args[base:], names)
		t.args = t.args[:base]
		return result
	}
	s := b.signature(self)
	// In most calls the arguments already lie in the order of the parameters, and need only be padded with absent
	// values. Otherwise they are bound to new slots, above them on the stack.
	end := len(t.args)
	count := end - base
	inOrder := s.plain && names == nil && s.required <= count && count <= s.shape.Positional
	firstSlot := end
	if inOrder {
		firstSlot = base
	}
	t.padArguments(firstSlot + len(s.shape.Parameters))
	if !inOrder {
		s.bind(t, t.args[firstSlot:], t.args[base:end], names)
	}
	result := b.Fn(t, t.args[firstSlot:])
	t.args = t.args[:base]
	return result
}

// newFrame makes a frame with empty slots. A generator's is its own. Any other is from the pool, and enter puts it
// back.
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
		const spare = 8 // so that a slightly larger function can use the frame next
		f.slots = make([]Value, c.slots, c.slots+spare)
	} else {
		f.slots = f.slots[:c.slots]
		for i := len(f.slots) - 1; i >= 0; i-- { // for so few, this is quicker than clear
			f.slots[i] = Value{}
		}
	}
	f.code = c
	return f
}

// enter runs a function whose frame holds its arguments. For a generator function it only returns the generator.
func (t *Thread) enter(fn *Function, f *frame) Value {
	c := fn.code
	for _, slot := range c.cells {
		f.slots[slot] = t.newCell(f.slots[slot])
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
	if names == nil && fn.fillsExactly(len(args)) {
		copyItems(f.slots, args)
		return t.enter(fn, f)
	}
	if names == nil && fn.plain && fn.required <= len(args) && len(args) <= fn.shape.Positional {
		copyItems(f.slots, args)
	} else {
		fn.bind(t, f.slots, args, names)
	}
	for i := range fn.parameters {
		switch p := &fn.parameters[i]; {
		case !f.slots[i].IsAbsent():
		case p.Kind == VarKeyword:
			f.slots[i] = new(Dict).Value()
		default:
			f.slots[i] = p.Default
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
	return t.callWatched(fn, base, names)
}

// callWatched is callPushed for a call that Go code makes. See Module.Watch.
func (t *Thread) callWatched(fn Value, base int, names []string) Value {
	watch := t.module.watch
	if watch == nil || t.top != nil || !isUserCode(fn) {
		return t.callPushed(fn, base, names)
	}
	t.module.watch = nil // it answers for all that this call does, and may itself make calls
	defer t.module.Watch(watch)
	watch(fn, t.args[base:], names)
	return t.callPushed(fn, base, names)
}

// isUserCode reports whether fn is a function in Python, a cache of one, or a user class.
func isUserCode(fn Value) bool {
	return fn.Kind() == KindFunction || fn.Type().Binds || fn.Kind() == KindType && fn.AsType().User != nil
}

// callPushed calls fn on the arguments from t.args[base] on, and pops them.
func (t *Thread) callPushed(fn Value, base int, names []string) (result Value) {
	switch fn.Kind() {
	case KindBuiltin:
		return t.callBuiltin(fn.Builtin(), withoutInstance, base, names)
	case KindType:
		if class := fn.AsType().User; class != nil {
			result = t.instantiate(class, t.args[base:], names)
			break
		}
		if fn.AsType().New == nil {
			panic(Raise(TypeError, "cannot create '%s' instances", fn.AsType().Name))
		}
		return t.callBuiltin(fn.AsType().New, withoutInstance, base, names)
	case KindFunction:
		result = t.callFunction(fn.Function(), t.args[base:], names)
	default:
		result = t.callObject(fn, t.args[base:], names)
	}
	t.args = t.args[:base]
	return result
}

// callObject calls a value through the Call of its type.
func (t *Thread) callObject(fn Value, args []Value, names []string) (result Value) {
	call := fn.Type().Call
	if call == nil {
		panic(Raise(TypeError, "'%s' object is not callable", fn.TypeName()).
			Fixf("an operator or a comma may be missing before the parenthesis, or a variable hides a function"))
	}
	t.stack += callLoad
	if t.stack > stackLoad {
		result = t.callOnNewStack(fn, args, names)
	} else {
		result = call(t, fn, args, names)
	}
	t.stack -= callLoad
	return result
}

// callOnNewStack is a function of its own, so that its closure does not make callObject allocate.
func (t *Thread) callOnNewStack(fn Value, args []Value, names []string) (result Value) {
	t.onNewStack(func() { result = fn.Type().Call(t, fn, args, names) })
	return result
}

// Callable is Python's callable(v).
func Callable(v Value) bool {
	kind := v.Kind()
	return kind == KindFunction || kind == KindBuiltin || kind == KindType || v.Type().Call != nil
}
