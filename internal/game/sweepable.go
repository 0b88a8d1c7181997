package game

import "context"

// Sweepable is a Game whose positions may be a few ints, and that can then be played on the cells of a Box.
type Sweepable interface {
	Game
	// NewScout gives nil unless every position is a fixed number of ints, whose moves are found quickly.
	NewScout() Scout
	// InBox gives the game as it is played on the cells of a box, or nil if it cannot be. It compiles the rules.
	InBox(ctx context.Context, box Box) Boxed
}

// Scout finds moves as an Expander does, but only where that is quick and nothing goes wrong.
type Scout interface {
	// Expand overwrites out with the moves of a position, and reports whether it could.
	Expand(p Position, out *Expansion) bool
	Close()
}

// Boxed is a game on the cells of a Box.
type Boxed interface {
	// NewLister returns a move generator for the use of one goroutine at a time, or nil if there is no room for one.
	NewLister() Lister
	// Check may hold a node of a listing against the game itself. Its cell must be that of a position which
	// play reaches. It is for one goroutine.
	Check(ctx context.Context, cell int64, listing *Listing, node int) error
	// Close releases the machine code. The listers must be closed first.
	Close()
}

// Lister lists the moves of cells. It may be given any cell of its box, even one that play never reaches.
// It then neither fails nor runs for ever: at worst the node is Stuck.
type Lister interface {
	// List overwrites out with a node for each of the first few cells. It reports false if it could list none.
	// The slices in out hold until its next call.
	List(cells []int64, out *Listing) bool
	Close()
}

// Listing holds the moves of some cells. Each move leads to a lower cell of the box.
type Listing struct {
	// Nodes has a word for each cell: the index in Words at which its moves end, shifted by NodeEndAt, and below that
	// its Final. A node with FinalPoints has one word in place of moves, which is the points.
	Nodes []int64
	Words []int64
	Width int   // the words of each move: CellWidth, PrizeWidth or RunWidth
	Steps int64 // about how many turns the loops of the rules made
}

// The layout of a word of Listing.Nodes.
const (
	NodeEndAt     = 3
	NodeFinalMask = 1<<NodeEndAt - 1
)

// Stuck is the Final of a cell that a Lister cannot list. The rules may raise there, or take very long. Or some move
// may lead to a sum, out of the box, or to a cell that is not lower.
const Stuck Final = NodeFinalMask

// The words of a move in a Listing. A narrow listing leaves out the later ones, which are then as for a lone move
// with no prize. A run is some moves whose cells are evenly spaced, and whose points are too.
const (
	MoveCell       = iota // that it leads to; for a run, that of the first move
	MovePrize             // its points times two, plus one if the same player moves next
	MoveCount             // the moves in the run
	MoveCellStep          // from one move of the run to the next
	MovePointsStep        // likewise

	CellWidth  = MoveCell + 1
	PrizeWidth = MovePrize + 1
	RunWidth   = MovePointsStep + 1
)

// MostListedPoints bounds the size of the points in a Listing.
const MostListedPoints = 1 << 59

// Node gives the Final of a node, and its words.
func (l *Listing) Node(i int) (Final, []int64) {
	var start int64
	if i > 0 {
		start = l.Nodes[i-1] >> NodeEndAt
	}
	return Final(l.Nodes[i] & NodeFinalMask), l.Words[start : l.Nodes[i]>>NodeEndAt]
}

// Run is a move of a Listing, unpacked. Its move number i leads to Cell + i*CellStep, for Points + i*PointsStep.
type Run struct {
	Count              int64
	Cell, CellStep     int64
	Points, PointsStep int64
	Again              bool
}

// RunAt reads the move at the front of some words of a listing of that width.
func RunAt(words []int64, width int) Run {
	run := Run{Count: 1, Cell: words[MoveCell]}
	if width >= PrizeWidth {
		run.Points = words[MovePrize] >> 1
		run.Again = words[MovePrize]&1 != 0
	}
	if width == RunWidth {
		run.Count = words[MoveCount]
		run.CellStep = words[MoveCellStep]
		run.PointsStep = words[MovePointsStep]
	}
	return run
}
