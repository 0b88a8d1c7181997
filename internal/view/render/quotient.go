package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/misere"
)

// The most of each list that a quotient's text shows. Its JSON has them all.
const (
	mostRelations = 120
	mostElements  = 120
	mostHeaps     = 240
	mostGrowth    = 24
)

// Quotient writes a misère quotient.
func (t Text) Quotient(q *session.Quotient) {
	t.quotientHeadline(q)
	fmt.Fprintln(t.Out)
	relations := q.Relations()
	pPortion := q.PPortion()
	equation := func(r misere.Relation) string { return r.Left + "=" + r.Right }
	t.paragraph("Generators: " + cmp.Or(listOf(q.Generators, len(q.Generators), q.Word), "none"))
	t.paragraph("Relations: " + cmp.Or(listOf(firstOf(relations, mostRelations), len(relations), equation), "none"))
	t.paragraph("P-portion: " + cmp.Or(listOf(firstOf(pPortion, mostElements), len(pPortion), q.Word), "none"))
	fmt.Fprintln(t.Out)
	areAllHeaps := t.heapElements(q.Quotient)
	fmt.Fprintln(t.Out)
	t.quotientGrowth(q.Growth)
	t.paragraph("The player to move loses a sum of heaps just if the product of their elements is in the P-portion.")
	isCut := len(relations) > mostRelations || len(pPortion) > mostElements || !areAllHeaps
	if isCut {
		fmt.Fprint(t.Out, t.advice("%v gives each list whole.\n", diag.Option("json")))
	}
}

func (t Text) quotientHeadline(q *session.Quotient) {
	size := fmt.Sprintf("%s, %s of them in its P-portion", counted(q.Order(), "element"), grouped(len(q.PPortion())))
	if q.Period != nil {
		t.paragraph(fmt.Sprintf("%s: the misère quotient has %s.", q.Game, size))
		t.paragraph(fmt.Sprintf("The heaps' elements have period %s from heap %s on. Proved, from heaps 0 to %s.",
			grouped(q.Period.Length), grouped(q.Period.Preperiod), grouped(q.Largest())))
		return
	}
	t.paragraph(fmt.Sprintf("%s: the misère quotient of heaps 0 to %s has %s.", q.Game, grouped(q.Largest()), size))
	partial := "It is partial: exact for any sum of those heaps, and not known for larger ones."
	if q.NoProof != "" {
		partial += " No period can be proved, since " + q.NoProof + "."
	}
	t.paragraph(partial)
	if q.GaveUp {
		next := fmt.Sprintf("Heap %s takes long, and the quotient may be infinite.", grouped(q.Largest()+1))
		t.paragraph(next + t.advice(" %v goes on to a heap, however long that takes.", diag.Option("max")))
	}
}

// heapElements writes those of the heaps in rows, as far as the end of the first period. It reports whether all fit.
func (t Text) heapElements(q *misere.Quotient) (areAll bool) {
	const usualPerRow, mostPerRow = 10, 12
	count, perRow := len(q.Heaps), usualPerRow
	if period := q.Period; period != nil {
		if period.Length <= mostPerRow { // each row is then whole periods, so the columns show them
			perRow = mostPerRow / period.Length * period.Length
		}
		rows := (period.Preperiod + period.Length + perRow - 1) / perRow
		count = min(count, rows*perRow)
	}
	shown := q.Heaps[:min(count, mostHeaps/perRow*perRow)]
	perRow = min(perRow, len(shown))
	cells := [][]string{{"heap"}}
	for column := range perRow {
		cells[0] = append(cells[0], "+"+strconv.Itoa(column))
	}
	for n, element := range shown {
		if n%perRow == 0 {
			cells = append(cells, []string{strconv.Itoa(n)})
		}
		cells[len(cells)-1] = append(cells[len(cells)-1], q.Word(element))
	}
	t.columns(cells)
	return len(shown) == count
}

// columns writes rows of cells, lined up at their right. No row is longer than the first.
func (t Text) columns(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = padLeft(cell, widths[i])
		}
		fmt.Fprintln(t.Out, strings.Join(row, "  "))
	}
}

func (t Text) quotientGrowth(growth []misere.Growth) {
	if len(growth) == 0 {
		return
	}
	step := func(g misere.Growth) string { return fmt.Sprintf("%d at heap %d", g.Order, g.Heap) }
	t.paragraph("The order grew to " + listOf(firstOf(growth, mostGrowth), len(growth), step) + ".")
}
