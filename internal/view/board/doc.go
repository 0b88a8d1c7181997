// Package board describes a position as plain data that can be drawn and clicked, and knows no game by name.
//
// An [Artist] (artist.go) follows a match, and gives a [Board] (board.go) for any of its positions. It keeps a frame
// (frame.go) for each, since only the moves so far can tell one domino from the next. A board takes three steps.
//
// # From a position to a scene
//
// A scene (scene.go) is what a position holds, as a few regions: heaps.go, row.go, grid.go, pits.go and network.go.
// declared.go makes it of the rules' own drawing. Without one, survey.go plays a few lines of the game, and a plan
// (plan.go) is made of what they show. shown.go reads the grid that show draws. infer.go reads the position itself,
// field by field (fields.go), with infer_numbers.go, infer_lists.go, infer_cells.go, infer_network.go and
// infer_shapes.go. swaps.go undoes the exchange of the players' things, and pieces.go finds whose each mark is.
//
// # From a scene to cells
//
// Each region lays itself out, in units of one square. assemble.go puts the regions together, and network_layout.go
// places the vertices of a graph. sides.go says who owns what and how each side wins, and line.go finds a winning line.
//
// # From moves to clicks
//
// A region compares itself with what a move leaves of it, and gives a change (change.go, heap_moves.go, grid_moves.go
// and grid_crops.go). clicks.go turns the changes of all the moves into [Way]s, with labels.go for the cells that a
// label names, and patches.go for moves that change many alike. names.go words the moves. A move that no click suits
// has a Way with no clicks, so that none is ever out of reach.
//
// The page draws a Board by itself. text.go draws one for a terminal, and picture.go on a canvas, to be saved.
package board
