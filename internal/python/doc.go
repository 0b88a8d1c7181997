// Package python has no code of its own. The packages below it are Grundy's own Python:
//
//	syntax   parses a file, and finds the scope of each name
//	params   matches the arguments of a call to the parameters of a function
//	eval     runs the code, and has the builtins and their methods
//	stdlib   has the modules that the code may import
//	regex    matches regular expressions, for the module re
//	effects  tells whether a function changes anything
//
// The tests here run them together. Each testdata/*.py must print what CPython prints, which is kept beside it as a
// .out file. `go test ./internal/python -update` writes those files anew.
package python
