package eval

import (
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

var exceptionTypes []*Type

func exceptionType(name string, base *Type) *Type {
	typ := &Type{Name: name, Base: base}
	exceptionTypes = append(exceptionTypes, typ)
	return typ
}

// The built-in exceptions.
var (
	baseException   = exceptionType("BaseException", nil)
	plainException  = exceptionType("Exception", baseException)
	arithmeticError = exceptionType("ArithmeticError", plainException)
	lookupError     = exceptionType("LookupError", plainException)

	AssertionError    = exceptionType("AssertionError", plainException)
	AttributeError    = exceptionType("AttributeError", plainException)
	IndexError        = exceptionType("IndexError", lookupError)
	KeyError          = exceptionType("KeyError", lookupError)
	NameError         = exceptionType("NameError", plainException)
	OverflowError     = exceptionType("OverflowError", arithmeticError)
	RuntimeError      = exceptionType("RuntimeError", plainException)
	StopIteration     = exceptionType("StopIteration", plainException)
	TypeError         = exceptionType("TypeError", plainException)
	ValueError        = exceptionType("ValueError", plainException)
	ZeroDivisionError = exceptionType("ZeroDivisionError", arithmeticError)

	importError         = exceptionType("ImportError", plainException)
	moduleNotFoundError = exceptionType("ModuleNotFoundError", importError)
	osError             = exceptionType("OSError", plainException)
	syntaxError         = exceptionType("SyntaxError", plainException)
	unboundLocalError   = exceptionType("UnboundLocalError", NameError)

	// NotImplementedError and the rest are made here, and not in init, so that the builtins find them.
	NotImplementedError = exceptionType("NotImplementedError", RuntimeError)

	_ = exceptionType("EOFError", plainException)
	_ = exceptionType("FileNotFoundError", osError)
	_ = exceptionType("FloatingPointError", arithmeticError)
	_ = exceptionType("GeneratorExit", baseException)
	_ = exceptionType("KeyboardInterrupt", baseException)
	_ = exceptionType("MemoryError", plainException)
	_ = exceptionType("RecursionError", RuntimeError)
	_ = exceptionType("SystemExit", baseException)
	_ = exceptionType("TimeoutError", osError)
)

func init() {
	for _, typ := range exceptionTypes {
		typ.New = Define(typ.Name, "*args, **fields", func(_ *Thread, a []Value) Value {
			return newException(typ, a[0].tuple(), a[1]).value()
		})
		typ.Str = func(t *Thread, self Value) string { return asException(self).text(t) }
		typ.Repr = func(t *Thread, self Value) string { return typ.Name + "(" + t.JoinReprs(asException(self).args) + ")" }
		typ.Attr = func(_ *Thread, self Value, name string) Value {
			switch args := asException(self).args; {
			case name == "args":
				return Tuple(args...)
			case name == "value" && typ == StopIteration:
				return append(args, None)[0]
			}
			return Value{}
		}
	}
}

// newException is a call of an exception's type. Some of CPython's keep their arguments in fields of their own.
func newException(typ *Type, args []Value, fields Value) *Exception {
	takesFields := typ == AttributeError || typ.IsSubtype(NameError) || typ.IsSubtype(importError)
	readsArgs := typ.IsSubtype(osError) || typ == syntaxError
	switch {
	case takesFields && !fields.IsAbsent(), readsArgs && len(args) > 1:
		panic(Refuse("%s takes only a message in rules", typ.Name).Fixf("put the rest into the message"))
	case !fields.IsAbsent():
		panic(Raise(TypeError, "%s() takes no keyword arguments", typ.Name))
	}
	return RaiseWith(typ, args...)
}

// Exception is a Python exception. An error from a Module is a *diag.Error; if
// an exception escaped, errors.As finds it.
type Exception struct {
	Type *Type // first, which makes this an instance as a Class's are

	args  []Value
	fix   string
	fatal *diag.Error // a limit or a refusal, which no except catches
	trace []call      // innermost first
}

type call struct {
	function string
	at       site
}

// Raise makes a Python exception. It is written `panic(eval.Raise(...))`, so that Go sees that control ends.
func Raise(typ *Type, format string, args ...any) *Exception {
	return RaiseWith(typ, Str(fmt.Sprintf(format, args...)))
}

// RaiseWith is Raise for an exception with given arguments, such as a KeyError's key.
func RaiseWith(typ *Type, args ...Value) *Exception {
	return &Exception{Type: typ, args: args[:len(args):len(args)]}
}

// Refuse is Raise for what CPython does and this evaluator does not. No `except` catches it.
func Refuse(format string, args ...any) *Exception {
	return &Exception{fatal: diag.Inputf(format, args...)}
}

// Fixf says what to do about the exception, and returns e.
func (e *Exception) Fixf(format string, args ...any) *Exception {
	e.fix = fmt.Sprintf(format, args...)
	return e
}

// suggest offers the nearest of some names as the fix.
func (e *Exception) suggest(name string, known []string) *Exception {
	if near := diag.Nearest(name, known); near != "" {
		e.Fixf("did you mean %s?", near)
	}
	return e
}

func (e *Exception) Error() string {
	if e.fatal != nil {
		return e.fatal.Message
	}
	return strings.TrimSuffix(e.Type.Name+": "+e.Message(), ": ")
}

// Message is Python's str(e), cut if it is long.
func (e *Exception) Message() string { return describe(e.text) }

func (e *Exception) text(t *Thread) string {
	switch {
	case len(e.args) == 0:
		return ""
	case len(e.args) > 1:
		return t.Repr(Tuple(e.args...))
	case e.Type == KeyError:
		return t.Repr(e.args[0])
	}
	return t.Str(e.args[0])
}

func (e *Exception) value() Value { return pointerValue(KindObject, e) }

func asException(v Value) *Exception {
	if v.Kind() != KindObject || !v.Type().IsSubtype(baseException) {
		return nil
	}
	return (*Exception)(v.p)
}

// mostCallers is how many calls around the fault a report names.
const mostCallers = 3

// report turns an exception that reached the host into a diagnostic.
func (m *Module) report(e *Exception) *diag.Error {
	err := e.fatal
	if err == nil {
		err = &diag.Error{Message: e.Error(), Cause: e}
	}
	if e.fix != "" {
		err.Fix = e.fix
	}
	for i, c := range e.trace {
		place := m.place(c.at)
		if i == 0 {
			err.At(place)
		} else if callee := e.trace[i-1].function; len(err.Notes) < mostCallers && callee != c.function && callee != genexprName {
			err.Notef("%s was called at %v", callee, place)
		}
	}
	return err
}
