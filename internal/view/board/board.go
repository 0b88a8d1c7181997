package board

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// Board is a position, laid out. Lengths are in units of one square, from the top left corner.
type Board struct {
	Width   float64  `json:"width"`
	Height  float64  `json:"height"`
	Cells   []Cell   `json:"cells"`
	Tiles   []Tile   `json:"tiles,omitempty"`
	Strokes []Stroke `json:"strokes,omitempty"`
	Labels  []Label  `json:"labels,omitempty"`
	Notes   []string `json:"notes,omitempty"` // what the position holds beside its cells
	Line    []int    `json:"line,omitempty"`  // the cells of the winning line, in order
	Ways    []Way    `json:"ways,omitempty"`
	// Partial says that the rules' own picture may tell more than the board does.
	Partial bool `json:"partial,omitzero"`
}

// Point is a place on a board: across, and then down.
type Point = canvas.Point

// Shape is that of a cell.
type Shape string

// The shapes.
const (
	Square  Shape = "square"
	Hexagon Shape = "hexagon" // its Path has the corners
	Circle  Shape = "circle"
	Stone   Shape = "stone" // one of a heap
	Pin     Shape = "pin"   // one of a row
	Count   Shape = "count" // the size of a heap
	Pit     Shape = "pit"   // or a store
	Edge    Shape = "edge"  // its Path has its course
)

// Look is how a piece is drawn.
type Look string

// The looks.
const (
	Writing Look = "writing"
	Disc    Look = "disc" // with the piece written on it
	Cross   Look = "cross"
	Ring    Look = "ring"
	Block   Look = "block"
	Star    Look = "star"
)

// Cell is something that can be clicked. X and Y are its middle.
type Cell struct {
	Shape  Shape   `json:"shape"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Path   []Point `json:"path,omitempty"`
	Name   string  `json:"name"`

	Piece string  `json:"piece,omitzero"`
	Look  Look    `json:"look,omitzero"`
	Owner int     `json:"owner,omitzero"` // the Number of a Side, or 0
	Seeds []Point `json:"seeds,omitempty"`

	Last bool `json:"last,omitzero"` // the last move changed it
	Gone bool `json:"gone,omitzero"` // it is no longer in play

	key string // by which a move's label may name it, or ""
}

// Tile is one piece that covers several cells, such as a domino. X and Y are its middle.
type Tile struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Owner  int     `json:"owner"`
	Last   bool    `json:"last,omitzero"`
}

// Stroke is a line beneath the cells: a player's edge of the board, or the ground.
type Stroke struct {
	Path  []Point `json:"path"`
	Owner int     `json:"owner,omitzero"`
}

// Label is a text beside the cells. X and Y are its middle, or its left end if it Starts there.
type Label struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Text   string  `json:"text"`
	Starts bool    `json:"starts,omitzero"`
	Axis   Axis    `json:"axis,omitzero"` // if the board is one grid
}

// Axis says what a label names, so that it can be kept in view.
type Axis string

// The axes.
const (
	RowAxis    Axis = "row"
	ColumnAxis Axis = "column"
)

// Way is how a move is made by clicks. A move may have several, and several moves may have the same clicks.
type Way struct {
	Move int    `json:"option"` // its index among the moves
	Name string `json:"name"`
	// Clicks has, for each click, the cells that will do. A move with none is made by its name.
	Clicks   [][]int  `json:"clicks"`
	AnyOrder bool     `json:"any_order,omitzero"`
	Asks     []string `json:"asks,omitempty"`    // a sentence for each click
	Changes  []int    `json:"changes,omitempty"` // the cells that the move changes
	Typed    string   `json:"move"`              // what makes the move in this way, for a front to fill in

	// Part is the one of a sum in which the move is made: its own, or an equal one.
	// Mirrored says that it is made from the other end of a row.
	Part     int  `json:"-"`
	Mirrored bool `json:"-"`
}

// MoveNames gives the name of each of the moves that a board was drawn with: that of its first way.
func (b *Board) MoveNames(moves int) []string {
	names := make([]string, moves)
	for _, way := range slices.Backward(b.Ways) {
		names[way.Move] = way.Name
	}
	return names
}

// Side is one of the two players, as the game knows them.
type Side struct {
	Number int    `json:"number"` // 1 or 2, which decides its colour
	Name   string `json:"name,omitzero"`
	Goal   string `json:"goal,omitzero"`  // how it wins, in words that follow "to"
	Piece  string `json:"piece,omitzero"` // one of its own, if it has any
	Look   Look   `json:"look,omitzero"`
}
