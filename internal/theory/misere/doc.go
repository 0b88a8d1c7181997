// Package misere has the theory of impartial games in which whoever moves last loses: quotients and the genus.
//
// Two sums of heaps are indistinguishable if they have the same outcome whatever other heaps are added to both.
// The classes form a commutative monoid, the game's misère quotient (Plambeck and Siegel). Its P-portion holds the
// classes that the player to move loses. A partial quotient is that of the heaps up to some size.
//
// A Builder (builder.go) takes the heaps one at a time, and keeps the Quotient (quotient.go) of those so far:
//
//	verify.go        guesses that the new heap is an element of the monoid, and looks for a position where that fails
//	grow.go          where every guess fails, finds the lost positions afresh, with nothing guessed
//	sets.go          the infinite sets of positions in which grow.go computes
//	monoid.go        the Monoid that the set of lost positions gives
//	presentation.go  its elements as words, and its relations
//	meter.go         the limits on all this
//
// Both ways are exact, so a quotient holds for sums of any number of heaps.
// rules.go says how a game is given to it. genus.go finds the genus by a search, and genus_sets.go
// finds that of large heaps from sets of lost positions.
package misere
