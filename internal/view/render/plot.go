package render

import (
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/heap"
	"github.com/grundy-dev/grundy/internal/view/canvas"
	"github.com/grundy-dev/grundy/internal/view/plot"
)

const (
	plotCellBytes = 32            // roughly what a plot holds for each position
	plottedBits   = 61            // a longer number is not plotted, so that the span of the values fits an int64
	unplotted     = math.MinInt64 // the value of a position that is left out, or has no such number
)

// plotTable gathers a table's rows for a picture.
type plotTable struct {
	TableOptions
	varying []int
	data    plot.Data
	values  []int64 // row by row
	done    func(*canvas.Picture) error
}

// NewPlot takes one or two ranges of ints, or a few canonical forms. Its End hands the picture to done.
func NewPlot(title string, options TableOptions, done func(*canvas.Picture) error) (Table, error) {
	if options.hasForms() {
		return &thermographTable{TableOptions: options, title: title, done: done}, nil
	}
	axes := options.IntAxes()
	if len(axes) < 1 || len(axes) > 2 {
		return nil, diag.Inputf("a plot takes one or two ranges of ints").
			Fixf("fix the other parameters, each to one value")
	}
	if options.Domain.Size() > float64(options.Memory/plotCellBytes) {
		return nil, diag.Limitf("a plot of so many positions passes the memory limit").
			Fixf("narrow the ranges, or allow more with %v", memoryOption)
	}
	t := &plotTable{TableOptions: options, varying: options.Varying(), data: plot.Data{Title: title}, done: done}
	for _, axis := range axes {
		t.data.Axes = append(t.data.Axes, plot.Axis{Name: axis.Name, Low: axis.Items.Low, Count: int(axis.Items.Count)})
	}
	t.values = make([]int64, int(options.Domain.Size()))
	for i := range t.values {
		t.values[i] = unplotted
	}
	return t, nil
}

func (t *plotTable) Row(row *session.Row) error {
	// Unless a measure was chosen, a sequence shows the finest, and a map shows the score or else the outcome.
	if t.Of == "" {
		t.Of = row.Finest()
		if len(t.data.Axes) == 2 && row.Score == nil {
			t.Of = game.OutcomeMeasure
		}
	}
	place := t.placeOf(row, t.varying)
	if t.Of == game.OutcomeMeasure {
		t.values[place] = int64(row.Outcome)
	} else if n := row.Number(t.Of); n != nil && n.BitLen() <= plottedBits {
		t.values[place] = n.Int64()
	}
	return nil
}

func (t *plotTable) End() error {
	data := t.data
	data.Compact = t.CompactPlot
	data.Measure = t.Of.Noun()
	data.Outcomes = t.Of == game.OutcomeMeasure
	data.Value = func(i int) (int64, bool) { return t.values[i], t.values[i] != unplotted }
	if len(data.Axes) == 1 {
		data.Period = observedPeriod(t.values)
	}
	return t.done(plot.Draw(data))
}

// observedPeriod gives the period that a sequence seems to have, or nil.
func observedPeriod(values []int64) *heap.Period {
	words := make([]uint32, len(values))
	for i, value := range values {
		words[i] = uint32(max(value, math.MinInt32)) // or else unplotted would become 0
	}
	period, found := heap.Observe(words)
	if !found {
		return nil
	}
	return &period
}

// numberedOutcomes is in the order in which game.Value.Number numbers them, as a sequence does.
var numberedOutcomes = [...]game.Outcome{game.Loss, game.Win, game.Draw}

// PeriodPlot draws a heap game's sequence.
func PeriodPlot(s *session.Sequence) *canvas.Picture {
	data := plot.Data{
		Title:    s.Game,
		Measure:  s.Of.Noun(),
		Axes:     []plot.Axis{{Name: "heap", Low: big.NewInt(int64(s.First)), Count: len(s.Values)}},
		Outcomes: s.Of == game.OutcomeMeasure,
		Proved:   s.Status == session.Proved,
	}
	if s.Status != session.NotFound {
		data.Period = &s.Period
	}
	data.Value = func(i int) (int64, bool) {
		if data.Outcomes {
			return int64(numberedOutcomes[s.Values[i]]), true
		}
		return int64(s.Values[i]), true
	}
	return plot.Draw(data)
}
