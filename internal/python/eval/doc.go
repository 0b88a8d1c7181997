// Package eval runs Python. It compiles a syntax tree to Go closures, and knows nothing of games. CPython is its
// oracle: where this package cannot do what CPython does, it refuses, and no except catches a refusal.
//
// # Main types
//
// A host compiles a file to a [Program], and runs that to get a [Module], which holds the globals. It then calls into
// the module with [Module.Call] or [Module.Try]. example_test.go shows each step.
//
// A [Value] is any Python value, in two words, and its [Type] says what it can do. The operations on values are
// methods of [Thread]. They report an [Exception] by panicking, and the module turns that into an error. A [Builtin]
// is a function written in Go, a [Class] is a type written in Go, and a [Library] is a module of these.
//
// A class statement makes a Type that has a [UserClass]. Its instances keep their attributes in slots, which the class
// numbers. record.go has what a host needs to take a dataclass, a named tuple or a member of an enum apart.
//
// # Files
//
//	the host's way in    program.go, module.go, library.go, library_source.go, inspect.go
//	compiling            compile.go, then a compile_*.go for each kind of statement or expression; literal.go
//	running              thread.go, limits.go, call.go, signature.go, function.go, method.go, generator.go
//	speed                slab.go, which makes small values; shortcuts.go, for the commonest builtins; cursor.go
//	faults               exception.go, exception_types.go, unknown_name.go, standard_modules.go
//	values and types     value.go, type.go, type_hints.go, abstract_types.go, convert.go
//	user classes         class*.go, object.go, descriptors.go, super.go, record.go; dataclass*.go, enum*.go
//	operations           arith*.go, complex.go, compare.go, hash.go, item.go, attr*.go, iter*.go, sort.go, copy.go
//	writing and reading  repr.go, format*.go, number_parse.go
//	containers           dict.go, dict_view.go, set.go, set_algebra.go, range.go, slice.go, bytes*.go
//	builtins             builtins.go, builtins_iterators.go
//	methods              a *_methods.go for each type; the longer ones of str are in the other str_*.go
//
// # Adding a builtin or a method
//
// Add a row to the table at the head of builtins.go, or of the type's *_methods.go, and write its body below. (What
// must be imported, such as math.gcd, goes in package stdlib instead.) This is all of dict.get:
//
//	Define("get", "key, default=, /", dictGet),
//
//	func dictGet(t *Thread, args []Value) Value {
//		self := args[0]
//		key := args[1]
//		fallback := args[2]
//		v, _ := self.Dict().Get(t, key)
//		return v.Or(fallback).Or(None)
//	}
//
// The signature is Python's, with nothing after the = of an optional parameter. The body gets one argument for each
// parameter, after the instance if it is a method. An omitted one is the zero Value: see [Value.Or] and [Value.Given].
// Then:
//
//   - Read an argument with [ToInt], [ToStr], [ToFloat] or [Thread.Each], which raise for one of the wrong type.
//   - Return [None], and never the zero Value, if there is no result.
//   - Raise as CPython does, with panic(Raise(...)). For what is not modelled, write panic(Refuse(...)).
//   - Make the items of a small tuple or list with [Thread.NewItems], which is quicker than make.
//   - Keep within the limits: call [Thread.Work] in a loop, and [Thread.Reserve] before a large allocation.
//   - If it changes its instance or an argument, add its name to changingMethods or changingFunctions, in
//     internal/python/effects/builtins.go. Otherwise rules that use it would be taken to change nothing.
//   - If the name was refused until now, take it out of lackingAttributes (attr_special.go), lackingBuiltins
//     (unknown_name.go) or the calls of refuseBuiltins (builtins.go).
//   - Use it in a program in internal/python/testdata, and run `go test ./internal/python -update`. That records
//     what CPython prints, and holds this package to it.
package eval
