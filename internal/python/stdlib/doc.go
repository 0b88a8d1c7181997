// Package stdlib is the part of Python's standard library that rules may
// import. Libraries gives the modules, for an eval.Config.
//
// A module is an eval.Library: a table with a row for each function or type. A
// row has the Python name, the signature, and the Go function that does the work:
//
//	define("heappush", "heap, item, /", heappush)
//
// The Go function gets one argument for each parameter, in the order written,
// and a method gets its instance before those. An optional parameter ends in =,
// and is the absent value if it was left out. The function raises a Python
// exception by a panic with eval.Raise. What CPython allows and this package
// does not model, it refuses by a panic with eval.Refuse.
//
// CPython is the oracle, down to which of two faults in a call is raised. So the
// order in which a function checks its arguments matters.
//
// Each module's table is at the head of the file of its name, and small_modules.go
// has copy, string, sys and __future__. Some modules go on in other files:
//
//   - collections: counter.go, defaultdict.go, deque.go, namedtuple.go and ordereddict.go
//   - fractions: fractions_arith.go
//   - functools: cache.go and partial.go
//   - itertools: combinatoric.go, groupby.go and tee.go
//   - math: math_float.go and math_int.go
//   - random: random_draws.go and twister.go
//   - datetime: timedelta.go, date_format.go; datetime.go has calendar too, as textwrap.go has pprint
//   - re: re_pattern.go and re_match.go, over package regex
//
// What is mostly classes, such as graphlib and queue, is written in Python, in the folder sources: see sources.go.
//
// The modules dataclasses and enum are in package eval, with the classes that they make.
//
// The slots of a type are filled in by an init function, since the functions in
// them refer to the type, and Go allows no such cycle in a declaration.
//
// To add a function, add a row, and a line that uses it to ../testdata/library.py,
// whose output is compared with CPython's. If it changes an argument, list it in
// package effects too.
package stdlib
