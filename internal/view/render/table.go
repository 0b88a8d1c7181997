package render

import (
	"encoding/csv"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// The options that the messages about tables speak of.
const (
	formatOption = diag.Option("format")
	memoryOption = diag.Option("memory")
	ofOption     = diag.Option("of")
	onlyOption   = diag.Option("only")
	whereOption  = diag.Option("where")
)

// Table takes the rows of a table in order. It is ended once, if all went well.
type Table interface {
	Row(*session.Row) error
	End() error
}

// TableOptions say what a table is about.
type TableOptions struct {
	CompactPlot bool // as plot.Data has it

	Domain   *session.Domain
	Traits   game.Traits
	Of       game.Measure // "" leaves the choice to the format
	Filtered bool         // only the positions of one outcome are given
	Width    int          // the numbers in a row of a folded sequence, or 0
	Memory   int64        // the most that a format may hold back
}

// hasForms reports whether the rows have canonical forms, and no outcomes.
func (o TableOptions) hasForms() bool { return slices.Contains(game.FormMeasures, o.Of) }

// Varying lists the indices of the axes that have more than a fixed value.
func (o TableOptions) Varying() (indices []int) {
	for i, axis := range o.Domain.Axes {
		if axis.Fixed.IsAbsent() {
			indices = append(indices, i)
		}
	}
	return indices
}

// IntAxes gives the axes that vary, if they all run through ints.
func (o TableOptions) IntAxes() (axes []input.Axis) {
	for _, i := range o.Varying() {
		if !o.Domain.Axes[i].IsInts() {
			return nil
		}
		axes = append(axes, o.Domain.Axes[i])
	}
	return axes
}

// placeOf gives a row's place among the points of the varying axes, which must all be ints. The last varies fastest.
func (o TableOptions) placeOf(row *session.Row, varying []int) (place int64) {
	for _, i := range varying {
		items := o.Domain.Axes[i].Items
		offset := new(big.Int).Sub(row.Point[i].BigInt(), items.Low)
		place = place*items.Count + offset.Int64()
	}
	return place
}

// rowValue is what a table shows of a position.
type rowValue struct {
	game.Value
	form *string // the one measure of a canonical form, or else nil
}

func valueOfRow(row *session.Row) rowValue {
	if row.Valued == nil {
		return rowValue{Value: row.Value}
	}
	return rowValue{form: new(row.Cell)}
}

// field writes one measure of a value, or "" if it has none.
func field(v rowValue, of game.Measure) string {
	if v.form != nil {
		return *v.form
	}
	if of == game.OutcomeMeasure {
		return v.Outcome.String()
	}
	if n := v.Number(of); n != nil {
		return n.String()
	}
	if of == game.GrundyMeasure && v.Smith != nil {
		return v.Smith.String()
	}
	return ""
}

type csvTable struct {
	*csv.Writer
	header   []string // nil once it is written
	measures []game.Measure
}

// CSVTable writes a column for each axis, and for each measure that such a game can have.
func CSVTable(out io.Writer, options TableOptions) Table {
	t := &csvTable{Writer: csv.NewWriter(out), measures: options.Traits.Measures()}
	if options.Of != "" {
		t.measures = []game.Measure{options.Of}
	}
	for _, axis := range options.Domain.Axes {
		t.header = append(t.header, axis.Name)
	}
	for _, measure := range t.measures {
		t.header = append(t.header, string(measure))
	}
	return t
}

// writeHeader does so once. That waits for the first row, so that a table that fails at once writes nothing.
func (t *csvTable) writeHeader() {
	if t.header != nil {
		t.Write(t.header) // End reports any error
		t.Flush()
		t.header = nil
	}
}

func (t *csvTable) End() error {
	t.writeHeader()
	t.Flush()
	return t.Error()
}

func (t *csvTable) Row(row *session.Row) error {
	t.writeHeader()
	var record []string
	for _, v := range row.Point {
		record = append(record, csvCell(v))
	}
	for _, measure := range t.measures {
		record = append(record, csvField(row, measure))
	}
	return t.Write(record)
}

// csvField quotes a measure of a canonical form as csvCell does a string, unless it is an integer.
// A spreadsheet would take 1/2 for a date, and +-1 for a formula.
func csvField(row *session.Row, of game.Measure) string {
	text := field(valueOfRow(row), of)
	if row.Valued == nil || text == "" {
		return text
	}
	if _, isInteger := new(big.Int).SetString(text, 10); isInteger {
		return text
	}
	return csvCell(eval.Str(text))
}

// csvCell leaves a string bare only if it is a plain word. Any other keeps its
// quotes, so that no spreadsheet takes it for a number, a date or a formula.
func csvCell(v eval.Value) string {
	if v.Kind() == eval.KindStr && input.IsPlainWord(v.Str()) {
		return v.Str()
	}
	return shape.Text(v)
}

type bFile struct {
	TableOptions
	out   io.Writer
	axis  int      // the index of the one that varies
	count int      // of the rows so far
	next  *big.Int // the index that must follow; nil before the first row
}

// BFile writes the OEIS form: an index and a value a line. A filtered table is
// the sequence of its positions, from index 1.
func BFile(out io.Writer, options TableOptions) (Table, error) {
	if options.hasForms() {
		return nil, diag.Inputf("a b-file holds integers, and not canonical forms").Fixf("use %v csv", formatOption)
	}
	if len(options.IntAxes()) != 1 {
		return nil, diag.Inputf("a b-file holds one sequence, so it takes exactly one range of ints").
			Fixf("fix the other values, or use %v csv", formatOption)
	}
	return &bFile{TableOptions: options, out: out, axis: options.Varying()[0]}, nil
}

func (t *bFile) End() error { return nil }

func (t *bFile) Row(row *session.Row) error {
	t.count++
	position := row.Point[t.axis]
	if t.Filtered {
		_, err := fmt.Fprintln(t.out, t.count, shape.Text(position))
		return err
	}
	if t.next != nil && position.BigInt().Cmp(t.next) != 0 {
		return diag.Inputf("start or %v leaves out %v, and a b-file can have no gap", whereOption, t.next).
			Fixf("use %v csv, or list the positions of one outcome with %v", formatOption, onlyOption)
	}
	t.next = new(big.Int).Add(position.BigInt(), big.NewInt(1))
	if t.Of == "" {
		t.Of = row.Value.Finest()
	}
	value := row.Value.Number(t.Of)
	if value == nil {
		return diag.Inputf("%s has no %s, and a b-file can have no gap", shape.Text(position), t.Of.Noun()).
			Fixf("use %v outcome, or %v csv", ofOption, formatOption)
	}
	_, err := fmt.Fprintln(t.out, shape.Text(position), value)
	return err
}
