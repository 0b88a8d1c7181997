// Package search finds a short formula that fits a table of values. It knows nothing of games.
//
// The caller poses a [Problem], whose rows give the variables' values and the value to explain. [Find] returns a
// [Finding]. "Short" means of low cost: see [formula.Term]. Throughout, a bound is a cost that a formula must stay below.
//
// # From the outside in
//
//   - problem.go has the types that callers see.
//   - find.go runs fits of growing effort, and tests the result of each on rows that the fit has not seen.
//     evidence.go says whether the rows are enough to believe it.
//   - reason.go looks for the structure of the table, on a second core (beside.go). See below.
//   - telling.go picks the rows that would test a formula hardest, and lessons.go says what a miss has learned.
//   - fit.go is one fit. It works on a sample of the rows, and tests its guesses on the others (sample.go, rowset.go).
//
// # Within one fit
//
// A fit first looks for structure: a period or growing zones of one variable (sequence.go), or a sum of independent
// heaps (sums.go). Then it searches:
//
//  1. views.go makes lists from the variables, such as sorted(heaps).
//  2. features.go sums those up as Ints, such as max(heaps). bodies.go has what it can say of each item.
//  3. enumerate.go combines the features into terms, from the cheapest.
//  4. atoms.go turns terms into simple tests, such as n % 3 == 0. equations.go adds tests that equate two terms.
//  5. logic.go joins atoms into a condition, by the cases that branches.go proposes. numeric.go finds an Int instead,
//     perhaps as the best of a few (extremes.go). Both may use a table of remainders (residues.go).
//
// Last, exceptions.go mends a formula that is wrong on a few small numbers, and oddness.go charges it for tricks.
//
// # Reasoning
//
// symmetry.go finds the lists whose order does not matter. sources.go reads lists, pairs and numbers off strings,
// trees, graphs and grids, and pairs.go joins two. wide.go makes thousands of features of those, with what the rules
// mention (mentions.go) and what people say of an item (items.go) or of a row that is cut (cuts.go), and pool.go
// evaluates them. Then each of these methods leaves at most a problem over a few Ints, which gets a search of its own:
//
//   - heaps.go splits the value into a sum over items, pairs or segments, and part.go poses one of those.
//   - linear.go fits it exactly as a weighted sum of features, with the algebra of span.go. balance.go does so
//     for a condition.
//   - deciding.go and select.go find a few features that decide it, and reduce.go poses it over those.
//   - folds.go learns the step of an accumulator, and machine.go the states of a small automaton.
//   - recursions.go learns how the value follows from that at a quotient, or at the next step of Euclid's algorithm.
//   - cases.go gives each side of a simple condition a search of its own, and openings.go the rows that are left by a
//     first case that a fit has found.
//   - offsets.go takes a total off a score, and searches for the correction that is left.
//   - restate.go drops an Int that does not matter, or puts two in order.
//
// Once a search is done, polish.go looks for plainer parts of a long formula.
//
// # The catalog
//
// If those fail, catalog.go lists tens of thousands of features by the grammar of pipeline.go. consult.go hands them to
// the methods above, and to those of exact.go, which find a comparison or a parity.
//
// The search is heuristic, and its limits and weights are matters of tuning. None of them can make a formula wrong,
// since fit.offer tests each on every row. They count work and not time. But a fit runs beside the reasoning, so
// where both find a formula, the quicker may decide which is given.
package search
