// Package formula holds the expressions that describe a game's values. It evaluates them over many positions at once,
// and writes them in Python, C++ and Go.
//
// An [Op] is an operation: its meaning, its cost and its spelling in each language, all in one place. A [Term] is an Op
// applied to other terms. A [Frame] holds some positions, and evaluates a term on them. [Source] makes a term into a
// function that a user can paste into a program. Package search, in the folder below, finds the terms.
//
// # The machinery
//
//   - op.go and term.go have the types, and leaves.go the variables and constants.
//   - frame.go and frame_rows.go evaluate a term.
//   - parts.go names the parts of a long term, and tidy.go rewrites one that was put together from parts.
//   - print.go writes a term, and explains the templates in which operations are spelled.
//   - source.go writes whole functions. helpers.go adds the definitions that those need, from the folder helpers.
//   - program.go writes a whole contest solution, in a language's dialect.go. answer.go reads what its judge prints,
//     and answer_text.go the words and the choices in that.
//     hoist.go keeps it quick, growth.go bounds its numbers, and widen.go gives those enough bits.
//
// # The operations
//
//   - arithmetic.go has those on two Ints, and functions.go those on one.
//   - compare.go compares Ints, and logic.go joins Bools.
//   - tables.go lists numbers outright, zones.go has intervals that grow, and accepts.go runs an automaton.
//   - summaries.go makes an Int or a Bool of a list, and lists.go makes a list of a list.
//   - scans.go has folds, stacks and the other operations that go along a list.
//   - windows.go has the sums of a list's windows, and of what lies before and after each place.
//   - recursion.go has the folds that stand for a recursion on an Int, or on a pair.
//   - text.go has the operations on strings, and letters.go those that read letters as numbers.
//   - rows.go has those on pairs and grids, and graphs.go those on lists of edges.
//   - borrowed.go has those that call the user's own functions.
//
// A new operation needs a term in everyOp, in the tests, which hold its meaning against its spelling in each language.
package formula
