// Package layers solves a game in which every way to a position is equally long, as when each move adds a stone.
// The positions that are so many moves from the first make a layer, and all moves lead from one layer to the next.
//
// A Job (job.go) goes by steps. Each lists one more layer, from the first (forward.go, merge.go) or, once all
// are listed, values one, from the last (backward.go). Between two steps a job can be saved and restored (save.go).
// Nothing says beforehand that a game has layers, so each new one is checked against the earlier ones (apart.go).
// When the job is done, its values can be read (read.go).
//
// Within a layer (layer.go) a position is known by its key, which is its number in the layer's own table.Layout.
// The steps work by sorting keys (radix.go), on every core (workspace.go), and read a layer only in order.
// So layers stay compressed (extent.go), and go to disk when memory is short (spill.go).
package layers
