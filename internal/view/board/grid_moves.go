package board

import (
	"slices"
)

func (g *grid) hasAxesOf(other *grid) bool {
	return slices.Equal(g.columns, other.columns) && slices.Equal(g.rows, other.rows)
}

// follow keeps the size of a board that the rules crop, and joins the parts into which they have split one.
func (g *grid) follow(left []region) region {
	after := as[*grid](left)
	if g.isBar || g.isCropped && len(after) == 1 {
		return only(left)
	}
	if len(after) == 1 {
		return g.uncropped(after[0])
	}
	if len(after) == 0 {
		return g.filled()
	}
	if slices.ContainsFunc(after, func(part *grid) bool { return !g.hasAxesOf(part) }) {
		return nil
	}
	for _, background := range []string{blocked, hole, blank} {
		if joined := overlay(after, background); joined != nil {
			return joined
		}
	}
	return nil
}

// filled gives the grid with every cell blocked, which is how it looks once no part of it is left in play.
// It gives nil for one with pieces, of which nobody can say what has become.
func (g *grid) filled() region {
	if slices.ContainsFunc(g.marks, isPiece) {
		return nil
	}
	full := *g
	full.marks = slices.Clone(g.marks)
	for cell, mark := range g.marks {
		if mark == blank {
			full.marks[cell] = blocked
		}
	}
	return &full
}

// uncropped lays a grid on this one by their labels. One that does not fit stays as it is.
func (g *grid) uncropped(small *grid) *grid {
	if g.hasAxesOf(small) && g.faded == nil {
		return small
	}
	full := *small
	full.columns, full.rows = g.columns, g.rows
	full.marks = slices.Repeat([]string{hole}, len(g.marks))
	full.faded = make([]bool, len(g.marks))
	for cell, mark := range g.marks {
		full.faded[cell] = mark != hole || g.faded != nil && g.faded[cell]
	}
	for cell, mark := range small.marks {
		r, c := small.place(cell)
		row, column := slices.Index(g.rows, small.rows[r]), slices.Index(g.columns, small.columns[c])
		if g.hasAxesOf(small) { // labels need not differ
			row, column = r, c
		}
		if row < 0 || column < 0 {
			return small
		}
		full.marks[row*len(g.columns)+column] = mark
	}
	return &full
}

// overlay joins grids of one size, each of which has some cells to itself. It gives nil for any others.
func overlay(parts []*grid, background string) *grid {
	joined := *parts[0]
	joined.marks = slices.Repeat([]string{background}, len(joined.marks))
	for _, part := range parts {
		for cell, mark := range part.marks {
			if mark == background {
				continue
			}
			if joined.marks[cell] != background {
				return nil
			}
			joined.marks[cell] = mark
		}
	}
	isOther := func(mark string) bool { return mark != background }
	if !slices.ContainsFunc(joined.marks, isOther) {
		return nil
	}
	return &joined
}

func (g *grid) changes(left []region) []change {
	after := as[*grid](left)
	kept := 0
	for _, part := range after {
		kept += part.size()
	}
	switch {
	case len(after) == 0:
		return markChanges(g.marks, slices.Repeat([]string{blocked}, len(g.marks)), g.name)
	case len(after) == 1 && g.hasAxesOf(after[0]):
		return g.changesTo(after[0].marks)
	case g.isCropped && (kept != g.size() || slices.Contains(g.marks, blocked)):
		return g.cropChanges(after)
	case len(after) == 2 || len(after) == 1 && g.isBar:
		return g.cutChanges(after)
	}
	return nil
}

// changesTo gives the change that leaves some marks on the same cells.
func (g *grid) changesTo(marks []string) []change {
	ways := markChanges(g.marks, marks, g.name)
	const mostPicked = 6
	if len(ways) == 1 && ways[0].isPatch && len(ways[0].touched) <= mostPicked && !g.isRectangle(ways[0].touched) {
		// Such a shape has no two ends, so each of its cells is clicked.
		var names []string
		for _, cell := range ways[0].touched {
			names = append(names, g.name(cell))
		}
		ways[0].clicks, ways[0].asks, ways[0].words = each(ways[0].touched...), nil, withAnd(names)
	}
	if g.drops && len(ways) == 1 && len(ways[0].touched) == 1 {
		_, column := g.place(ways[0].touched[0])
		cells := slices.DeleteFunc(span(0, len(g.marks)), func(cell int) bool { return cell%len(g.columns) != column })
		ways[0] = change{clicks: [][]int{cells}, asks: []string{"Click a column."}, touched: ways[0].touched}
		ways[0].words = "column " + g.columns[column]
	}
	return ways
}

// cutChanges gives the ways to cut a rectangle in two: as the parts are listed, and the other way round.
func (g *grid) cutChanges(parts []*grid) (ways []change) {
	for i, first := range parts {
		if c, isCut := g.cutAfter(first); isCut {
			if i > 0 {
				c.mirror = asItIs
			}
			ways = append(ways, c)
		}
	}
	return ways
}

// cutAfter gives the change that cuts a part off the top or the left of a rectangle.
func (g *grid) cutAfter(first *grid) (c change, isCut bool) {
	height, width := len(first.rows), len(first.columns)
	isAcross := width == len(g.columns) && 0 < height && height < len(g.rows)
	isDown := height == len(g.rows) && 0 < width && width < len(g.columns)
	if !isAcross && !isDown {
		return c, false
	}
	var line []int
	for cell := range g.marks {
		row, column := g.place(cell)
		if row >= height || column >= width {
			c.touched = append(c.touched, cell)
		}
		if row == height || column == width {
			line = append(line, cell)
		}
	}
	c.clicks = [][]int{line}
	c.words, c.asks = "cut after column "+g.columns[width-1], []string{"Click just to the right of your cut."}
	if isAcross {
		c.words, c.asks = "cut after row "+g.rows[height-1], []string{"Click just below your cut."}
	}
	return c, true
}

func (g *grid) trace(left []region, mover int) {
	if len(left) != 1 || !g.hasAxesOf(left[0].(*grid)) {
		return
	}
	after := left[0].(*grid)
	after.last = differing(g.marks, after.marks)
	after.covers = map[int]cover{}
	for cell, by := range g.covers {
		if after.marks[cell] == blocked {
			after.covers[cell] = by
		}
	}
	isCovered := func(cell int) bool { return g.marks[cell] == blank && after.marks[cell] == blocked }
	if slices.ContainsFunc(after.last, func(cell int) bool { return !isCovered(cell) }) {
		return
	}
	for _, cell := range after.last {
		after.covers[cell] = cover{after.last[0], mover}
	}
}
