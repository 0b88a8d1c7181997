// Package solve finds the value of a game's positions under best play. It knows nothing of Python.
//
// A Solver (solver.go) is given states, whose parts are its roots (roots.go). It keeps the value of every
// position in a table, which package table provides, and has three ways to find them. method.go chooses:
//
//   - The search (search.go) is depth first. It is tried first, and solves any game without cycles.
//   - Package layers takes over a solve that is large for the memory, if moves lead to later layers (layered.go).
//   - Once a cycle is met, the solver lists the whole graph (graph.go, explore.go),
//     and works back from the ends of play (retrograde.go).
//
// Before any of those has gone far, a game on a few ints is offered to package sweep (sweeping.go).
//
// Each way runs on every core. A worker (worker.go) is one goroutine's share, and team.go starts, pauses and
// stops them. One long line of play is left to one worker (alone.go).
// A sum is settled by Grundy values where that is sound, and is otherwise searched as one
// position (sums.go).
//
// Once a solve is no longer small, it starts again in quicker ways (restart.go). The search takes many positions
// at a step (batches.go, batch_moves.go, pace.go). A game that allows it is played on packed keys (packing.go),
// and the table is rewritten whenever those change (rekey.go).
//
// A long solve is saved now and then (checkpoint.go) as a dump, which another solver can restore (dump.go).
// line.go shows a line of play in a message, and endless.go tells when one seems to have no end.
// growth.go guesses the size of a game without solving it.
//
// Beside table and layers, package prune finds who wins without solving every position,
// and package store keeps solved positions in a file.
package solve
