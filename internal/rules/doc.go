// Package rules makes a game of a rule file.
//
// # The file
//
// Load (file.go) runs a file's top level and gives a File. Each goroutine that runs the rules has its own copy of
// their globals, an instance (instance.go), which finds the functions that they define (functions.go). calls.go calls
// those and checks what they give, with the messages of mistakes.go. lists.go decides whether they get their
// positions back as tuples or as the lists that they gave, by the trials of list_trial.go. named_tuples.go decides
// whether a named tuple keeps its type. result_meaning.go decides what a verdict means in a sum, from what
// result_reading.go sees in the text of result. instead_of_draw.go has the rules that give every draw to one side.
//
// # As a person sees it
//
// A State (state.go) is a position, or a sum of them, held as Python values. start.go makes the first one, moves.go
// lists the moves from one with their labels, choose.go makes one move of a built-in game, ending.go says whether play
// has ended, and show.go draws a position. annotated.go makes records of what is typed, where an annotation asks.
// drawer.go asks the rules for a board.
//
// # As a solver sees it
//
// A Game (game.go) has positions that are words, in a shape that sample.go learns. Their moves come from one of two
// tiers: the evaluator (evaluator.go), or machine code (tier.go makes it, and compiled.go runs it).
// A solver may ask for the positions packed into keys: packed.go makes that game, and keyed_expander.go runs it.
// For a sweep, boxed.go plays the game on the cells of a box.
// compile_later.go makes the programs that few solves need, and slowness.go tells of a long run in the evaluator.
// widen.go learns a wider shape from a solve, and release1.go gives the shapes that older resume files may have.
// endless.go recognises play whose numbers rise or fall without end.
//
// A file may have left and right in place of moves (partizan.go). turns.go gives such a game a player to move, and
// packed_turns.go plays that on keys.
//
// # Keeping answers right
//
// start.go gives a start that changes globals a File of its own. repeat.go checks that the moves do not depend on
// earlier calls. spot_check.go holds machine code against the evaluator.
//
// The packages within this folder: grundymod is the Python module grundy, shape turns positions into words and back,
// packing turns those words into keys, input reads what users type, and edges reads graph files. lower turns rules
// into the instructions of ir, and native turns those into machine code. runs makes their loops list runs of moves.
package rules
