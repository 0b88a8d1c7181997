// Package sweep solves games whose positions are a few ints, fill a good share of a game.Box, and always move to a
// lower cell of it. Two loops over the cells then do the work of a search, with no stack, hashing or locks:
//
//  1. From the highest cell down, mark the cells that play reaches (reach.go, marks.go).
//  2. From the lowest up, find the value of each marked cell (value.go, valuer.go). The values take as few bytes as
//     they need (cells.go).
//
// plain.go has quicker forms of both, for the commonest kinds of moves.
//
// So the positions that are solved and counted are just those that a search would solve.
//
// The box is a guess (plan.go) from a few lines of play (survey.go, coordinates.go). The game checks every move against
// it. When one does not fit, the box is planned again. If no box fits, or it is mostly empty, or the rules fail at a
// position that play reaches, a Job (job.go) ends with ErrUnsuited, and leaves the game to a search.
//
// The caller's goroutine does both loops, and others list the moves ahead of it (team.go). The first loop must guess
// which cells those are. Where the rules are slow, it keeps the moves for the second (kept.go).
//
// A game may list a run of evenly spaced cells as one move. The runs of neighbouring positions often lie on one line
// of the box (lanes.go), and mostly overlap. Both loops then work only on the difference (spans.go, window.go).
//
// read.go gives out the values, and save.go saves and restores a job.
package sweep
