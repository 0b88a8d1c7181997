// Package automaton holds finite automata that stand for sets of tuples of natural numbers.
//
// An automaton reads the numbers of a tuple side by side, one digit of each at a time, from the most significant.
// Each number lies on a track, and a symbol is one column of digits. In binary, the pair (5, 3) is three symbols:
//
//	track 0    1 0 1
//	track 1    0 1 1
//	symbol     1 2 3     the digit of track 0, plus 2 times the digit of track 1
//
// Every linear constraint has such an automaton. So do the "and", "or", "not" and "there is" of sets that have one.
// It is easy to see whether an automaton accepts anything, and so any statement built from those can be decided.
//
// # What holds of every automaton
//
// Proofs rest on this package. Each operation takes these four things of its arguments, and keeps them true of its
// result. Adopt establishes them for a table that comes from outside.
//
//  1. It accepts only words that its System would write, apart from leading zeros.
//  2. Leading zeros make no difference. With 1, that means it accepts either all ways to write a tuple, or none.
//  3. Every state can be reached from state 0. So it accepts something exactly when some state is accepting.
//  4. No two states accept the same words. So at most one state is dead.
//
// Tracks have names, which are ints, and two automata are combined by those names. An automaton takes no notice of
// a track that it does not have: any number will do there.
//
// # The files
//
//   - system.go: System, a way to write numbers as digits.
//   - dfa.go: DFA, the automaton itself, and what can be read from one.
//   - engine.go: Engine, which makes automata; its limits; and Try and Fail, by which work gives up.
//   - explore.go and minimal.go: making an automaton from a step function, and merging its equal states.
//   - linear.go and relations.go: the automata of linear constraints, and of relations between digits.
//   - boolean.go: and, or and not.
//   - exists.go: "there is".
//   - long.go: running an automaton on numbers of any size. listing.go: numbering what one accepts.
//   - box.go: counting what one accepts within bounds.
package automaton
