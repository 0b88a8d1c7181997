package eval

import (
	"context"
	"io"
	"iter"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// This file fixes the signatures whose bodies are still to come.

// Thread is the state of the one goroutine that runs a module. Its methods, and
// Raise, report a Python exception or a limit by panicking, so they are for use
// within a Builtin, a Type's slot or Module.Try.
type Thread struct{}

// Op is an operator.
type Op uint8

// The operators.
const (
	Add Op = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	MatMul
	Neg
	Pos
	Invert
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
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
}

func (b *Builtin) Value() Value { return pointerValue(KindBuiltin, b) }

// Library is a module written in Go, which Python code can import. It is shared between goroutines.
type Library struct {
	Name      string
	Functions []*Builtin
	Types     []*Type          // each under its Name
	Values    map[string]Value // immutable ones
	// Refused gives, for each name that CPython's module has and this lacks on purpose, the
	// reason. Importing such a name succeeds; using it is refused.
	Refused map[string]string
}

// The built-in exceptions.
var (
	TypeError, ValueError, IndexError, KeyError, AttributeError, OverflowError, ZeroDivisionError,
	RuntimeError, StopIteration, AssertionError, NameError *Type
)

// Raise raises a Python exception. It is written `panic(eval.Raise(...))`, so that Go sees that control ends.
func Raise(typ *Type, format string, args ...any) *Exception { return nil }

// RaiseWith is Raise for an exception with given arguments, such as a KeyError's key.
func RaiseWith(typ *Type, args ...Value) *Exception { return nil }

// Refuse is Raise for what CPython does and this evaluator does not. No `except` catches it.
func Refuse(format string, args ...any) *Exception { return nil }

// Exception is a Python exception. An error from a Module is a *diag.Error; if an exception
// escaped, errors.As finds it.
type Exception struct{ Type *Type }

func (e *Exception) Error() string                              { return "" }
func (e *Exception) Message() string                            { return "" } // str(e)
func (e *Exception) Fixf(format string, args ...any) *Exception { return e }

// Next gives the next item of an iteration, or false at its end.
type Next func() (Value, bool)

// IteratorType makes the type of a kind of iterator, such as itertools.chain. Set its New and Statics in an init function.
func IteratorType(name string) *Type { return nil }

// NewIterator makes a Python iterator. Once next has returned false it is not called again.
func NewIterator(typ *Type, next Next) Value { return None }

func (t *Thread) Iter(iterable Value) Next                    { return nil }
func (t *Thread) Each(iterable Value, yield func(Value) bool) {}
func (t *Thread) Collect(iterable Value) []Value              { return nil } // a new slice
func (t *Thread) Call(fn Value, args ...Value) Value          { return None }
func (t *Thread) Equal(a, b Value) bool                       { return false } // a is b or a == b, as containers compare
func (t *Thread) Less(a, b Value) bool                        { return false }
func (t *Thread) Compare(op Op, a, b Value) bool              { return false }
func (t *Thread) Hash(v Value) int64                          { return 0 }
func (t *Thread) Repr(v Value) string                         { return "" }
func (t *Thread) Str(v Value) string                          { return "" }
func (t *Thread) Binary(op Op, a, b Value) Value              { return None }
func (t *Thread) InPlace(op Op, a, b Value) Value             { return None }
func (t *Thread) Unary(op Op, v Value) Value                  { return None }
func (t *Thread) Abs(v Value) Value                           { return None }
func (t *Thread) Len(v Value) int                             { return 0 }
func (t *Thread) Contains(container, item Value) bool         { return false }
func (t *Thread) GetItem(container, key Value) Value          { return None }
func (t *Thread) SetItem(container, key, v Value)             {}
func (t *Thread) DelItem(container, key Value)                {}
func (t *Thread) GetAttr(v Value, name string) Value          { return None }
func (t *Thread) Sort(items []Value, key Value, reverse bool) {}             // key may be absent or None
func (t *Thread) Append(items []Value, v Value) []Value       { return nil } // append, within the memory limit
func (t *Thread) Work(steps int)                              {}             // counts work, and checks time, memory and cancellation now and then
func (t *Thread) Reserve(count, size int)                     {}             // before allocating count things of size bytes; safe from overflow
func (t *Thread) Long(work func())                            {}             // runs long Go work (math/big) that uses no Thread, interruptibly
func (t *Thread) Nested(work func())                          {}             // guards Go recursion over nested values
func (t *Thread) SetMaxDigits(digits int)                     {}             // sys.set_int_max_str_digits
func Callable(v Value) bool                                   { return false }
func ToInt(v Value) int                                       { return 0 }    // an int or bool; TypeError or OverflowError
func ToFloat(v Value) float64                                 { return 0 }    // any number; TypeError or OverflowError
func FloatToInt(x float64) Value                              { return None } // truncates; ValueError or OverflowError
func Describe(v Value) string                                 { return "" }   // repr for messages: needs no Thread, never fails, cut if long

// CallNamed is Call where the last len(names) arguments are keyword arguments.
func (t *Thread) CallNamed(fn Value, args []Value, names []string) Value { return None }

// Range is a range whose bounds fit in 64 bits.
type Range struct{ Start, Stop, Step int64 }

func (r Range) count() uint64 { return 0 }
func (r Range) Value() Value  { return None }

// Set holds the members of a set or frozenset. The zero Set is empty.
type Set struct{}

func (s *Set) Value() Value                { return None }
func (s *Set) Frozen() Value               { return None } // s must not change afterwards
func (s *Set) Len() int                    { return 0 }
func (s *Set) Add(t *Thread, v Value)      {}
func (s *Set) Has(t *Thread, v Value) bool { return false }
func (s *Set) All() iter.Seq[Value]        { return nil }

// Dict holds the entries of a dict in order of insertion. The zero Dict is empty.
type Dict struct {
	Subtype *Type // nil for a plain dict; its Base is DictType
	Extra   Value // for the subtype's use, such as a default factory
}

func (d *Dict) Value() Value                              { return None }
func (d *Dict) Len() int                                  { return 0 }
func (d *Dict) Get(t *Thread, key Value) (Value, bool)    { return None, false }
func (d *Dict) Set(t *Thread, key, v Value)               {}
func (d *Dict) Delete(t *Thread, key Value) (Value, bool) { return None, false }
func (d *Dict) Pop(last bool) (key, v Value, ok bool)     { return }
func (d *Dict) Update(t *Thread, source Value)            {}             // from a dict or pairs; absent is nothing
func (d *Dict) Copy(t *Thread) *Dict                      { return nil } // keeps Subtype and Extra
func (d *Dict) Clear()                                    {}
func (d *Dict) All() iter.Seq2[Value, Value]              { return nil }

// Program is a checked rule file. It is safe to share between goroutines.
type Program struct{}

func Compile(file string, source []byte) (*Program, error) { return nil, nil }
func (p *Program) Doc() string                             { return "" }
func (p *Program) Parameters() []string                    { return nil } // names that Config.Overrides may hold, in order

// Config says how to run a program.
type Config struct {
	Libraries []*Library
	Print     io.Writer        // nil discards
	Overrides map[string]Value // lists, sets and dicts are copied for each module
	Limits    game.Limits      // Memory, MaxCalls and CallTimeout apply
}

// Run runs the top level, and returns a new module, for use by one goroutine at a time.
func (p *Program) Run(ctx context.Context, config Config) (*Module, error) { return nil, nil }

// NewModule makes a module with no code, to compile expressions against.
func NewModule(ctx context.Context, config Config) *Module { return nil }

type Module struct{}

func (m *Module) SetContext(ctx context.Context)              {}
func (m *Module) Global(name string) (Value, bool)            { return None, false }
func (m *Module) Globals() []string                           { return nil }
func (m *Module) Call(fn Value, args ...Value) (Value, error) { return None, nil }
func (m *Module) Try(work func(t *Thread)) error              { return nil }          // one call into the rules; may nest
func (m *Module) Origin() diag.Place                          { return diag.Place{} } // the yield or return that gave the latest value

// CallEach calls fn and passes yield each item of the result, until it returns false. A false result (None) has no items.
func (m *Module) CallEach(fn Value, args []Value, yield func(Value) bool) error { return nil }

// Lambda compiles an expression as the body of a function of the given parameters ("n", "*heaps").
// A name is a parameter, else a global of the module, else in extra, else a builtin.
func (m *Module) Lambda(file, expression string, parameters []string, extra map[string]Value) (Value, error) {
	return None, nil
}

// Members returns what the library exports, by name; Value returns it as a Python module.
func (l *Library) Members() map[string]Value { return nil }
func (l *Library) Value() Value              { return None }

// AsLibrary returns the library that v is the module of, or nil.
func (v Value) AsLibrary() *Library { return nil }

// Function is a function defined in Python.
type Function struct{}

type ParameterKind uint8

const (
	PositionalOnly ParameterKind = iota
	Positional
	VarPositional
	KeywordOnly
	VarKeyword
)

type Parameter struct {
	Name       string
	Kind       ParameterKind
	Default    Value  // absent if there is none
	Annotation string // source text
}

// Unwrap returns the Python function that v is, or that it wraps (the attribute __wrapped__), or nil.
func (m *Module) Unwrap(v Value) *Function { return nil }

func (f *Function) Value() Value            { return None }
func (f *Function) Name() string            { return "" }
func (f *Function) Parameters() []Parameter { return nil }
func (f *Function) Place() diag.Place       { return diag.Place{} }
func (f *Function) Node() syntax.Node       { return nil } // *syntax.FunctionDef or *syntax.Lambda
func (f *Function) IsGenerator() bool       { return false }

// Lookup returns the present value of a name that is not local to f: from its closure, else a global, else a builtin.
func (f *Function) Lookup(name string) (Value, bool) { return None, false }

// LookupBuiltin returns the builtin of this name, to compare a value against with ==.
func LookupBuiltin(name string) (Value, bool) { return None, false }

// Rebound reports whether any function of the module assigns this global.
func (m *Module) Rebound(name string) bool { return false }
