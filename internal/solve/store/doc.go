// Package store saves the values of a game's positions in one file, a table, and looks them up. A look-up unpacks only
// the blocks that may hold its position, so a table need not fit in memory. The layout is a stored format, which
// docs/formats.md describes:
//
//	head       Magic, and the version in 4 bytes
//	blocks     each with up to 65,536 positions and their values, packed; and among them pages, which list blocks
//	contents   JSON, packed: the game's About, and where each page lies, and each block that is on no page
//	trailer    the contents' offset in 8 bytes, size in 8, and checksum in 4
//
// Numbers are little-endian. The contents come last so that a table can be written in one pass.
//
// format.go has what the writer and the reader share. write.go has Writer, and read.go has Table.
// With packed_run.go, other processes can pack the blocks.
//
// A block is gathered (gather.go), and written as streams of varints (block.go, stream.go). Its positions are keys of
// one word where they can be (keys.go, planned by key_plan.go and put in order by sort.go), and otherwise differences
// (differences.go). Its values follow them (values.go).
package store
