// Package runs finishes a program that lists moves as cells, and makes its loops list runs of moves where they can.
// It reads only the instructions of package ir, so it does not matter how the rules spelled a loop.
//
// Take a loop that stores nothing, and in which each value is either the same in every turn, or an affine function
// of the counter. Each of its tests compares two such values, so it is easy to tell how many more turns will find the
// same result. For the least of those numbers, every turn takes the same path, and so each move on that path is
// the first of a run. The loop is rewritten to make one turn, list those runs, and skip the turns that they cover.
//
// So an if, a break, a min, an assert or a check for overflow only cuts a run where its result changes.
//
//   - program.go has the way in, and writes the moves.
//   - loop.go finds whether a loop is of that kind.
//   - skip.go rewrites one that is, and limit.go finds how many turns it may skip.
//
// A register's slope is how much its value grows from one turn to the next.
package runs
