package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// cellBytes is roughly what a text table holds for each position.
const cellBytes = 64

// widestFormInGrid is the most characters of a canonical form that a sequence or a grid takes.
const widestFormInGrid = 16

// textTable holds its rows back, to line them up.
type textTable struct {
	Text
	TableOptions
	axes    []input.Axis // one for a sequence, two for a grid, none for a list
	varying []int        // the indices of the domain's axes that vary
	values  []rowValue
	places  []int64  // of each value in the sequence or the grid
	labels  []string // of each value in the list
	held    int64    // bytes
}

// Table lays out one range of ints as a sequence, two as a grid, and all else as a list.
func (t Text) Table(options TableOptions) (Table, error) {
	table := &textTable{Text: t, TableOptions: options, varying: options.Varying()}
	if axes := options.IntAxes(); len(axes) <= 2 && !options.Filtered {
		table.axes = axes
	}
	if options.Width > 0 && len(table.axes) != 1 {
		const message = "%v folds a sequence, so it takes exactly one range of ints, and no %v"
		return nil, diag.Inputf(message, diag.Option("width"), onlyOption).Fixf("drop it, or fix the other values")
	}
	if table.axes != nil && options.Domain.Size()*cellBytes > float64(options.Memory) {
		return nil, tooMuchText()
	}
	return table, nil
}

func tooMuchText() error {
	return diag.Limitf("this table is too large to lay out as text within the memory limit").
		Fixf("narrow the ranges, use %v csv, or allow more with %v", formatOption, memoryOption)
}

func (t *textTable) Row(row *session.Row) error {
	if row.Valued != nil {
		row.Cell = diag.Printable(diag.Clip(row.Cell, LongestForm))
	}
	t.values = append(t.values, valueOfRow(row))
	t.held += cellBytes + int64(len(row.Cell))
	if t.held > t.Memory {
		return tooMuchText()
	}
	if t.axes != nil {
		t.places = append(t.places, t.placeOf(row, t.varying))
	}
	if t.axes != nil && row.Valued == nil { // canonical forms may turn out too wide for anything but a list
		return nil
	}
	var point []eval.Value
	for i, value := range row.Point {
		if t.isListed(i) {
			point = append(point, value)
		}
	}
	label := valuesText(point)
	t.labels = append(t.labels, diag.Printable(label))
	t.held += int64(len(label))
	return nil
}

// isListed reports whether a list shows an axis. It leaves out those that are fixed, unless all are.
func (t *textTable) isListed(axis int) bool {
	return len(t.varying) == 0 || slices.Contains(t.varying, axis)
}

// measures chooses what to show: the outcome, and the number behind it if there is one.
func (t *textTable) measures() []game.Measure {
	if t.Of != "" {
		return []game.Measure{t.Of}
	}
	for _, v := range t.values {
		if v.Finest() != game.OutcomeMeasure {
			return []game.Measure{game.OutcomeMeasure, v.Finest()}
		}
	}
	return []game.Measure{game.OutcomeMeasure}
}

func (t *textTable) End() error {
	measures := t.measures()
	switch {
	case t.axes == nil || t.hasForms() && t.Width == 0 && t.widestCell(t.Of) > widestFormInGrid:
		t.list(measures)
	case len(t.axes) == 1 && t.Width == 0:
		t.sequence(measures)
		t.legend(measures, measures)
	default:
		// A grid shows one measure: the score, or else the outcome, whose pattern is the easiest to see.
		shown := measures[0]
		if slices.Contains(measures, game.ScoreMeasure) {
			shown = game.ScoreMeasure
		}
		t.grid(shown)
		t.legend([]game.Measure{shown}, measures)
	}
	return nil
}

// The marks in the cells of a sequence or a grid.
const (
	lossMark = "L"
	drawMark = "D"
	winMark  = "."
	noneMark = "-"
)

// cell writes a measure in as few characters as can be.
func cell(v rowValue, of game.Measure) string {
	switch {
	case of != game.OutcomeMeasure:
		return cmp.Or(field(v, of), noneMark)
	case v.Outcome == game.Loss:
		return lossMark
	case v.Outcome == game.Draw:
		return drawMark
	}
	return winMark
}

func (t *textTable) widestCell(of game.Measure) (width int) {
	for _, v := range t.values {
		width = max(width, len(cell(v, of)))
	}
	return width
}

// itemText writes the value at a place on an axis.
func itemText(axis input.Axis, place int64) string { return shape.Text(axis.Items.At(place)) }

