// Package lower lowers rules to a program of package ir.
//
// It runs the rules symbolically. Parameters and constant tables are folded,
// functions and generators are inlined where they are used, and tuples live in
// registers. Each int has known bounds, so most need no overflow check. Wherever
// Python would raise or need a big int, the code gives up on that position,
// which is then left to the evaluator. Whatever cannot be lowered at all
// refuses the whole file, with its line.
//
// What a pass cannot know when it needs it, such as the type of a variable that
// a loop changes, it guesses narrowly. A wrong guess is widened (lower.go), and
// the pass starts again.
package lower
