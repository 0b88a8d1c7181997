// Package shape writes Python values as the words of a game.Position, and reads them back.
//
// A Shape is the type that a game's positions usually have. What the shape says need not be written, so a pair of ints
// takes just two words. A position that does not fit is still written, in a longer form. Either way, two positions have
// the same words exactly when they are equal in Python, and so a solver need compare only words. (A named
// tuple and a plain one are equal in Python, as are a Counter and a dict. But they behave differently, so here they are
// different positions.)
//
// The evaluator and compiled rules must agree word for word, and saved tables hold these words. So the layout cannot
// change, and shape.go is its one description.
//
//   - shape.go: Shape, its kinds, and their layouts.
//   - long.go: the ints of two words.
//   - infer.go: Of and Join, which find a shape from sample positions.
//   - codec.go: Codec, the way in to writing (write.go) and reading (read.go).
//   - direct.go: DirectWriter, which writes a usual position without freezing it first.
//   - freeze.go: Freeze, which turns a value into one that a position can hold, and the order of such values.
//   - object.go: Object, the frozen form of a record, an enum member or a dict. class.go has its Class.
//   - classes.go: Classes, which pairs each Class with its type in one copy of the rules.
//   - thaw.go: Thaw, which turns each Object back into what the rules gave.
//   - refusals.go: why a position cannot hold some value, and what to write instead.
//   - form.go: Form, the places at which the rules gave lists and sets, and get them back (form_apply.go).
//   - text.go: Text, which writes one as a Python literal.
package shape
