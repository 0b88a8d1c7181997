package render

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// Table takes the rows of a table in order. It is ended once, if all went well.
type Table interface {
	Row(*session.Row) error
	End() error
}

// TableOptions say what a table is about.
type TableOptions struct {
	Domain   *session.Domain
	Of       game.Measure // "" leaves the choice to the format
	Filtered bool         // only the positions of one outcome are given
	Width    int          // the numbers in a row of a folded sequence, or 0
	Memory   int64        // the most that a format may hold back
}

// varying lists the indices of the axes that have more than a fixed value.
func (o TableOptions) varying() (indices []int) {
	for i, axis := range o.Domain.Axes {
		if axis.Fixed.IsAbsent() {
			indices = append(indices, i)
		}
	}
	return indices
}

// intAxes gives the axes that vary, if they all run through ints.
func (o TableOptions) intAxes() (axes []input.Axis) {
	for _, i := range o.varying() {
		if !o.Domain.Axes[i].IsInts() {
			return nil
		}
		axes = append(axes, o.Domain.Axes[i])
	}
	return axes
}

// field writes one measure of a value, or "" if it has none.
func field(v game.Value, of game.Measure) string {
	if of == game.OutcomeMeasure {
		return v.Outcome.String()
	}
	if n := v.Number(of); n != nil {
		return n.String()
	}
	return ""
}

type jsonTable struct {
	TableOptions
	out *bufio.Writer
}

// JSONTable writes an object a line.
func JSONTable(out *bufio.Writer, options TableOptions) Table { return jsonTable{options, out} }

func (t jsonTable) End() error { return nil }

func (t jsonTable) Row(row *session.Row) error {
	o := new(Object).addPosition(row.Position)
	if t.Domain.Sweeps > 0 {
		settings := new(Object)
		for i, axis := range t.Domain.Axes[:t.Domain.Sweeps] {
			settings.Add(axis.Name, ValueJSON(row.Point[i]))
		}
		o.Add("set", settings)
	}
	return o.addValue(row.Value).addMethod(row.Method, row.Positions).Line(t.out)
}

type csvTable struct {
	*csv.Writer
	header   []string // nil once it is written
	measures []game.Measure
}

// CSVTable writes a column for each axis, and for each measure that such a game can have.
func CSVTable(out io.Writer, options TableOptions, traits game.Traits) Table {
	t := &csvTable{Writer: csv.NewWriter(out), measures: traits.Measures()}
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

func (t *csvTable) End() error {
	if t.header != nil {
		t.Write(t.header)
		t.header = nil
	}
	t.Flush()
	return t.Error()
}

func (t *csvTable) Row(row *session.Row) error {
	if t.header != nil {
		t.End()
	}
	var record []string
	for _, v := range row.Point {
		record = append(record, csvCell(v))
	}
	for _, measure := range t.measures {
		record = append(record, field(row.Value, measure))
	}
	return t.Write(record)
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
	axis  int
	count int
	next  *big.Int // the index that must follow; nil before the first row
}

// BFile writes the OEIS form: an index and a value a line. A filtered table is
// the sequence of its positions, from index 1.
func BFile(out io.Writer, options TableOptions) (Table, error) {
	if len(options.intAxes()) != 1 {
		return nil, diag.Inputf("a b-file holds one sequence, so it takes exactly one range of ints").Fixf("fix the other values, or use --format csv")
	}
	return &bFile{TableOptions: options, out: out, axis: options.varying()[0]}, nil
}

func (t *bFile) End() error { return nil }

func (t *bFile) Row(row *session.Row) (err error) {
	t.count++
	if t.Filtered {
		_, err = fmt.Fprintln(t.out, t.count, shape.Text(row.Point[t.axis]))
		return err
	}
	if t.Of == "" {
		t.Of = row.Value.Finest()
	}
	index := row.Point[t.axis].BigInt()
	if t.next != nil && index.Cmp(t.next) != 0 {
		return diag.Inputf("start or --where leaves out %v, and a b-file can have no gap", t.next).
			Fixf("use --format csv, or list the positions of one outcome with --only")
	}
	t.next = new(big.Int).Add(index, big.NewInt(1))
	n := row.Value.Number(t.Of)
	if n == nil {
		return diag.Inputf("%s has no %s, and a b-file can have no gap", shape.Text(row.Point[t.axis]), t.Of.Noun()).Fixf("use --of outcome, or --format csv")
	}
	_, err = fmt.Fprintln(t.out, shape.Text(row.Point[t.axis]), n)
	return err
}
