package render

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
	"github.com/grundy-dev/grundy/internal/view/canvas"
	"github.com/grundy-dev/grundy/internal/view/plot"
)

// FormPlot draws the thermographs of some forms, of which any but the first may be nil.
func FormPlot(title string, forms ...*Form) *canvas.Picture {
	var graphs []plot.Thermograph
	for _, f := range forms {
		if f != nil {
			graphs = append(graphs, thermographOf(f.Text, f.Thermograph))
		}
	}
	return plot.DrawThermographs(title, graphs)
}

func thermographOf(name string, t *partizan.Thermograph) plot.Thermograph {
	wall := func(corners []partizan.Corner) (wall [][2]*big.Rat) {
		for _, corner := range corners {
			wall = append(wall, [2]*big.Rat{corner.Temperature.Rat(), corner.Value.Rat()})
		}
		return wall
	}
	return plot.Thermograph{Name: name, Left: wall(t.Left()), Right: wall(t.Right())}
}

// thermographTable draws the rows of a table of values in one picture.
type thermographTable struct {
	TableOptions
	title  string
	graphs []plot.Thermograph
	done   func(*canvas.Picture) error
}

func (t *thermographTable) Row(row *session.Row) error {
	if len(t.graphs) == plot.MostThermographs {
		return diag.Inputf("a plot of values draws their thermographs, and has room for %d", plot.MostThermographs).
			Fixf("narrow the ranges")
	}
	var point []eval.Value
	for _, axis := range t.Varying() {
		point = append(point, row.Point[axis])
	}
	if point == nil {
		point = row.Point
	}
	t.graphs = append(t.graphs, thermographOf(valuesText(point), row.Facts.Thermograph))
	return nil
}

func (t *thermographTable) End() error { return t.done(plot.DrawThermographs(t.title, t.graphs)) }
