// Package arith holds statements about ints of any size, and decides them with automata.
//
// A variable is the number on a track of an automaton, and so ranges over 0, 1, 2 and so on. A Term is an int that
// depends on variables, and may be negative. A Cond is a statement about terms. A Compiler turns a Cond into the
// automaton of the values of its variables that make it true. So it can tell for certain whether there are any.
//
// Proofs rest on two things here. Each function that makes a Term or a Cond gives one that means just what its comment
// says, for all values of the variables. And Compile gives an automaton that accepts just those that make a Cond true.
// Nothing is approximated: what cannot be done exactly fails, with automaton.Fail. So all of this package is for use
// within automaton.Try.
//
// # The files
//
//   - term.go: Term, a constant plus a weighted sum of atoms. An atom is a variable, or a function of other terms.
//   - functions.go: the terms that are not linear: If, Abs, DivMod, Bitwise, LowestBit and Root.
//   - cond.go: Cond, made of comparisons, "and", "or", "not", "there is", and membership of an automaton's set.
//   - tracks.go: which variables a term or a statement is about.
//   - compile.go: Compiler, and the automata of all statements but comparisons.
//   - comparison.go: the automata of comparisons. This is where each function of functions.go gets its meaning.
//   - known.go: Known, which puts numbers of any size in place of some variables.
package arith
