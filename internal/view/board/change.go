package board

import (
	"cmp"
	"slices"
	"strings"
)

// change is what a move does to a region, and the clicks that this suggests.
type change struct {
	clicks   [][]int
	anyOrder bool
	asks     []string
	further  [][]int // clicks that are wanted only if another move has the same first ones
	touched  []int
	words    string // the move's name, if it has no label
	where    string // the heap that it is made in, if there are several

	// A patch is some cells that all change alike. Its clicks are its two ends, unless the other moves allow better.
	isPatch bool
	inner   []int // for a patch at an end of a row, its cell that is furthest in

	mirror func(cell int) int // unless it is nil, the move is made from the other end of a row
}

// asItIs is the mirror of a change whose cells are already those of the mirror image.
func asItIs(cell int) int { return cell }

// The sentences that ask for a click.
const (
	askCell    = "Click a highlighted cell."
	askEdge    = "Click an edge."
	askPiece   = "Click a piece to move."
	askTarget  = "Click where it goes."
	askFirst   = "Click the first cell of your move."
	askAnother = "Click the next cell of your move."
	askLast    = "Click the cell at the other end of your move."
)

// each makes a click of each of some cells.
func each(cells ...int) [][]int {
	clicks := make([][]int, len(cells))
	for i, cell := range cells {
		clicks[i] = []int{cell}
	}
	return clicks
}

// patchOf gives the change of some cells, which are in order. name gives that of a cell.
func patchOf(cells []int, name func(int) string) change {
	first, last := cells[0], cells[len(cells)-1]
	c := change{touched: cells, isPatch: true, anyOrder: true}
	if first == last {
		c.clicks, c.asks, c.words = each(first), []string{askCell}, name(first)
		return c
	}
	c.clicks, c.asks = each(first, last), []string{askFirst, askLast}
	c.words = name(first) + " to " + name(last)
	if len(cells) == 2 {
		c.asks[1] = askAnother
		c.words = name(first) + " and " + name(last)
	}
	return c
}

// differing gives the cells whose marks differ. A blank cell that drops out of the board has not changed.
func differing(before, after []string) (cells []int) {
	for i := range before {
		dropsOut := before[i] == blank && after[i] == hole
		if before[i] != after[i] && !dropsOut {
			cells = append(cells, i)
		}
	}
	return cells
}

// markChanges compares the marks on the same cells, before and after a move.
func markChanges(before, after []string, name func(int) string) []change {
	cells := differing(before, after)
	if len(cells) == 0 {
		return nil
	}
	if c, found := pieceMoved(before, after, cells, name); found {
		return []change{c}
	}
	if cell, found := oddOneOut(before, after, cells); found {
		return []change{{clicks: each(cell), asks: []string{askCell}, touched: cells, words: name(cell)}}
	}
	c := patchOf(cells, name)
	was, is := before[cells[0]], after[cells[0]]
	switch {
	case len(cells) > 1:
	case isPiece(was) && isPiece(is):
		c.words = "change " + c.words + " to " + is
	case isPiece(was):
		c.words = "take " + c.words
	case is == c.words: // a member of a set
		c.words = "add " + is
	}
	return []change{c}
}

// pieceMoved finds a piece that has left one cell and come to another. It may have jumped a piece, or blocked a cell.
func pieceMoved(before, after []string, cells []int, name func(int) string) (c change, found bool) {
	const mostChanged = 3
	if len(cells) > mostChanged {
		return c, false
	}
	for _, to := range cells {
		mark := after[to]
		starts := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return before[cell] != mark })
		if !isPiece(mark) || len(starts) == 0 {
			continue
		}
		// Of two that have gone, the nearer was jumped.
		from := slices.MaxFunc(starts, func(a, b int) int { return cmp.Compare(distance(a, to), distance(b, to)) })
		if isPiece(after[from]) {
			return c, false // two pieces have changed places, or two numbers have changed
		}
		c = change{clicks: each(from, to), asks: []string{askPiece, askTarget}, touched: cells}
		c.words = name(from) + " to " + name(to)
		for _, cell := range cells {
			if cell != to && before[cell] == blank {
				c.clicks, c.asks = append(c.clicks, []int{cell}), append(c.asks, askAnother)
				c.words += ", then " + name(cell)
			}
		}
		if isAlone(before, from) && len(c.clicks) == 2 {
			c.clicks, c.asks = each(to), []string{"Click where " + mark + " goes."}
			c.words = mark + " to " + name(to)
			if mark == counter {
				c.words, c.asks = "move to "+name(to), []string{"Click where the counter goes."}
			}
		}
		return c, true
	}
	return c, false
}

// isAlone reports whether a cell has the only piece that could move.
func isAlone(marks []string, cell int) bool {
	for i, mark := range marks {
		if i != cell && isPiece(mark) && mark != goal {
			return false
		}
	}
	return true
}

func distance(a, b int) int { return max(a-b, b-a) }

// oddOneOut finds the one piece that a move has put down, where it has also turned, taken or blocked others.
func oddOneOut(before, after []string, cells []int) (cell int, found bool) {
	isOther := func(cell int) bool { return before[cell] != blank || !isPiece(after[cell]) }
	placed := slices.DeleteFunc(slices.Clone(cells), isOther)
	if len(placed) != 1 || len(cells) == 1 {
		return 0, false
	}
	return placed[0], true
}

// lacking gives the indices of the items of one list that another lacks. Equal items are matched one for one.
func lacking[T comparable](items, other []T) (indices []int) {
	spare := map[T]int{}
	for _, item := range other {
		spare[item]++
	}
	for i, item := range items {
		spare[item]--
		if spare[item] < 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

// replacedAt reports whether a list differs from another only in so many of its items from some index on.
func replacedAt(before, after []string, index, count int) bool {
	tail := len(before) - index - count
	return tail >= 0 && index+tail <= len(after) &&
		slices.Equal(before[:index], after[:index]) && slices.Equal(before[index+count:], after[len(after)-tail:])
}

// pick gives some items of a list.
func pick[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = items[index]
	}
	return picked
}

func withAnd(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
