package render

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/heap"
	"github.com/grundy-dev/grundy/internal/view/plot"
)

// PlotTable gathers a table's rows for a picture.
type PlotTable struct {
	TableOptions
	data   plot.Data
	values []int64
	done   func(*plot.Picture) error
}

const unplotted = math.MinInt64

// NewPlot takes one or two ranges of ints. Its End hands the picture to done.
func NewPlot(title string, options TableOptions, done func(*plot.Picture) error) (*PlotTable, error) {
	axes, t := options.intAxes(), &PlotTable{TableOptions: options, data: plot.Data{Title: title}, done: done}
	if len(axes) < 1 || len(axes) > 2 {
		return nil, diag.Inputf("a plot takes one or two ranges of ints").Fixf("fix the other parameters, each to one value")
	}
	if options.Domain.Size() > float64(options.Memory/32) {
		return nil, diag.Limitf("a plot of so many positions passes the memory limit").Fixf("narrow the ranges, or allow more with --memory")
	}
	for _, axis := range axes {
		t.data.Axes = append(t.data.Axes, plot.Axis{Name: axis.Name, Low: axis.Items.Low, Count: int(axis.Items.Count)})
	}
	t.values = make([]int64, int(options.Domain.Size()))
	for i := range t.values {
		t.values[i] = unplotted
	}
	return t, nil
}

// Row implements Table. Unless a measure was chosen, a sequence shows the finest and a map the outcome.
func (t *PlotTable) Row(row *session.Row) error {
	if t.Of == "" {
		t.Of = row.Finest()
		if len(t.data.Axes) == 2 && row.Score == nil {
			t.Of = game.OutcomeMeasure
		}
	}
	index := 0
	for k, at := range t.varying() {
		index = index*t.data.Axes[k].Count + int(new(big.Int).Sub(row.Point[at].BigInt(), t.data.Axes[k].Low).Int64())
	}
	if t.Of == game.OutcomeMeasure {
		t.values[index] = int64(row.Outcome)
	} else if n := row.Number(t.Of); n != nil && n.BitLen() < 62 {
		t.values[index] = n.Int64()
	}
	return nil
}

// End implements Table.
func (t *PlotTable) End() error {
	d := t.data
	d.Measure, d.Outcomes = t.Of.Noun(), t.Of == game.OutcomeMeasure
	d.Value = func(i int) (int64, bool) { return t.values[i], t.values[i] != unplotted }
	if len(d.Axes) == 1 {
		words := make([]uint32, len(t.values))
		for i, v := range t.values {
			words[i] = uint32(max(v, math.MinInt32))
		}
		if period, found := heap.Observe(words); found {
			d.Period = &period
		}
	}
	return t.done(plot.Draw(d))
}

// PeriodPlot draws a heap game's sequence.
func PeriodPlot(s *session.Sequence) *plot.Picture {
	d := plot.Data{Title: s.Game, Measure: s.Of.Noun(), Axes: []plot.Axis{{Name: "heap", Low: new(big.Int), Count: len(s.Values)}}, Outcomes: s.Of == game.OutcomeMeasure, Proved: s.Status == session.Proved}
	if s.Status != session.NotFound {
		d.Period = &s.Period
	}
	d.Value = func(i int) (int64, bool) {
		if d.Outcomes {
			return [...]int64{-1, 1, 0}[s.Values[i]], true
		}
		return int64(s.Values[i]), true
	}
	return plot.Draw(d)
}
