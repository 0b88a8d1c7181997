package board

import "slices"

// winningLine gives the cells of the line that has ended the game, or none. isWon says that the match has a winner.
func (a *Artist) winningLine(f *frame, s *sheet, isWon bool) []int {
	if len(f.figures) != 1 || len(f.figures[0].regions) == 0 {
		return nil
	}
	figure := f.figures[0]
	drawing := figure.drawing
	if drawing != nil && len(drawing.Line) > 0 {
		return slices.Concat(s.declared(figure, drawing.Line)...)
	}
	g, isGrid := figure.regions[0].(*grid)
	if !isGrid || g.size() == 0 {
		return nil
	}
	if drawing == nil {
		// A guess: the rules have given a verdict, just after a player has put a piece in line with others of theirs.
		const shortest = 3
		hasVerdict := isWon && !a.match.Rules.Functions().Result.IsAbsent()
		if !hasVerdict || len(g.last) != 1 || a.owners[g.marks[g.last[0]]] == 0 {
			return nil
		}
		return s.onBoard(g, g.longestRun(g.last, shortest))
	}
	if drawing.InARow > 0 {
		return s.onBoard(g, g.longestRun(span(0, g.size()), drawing.InARow))
	}
	for _, player := range drawing.Players {
		if path := g.pathOf(player.Pieces, player.Joins); path != nil {
			return s.onBoard(g, path)
		}
	}
	return nil
}

// steps gives the directions from a cell to half of its neighbours, as rows and columns. The rest lie opposite.
func (g *grid) steps() [][2]int {
	if g.isHexagonal {
		return [][2]int{{0, 1}, {1, 0}, {1, -1}}
	}
	return [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}}
}

// beside gives the cell that lies so many steps away, or -1.
func (g *grid) beside(cell int, step [2]int, times int) int {
	row, column := g.place(cell)
	row, column = row+step[0]*times, column+step[1]*times
	if row < 0 || row >= len(g.rows) || column < 0 || column >= len(g.columns) {
		return -1
	}
	return row*len(g.columns) + column
}

// longestRun gives the longest straight line of one piece through any of some cells, unless that is too short.
func (g *grid) longestRun(through []int, shortest int) (longest []int) {
	for _, cell := range through {
		mark := g.marks[cell]
		isSame := func(other int) bool { return other >= 0 && g.marks[other] == mark && isPiece(mark) }
		for _, step := range g.steps() {
			first := cell
			for isSame(g.beside(first, step, -1)) {
				first = g.beside(first, step, -1)
			}
			var run []int
			for next := first; isSame(next); next = g.beside(next, step, 1) {
				run = append(run, next)
			}
			if len(run) >= shortest && len(run) > len(longest) {
				longest = run
			}
		}
	}
	return longest
}

// pathOf gives a shortest chain of some pieces between two edges, or nil. Squares must share a side to be joined.
func (g *grid) pathOf(pieces []string, joins string) []int {
	steps := g.steps()
	if !g.isHexagonal {
		steps = steps[:2]
	}
	isForeign := func(cell int) bool { return cell < 0 || !slices.Contains(pieces, g.marks[cell]) }
	near, far := g.borders(joins)
	queue := slices.DeleteFunc(near, isForeign)
	paths := map[int][]int{}
	for _, cell := range queue {
		paths[cell] = []int{cell}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		if slices.Contains(far, cell) {
			return paths[cell]
		}
		for _, step := range steps {
			for _, next := range []int{g.beside(cell, step, 1), g.beside(cell, step, -1)} {
				if !isForeign(next) && paths[next] == nil {
					paths[next] = append(slices.Clone(paths[cell]), next)
					queue = append(queue, next)
				}
			}
		}
	}
	return nil
}
