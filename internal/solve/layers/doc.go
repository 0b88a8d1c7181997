// Package layers solves a game whose positions fall into layers, so that every move leads to a later one. That is so if
// every way to a position is equally long, or if some count, such as that of the stones, rises with every move.
// It lists the layers from the first, and then values them from the last. It works by sorting, and reads only in order,
// so what does not fit in memory can be on disk, and the work can be shared between processes.
//
// # Positions and keys
//
// A scheme (scheme.go) says which layer a position is in (grading.go), and how it is written as a key of one word or
// more (layout.go, bits.go). It is guessed (find_grading.go, bounds.go) from random play (survey.go). The steps check
// it at every move. If it proves wrong, the job starts again with a better one, or refuses the game (refusal.go).
//
// # Rounds and steps
//
// A Job (job.go) has a plan (plan.go), in which each layer is cut by ranges of keys into parts that fit in memory
// (memory.go, cut.go). From the plan it works out a round of steps (schedule.go), and it then notes what they made
// (record.go). A step reads finished pieces from a Store, and writes new ones. Its workspace (workspace.go) does one or
// two of these for one part:
//
//	merge    the runs of earlier layers       ->  keys      merge.go
//	expand   keys                             ->  moves     expand.go, successors.go, links.go
//	answer   keys, values, an earlier's runs  ->  answers   answer.go
//	value    moves, the layer's answers       ->  values    value.go, links.go
//
// The moves of a part are runs, which are sorted keys that they lead to, and links from each move into its run.
// Keys and values stay to the end. The rest is removed once it has been used, and is made again if it is needed again.
// The steps are run by the job's own workers (team.go), or by those of a Cluster (cluster.go).
//
// # Pieces
//
// A piece is blocks with checksums (blocks.go), of keys (keys.go) or values (values.go). Keys are sorted by sort.go and
// radix.go. Without a cluster, pieces are in memory, and then in a temporary file (spill.go).
//
// # The rest
//
// A solved job can be read (read.go, cursor.go, resort.go). Between two rounds it can be saved and restored
// (save.go, release1.go). progress.go says how far it has come, and warns if the disk will not do.
package layers
