// Package input reads what users type: positions, ranges, settings and expressions.
//
// A Reader reads one word as a Python value (word.go), or as Grundy's JSON (json.go, json_objects.go). classes.go
// reads records and enum members. An Entry (entry.go) is the function that a position fills. position.go makes its
// arguments of a line's words, and reading.go lists the ways to do so where there are several.
//
// For a table, ranges.go reads LOW..HIGH, and term.go makes an Axis (axis.go) of each word. kinds.go has the axes
// of permutations, trees, graphs and grids. setting.go reads the
// values of parameters. expression.go compiles Python that may call the functions of helpers.go.
package input
