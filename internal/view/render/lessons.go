package render

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// The size of a reduced table, as it is shown.
const (
	mostReducedColumns = 16
	mostReducedRows    = 12
)

// lessons writes what was learned of a subject that has no formula.
func (t Text) lessons(f *study.Formula) {
	if f.Lessons.Facts == nil {
		return
	}
	fmt.Fprintln(t.Out, "What was learned:")
	for _, fact := range f.Lessons.Facts {
		fmt.Fprintln(t.Out, indent+diag.Printable(fact))
	}
	if reduced := f.Lessons.Reduced; reduced != nil {
		for _, line := range reducedLines(reduced, f.Subject) {
			fmt.Fprintln(t.Out, strings.TrimRight(diag.Printable(line), " "))
		}
	}
}

// reducedLines lays a reduced table out with its last feature across, and a row for each value of the others.
func reducedLines(r *search.Reduced, subject study.Subject) []string {
	last := len(r.Names) - 1
	heading, mark := "The answer", func(value int64) string { return strconv.FormatInt(value, 10) }
	switch {
	case r.OfParts:
		heading = "The value of a part"
	case subject.IsCondition():
		letter := map[study.Subject]string{study.Losing: "L", study.Drawn: "D"}[subject]
		heading = fmt.Sprintf("%s marks %s", letter, subjectWords[subject].name)
		mark = func(value int64) string { return []string{".", letter}[value] }
	}
	heading += ", by " + r.Names[last] + " across"
	if last > 0 {
		heading += " and " + strings.Join(r.Names[:last], ", ") + " down"
	}

	across := map[int64]bool{}
	var down [][]int64
	cells := map[string]string{}
	for _, row := range r.Rows {
		key := slices.Concat(row.Cells...)
		across[key[last]] = true
		down = append(down, key[:last])
		cells[fmt.Sprint(key)] = mark(row.Value)
	}
	columns := firstOf(slices.Sorted(maps.Keys(across)), mostReducedColumns)
	slices.SortFunc(down, slices.Compare)

	grid := [][]string{{""}}
	for _, column := range columns {
		grid[0] = append(grid[0], strconv.FormatInt(column, 10))
	}
	for _, key := range firstOf(slices.CompactFunc(down, slices.Equal), mostReducedRows) {
		line := []string{strings.Trim(fmt.Sprint(key), "[]")}
		for _, column := range columns {
			line = append(line, cells[fmt.Sprint(append(slices.Clone(key), column))])
		}
		grid = append(grid, line)
	}
	return append([]string{heading + ":"}, alignedRight(grid)...)
}

// alignedRight joins the cells of each line, with each column as wide as its widest cell.
func alignedRight(grid [][]string) (lines []string) {
	widths := make([]int, len(grid[0]))
	for _, cells := range grid {
		for i, cell := range cells {
			widths[i] = max(widths[i], len(cell))
		}
	}
	for _, cells := range grid {
		line := indent
		for i, cell := range cells {
			line += fmt.Sprintf("%*s ", widths[i], cell)
		}
		lines = append(lines, line)
	}
	return lines
}
