package edges

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

const matrixForm = "an adjacency matrix"

// matrixLayout says what stands around the cells of a matrix.
type matrixLayout struct {
	leading  int      // the rows before the cells
	size     int      // the cells in a row
	sized    bool     // a line before the cells gives their size
	columns  []string // the names over the cells, or nil
	rowNames bool     // each row starts with a name
}

// cellValue reads a cell. Anything but 0 is an edge.
func cellValue(cell string) (float64, bool) {
	switch cell {
	case "0", "", ".", "False", "FALSE", "false":
		return 0, true
	case "1", "x", "X", "True", "TRUE", "true":
		return 1, true
	}
	if strings.EqualFold(cell, "inf") {
		return -1, true // as unclear as a negative weight
	}
	if !isInt(cell) && !strings.ContainsAny(cell, ".,eE") {
		return 0, false // 01 is a name
	}
	return asNumber(cell)
}

// looksLikeMatrix tells the cells of a matrix from other rows of numbers: they
// are all 0 or 1, or the diagonal is 0, or most of them are 0.
func looksLikeMatrix(cells [][]string) bool {
	binary, noLoops := true, true
	var zeros, total int
	for i, row := range cells {
		for k, cell := range row {
			x, ok := cellValue(cell)
			if !ok {
				return false
			}
			binary = binary && (x == 0 || x == 1)
			noLoops = noLoops && (i != k || x == 0)
			total++
			if x == 0 {
				zeros++
			}
		}
	}
	const cellsOfTwoEdges = 4 // so few are no sign, as in "0 2" and "2 0"
	return total > 1 && binary || total > cellsOfTwoEdges && (noLoops || 2*zeros > total)
}

// isOneEdgeEachWay reports whether the rows are "0 1" and "1 0", which are the same graph as edges and as a matrix.
func isOneEdgeEachWay(cells [][]string) bool {
	return slices.EqualFunc(cells, [][]string{{"0", "1"}, {"1", "0"}}, slices.Equal)
}

func (b *builder) matrixOrEdges() *diag.Error {
	return b.refuse("these rows could be edges, or an adjacency matrix").
		Fixf("say which, with %s edges or %[1]s matrix", formatOption)
}

// findMatrix looks for a matrix after any titles.
func (b *builder) findMatrix(rows *rows) (matrixLayout, bool) {
	sample := rows.sample
	for top := range min(len(sample), mostLeading) {
		first := sample[top].fields
		if len(first) == 0 {
			continue
		}
		for _, layout := range layoutsUnder(first, top) {
			if b.fitsLayout(rows, layout) {
				return layout, true
			}
		}
		isTitle := !slices.ContainsFunc(first[:min(len(first), 2)], isNumber) && !recurs(sample, top, first)
		if _, _, isHeader := findEnds(first); !isTitle || isHeader && b.options.Format != Matrix {
			break
		}
	}
	return matrixLayout{}, false
}

// layoutsUnder gives the layouts that a matrix may have if it starts with the given row.
func layoutsUnder(first []string, top int) []matrixLayout {
	width := len(first)
	layouts := []matrixLayout{
		{leading: top + 1, size: width - 1, columns: first[1:], rowNames: true},
		{leading: top + 1, size: width, columns: first, rowNames: true},
		{leading: top, size: width},
		{leading: top + 1, size: width, columns: first},
		{leading: top, size: width - 1, rowNames: true},
	}
	size, isSize := asInt(first[0])
	if isSize && size < longestLine && (width == 1 || width == 2 && isInt(first[1])) {
		layouts = append(layouts, matrixLayout{leading: top + 1, size: int(size), sized: true})
	}
	return layouts
}

func (b *builder) fitsLayout(rows *rows, layout matrixLayout) bool {
	body := rows.sample[layout.leading:]
	if layout.size < 2 || len(body) == 0 || !areDistinctNames(layout.columns) {
		return false
	}
	var names []string
	var cells [][]string
	for _, r := range body {
		fields := r.fields
		if layout.rowNames && len(fields) > 0 {
			names, fields = append(names, fields[0]), fields[1:]
		}
		// Under names, the empty cells at the end of a row may be left off.
		mayBeShort := layout.columns != nil && layout.rowNames && rows.separator != ' '
		if len(fields) > layout.size || len(fields) < layout.size && !mayBeShort {
			return false
		}
		cells = append(cells, fields)
	}
	if !areDistinctNames(names) {
		return false
	}
	isSquare := len(body) == layout.size || !rows.whole && len(body) < layout.size
	forced := b.options.Format == Matrix
	isCell := func(cell string) bool {
		_, ok := cellValue(cell)
		return ok
	}
	allCells := all(cells, func(row []string) bool { return all(row, isCell) })
	switch {
	case layout.rowNames && layout.columns != nil && hasMatrixFrame(rows.sample[layout.leading-1], names):
		return true // a cell that is no number is reported when it is read
	case !allCells:
		return false
	case layout.rowNames && layout.columns != nil:
		header := rows.sample[layout.leading-1].fields
		if len(header) == layout.size && !(isSquare && len(cells[0]) == layout.size) {
			return false // with no corner cell, only a full square shows that this is a matrix
		}
		corner := header[0]
		return namesAgree(corner, names, layout.columns, isSquare, forced || looksLikeMatrix(cells))
	case layout.rowNames && slices.ContainsFunc(names, isNumber):
		return false
	case forced, layout.sized && layout.size > widestEdge:
		return isSquare
	case layout.size == 2 && (layout.columns != nil || layout.rowNames || isOneEdgeEachWay(cells) && !layout.sized):
		return false
	}
	return isSquare && looksLikeMatrix(cells)
}

