// Package cluster spreads work over processes, on one machine or on many, that share nothing but a folder.
//
// The work comes in rounds. A round is some numbered steps, which can run in any order, at once, or twice. A Driver
// offers them in the folder, and waits for their results. Tasks live through many rounds, since Slurm takes seconds to
// start one, and each takes whichever step is ready. So a task that is lost costs only the steps that it had taken,
// which the driver offers again.
//
//	driver.go   Driver: it holds the folder, and shows that it is alive
//	round.go    one round, from the driver's side
//	roster.go   the driver's tasks: which are at work, and which must be replaced
//	task.go     Task: what one of those does
//	poll.go     how long to wait before looking at the folder again
//
// Package work has the folder and its files, and package launch starts the tasks. Package slurmtest starts a real Slurm
// on this machine, for the tests and the benchmark. What a step does is for the caller to say, as api/task.go does.
package cluster
