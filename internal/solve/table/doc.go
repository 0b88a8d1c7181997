// Package table holds what the full solvers share: how a position becomes a number, how a value
// becomes a word, and the table that maps the one to the other.
//
// Values. A solved position's value is one word, which a Codec writes and reads (word.go, codec.go).
// A Combiner finds a position's word from those of its successors (combine.go).
//
// Numbers. A Box bounds the words of some positions (box.go), and a Layout numbers all the positions in a
// box (layout.go). Positions that no layout can number are spelled out in an arena (arena.go).
//
// The Table (table.go) keeps a cell for each position, and many workers fill it at once. A solver hands it
// a position's moves, and gets an entry for each (entries.go). If the table refuses them, the solver
// pauses its workers and asks for one that is larger, or of another form (reshape.go).
package table
