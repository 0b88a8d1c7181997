// Package certificate holds proofs as data, and checks them against a game's rules.
//
// # The theorem
//
// If Verify accepts a Proof, then for all inputs in its scope, however large, the rules raise no error, play ends, and
// each of its claims is true of the first position.
//
// A position is a fixed number of ints, its cells. A state is one position, or a sum of several. Write rep(p) for the
// canonical form of p, which is p itself if the rules have no canonical. The value of p is by definition that of
// rep(p), so result and moves are asked only about representatives, the positions with rep(p) = p.
//
// A Proof supplies a set of positions called the region, a rank, and supposed values. The checker establishes:
//
//  1. No errors (region.go). start raises none in the scope, canonical none in the region, and result and moves none
//     at a representative in the region.
//  2. The region is closed (region.go). It holds each first position. With p it holds rep(p), which is a
//     representative. With a representative it holds each position of each state that a move leads to.
//  3. Play ends (rank.go). If a move from a representative r in the region leads to q, then rep(q) has a lower rank
//     than r. The rank cannot fall in this way for ever.
//  4. The values follow (values.go). At each p in the region, the supposed value is the one that the laws of the game
//     give for rep(p), if the positions that its moves lead to have their supposed values.
//  5. The claims agree (claims.go). For all inputs in the scope, each claim raises no error, and says what the supposed
//     values say of the first position.
//
// These give the theorem. By 2, play from a first position stays in the region. So by 1 it raises no error, and by 3
// it ends. Now suppose that the supposed value is not the true one at some p in the region. By 4, it is then also wrong
// at some q that a move from rep(p) leads to, and by 2 that q is in the region. The same holds of q, and so on for
// ever, which 3 rules out. So all the supposed values are true, and by 5 so are the claims.
//
// Sums take one more fact, the Sprague-Grundy theorem: in normal play, the Grundy value of a sum is the xor of those
// of its parts, and the player to move loses exactly when it is 0. A list of any length whose items are independent is
// such a sum. The checks are then made on the game of one item, and a claim must be the xor of a formula for each item.
//
// # How a check is made
//
// Each check is about infinitely many positions. The checker writes what would break it as a statement of arithmetic,
// and has package arith decide that no numbers make that statement true. It samples nothing, searches for nothing and
// solves no position. A check that fails ends the work with automaton.Fail, and so does running out of time or room.
//
// # Proofs by induction
//
// A Proof may have an Induction in place of its automata: the region and the values are then Python expressions. The
// theorem, the five checks and the argument are the same (induction.go), with two differences.
//
// A position may hold a list of any length. A few of its items are singled out, and the rest are known only through
// folds, such as their sum. Any one move shows itself when the items that it touches are singled out, so whatever must
// hold of every move is checked for unknown items and unknown folds. To show that some move wins, the checker supposes
// that none does, whichever items are singled out, and finds that no list has such items (lists.go).
//
// And a quotient, a remainder or a product of two unknowns is a further unknown. Of all these unknowns the checker
// knows only a few lemmas, which are stated at the heads of divisions.go, lists.go, places.go, ranges.go and
// residues.go. facts.go applies them. So a check may fail though the formula is right, but none passes if it is wrong.
//
// # What is trusted
//
//   - This package, but for file.go.
//   - Package symbolic, to turn the rules and the formulas into statements that mean what Python means, and to refuse
//     what it cannot. It in turn trusts the Python parser and evaluator, and package rules to load the file.
//   - Package arith, to turn a statement into the automaton of the numbers that make it true.
//   - Package automaton, to combine automata.
//   - The argument above, the lemmas, and the Sprague-Grundy theorem.
//
// Nothing in a Proof is trusted, and so neither is whatever found it: package prove, the search for formulas, and the
// solvers. But a Proof chooses its own scope and claims, and the scope may even be empty. So whoever reports that one
// holds must show both.
//
// # The files
//
// proof.go has the data, and file.go saves and loads it. verify.go has Verify, which is the place to start reading, and
// the Checker that the checks share. Package prove uses a Checker too, to try values one after another.
package certificate