// sumWords name the last row of a table that adds up its columns.
var sumWords = []string{"total", "grand total", "sum", "all"}

func isSum(name string) bool { return slices.Contains(sumWords, strings.ToLower(name)) }

// hasMatrixFrame reports whether a header and the rows' names leave no doubt of a matrix: they
// are the same words around an empty corner, or both end in a sum.
func hasMatrixFrame(header row, names []string) bool {
	over := header.fields[1:]
	if len(names) == 0 || len(over) == 0 {
		return false
	}
	hasSums := isSum(names[len(names)-1]) && isSum(over[len(over)-1]) && len(over) > 2
	return hasSums || header.fields[0] == "" && slices.Equal(over, names) && !all(names, isNumber)
}

func areDistinctNames(names []string) bool {
	sorted := slices.Sorted(slices.Values(names))
	return !slices.Contains(names, "") && len(slices.Compact(sorted)) == len(names)
}

// namesAgree reports whether the names beside and over some numbers make them a matrix.
// A cross table lacks the rows of nodes with no moves, and the columns of those that no move reaches.
func namesAgree(corner string, beside, over []string, isSquare, cellsFit bool) bool {
	shared := count(beside, func(name string) bool { return slices.Contains(over, name) })
	allShared := isSquare && shared == len(beside)
	if !slices.ContainsFunc(over, isNumber) {
		return allShared && (cellsFit || corner == "") || shared > 0 && cellsFit
	}
	if isNumber(corner) {
		return allShared && cellsFit && len(over) >= widestEdge
	}
	// Edges under the header ",0,1" are what pandas writes for a table with no names.
	if len(over) == 2 && corner == "" {
		return allShared && cellsFit
	}
	return shared > 0 && cellsFit || allShared && len(over) > 2
}

func (b *builder) readMatrix(rows *rows, layout matrixLayout) error {
	b.form = matrixForm
	if header := b.options.Header; header != nil && *header == (layout.leading > 0) {
		b.obey(headerOption)
	}
	named := layout.columns != nil || layout.rowNames
	if !named && layout.size <= widestEdge && b.options.Format == "" {
		return b.matrixOrEdges()
	}
	if layout.sized && b.options.FirstNode == nil {
		return b.refuse("the nodes of this matrix could be numbered from 0 or from 1").
			Fixf("say which, with %s 0 or %[1]s 1", firstNodeOption)
	}
	nodes, err := b.matrixNodes(rows, layout)
	if err != nil {
		return err
	}
	done := 0
	err = rows.eachSplit(layout.leading, func(r row) error {
		done++
		if layout.rowNames && len(r.fields) > 0 {
			if isSum(r.fields[0]) && b.options.Format == "" {
				return b.refuseRow(r, "this row could be a node, or the sum of the others").
					Fixf("remove the sums; or if it is a node, give %s matrix", formatOption)
			}
			return b.readMatrixRow(r, b.node(r.fields[0]), nodes, r.fields[1:])
		}
		if done > len(nodes) || len(r.fields) != len(nodes) {
			return b.refuseRow(r, "this row does not fit a matrix of %d rows and columns", len(nodes))
		}
		return b.readMatrixRow(r, nodes[done-1], nodes, r.fields)
	})
	if err == nil && !layout.rowNames && done < len(nodes) {
		return b.refuse("this matrix has %d columns, but %d rows", len(nodes), done)
	}
	if err != nil {
		return err
	}
	return b.mergeNumerals()
}

// matrixNodes adds the nodes of the columns.
func (b *builder) matrixNodes(rows *rows, layout matrixLayout) ([]int32, error) {
	names := layout.columns
	if names == nil && !layout.rowNames {
		return b.numberedNodes(b.firstNode(0), layout.size), b.stopped
	}
	if names == nil {
		if !rows.whole {
			return nil, b.refuse("this matrix names its rows, but not its columns").
				Fixf("add a header with their names")
		}
		for _, r := range rows.sample[layout.leading:] {
			names = append(names, r.fields[0])
		}
	}
	nodes := make([]int32, len(names))
	for i, name := range names {
		nodes[i] = b.node(name)
	}
	return nodes, nil
}

func (b *builder) readMatrixRow(r row, from int32, nodes []int32, cells []string) error {
	if len(cells) > len(nodes) {
		return b.refuseRow(r, "this row has more cells than the matrix has columns")
	}
	for k, cell := range cells {
		x, ok := cellValue(cell)
		if !ok || x < 0 {
			return b.refuseRow(r, "%s could be an edge, or stand for none", quote(cell)).
				Fixf("write 1 for an edge, and 0 for none")
		}
		if x != 0 {
			b.link(from, nodes[k], "", Forward)
		}
	}
	b.charge(0)
	return b.stopped
}
