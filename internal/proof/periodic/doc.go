// Package periodic proves that the values of a rule file repeat for ever, and checks such proofs.
//
// # The theorem
//
// A Proof sorts positions into a few kinds of heap. Heap n of a kind is one position with n added to one of its ints.
// It says that from some size on each kind has the same few rules: take so many tokens, share the rest among heaps of
// certain kinds in every possible way, and leave some fixed positions beside them. It gives values for the first heaps
// of each kind, and supposes that they repeat for ever. The first position, for each input n, is taken as one more
// kind.
//
// Verify establishes:
//
//  1. The small positions have the values that are listed for them (check_small.go). These are the heaps below that
//     size, the fixed positions, and all that they lead to. The evaluator lists their moves, which must lead to
//     positions that come earlier in the list.
//  2. The rules are the file's (check_rules.go). For all n from that size on, the file raises no error at heap n, and
//     its moves are just those that the rules give. This is decided for all n at once, by package arith.
//  3. Play ends (check_values.go). Each rule lowers a rank.
//  4. The supposed values follow from the rules (check_values.go), for each heap below a bound, Proof.reach.
//  5. The values of the first positions repeat as the proof claims (verify.go).
//
// Guy and Smith's argument takes 4 from there to all heaps. Let the supposed values repeat with period p from heap e
// on, and let a rule take at most t tokens and leave at most s heaps. If n >= s(e + p) + t, each move from n leaves a
// heap of e + p or more. With p tokens fewer in that heap it is a move from n - p, which has the same value. The other
// way round, each move from n - p leaves a heap of e or more, to which p can be added. So n and n - p have the same
// options. Their supposed values are the same too, and so if that of n - p follows from the rules, so does that of n.
// Rules may ask for remainders by a modulus, which must divide p, so that none of this changes a remainder.
//
// Since play ends, values that follow from the rules at every heap are the true ones.
//
// # What is trusted
//
// The files above and proof.go; package symbolic and what it rests on; package parts, if the position is a list;
// the argument above, and the Sprague-Grundy theorem.
//
// # Finding a proof
//
// find.go leads the search. guess.go guesses the rules from the moves of a few heaps, and form.go has them put to check
// 2. small.go values the small positions, and package heap computes the other values. code.go tells whether the rules
// are those of an octal code, and answer.go reads values and moves from a finished proof.
package periodic
