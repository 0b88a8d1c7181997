package eval

// exceptionTypes lists the built-in exceptions. It is filled as the variables below are made, which is before any init
// function runs, so that of the builtins finds it whole.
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

	AssertionError      = exceptionType("AssertionError", plainException)
	AttributeError      = exceptionType("AttributeError", plainException)
	IndexError          = exceptionType("IndexError", lookupError)
	KeyError            = exceptionType("KeyError", lookupError)
	NameError           = exceptionType("NameError", plainException)
	NotImplementedError = exceptionType("NotImplementedError", RuntimeError)
	OverflowError       = exceptionType("OverflowError", arithmeticError)
	RuntimeError        = exceptionType("RuntimeError", plainException)
	StopIteration       = exceptionType("StopIteration", plainException)
	TypeError           = exceptionType("TypeError", plainException)
	ValueError          = exceptionType("ValueError", plainException)
	ZeroDivisionError   = exceptionType("ZeroDivisionError", arithmeticError)

	importError         = exceptionType("ImportError", plainException)
	moduleNotFoundError = exceptionType("ModuleNotFoundError", importError)
	osError             = exceptionType("OSError", plainException)
	syntaxError         = exceptionType("SyntaxError", plainException)
	unboundLocalError   = exceptionType("UnboundLocalError", NameError)
	warning             = exceptionType("Warning", plainException)

	// Nothing here raises these, but rules may name them.
	_ = exceptionType("EOFError", plainException)
	_ = exceptionType("FileNotFoundError", osError)
	_ = exceptionType("FloatingPointError", arithmeticError)
	_ = exceptionType("GeneratorExit", baseException)
	_ = exceptionType("KeyboardInterrupt", baseException)
	_ = exceptionType("MemoryError", plainException)
	_ = exceptionType("RecursionError", RuntimeError)
	_ = exceptionType("SystemExit", baseException)
	_ = exceptionType("TimeoutError", osError)
	_ = exceptionType("DeprecationWarning", warning)
	_ = exceptionType("FutureWarning", warning)
	_ = exceptionType("RuntimeWarning", warning)
	_ = exceptionType("UserWarning", warning)
)

func init() {
	for _, typ := range exceptionTypes {
		setExceptionSlots(typ)
	}
}

func setExceptionSlots(typ *Type) {
	typ.New = Define(typ.Name, "*args, **fields", func(_ *Thread, args []Value) Value {
		return newException(typ, args[0].tuple(), args[1]).value()
	})
	typ.Str = exceptionStr
	typ.Repr = exceptionRepr
	typ.Attr = exceptionAttr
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

func exceptionStr(t *Thread, self Value) string { return asException(self).text(t) }

func exceptionRepr(t *Thread, self Value) string {
	return self.TypeName() + "(" + t.JoinReprs(asException(self).args) + ")"
}

func exceptionAttr(_ *Thread, self Value, name string) Value {
	e := asException(self)
	switch {
	case name == "args":
		return Tuple(e.args...)
	case name == "value" && e.Type == StopIteration:
		if len(e.args) == 0 {
			return None
		}
		return e.args[0]
	}
	return Value{}
}
