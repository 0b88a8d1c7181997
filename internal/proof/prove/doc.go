// Package prove searches for the proofs that package certificate checks.
//
// A proof has three parts: a region of positions that play stays in, a rank that shows that play ends, and the values
// of all the positions of the region. New finds the first two. The values then come from a formula, with Prove, or from
// a table of solved positions, with Learn. Claim draws more conclusions from values that are already proved.
//
// An Inducer searches for the other kind of proof, by induction, whose values are formulas.
//
// The searches guess freely, and need not be trusted: each proof that they give has passed package certificate.
//
// # The files
//
//   - prover.go: Prover, and how each proof begins and ends.
//   - region.go and rank.go: the searches for the region and for the rank.
//   - formula.go: Prove, which takes the values from the claims.
//   - refutation.go: how values that fail their check give a counterexample.
//   - learn.go: Learn, which tries ever larger tables in several systems of digits. systems.go chooses the systems,
//     table.go makes a table, and guess.go reads an automaton from one.
//   - inducer.go: Inducer. samples.go solves small positions for it, from which sampled_region.go guesses a region and
//     a rank, and sampled_values.go the values. counts.go and tree.go fit those where the claim says too little.
//   - induced.go and induced_moves.go: Induced, which gives values and moves from such a proof, at any size.
//   - saved.go: VerifySaved, which has package certificate check a proof from a file.
package prove
