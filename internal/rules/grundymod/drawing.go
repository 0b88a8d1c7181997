package grundymod

import "github.com/grundy-dev/grundy/internal/python/eval"

// DrawsBoard is for a function of the position that gives a Drawing.
const DrawsBoard Mark = "draws_board"

// Layout is the name of a class whose instances are drawings.
type Layout string

// The layouts.
const (
	Squares  Layout = "Squares"
	Hexagons Layout = "Hexagons"
	Heaps    Layout = "Heaps"
	Row      Layout = "Row"
	Pits     Layout = "Pits"
	Network  Layout = "Network"
)

// Drawing is what a rule file says of its board in one position. docs/boards.md explains each field.
type Drawing struct {
	Layout Layout
	// Cells has the rows of Squares and Hexagons, the one row of Heaps and Row, or the two sides of Pits.
	Cells         [][]string
	Columns, Rows []string // the labels of the axes
	Noun          string   // for a heap, a place or a pit
	Names         []string // of each of those, in place of the noun and a number
	Item          string   // the noun for what a heap holds
	Drop, Stores  bool

	Nodes  []Node // nil where only the edges matter
	Edges  []Edge
	Ground []string

	Players []Player // none, or two
	Turn    int      // the index of the player to move, or -1 if the rules do not say
	InARow  int      // so many pieces in a straight line win
	Line    []Cell   // the winning line
	Note    string
	Asks    []string          // what to ask for at each click of a move
	Clicks  map[string][]Cell // for a move's label, the cells to click
}

// Cell is one of a drawing, given by its name or, if that is "", by its index.
type Cell struct {
	Name  string
	Index int
}

// Node is a vertex of a Network, and the piece on it.
type Node struct{ Name, Piece string }

// Edge joins two vertices of a Network. Its piece may tell whose it is.
type Edge struct{ From, To, Piece string }

// Player is a side, as the rules describe it.
type Player struct {
	Name, Goal string
	Pieces     []string
	Joins      string // "", TopBottom or LeftRight
}

// The pairs of a board's edges that a player may have to join.
const (
	TopBottom = "top-bottom"
	LeftRight = "left-right"
)

var (
	// DrawingClass is that of what Squares and its kin give.
	DrawingClass = &eval.Class[Drawing]{Type: eval.Type{Name: "Drawing"}}
	playerClass  = &eval.Class[Player]{Type: eval.Type{Name: "Player"}}
)
