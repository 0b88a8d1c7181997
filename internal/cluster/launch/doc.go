// Package launch starts the tasks of a driver, tells when they have ended, and cancels them. It knows nothing of their
// work: each is the command "grundy task", which finds that in a folder.
//
//	plan.go        how many tasks there are, with how many threads and how much memory
//	launch.go      Launcher, and the choice of one
//	processes.go   tasks that are child processes: on this machine, or by srun within a Slurm allocation
//	allocation.go  what Slurm's variables say of that allocation
//	batch.go       tasks that are Slurm jobs, submitted as arrays from a login node
//	slurm.go       runs Slurm's commands, and checks the user's own options for them
//
// Every word, a user's or a path, goes to a program as an argument of its own. None is ever put into a script.
package launch
