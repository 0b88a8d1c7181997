// Package heap computes the Grundy sequences of games that are played on heaps, and proves their periods.
//
// A Game says what a move may do to a heap: take some tokens, and leave up to three heaps, called parts.
// The options of a heap are the values that its moves lead to. A move that leaves several parts has the nim-sum (xor)
// of their values. The heap's own value is the mex of its options: the least number that is not among them.
// A Sequence holds those values from heap 0 up, and a Period says how they repeat.
//
// Begin with these files:
//
//	game.go        Game, and the theorem that proves a period
//	code.go        octal codes such as 0.77, and the names of games
//	sequence.go    Sequence, whose Extend chooses one of the methods below as it goes
//	period.go      finding a period in any list of values
//	checkpoint.go  saving a sequence, and restoring it
//
// The methods all give the same values:
//
//	takes.go    for games with no split
//	triples.go  for games that split a heap in three
//	dense.go    for games that split it in two, by looking at all the splits, which splits.go lines up
//	sparse.go   for the same games, by looking at few. It explains the method. plan.go decides when that suits,
//	            bitmaps.go holds its data, and guess.go and verify.go are its two halves.
//
// The inner loops of the last two are in kernel.go, with twins in assembly.
//
// system.go has System, a game with several kinds of heap, and system_kernel.go computes its values.
// shifting.go stands apart. It solves games whose position is a counter and one of a few states.
package heap
