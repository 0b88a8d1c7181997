package render

import (
	"fmt"
	"math/big"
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

// textTable holds its rows back, to line them up.
type textTable struct {
	Text
	TableOptions
	axes   []input.Axis // one for a sequence, two for a grid, none for a list
	shown  []int        // the indices of the axes that vary
	values []game.Value
	places []int64  // of each value in the sequence or the grid
	labels []string // of each value in the list
	held   int64
}

// Table lays out one range of ints as a sequence, two as a grid, and all else as a list.
func (t Text) Table(options TableOptions) (Table, error) {
	table := &textTable{Text: t, TableOptions: options, shown: options.varying()}
	if axes := options.intAxes(); len(axes) <= 2 && !options.Filtered {
		table.axes = axes
	}
	if options.Width > 0 && len(table.axes) != 1 {
		return nil, diag.Inputf("--width folds a sequence, so it takes exactly one range of ints, and no --only").Fixf("drop it, or fix the other values")
	}
	if table.axes != nil && options.Domain.Size()*cellBytes > float64(options.Memory) {
		return nil, tooMuchText()
	}
	return table, nil
}

func tooMuchText() error {
	return diag.Limitf("this table is too large to lay out as text within the memory limit").Fixf("narrow the ranges, use --format csv, or allow more with --memory")
}

func (t *textTable) Row(row *session.Row) error {
	t.values, t.held = append(t.values, row.Value), t.held+cellBytes
	if t.held > t.Memory {
		return tooMuchText()
	}
	if t.axes == nil {
		point := slices.Clone(row.Point)
		if len(t.shown) > 0 {
			point = point[:0]
			for _, i := range t.shown {
				point = append(point, row.Point[i])
			}
		}
		label := shape.Text(eval.Tuple(point...))
		if len(point) == 1 {
			label = shape.Text(point[0])
		}
		t.labels, t.held = append(t.labels, diag.Printable(label)), t.held+int64(len(label))
		return nil
	}
	place := int64(0)
	for k, axis := range t.axes {
		place = place*axis.Items.Count + new(big.Int).Sub(row.Point[t.shown[k]].BigInt(), axis.Items.Low).Int64()
	}
	t.places = append(t.places, place)
	return nil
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
	// A picture shows one measure: the score, or else the outcome, whose pattern is the easiest to see.
	one := measures[0]
	if slices.Contains(measures, game.ScoreMeasure) {
		one = game.ScoreMeasure
	}
	switch {
	case t.axes == nil:
		t.list(measures)
	case len(t.axes) == 2:
		rows, columns := t.axes[0], t.axes[1]
		t.grid(one, rows.Name+` \ `+columns.Name, columns.Items.Count,
			func(i int64) string { return shape.Text(rows.Items.At(i)) }, func(i int64) string { return shape.Text(columns.Items.At(i)) })
		t.legend([]game.Measure{one}, measures)
	case t.Width > 0:
		axis, width := t.axes[0], min(int64(t.Width), t.axes[0].Items.Count)
		t.grid(one, axis.Name, width, func(i int64) string { return shape.Text(axis.Items.At(i * width)) }, func(i int64) string { return fmt.Sprint("+", i) })
		t.legend([]game.Measure{one}, measures)
	default:
		t.sequence(measures)
		t.legend(measures, measures)
	}
	return nil
}

// cell writes a measure in as few characters as can be.
func cell(v game.Value, of game.Measure) string {
	if of == game.OutcomeMeasure {
		return [...]string{"L", "D", "."}[v.Outcome+1]
	}
	if text := field(v, of); text != "" {
		return text
	}
	return "-"
}

func (t *textTable) widest(of game.Measure) (width int) {
	for _, v := range t.values {
		width = max(width, len(cell(v, of)))
	}
	return width
}

func (t *textTable) sequence(measures []game.Measure) {
	axis := t.axes[0]
	width, margin := max(len(shape.Text(axis.Items.At(0))), len(shape.Text(axis.Items.At(axis.Items.Count-1)))), diag.Width(axis.Name)
	for _, of := range measures {
		width, margin = max(width, t.widest(of)), max(margin, len(of))
	}
	columns := t.Columns
	if columns == 0 {
		columns = 110
	}
	perLine := max(1, (columns-margin-2)/(width+1))
	if perLine > 10 && perLine < len(t.values) {
		perLine -= perLine % 10
	}
	for first := 0; first < len(t.values); first += perLine {
		last := min(first+perLine, len(t.values))
		fmt.Fprint(t.Out, padRight(axis.Name, margin+1))
		for _, place := range t.places[first:last] {
			fmt.Fprint(t.Out, padLeft(shape.Text(axis.Items.At(place)), width+1))
		}
		for _, of := range measures {
			fmt.Fprint(t.Out, "\n", padRight(string(of), margin+1))
			for _, v := range t.values[first:last] {
				fmt.Fprint(t.Out, t.paint(v.Outcome, padLeft(cell(v, of), width+1)))
			}
		}
		fmt.Fprint(t.Out, "\n\n")
	}
}

func (t *textTable) grid(of game.Measure, corner string, columns int64, rowLabel, columnLabel func(int64) string) {
	rows, width := (int64(t.Domain.Size())+columns-1)/columns, t.widest(of)
	margin, labels := max(diag.Width(corner), len(rowLabel(0)), len(rowLabel(rows-1))), max(len(columnLabel(0)), len(columnLabel(columns-1)))
	// Where the labels would spread a wide grid out, they are written downwards.
	height := 1
	if labels > width && columns*int64(labels+1) > 100 {
		height = labels
	} else {
		width = max(width, labels)
	}
	for line := range height {
		text := padLeft(map[bool]string{true: corner}[line == height-1], margin) + " "
		for column := range columns {
			label := columnLabel(column)
			if height > 1 {
				label = padLeft(label, height)[line : line+1]
			}
			text += padLeft(label, width+1)
		}
		fmt.Fprintln(t.Out, strings.TrimRight(text, " "))
	}
	next := 0
	for row := range rows {
		fmt.Fprint(t.Out, padLeft(rowLabel(row), margin), " ")
		for column := int64(0); next < len(t.places) && t.places[next] < (row+1)*columns; next++ {
			v, gap := t.values[next], t.places[next]-row*columns-column
			fmt.Fprint(t.Out, t.paint(v.Outcome, padLeft(cell(v, of), int(gap+1)*(width+1))))
			column += gap + 1
		}
		fmt.Fprintln(t.Out)
	}
	fmt.Fprintln(t.Out)
}

func (t *textTable) legend(shown, available []game.Measure) {
	for _, of := range shown {
		text := map[game.Measure]string{
			game.OutcomeMeasure:    "L: the player to move loses.  .: the player to move wins.",
			game.GrundyMeasure:     "grundy: the Grundy value, which is 0 where the player to move loses.",
			game.RemotenessMeasure: "remoteness: the moves left, if the winner hurries and the loser stalls.",
			game.ScoreMeasure:      "score: the points of the player to move, less the opponent's.",
		}[of]
		has := func(mark string) bool {
			return slices.ContainsFunc(t.values, func(v game.Value) bool { return cell(v, of) == mark })
		}
		if has("D") {
			text += "  D: a draw."
		} else if has("-") {
			text += "  -: there is none."
		}
		fmt.Fprintln(t.Out, text)
	}
	if float64(len(t.values)) < t.Domain.Size() {
		fmt.Fprintln(t.Out, "Positions that start or --where refuses are left out.")
	}
	if slices.Contains(available, game.GrundyMeasure) && !slices.Contains(shown, game.GrundyMeasure) {
		fmt.Fprintln(t.Out, "--of grundy shows the Grundy values.")
	}
}

func (t *textTable) list(measures []game.Measure) {
	var names []string
	for i, axis := range t.Domain.Axes {
		if len(t.shown) == 0 || slices.Contains(t.shown, i) {
			names = append(names, axis.Name)
		}
	}
	heading := strings.Join(names, ", ")
	if len(names) != 1 {
		heading = "(" + heading + ")"
	}
	margin := diag.Width(heading)
	for _, label := range t.labels {
		margin = max(margin, min(diag.Width(label), 60))
	}
	line := padRight(heading, margin)
	for _, of := range measures {
		line += "  " + string(of)
	}
	fmt.Fprintln(t.Out, line)
	for i, v := range t.values {
		line = padRight(t.labels[i], margin)
		for _, of := range measures {
			line += "  " + t.paint(v.Outcome, padLeft(field(v, of), len(of)))
		}
		fmt.Fprintln(t.Out, strings.TrimRight(line, " "))
	}
	fmt.Fprintf(t.Out, "\n%s, each as the player to move sees it.\n", diag.Count(int64(len(t.values)), "position"))
}
