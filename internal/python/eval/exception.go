package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// exceptionTypes lists the built-in exceptions, for the builtins.

// Exception is a Python exception. An error from a Module is a *diag.Error; if
// an exception escaped, errors.As finds it.
type Exception struct {
	Type          *Type // first, which makes this an instance as a Class's are
	instanceState       // next, which makes one of a user class an object

	args  []Value
	fix   string
	fatal *diag.Error // a limit or a refusal, which no except catches
	trace []call      // innermost first
}

// call is a line of a trace: a function, and how far it had got.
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
	return &Exception{Type: typ, args: slices.Clip(args)}
}

// Refuse is Raise for what CPython does and this evaluator does not. No `except` catches it.
func Refuse(format string, args ...any) *Exception {
	return &Exception{fatal: diag.Inputf(format, args...)}
}

// Fixf says what to do about the exception, and returns e.
func (e *Exception) Fixf(format string, args ...any) *Exception {
	e.fix = fmt.Sprintf(format, args...)
	if e.fatal != nil {
		e.fatal.Fixf(format, args...) // so that it has any diag.Option among the arguments as data
	}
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
func (e *Exception) Message() string {
	// A search for positions fails a bare assert many thousand times, and describe is slow.
	if len(e.args) == 0 && e.Type == AssertionError {
		return ""
	}
	return describe(func(t *Thread) string {
		if e.Type != nil && e.Type.User != nil {
			return t.Str(e.value())
		}
		return e.text(t)
	})
}

// text is Python's str(e).
func (e *Exception) text(t *Thread) string {
	switch {
	case len(e.args) == 0:
		return ""
	case len(e.args) > 1:
		return t.Repr(Tuple(e.args...))
	case e.Type.IsSubtype(KeyError):
		return t.Repr(e.args[0])
	}
	return t.Str(e.args[0])
}

func (e *Exception) value() Value { return pointerValue(KindObject, e) }

// asException returns the exception that v is, or nil.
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
	trace := m.ownCalls(e.trace)
	if len(trace) > 0 {
		err.At(m.place(trace[0].at))
	}
	for i := 1; i < len(trace) && len(err.Notes) < mostCallers; i++ {
		callee, caller := trace[i-1], trace[i]
		isRecursion := callee.function == caller.function
		if !isRecursion && callee.function != genexprName {
			err.Notef("%s was called at %v", callee.function, m.place(caller.at))
		}
	}
	return err
}