// sequence writes blocks of lines: one with the positions, and one under it for each measure.
func (t *textTable) sequence(measures []game.Measure) {
	axis := t.axes[0]
	width := max(len(itemText(axis, 0)), len(itemText(axis, axis.Items.Count-1)))
	margin := diag.Width(axis.Name)
	for _, of := range measures {
		width = max(width, t.widestCell(of))
		margin = max(margin, len(of))
	}
	width++ // for the space between cells
	margin++
	perLine := t.cellsPerLine(margin, width)
	for first := 0; first < len(t.values); first += perLine {
		end := min(first+perLine, len(t.values))
		fmt.Fprint(t.Out, padRight(axis.Name, margin))
		for _, place := range t.places[first:end] {
			fmt.Fprint(t.Out, padLeft(itemText(axis, place), width))
		}
		for _, of := range measures {
			fmt.Fprint(t.Out, "\n", padRight(string(of), margin))
			for _, v := range t.values[first:end] {
				fmt.Fprint(t.Out, t.paint(v.Outcome, padLeft(cell(v, of), width)))
			}
		}
		fmt.Fprint(t.Out, "\n\n")
	}
}

// cellsPerLine gives as many as fit the terminal. If there are several lines, it is a round number where it can be.
func (t *textTable) cellsPerLine(margin, width int) int {
	const usualColumns, round = 110, 10
	room := cmp.Or(t.Columns, usualColumns) - margin - 1
	count := max(1, room/width)
	if count > round && count < len(t.values) {
		count -= count % round
	}
	return count
}

var measureLegends = map[game.Measure]string{
	game.OutcomeMeasure:    "L: the player to move loses.  .: the player to move wins.",
	game.GrundyMeasure:     "grundy: the Grundy value, which is 0 where the player to move loses.",
	game.RemotenessMeasure: "remoteness: the moves left, if the winner hurries and the loser stalls.",
	game.ScoreMeasure:      "score: the points of the player to move, less the opponent's.",
}

func (t *textTable) legend(shown, available []game.Measure) {
	for _, of := range shown {
		text := cmp.Or(measureLegends[of], formLegends[of])
		if t.hasMark(of, drawMark) {
			text += "  D: a draw."
		} else if t.hasMark(of, noneMark) {
			text += "  -: there is none."
		}
		fmt.Fprintln(t.Out, text)
	}
	t.smithLegend(shown)
	if float64(len(t.values)) < t.Domain.Size() {
		fmt.Fprintf(t.Out, "Positions that start%s refuses are left out.\n", t.advice(" or %v", whereOption))
	}
	if slices.Contains(available, game.GrundyMeasure) && !slices.Contains(shown, game.GrundyMeasure) {
		fmt.Fprint(t.Out, t.advice("%v grundy shows the Grundy values.\n", ofOption))
	}
}

// smithLegend says what stands in the cells of the positions that have no Grundy value.
func (t *textTable) smithLegend(shown []game.Measure) {
	if !slices.Contains(shown, game.GrundyMeasure) {
		return
	}
	switch {
	case slices.ContainsFunc(t.values, func(v rowValue) bool { return v.Smith != nil }):
		t.paragraph("Where play can go round a cycle, these are Smith's values. " +
			"inf is infinite, and lists the finite values that a move reaches. It is a draw unless it lists 0.")
	case !t.hasMark(game.GrundyMeasure, noneMark):
	case t.Of == "":
		fmt.Fprint(t.Out, t.advice("%v grundy gives Smith's values where play can go round a cycle.\n", ofOption))
	default:
		fmt.Fprintln(t.Out, "A position has no such value if play from it can give an extra turn.")
	}
}

func (t *textTable) hasMark(of game.Measure, mark string) bool {
	return slices.ContainsFunc(t.values, func(v rowValue) bool { return cell(v, of) == mark })
}

// list writes a line for each position, with a column for each measure.
func (t *textTable) list(measures []game.Measure) {
	heading := t.listHeading()
	margin := diag.Width(heading)
	for _, label := range t.labels {
		margin = max(margin, min(diag.Width(label), widestColumn))
	}
	heading = padRight(heading, margin)
	for _, of := range measures {
		heading += "  " + string(of)
	}
	fmt.Fprintln(t.Out, heading)
	for i, v := range t.values {
		line := padRight(t.labels[i], margin)
		for _, of := range measures {
			line += "  " + t.paint(v.Outcome, padLeft(cmp.Or(field(v, of), noneMark), len(of)))
		}
		fmt.Fprintln(t.Out, strings.TrimRight(line, " "))
	}
	if t.hasForms() {
		fmt.Fprintf(t.Out, "\n%s\n", formLegends[t.Of])
		return
	}
	fmt.Fprintf(t.Out, "\n%s, each as the player to move sees it.\n", counted(len(t.values), "position"))
	if slices.ContainsFunc(measures, func(of game.Measure) bool { return t.hasMark(of, noneMark) }) {
		fmt.Fprintln(t.Out, "-: there is none.")
	}
	t.smithLegend(measures)
}

func (t *textTable) listHeading() string {
	var names []string
	for i, axis := range t.Domain.Axes {
		if t.isListed(i) {
			names = append(names, axis.Name)
		}
	}
	if len(names) == 1 {
		return names[0]
	}
	return "(" + strings.Join(names, ", ") + ")"
}
