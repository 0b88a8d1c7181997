package board

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// scrap is a piece of text at a place of the board.
type scrap struct {
	x      float64
	text   string
	starts bool // at x, and is not centred there
}

// Text draws a board for a terminal. Whatever lies at one height is on one line.
func (b *Board) Text() string {
	lines := b.gridLines()
	if slices.ContainsFunc(b.Cells, func(cell Cell) bool { return cell.Shape == Edge }) {
		lines = b.networkLines()
	}
	lines = append(lines, b.Notes...)
	if len(b.Line) > 0 {
		var names []string
		for _, cell := range pick(b.Cells, b.Line) {
			names = append(names, cell.Name)
		}
		lines = append(lines, "the winning line: "+strings.Join(names, ", "))
	}
	return strings.Join(lines, "\n")
}

func (b *Board) gridLines() (lines []string) {
	byHeight := map[float64][]scrap{}
	for _, cell := range b.Cells {
		if text := b.cellText(cell); text != "" {
			byHeight[cell.Y] = append(byHeight[cell.Y], scrap{x: cell.X, text: text})
		}
	}
	for _, label := range b.Labels {
		byHeight[label.Y] = append(byHeight[label.Y], scrap{label.X, diag.Printable(label.Text), label.Starts})
	}
	scale := 2.0 // columns to a square: the fewest at which no two centred texts touch
	for _, scraps := range byHeight {
		slices.SortFunc(scraps, func(a, b scrap) int { return cmp.Compare(a.x, b.x) })
		for i := 1; i < len(scraps); i++ {
			left, right := scraps[i-1], scraps[i]
			if apart := right.x - left.x; !left.starts && !right.starts && apart >= 1 {
				scale = max(scale, math.Ceil((float64(diag.Width(left.text+right.text))/2+1)/apart))
			}
		}
	}
	indent := math.MaxInt
	for _, y := range slices.Sorted(maps.Keys(byHeight)) {
		line := lineOf(byHeight[y], scale)
		lines = append(lines, line)
		indent = min(indent, len(line)-len(strings.TrimLeft(line, " ")))
	}
	for i, line := range lines {
		lines[i] = line[indent:]
	}
	return lines
}

// lineOf writes some scraps. One that has no room at its place moves right, and so do all those after it.
func lineOf(scraps []scrap, scale float64) string {
	const margin, nudge = 2, 0.01 // columns; the nudge keeps places that differ by whole squares in step
	var line strings.Builder
	used, shift := 0, 0
	for _, s := range scraps {
		width := diag.Width(s.text)
		column := int(s.x*scale+nudge) + margin + shift
		if !s.starts {
			column -= width / 2
		}
		if least := used + min(used, 1); column < least {
			shift, column = shift+least-column, least
		}
		line.WriteString(strings.Repeat(" ", column-used) + s.text)
		used = column + width
	}
	return line.String()
}

func (b *Board) cellText(cell Cell) string {
	piece := diag.Printable(cell.Piece)
	switch {
	case cell.Gone:
		return ""
	case cell.Shape == Stone:
		return "o"
	case cell.Shape == Pin:
		return "|"
	case cell.Shape == Count || cell.Shape == Pit:
		return "(" + piece + ")"
	case piece == blocked:
		return b.tileText(cell)
	}
	return cmp.Or(piece, ".")
}

// tileText draws a blocked cell. The ends of a tile point outwards, so that one domino can be told from the next.
func (b *Board) tileText(cell Cell) string {
	for _, tile := range b.Tiles {
		dx, dy := cell.X-tile.X, cell.Y-tile.Y
		if math.Abs(dx) > tile.Width/2 || math.Abs(dy) > tile.Height/2 {
			continue
		}
		const slack = 0.01
		isFlat, isUpright := tile.Height < cell.Height+slack, tile.Width < cell.Width+slack
		switch {
		case isFlat && dx < -slack:
			return "<"
		case isFlat && dx > slack:
			return ">"
		case isUpright && dy < -slack:
			return "^"
		case isUpright && dy > slack:
			return "v"
		}
	}
	return blocked
}

// networkLines lists the vertices that hold something, and the edges, since a terminal cannot draw those.
func (b *Board) networkLines() (lines []string) {
	var vertices, edges []string
	for _, cell := range b.Cells {
		text := strings.NewReplacer("vertex ", "", "edge ", "").Replace(cell.Name)
		if cell.Piece != "" {
			text += " (" + cell.Piece + ")"
		}
		switch {
		case cell.Gone:
		case cell.Shape == Edge:
			edges = append(edges, text)
		case cell.Width > jointSize:
			vertices = append(vertices, text)
		}
	}
	if len(vertices) > 0 {
		lines = append(lines, "vertices: "+strings.Join(vertices, "  "))
	}
	return append(lines, "edges: "+cmp.Or(strings.Join(edges, "  "), "none"))
}
