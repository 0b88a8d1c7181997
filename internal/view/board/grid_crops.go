package board

import (
	"slices"
)

// Rules may crop a grid to the groups of cells that are still in play, and forget where those lay. The move is then
// found by laying the groups back on the grid: it has taken the cells that they leave bare.

// The bounds on that search.
const (
	mostLayouts  = 16
	mostAttempts = 2000 // to lay a group
)

// cropChanges gives a change for each way in which some groups may have lain, apart from each other.
func (g *grid) cropChanges(groups []*grid) (ways []change) {
	isCovered := make([]bool, g.size())
	attempts := 0
	var lay func(groups []*grid)
	lay = func(groups []*grid) {
		if len(groups) == 0 {
			ways = append(ways, g.bareChanges(isCovered)...)
			return
		}
		for corner := 0; corner < g.size() && len(ways) < mostLayouts && attempts < mostAttempts; corner++ {
			attempts++
			cells, fits := g.cellsUnder(groups[0], corner)
			isTaken := func(cell int) bool { return isCovered[cell] }
			touches := func(cell int) bool { return isTaken(cell) || slices.ContainsFunc(g.neighbours(cell), isTaken) }
			if !fits || slices.ContainsFunc(cells, touches) {
				continue
			}
			setAll(isCovered, cells, true)
			lay(groups[1:])
			setAll(isCovered, cells, false)
		}
	}
	lay(groups)
	return ways
}

func setAll(flags []bool, indices []int, value bool) {
	for _, index := range indices {
		flags[index] = value
	}
}

func isInPlay(mark string) bool { return mark != blocked && mark != hole }

// cellsUnder gives those on which a group lies, with its top left corner at some cell, if they have its marks.
func (g *grid) cellsUnder(group *grid, corner int) (cells []int, fits bool) {
	for own, mark := range group.marks {
		if !isInPlay(mark) {
			continue
		}
		row, column := group.place(own)
		cell := g.beside(corner, [2]int{row, column}, 1)
		if cell < 0 || g.marks[cell] != mark {
			return nil, false
		}
		cells = append(cells, cell)
	}
	return cells, true
}

// neighbours gives the cells that share a side with one.
func (g *grid) neighbours(cell int) (cells []int) {
	for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		if next := g.beside(cell, step, 1); next >= 0 {
			cells = append(cells, next)
		}
	}
	return cells
}

// bareChanges gives the change that blocks the cells which are not covered, if those hang together as one move's do.
func (g *grid) bareChanges(isCovered []bool) []change {
	isBare := func(cell int) bool { return !isCovered[cell] && isInPlay(g.marks[cell]) }
	bare := slices.DeleteFunc(span(0, g.size()), func(cell int) bool { return !isBare(cell) })
	if len(bare) == 0 {
		return nil
	}
	after := slices.Clone(g.marks)
	after[bare[0]] = blocked
	reached := []int{bare[0]}
	for i := 0; i < len(reached); i++ {
		for _, next := range g.neighbours(reached[i]) {
			if isBare(next) && after[next] != blocked {
				after[next] = blocked
				reached = append(reached, next)
			}
		}
	}
	if len(reached) < len(bare) {
		return nil
	}
	return g.changesTo(after)
}
