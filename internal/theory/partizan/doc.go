// Package partizan computes the values of short partizan games in normal play: their canonical forms.
//
// A Store (store.go) holds each Value (value.go) once, so two values are equal exactly when their pointers are.
// A number plus ups plus a star is held as those three, and its options are made only if they are needed.
// number.go has the dyadic numbers, which never overflow.
//
// Work on a store runs within Store.Try, which turns a limit that is reached deep in a recursion into an error:
//
//	compare.go        the order of values, and the outcome classes
//	canonical.go      a value from its options; options.go says why each is kept or dropped
//	sum.go            sums and negatives
//	thermograph.go    thermographs, means and temperatures; wall.go has the broken lines that they are made of
//	atomic_weight.go  the atomic weight of an all-small game
//	print.go          CGSuite's plain notation; names.go finds the values that have a short name in it
//	parse.go          expressions in that notation; parse_atom.go reads their numbers, arrows and positions
//	facts.go          all that is said of one value, as text
//
// A Search (search.go) finds the values of a game's positions from its moves. It keeps them in a table (table.go),
// under packed keys where the game allows (packing.go).
//
// The definitions are those of Siegel's Combinatorial Game Theory, chapter II.
package partizan
