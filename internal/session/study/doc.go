// Package study holds the operations on a game's formula: finding it, proving it, and testing a guess.
//
// A [Study] is a game and some ranges of its positions. It has four operations:
//
//   - [Study.Pattern] finds formulas, and gives a [Report].
//   - [Study.Check] tests each [Guess] of the user's, and gives a [Verdict].
//   - [Study.CheckProgram] does the same for a contest solution.
//   - [Study.Sample] draws tests for such a solution.
//   - [Study.Submission] makes a solution of the formulas that were found.
//
// A formula or a guess is about a [Subject], such as the losing positions. It is called proved only if it has a
// [Proof]. All else here is a search within a budget of time, whose many numbers are matters of tuning: they decide
// what is found, and never whether it is right.
//
// # Positions
//
// The ranges have axes, and a point is a value of each axis. The first axes may be swept settings of the rules.
// study.go makes a Study, and scope.go writes its ranges as a condition.
// box.go has the sets of points, and size.go orders them.
// draw.go and draw_kinds.go pick points at random, and habits.go keeps those to what start accepts. Where that is not
// enough, draw_accepted.go grows them from accepted ones, by the edits of edit.go and edit_values.go.
// survey.go solves the positions within the ranges. explore.go solves larger ones, by a walk (walk.go) in each of
// several directions (directions.go). changes.go finds just where a value changes.
//
// # Picking ranges
//
// choose_ranges.go picks them for a user who gave none. choose_kinds.go tries the rules on the examples of
// choose_examples.go, to learn each parameter's kind. choose_ends.go learns where its numbers begin, and
// choose_letters.go which letters it has, starting from the guess of choose_alphabet.go. choose_sizes.go has the usual
// sizes, and choose_fit.go moves those to where start takes enough positions.
//
// # Finding a formula
//
// Start at pattern.go. table.go turns solved positions into a problem for package search. pattern_prove.go looks for
// formulas that can be proved, with the help of period.go and split.go. pattern_find.go then looks for any that fit.
// mentions.go and helpers.go read the rules for features, using.go adds the user's own, and cells.go turns values
// into numbers.
// attack.go tries to refute what is found, also on positions too large to solve (attack_rules.go, attack_shrink.go),
// near those of a rare value (attack_rare.go), at the limits that the rules name (attack_named.go), and on far
// longer lists (attack_far.go).
// attack_rivals.go goes on from a formula that fails only where no position can be solved.
// prove_only.go stops as soon as there is a proof.
// confirm.go runs the text of each on every position, and says how it is known. pattern_lower.go then tries it on
// zeros and negative numbers.
//
// # Checking
//
// guess.go runs a guess, check.go compares it with the rules, and check_prove.go tries to prove it.
// check_program.go and sample.go supply the positions for package contest, which does a judge's work.
// check_rows.go spreads a program's over the ranges, and judge_tests.go writes their inputs and answers.
//
// # Proofs
//
// Finding and checking both go to package prove through proofs.go. proof_scope.go turns the ranges into its terms,
// and proof_orders.go narrows those where a formula needs it.
package study
