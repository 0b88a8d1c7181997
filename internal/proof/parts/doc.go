// Package parts establishes that a list is a sum of independent games, one for each item, and makes the rules of one
// item. It reads the code, and runs none of it. So the arithmetic on an item may be of any kind.
//
// # The theorem
//
// A position has some fields. A Claim names those that are lists of one length; the others are fixed. An item is what
// the lists have at one index. If Check accepts the claim, then for lists of every length:
//
//   - each move replaces one item by some others, or by none, and leaves the other items and the fixed fields as they
//     were, though perhaps in another order;
//   - which replacements an item has depends on that item and on the fixed fields alone.
//
// So a position is the sum of the lists that have one item each, and its Grundy value is the xor of theirs.
//
// The rules may also drop the items that fail a test, or end play when all the items pass one. That changes nothing if
// such items have no move. It cannot be read from the code, so the rules of one item raise an error wherever it is not
// so. A value that they give is thus always true. An error that the rules would raise in a label is not looked for.
//
// # How the code is read
//
// A reader walks the syntax tree with a description in place of each value (values.go). One item is singled out. A loop
// over the list has one turn, that of the singled-out item, which stands for every turn. A value is "own" if it depends
// on nothing but that item and the fixed fields. A list is described by whether it still has the items before that one
// and after it. Whatever else depends on the position is "foreign", and may be used only in a label. Each test must be
// own, and each move must be made within a turn.
//
// A turn could learn of the others in four ways, and each is ruled out:
//
//   - Through a variable. Those that a turn assigns are foreign when it begins, and after the loop. No generator or
//     function that reads one may be kept from before the loop, or be run in a later loop (loops.go).
//   - Through a list that is changed in place. The lists that the reader follows must be put back as they were
//     (changes.go). All other code may change only what it has itself just made (purity.go).
//   - Through an iterator that was made before the loop. A value that may hold one is foreign (statements.go),
//     and nothing foreign may use one (expressions.go).
//   - By not being reached. No break or return may leave the loop (loops.go).
//
// # The files
//
// claim.go has Check, which is the place to start. reader.go holds one reading. statements.go, loops.go,
// expressions.go, calls.go and comprehensions.go follow Python's syntax. endings.go reads the tests that end play.
// item_rules.go writes the rules of one item, with the changes of edits.go, and turns a position into items.
//
// Those files are trusted, and so are package effects and the Sprague-Grundy theorem. Two are not: find.go searches for
// a claim to check, and use.go puts a move in one item back into its list.
package parts
