// Package work is the folder through which a driver and its tasks share one piece of work.
//
// It asks no more of the file system than NFS gives: a rename is atomic, and whoever opens a file or a folder sees all
// that was written to it before it was last closed. No machine reads another's clock, and no lock between machines is
// trusted. Nor does anyone wait for the disk: a file that a crash has torn fails its checksum, and is made again.
//
// All the files are in one folder of their own, within the one that the user names:
//
//	grundy-work/
//	  work.json       which work this is                          folder.go
//	  pieces-DIGEST/  what the steps write                        pieces.go
//	  results/        those of the steps of the round in hand     rounds.go
//	  run-N/          what lasts only as long as the N-th driver  run.go; claim.go makes it
//	    driver        who that is; it is renamed to "ended"
//	    TOKEN         an empty file, by which the driver knows the run for its own
//	    brief         what a task needs to begin
//	    rounds/       what the steps of a round have in common    rounds.go
//	    queue/        the steps in hand, each named by its state  queue.go
//	    beats/        a sign of life from each process            beats.go
//	    drafts/       files that are not whole yet                files.go
//	    logs/         what each task prints
//
// strangers.go tells these files from a user's, and errors.go words what can go wrong with them.
package work
