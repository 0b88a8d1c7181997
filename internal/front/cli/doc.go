// Package cli is the command line. It turns flags into the requests of package api, and the responses into output.
//
// # The way of a command
//
//	cli.go         Main, the list of commands, and exit codes
//	args.go        the words that are not flags, and mistakes in what was typed
//	flags.go       the flags that commands share; graph_file.go has those for graph files
//	values.go      the kinds of value that flags take; once.go refuses a second value
//	job.go         opens the game, and runs a command's work on it
//	refuse.go      refuses a flag that would do nothing
//	batch.go       answers each line of standard input
//	spread.go      the flags that spread work over tasks; survey.go is period --batch with those
//	console.go     the streams; stdout.go buffers the answers, and progress.go shows a status line
//	watchdog.go    holds a command to its time and memory
//	complete.go    completions for a shell
//
// Each command has a file of its name. study.go is what pattern and check share, sample.go is table --sample, and
// plot_file.go is the --plot of several. solve_partizan.go is solve for a game with no player to move.
//
// # Adding a command
//
// graph.go is a short one to copy.
//
//  1. Add its operation to package api, whose map says how. All that is not about flags or output belongs there.
//  2. In a new file, declare a struct that embeds gameFlags and holds the request, and a function that gives the
//     cobra.Command. That binds each flag to a field of the request, calls declare for the shared flags, and has
//     run(c, work) as its RunE.
//  3. The work gets a job, whose game is open. It asks the game, and writes the response with j.encode if --json
//     is given, and otherwise with j.text(). An error that it returns is reported, and sets the exit code.
//  4. List the function in commands, in cli.go.
//  5. In flag_rows_test.go, give it a line in usualLines and a row for each flag of its own. Add a transcript to
//     cmd/grundy/testdata, and describe the command in docs/commands.md.
package cli
