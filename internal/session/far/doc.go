// Package far answers for positions that are beyond search, from proofs that it finds in the user's own rules.
//
// [New] makes a [session.Answerer]. When the session says that a position is plainly too large, that looks for a law:
// proved values of a family of positions. It keeps each for the rest of the session. What is not proved is never an
// answer.
//
// # The files
//
//   - answerer.go: the answerer, and the value of a state from those of its parts.
//   - seek.go: finding a law. family.go chooses the families of positions to try, and package study does the rest.
//   - law.go: what a law can do. automata.go and induced.go are the two kinds of proof that one may rest on.
//   - moves.go: a position's moves from the symbolic rules, which read_rules.go reads, without listing them.
//     unlisted.go uses that where there are too many, and mover.go writes each as the rules would.
//   - weigh.go: the best moves of an answer.
//   - unproved.go: what the user is told where there is no law.
//   - count.go: [Count], the outcomes of whole ranges. count_box.go takes those from automata, and
//     count_period.go from a period.
package far
