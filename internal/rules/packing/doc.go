// Package packing turns the words of a position, as package shape lays them out, into a key of a few words.
//
// A Plan says how. It is learned from sample positions: a string of thirty pluses and minuses takes thirty bits, a set
// of a board's cells takes a bit for each cell, and what never changes takes none. A position that is unlike the
// samples has no key, and the plan is then widened.
//
// Package lower makes machine code that reads and writes the keys of a plan directly. It must agree with this package
// bit for bit. Keys are never stored, so the forms can change from one release to the next.
//
//   - plan.go: Plan and Learn, the way in.
//   - field.go: Field, which is the plan of one part of a position, and the forms that it can take.
//   - numbers.go: Numbers, the ints or letters that a field allows, and Universe, the members that a set may have.
//   - learn.go: widening fields to hold a sample.
//   - arrange.go: choosing the form of each field, and its bits.
//   - pack.go and unpack.go: from words to a key, and back.
//   - lengths.go: the one length that a position's words leave out.
package packing
