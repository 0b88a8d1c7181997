package render

import (
	"fmt"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// gridLabels are what stands at the left of a grid and above it.
type gridLabels struct {
	corner      string
	columns     int64
	row, column func(index int64) string
}

// gridLabels gives those of two ranges, or of one that is folded into rows.
func (t *textTable) gridLabels() gridLabels {
	down := t.axes[0]
	if len(t.axes) == 2 {
		across := t.axes[1]
		return gridLabels{
			corner:  down.Name + ` \ ` + across.Name,
			columns: across.Items.Count,
			row:     func(i int64) string { return itemText(down, i) },
			column:  func(i int64) string { return itemText(across, i) },
		}
	}
	columns := min(int64(t.Width), down.Items.Count)
	return gridLabels{
		corner:  down.Name,
		columns: columns,
		row:     func(i int64) string { return itemText(down, i*columns) },
		column:  func(i int64) string { return fmt.Sprint("+", i) },
	}
}

// grid writes one measure of each position. A position that was left out leaves a blank.
func (t *textTable) grid(of game.Measure) {
	labels := t.gridLabels()
	rows := (int64(t.Domain.Size()) + labels.columns - 1) / labels.columns
	// The labels are ints in order, so the longest is at one end.
	margin := max(diag.Width(labels.corner), len(labels.row(0)), len(labels.row(rows-1)))
	width := t.gridHeading(labels, margin, t.widestCell(of))

	next := 0 // the index of the first value that is not yet written
	for row := range rows {
		fmt.Fprint(t.Out, padLeft(labels.row(row), margin), " ")
		written := row * labels.columns // the place that the line has reached
		end := written + labels.columns
		for ; next < len(t.places) && t.places[next] < end; next++ {
			v := t.values[next]
			cells := t.places[next] + 1 - written // its own, and the blanks before it
			fmt.Fprint(t.Out, t.paint(v.Outcome, padLeft(cell(v, of), int(cells)*width)))
			written += cells
		}
		fmt.Fprintln(t.Out)
	}
	fmt.Fprintln(t.Out)
}

// gridHeading writes the columns' labels, and returns a column's width with its space.
// Where the labels would spread a wide grid out, they are written downwards, a digit a line.
func (t *textTable) gridHeading(labels gridLabels, margin, widestCell int) (width int) {
	const widestGrid = 100
	longestLabel := max(len(labels.column(0)), len(labels.column(labels.columns-1)))
	downwards := longestLabel > widestCell && labels.columns*int64(longestLabel+1) > widestGrid
	height := 1
	width = max(widestCell, longestLabel) + 1
	if downwards {
		height = longestLabel
		width = widestCell + 1
	}
	for line := range height {
		corner := ""
		if line == height-1 {
			corner = labels.corner
		}
		text := padLeft(corner, margin) + " "
		for column := range labels.columns {
			label := labels.column(column)
			if downwards {
				label = padLeft(label, height)[line : line+1]
			}
			text += padLeft(label, width)
		}
		fmt.Fprintln(t.Out, strings.TrimRight(text, " "))
	}
	return width
}
