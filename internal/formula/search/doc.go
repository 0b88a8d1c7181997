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
//  5. logic.go joins atoms into a condition, by the cases that branches.go proposes. numeric.go finds an Int instead.
//     Both may use a table of remainders (residues.go).
//
// Last, exceptions.go mends a formula that is wrong on a few small numbers.
//
// The search is heuristic, and its limits and weights are matters of tuning. None of them can make a formula wrong,
// since fit.offer tests each on every row. They count work and not time, so that every machine finds the same formula.
package search
