// Package table holds what the full solvers share: how a position becomes a number, how a value
// becomes a word, and the table that maps the one to the other.
//
// Values. A solved position's value is one word, which a Codec writes and reads (word.go, codec.go).
// A Combiner finds a position's word from those of its successors (combine.go).
//
// Numbers. A Box bounds the words of some positions (box.go), and a Layout numbers all the positions in a
// box (layout.go). Positions that no layout can number are spelled out in an arena (arena.go).
//
// The Table (table.go) keeps a cell for each position (cells.go), and many workers fill it at once. A solver hands it
// the moves of one position (entries.go) or of many (batch.go, look_up.go), and gets an entry for each. If the table
// refuses them, the solver pauses its workers and asks for one of another form (reshape.go, move.go), or a larger one
// (resize.go). reader.go reads many positions back, and list.go goes through them all. Wide positions are found by
// their hashes (wide.go).
//
// The quickest form with slots is the narrow one (narrow.go, and in assembly narrow_amd64.s). It holds a short code in
// place of each value (palette.go). A long table is a narrow one for positions of a few large words (long.go).
package table
