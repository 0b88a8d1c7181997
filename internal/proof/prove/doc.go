// Package prove searches for the proofs that package certificate checks.
//
// A proof has three parts: a region of positions that play stays in, a rank that shows that play ends, and the values
// of all the positions of the region. New finds the first two. The values then come from a formula, with Prove, or from
// a table of solved positions, with Learn. Claim draws more conclusions from values that are already proved.
//
// The search guesses freely, and need not be trusted: each proof that it gives has passed a certificate.Checker.
//
// # The files
//
//   - prover.go: Prover, and how each proof begins and ends.
//   - region.go and rank.go: the searches for the region and for the rank.
//   - formula.go: Prove, which takes the values from the claims.
//   - refutation.go: how values that fail their check give a counterexample.
//   - learn.go: Learn, which tries ever larger tables in several systems of digits. systems.go chooses the systems,
//     table.go makes a table, and guess.go reads an automaton from one.
package prove
