package board

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode"
)

// grid is a region of squares or hexagons. Its cells go row by row.
type grid struct {
	marks         []string
	columns, rows []string // the labels of the axes
	isHexagonal   bool
	drops         bool // a click anywhere in a column plays there
	isBar         bool // moves only cut it
	isCropped     bool // the rules may crop it on any side, or to several parts

	faded  []bool // cells that the rules no longer draw
	last   []int
	covers map[int]cover // for a blocked cell, the move that blocked it
}

// cover tells the cells that one move has blocked from those of any other.
type cover struct{ firstCell, player int }

// newGrid pads rows that are short with holes. It makes up the labels that are missing.
func newGrid(cells [][]string, columns, rows []string) *grid {
	width := 0
	for _, line := range cells {
		width = max(width, len(line))
	}
	g := &grid{columns: slices.Clone(columns), rows: slices.Clone(rows)}
	for _, line := range cells {
		g.marks = append(g.marks, line...)
		g.marks = append(g.marks, slices.Repeat([]string{hole}, width-len(line))...)
	}
	for len(g.columns) < width {
		g.columns = append(g.columns, columnLetters(len(g.columns)))
	}
	for len(g.rows) < len(cells) {
		g.rows = append(g.rows, strconv.Itoa(len(g.rows)+1))
	}
	g.columns, g.rows = g.columns[:width], g.rows[:len(cells)]
	return g
}

// columnLetters gives a, b, ... z, aa, ab, and so on.
func columnLetters(column int) string {
	const letters = 'z' - 'a' + 1
	last := string(rune('a' + column%letters))
	if column < letters {
		return last
	}
	return columnLetters(column/letters-1) + last
}

func (g *grid) size() int          { return len(g.marks) }
func (g *grid) allMarks() []string { return g.marks }

// place gives the row and the column of a cell.
func (g *grid) place(cell int) (row, column int) { return cell / len(g.columns), cell % len(g.columns) }

func isWord(label string) bool { return label != "" && unicode.IsLetter([]rune(label)[0]) }

func (g *grid) name(cell int) string {
	r, c := g.place(cell)
	row, column := g.rows[r], g.columns[c]
	switch {
	case row == "":
		return "column " + column
	case isWord(column) && !isWord(row):
		return column + row
	case isWord(row) && !isWord(column):
		return row + column
	}
	return "row " + row + " column " + column
}

// hexagonHeight is that of a hexagon which is 1 wide, and stands on a corner. Rows of them overlap by a quarter.
var hexagonHeight = 2 / math.Sqrt(3)

func (g *grid) lay(s *style) *Board {
	margin, width := labelRoom, 1.0
	for _, label := range g.rows {
		margin = max(margin, labelWidth(label)+labelLetter)
	}
	for _, mark := range g.marks {
		width = max(width, widthFor(mark))
	}
	shape, height, step, shift, border := Square, 1.0, 1.0, 0.0, 0.0
	if g.drops {
		shape = Circle
	}
	if g.isHexagonal {
		const roomForEdges = 0.15
		shape, width, height, step, shift, border = Hexagon, 1, hexagonHeight, hexagonHeight*3/4, 0.5, roomForEdges
	}
	middle := func(row, column int) (x, y float64) {
		x = margin + border + (float64(column)+0.5)*width + float64(row)*shift
		return x, labelRoom + border + height/2 + float64(row)*step
	}
	b := &Board{}
	for i, mark := range g.marks {
		cell := Cell{Shape: shape, Width: width, Height: height, Name: g.name(i), Last: slices.Contains(g.last, i)}
		cell.X, cell.Y = middle(g.place(i))
		cell.key = cell.Name
		cell.Gone = mark == hole
		if mark == hole && (g.faded == nil || !g.faded[i]) {
			cell.Shape = ""
		}
		if g.isHexagonal {
			cell.Path = hexagonAt(cell.X, cell.Y)
		}
		s.put(&cell, mark)
		b.Cells = append(b.Cells, cell)
	}
	for column, label := range g.columns {
		x, _ := middle(0, column)
		b.Labels = append(b.Labels, Label{X: x, Y: labelRoom / 2, Text: label, Axis: ColumnAxis})
	}
	for row, label := range g.rows {
		_, y := middle(row, 0)
		b.Labels = append(b.Labels, Label{X: margin/2 + float64(row)*shift, Y: y, Text: label, Axis: RowAxis})
	}
	x, y := middle(len(g.rows)-1, len(g.columns)-1)
	b.Width, b.Height = x+width/2+border, y+height/2+border
	g.addTiles(b, s)
	return b
}

// hexagonAt gives the corners, clockwise from the top.
func hexagonAt(x, y float64) []Point {
	far, near := hexagonHeight/2, hexagonHeight/4
	return []Point{
		{x, y - far}, {x + 0.5, y - near}, {x + 0.5, y + near},
		{x, y + far}, {x - 0.5, y + near}, {x - 0.5, y - near},
	}
}

// addTiles draws the cells that one move has blocked as one piece, if they make a rectangle.
func (g *grid) addTiles(b *Board, s *style) {
	covered := map[cover][]int{}
	for _, cell := range slices.Sorted(maps.Keys(g.covers)) {
		by := g.covers[cell]
		covered[by] = append(covered[by], cell)
		b.Cells[cell].Owner = s.sides[by.player]
	}
	byFirstCell := func(a, b cover) int { return a.firstCell - b.firstCell }
	for _, by := range slices.SortedFunc(maps.Keys(covered), byFirstCell) {
		cells := covered[by]
		if g.isHexagonal || len(cells) == 1 || !g.isRectangle(cells) {
			continue
		}
		first, last := b.Cells[cells[0]], b.Cells[cells[len(cells)-1]]
		b.Tiles = append(b.Tiles, Tile{
			X: (first.X + last.X) / 2, Y: (first.Y + last.Y) / 2,
			Width: last.X - first.X + first.Width, Height: last.Y - first.Y + first.Height,
			Owner: first.Owner, Last: first.Last,
		})
		for _, cell := range cells {
			b.Cells[cell].Look, b.Cells[cell].Last = "", false
		}
	}
}

// isRectangle reports whether some cells, which are in order, fill the one between the first and the last.
func (g *grid) isRectangle(cells []int) bool {
	top, left := g.place(cells[0])
	bottom, right := g.place(cells[len(cells)-1])
	isOutside := func(cell int) bool {
		_, column := g.place(cell)
		return column < left || column > right
	}
	return len(cells) == (bottom-top+1)*(right-left+1) && !slices.ContainsFunc(cells, isOutside)
}
