// Package builtin answers positions of the built-in games that are far beyond search.
//
// For gives the Theory of a game as it has been loaded, if one holds. A Theory is a set of functions: Work says whether
// it covers a Position, Value gives the answer, and Best and Any give moves, each as a Choice for the rules to make.
//
// theory.go has those types, and the table of games. work.go and values.go hold what the theories share, and limits.go
// stops their arithmetic on huge numbers when time is up. Each other file is one theory, with its statement, its
// conditions and its argument. Most are named for their game. These serve several:
//
//	nim.go       Nim, and the games that are Nim in disguise
//	heaps.go     octal games and their kin, by the sequences of package heap
//	shifting.go  games of a counter and a few states, by a proved period
//	rows.go      what the two games on a row of numbers share
//
// A theory knows the rules in games/ by heart: the order of a position's arguments, and those of the function move.
// To add one, write its file, give it a line in theories, and give it starts in internal/session/theory_test.go,
// which holds every theory against a search of the same rule file.
package builtin
