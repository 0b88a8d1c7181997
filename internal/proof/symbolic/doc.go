// Package symbolic runs a game's rules on a position whose ints are unknown, and gives what the rules mean as
// statements of arithmetic. The certificate checker believes those statements, so a mistake here is a false proof.
//
// # What is claimed
//
// Begin runs start, Start.Game runs canonical, result and moves, and Start.Read runs a formula. Each either refuses,
// through automaton.Fail and with the line that it could not follow, or gives terms and conditions over the unknowns.
// One of those conditions is a fault. Give the unknowns any values, within their bounds, at which the fault does not
// hold. Then Python, run on those values, ends without an error, and:
//
//   - Start.Parts are the position that start gives, wherever Start.Holds holds;
//   - Game.Rep is what canonical gives (its fault is Game.RepFault);
//   - Game.Final says what result gives;
//   - where result gives None, the states that Game.Moves lead to are exactly those that moves gives;
//   - Formula.Holds or Formula.Value is the value of the formula.
//
// Nothing is claimed where a fault holds, so a proof must first rule those positions out. A fault may hold at more
// positions than Python fails at, which can only lose a proof. Nothing is claimed of the moves' order or labels, or of
// how often one is listed, since those do not change who wins. Time and memory are taken to have no limit. A
// position is taken to be its ints: the rules are run on tuples and ints, even if a move gave a list or a bool.
//
// Outline, Start.ReadStart and Start.ReadStep make the same claim for a Reading, which follows more: see reading.go.
//
// The claim rests on package arith, on the evaluator, which works out whatever does not depend on the position, and on
// package effects, which shows that the rules keep nothing from one call to the next. The tests compare the moves and
// the faults with the evaluator's, for written and for random rules.
//
// # How it works
//
// A machine walks the syntax tree as an interpreter does, but an int is an arith.Term and a bool is an *arith.Cond.
// It departs from Python in these ways. The file that is named gives the argument for each.
//
//   - Both arms of an if run, each on its own path, and a variable has a layer for each assignment (path.go,
//     variables.go).
//   - A loop of unknown length runs once, for an unknown turn (loops.go). What it adds to a list is one item that
//     stands for many (sequence.go).
//   - The members of a set are not taken in Python's order (iterate.go).
//   - A generator runs to its end as soon as it is made (generators.go).
//   - A list is frozen where a change to it could be missed (frozen.go).
//   - In a list of any length one heap is singled out, and stands for each in turn (heaps.go).
//   - In a Reading, a division by an unknown is a new unknown (divisions.go). A list of any length may instead be a few
//     items between blocks of others (blocks.go, block_changes.go), which are known through folds (folds.go), and for
//     which a loop takes no turn (turns.go). running_totals.go, picks.go and ends.go read some idioms in those terms.
//     places.go follows what depends on an item's place, and made_lists.go a list or a set that start makes of a range.
//   - A cell may stand for None (optional.go).
//   - A negative operand of &, | or ^ is taken as the complement of one that is not negative (bits.go).
//   - The letters of a string that depends on the position are not followed (text.go).
//
// # The way through the files
//
// The ways in are scope.go, start.go, game.go and formula.go, and layout.go turns positions into cells and back.
// reading.go and hypothesis.go are those for a proof by induction, and cell_names.go serves the search for one.
// concrete.go and arrangement.go do that for real positions, where a proof is used.
// exclusions.go says which inputs an assert in start takes out of the scope.
// families.go is the way in for proofs of periods.
// sites.go finds the line of a move or an error, for messages.
// machine.go holds one run. values.go lists the kinds of value, known.go passes them to and from the evaluator, and
// cases.go joins and splits them by conditions.
//
// Python's syntax is followed in stmt.go, assign.go, loops.go, while.go, expr.go, call.go and arguments.go, and its
// operations in operators.go, compare.go, subscript.go, iterate.go and methods.go. builtins.go lists the functions
// that can be followed, and totals.go and iterators.go hold most of them. effects.go guards the little code that the
// machine does not run itself.
package symbolic
