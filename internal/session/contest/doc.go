// Package contest speaks to a contest solution as a judge does: it writes the input, runs the program, and reads
// the words that it prints. It solves nothing itself. Package study gives it the solved positions.
//
// A [Test] is a position, with its input and its answer as a [Format] writes them. A [Judge] runs a [Program] on
// some tests, and gives the smallest [Failure].
//
// # The files
//
//   - format.go has Format and Test. template.go writes a position, and words.go names an outcome.
//   - answer.go works out an answer that is more than a word or a measure. answer_mistakes.go refuses a faulty one.
//   - reads.go turns a template into the reads of a program, and unfold.go reads the usual template back.
//   - read_back.go and read_back_lines.go read any template back.
//   - pool.go picks the positions of a sample, as many won as lost.
//   - judge.go runs the tests, in the order of run_order.go, and compares the answers.
//   - program.go runs a program once, within limits on its time and output. The process files make sure, on each
//     system, that nothing it starts outlives the run.
package contest
