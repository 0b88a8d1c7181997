package formula

import "slices"

// A Table is held as its width and then its cells, row by row. So ((1, 2), (3, 4), (5, 6)) is 2 1 2 3 4 5 6.
// A Table without rows is held as 0.

// MostFields is how many items of a Table's row a comprehension may name.
const MostFields = 3

// RowsOf gives the rows of a Table, as a Frame holds it.
func RowsOf(table []int64) [][]int64 {
	if table[0] == 0 {
		return nil
	}
	return slices.Collect(slices.Chunk(table[1:], int(table[0])))
}

// derived gives an operation its meaning: a function that appends to out what it makes of a list or a Table, and of a
// second operand if there is one. An Int comes as a list of one item. No proof can follow such an operation.
func derived(op Op, f func(out, items, other []int64) []int64) *Op {
	op.nonlinear = true
	op.derive = func(out, items, other []int64) ([]int64, bool) { return f(out, items, other), true }
	return &op
}

// mapRows is the comprehension over a Table. In C it has the chain of the fields.
var mapRows = &Op{Sort: List, python: "7 [$b for $x]", c: "7 mappedRows($a, $f)", nonlinear: true, each: appendMapped}

// MapRows gives a body's value at each row of a Table. There must be a Field for each item of a row.
func MapRows(table, body *Term, fields ...*Term) *Term {
	return mapRows.Of(table, body, commaChain(fields))
}

// The Tables that can be made from lists.
var (
	// Zip pairs the items of two lists, as far as the shorter goes.
	Zip = derived(Op{Sort: Table, python: "7 zip($a, $b)", c: "7 zipped($a, $b)"}, appendPairs)

	// Neighbours pairs each item with the next.
	Neighbours = derived(
		Op{Sort: Table, Cost: 1, python: "7 pairwise($a)", c: "7 zipped($a, itemsFrom($a, 1))"},
		func(out, items, _ []int64) []int64 { return appendPairs(out, items, items[min(len(items), 1):]) })

	// Tallies pairs each distinct item with how often it occurs. Its rows have no order.
	Tallies = derived(
		Op{
			Sort:      Table,
			Cost:      1,
			Unordered: true,
			python:    "7 Counter($a*).items()",
			c:         "7 zipped(distinct($a), runs(sorted($a)))",
		},
		func(out, items, _ []int64) []int64 {
			counts := runLengths(sorted(slices.Clone(items)), anyItem)
			return appendPairs(out, distinct(slices.Clone(items)), counts)
		})
)

func appendPairs(out, a, b []int64) []int64 {
	out = append(out, 2)
	for i := range min(len(a), len(b)) {
		out = append(out, a[i], b[i])
	}
	return out
}

// Segments makes the operation that has a row for each run of a letter in a Text: its length, how many ends of the
// Text it touches, and 1 if it has the same letter on both sides.
func Segments(letter rune) *Op {
	op := Op{
		Sort:   Table,
		Cost:   2,
		python: "7 segments_of($a, " + pythonString(letter) + ")",
		c:      "7 segmentsOf($a, " + cCodes(letter) + ")",
	}
	return derived(op, func(out, text, _ []int64) []int64 {
		out = append(out, 3)
		start := int64(0)
		for _, run := range runLengths(slices.Clone(text), anyItem) {
			stop := start + run
			if text[start] == int64(letter) {
				ends := truth(start == 0) + truth(stop == length(text))
				out = append(out, run, ends, truth(ends == 0 && text[start-1] == text[stop]))
			}
			start = stop
		}
		return out
	})
}

// The operations on a grid.
var (
	// Height counts the rows of a Table or a TextTable.
	Height = summary(
		Op{Cost: 1, python: "7 len($a)", c: "7 rowCount($a)", sign: neverNegative, nonlinear: true},
		func(table []int64) int64 { return length(table[1:]) / max(table[0], 1) })

	// Width counts the columns of a Table or a TextTable.
	Width = &Op{
		Cost:      1,
		python:    "7 len($a7[0])",
		c:         "7 size(rowAt($a, 0))",
		sign:      neverNegative,
		nonlinear: true,
		reduce:    func(table []int64, _ int64) (int64, bool) { return table[0], len(table) > 1 },
	}

	// RowAt gives the row at an index, which counts from the end if it is negative.
	RowAt = &Op{Sort: List, Cost: 1, python: "7 $a7[$b]", c: "7 rowAt($a, $b)", nonlinear: true, derive: appendRowAt}

	// Flattened lists the cells, row by row.
	Flattened = derived(
		Op{Sort: List, python: "7 [$p for $q in $a for $p in $q]", c: "7 flattened($a)"},
		func(out, table, _ []int64) []int64 { return append(out, table[1:]...) })

	// Transposed makes rows of the columns.
	Transposed = derived(
		Op{Sort: Table, python: "7 list(zip(*$a7))", c: "7 transposed($a)"},
		func(out, table, _ []int64) []int64 {
			rows := RowsOf(table)
			out = append(out, int64(len(rows)))
			for column := range table[0] {
				for _, row := range rows {
					out = append(out, row[column])
				}
			}
			return out
		})

	// Cells has a row for each cell: its row, its column and its value.
	Cells = derived(
		Op{Sort: Table, Cost: 1, python: "7 grid_cells($a)", c: "7 gridCells($a)"},
		func(out, table, _ []int64) []int64 {
			out = append(out, 3)
			for at, n := range table[1:] {
				out = append(out, int64(at)/table[0], int64(at)%table[0], n)
			}
			return out
		})

	// DiagonalXors gives the xor of each diagonal, along which the row and the column have one sum.
	DiagonalXors = derived(
		Op{Sort: List, Cost: 2, python: "7 diagonal_xors($a)", c: "7 diagonalXors($a)"},
		func(out, table, _ []int64) []int64 {
			start := len(out)
			for i, row := range RowsOf(table) {
				for j, n := range row {
					if start+i+j == len(out) {
						out = append(out, 0)
					}
					out[start+i+j] ^= n
				}
			}
			return out
		})

	// RowSummaries each make a List of a Table: the sum, the xor, the least or the most of each row.
	RowSummaries = []*Op{
		eachRow(1, "sum", "total", sum),
		eachRow(2, "xor", "nimSum", nimSum),
		eachRow(2, "min", "least", leastOrZero),
		eachRow(2, "max", "most", mostOrZero),
	}
)

func appendRowAt(out, table, index []int64) ([]int64, bool) {
	rows := RowsOf(table)
	i := int(index[0])
	if i < 0 {
		i += len(rows)
	}
	if i < 0 || i >= len(rows) {
		return out, false
	}
	return append(out, rows[i]...), true
}

func eachRow(cost int, python, c string, f func([]int64) int64) *Op {
	op := Op{Sort: List, Cost: cost, python: "7 [" + python + "($q) for $q in $a]", c: "7 eachRow($a, " + c + ")"}
	return derived(op, func(out, table, _ []int64) []int64 {
		for _, row := range RowsOf(table) {
			out = append(out, f(row))
		}
		return out
	})
}

// GridMarks makes the operation that turns a TextTable into a Table, with 1 where it has a letter and 0 elsewhere.
func GridMarks(letter rune) *Op {
	op := Op{
		Sort:   Table,
		python: "7 [[int($p == " + pythonString(letter) + ") for $p in $q] for $q in $a]",
		c:      "7 gridMarks($a, " + cCodes(letter) + ")",
	}
	return derived(op, func(out, table, _ []int64) []int64 {
		out = append(out, table[0])
		for _, n := range table[1:] {
			out = append(out, truth(n == int64(letter)))
		}
		return out
	})
}
