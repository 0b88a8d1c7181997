// Package prune finds who wins without solving every position: it leaves a
// position as soon as one move settles the question.
//
// A Searcher (searcher.go) answers for a state and picks a best move (solve.go, root.go) by asking one of two
// questions over and over. bounds.go asks whether a value reaches a threshold, which is alpha-beta with a null window.
// heaps.go asks whether a position is worth a Nim heap, and so settles sums part by part.
//
// Both list a position's moves as options (options.go), in runs if it has very many (runs.go), and try them in
// a learned order (order.go, learn.go). bounds.go first takes a quick look at each (glance.go, sizes.go). What is found
// is a fact (fact.go), which is kept while there is room (memory.go, access.go). Where the search repeats itself too
// much, it gives way to a full solve (repeats.go).
//
// A worker (worker.go) does all that on one core. Once a search is no longer small, positions are packed into keys
// (keys.go), and more workers help (team.go), each with other options than the rest (claims.go).
//
// The search is recursive, and gives up from any depth by a panic, which worker.guard turns into an error.
package prune
