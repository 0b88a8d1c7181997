package board

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// scene is what one position holds. Its regions are in the order in which they are asked for a move's clicks.
type scene struct {
	regions []region
	titles  []string // for the first few regions, where those need telling apart
	notes   []string
	drawing *grundymod.Drawing // nil unless the rules gave one
}

// region is a part of a scene that has one layout. It knows its cells by their indices in what lay gives.
//
// A move may leave a sum, so what it leaves of a region is a list of them. Those are of the region's own type.
type region interface {
	lay(s *style) *Board
	// size counts the cells, or those that matter, without laying them out.
	size() int
	// changes gives the ways to make the move that leaves some regions. It gives none if nothing has changed.
	changes(left []region) []change
	// follow gives what a move leaves as one region in this one's layout, or nil if it has no such form.
	follow(left []region) region
	// trace marks the move in what it leaves, and hands on what the position itself does not record.
	trace(left []region, mover int)
}

// marked is a region with a mark on each cell. Changing the list changes the region.
type marked interface{ allMarks() []string }

// Marks that have a meaning of their own.
const (
	blank   = ""
	blocked = "#"
	goal    = "*"
	hole    = "\x00" // there is no such cell
)

func isPiece(mark string) bool { return mark != blank && mark != blocked && mark != hole }

// style is what regions need to know of the match, to lay themselves out.
type style struct {
	Options
	owners map[string]int // for a mark, the number of its side
	sides  [2]int         // for a player, the number of their side
	points [2]string
	// isCramped says that a heap's stones would be too small beside its name.
	isCramped bool
}

// longestMark is how many characters a cell shows.
const longestMark = 24

// put stands a mark on a cell.
func (s *style) put(cell *Cell, mark string) {
	if mark == blank || mark == hole {
		return
	}
	cell.Piece = diag.Clip(mark, longestMark)
	cell.Owner = s.owners[mark]
	cell.Look = lookOf(mark, cell.Owner, cell.Shape)
}

func lookOf(mark string, owner int, shape Shape) Look {
	switch {
	case mark == blocked:
		return Block
	case mark == goal && owner == 0:
		return Star
	case shape == Square && (mark == "X" || mark == "x" && owner > 0):
		return Cross
	case shape == Square && (mark == "O" || mark == "o" && owner > 0):
		return Ring
	case owner > 0 || mark == counter:
		return Disc
	}
	return Writing
}

// The widths of a character, in a label and on a cell.
const (
	labelLetter = 0.23
	cellLetter  = 0.36
)

// labelRoom is the height of a line of labels.
const labelRoom = 0.6

func labelWidth(text string) float64 { return float64(diag.Width(text)) * labelLetter }

// widthFor gives that of a cell on which a mark fits.
func widthFor(mark string) float64 {
	const padding = 0.35
	return max(1, float64(min(diag.Width(mark), longestMark))*cellLetter+padding)
}

// span gives the numbers from first up to, but not including, end.
func span(first, end int) []int {
	numbers := make([]int, 0, max(0, end-first))
	for n := first; n < end; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// as gives regions that are known to be of one type as that type.
func as[R region](regions []region) []R {
	typed := make([]R, len(regions))
	for i, r := range regions {
		typed[i] = r.(R)
	}
	return typed
}

// only is the follow of a region that keeps no layout from move to move.
func only(left []region) region {
	if len(left) != 1 {
		return nil
	}
	return left[0]
}
