// Package plot draws a sequence or a map of values, on a canvas.
//
// [Draw] turns [Data] into a picture: a scatter plot if it has one axis (scatter.go), and a grid of coloured cells if
// it has two (grid.go). layout.go has what those share: the margins, the titles, the ticks and the legend.
// thermograph.go draws the thermographs of partizan games.
//
// The colours differ in lightness, so that they need not be told apart by hue.
package plot

import (
	"image/color"
	"math/big"

	"github.com/grundy-dev/grundy/internal/theory/heap"
	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// Axis is some consecutive ints.
type Axis struct {
	Name  string
	Low   *big.Int
	Count int
}

// at gives the int that is so far along the axis.
func (a Axis) at(offset int64) *big.Int { return new(big.Int).Add(a.Low, big.NewInt(offset)) }

// Data is a value for each point of one axis or two. The last axis changes fastest.
type Data struct {
	Title, Measure string
	Axes           []Axis
	Value          func(index int) (value int64, known bool)
	Outcomes       bool // the values are -1 for a loss, 0 for a draw and 1 for a win
	Period         *heap.Period
	Proved         bool // of the period
	Compact        bool // a sequence is drawn small, so that its text stays readable in a column
}

var (
	grey   = color.RGBA{0xdd, 0xe1, 0xe8, 0xff}
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	sky    = color.RGBA{0xd6, 0xea, 0xf8, 0xff}
	orange = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	cream  = color.RGBA{0xfd, 0xeb, 0xc8, 0xff}
)

// loss is the least value of an outcome.
const loss = -1

// outcomeStyle is how an outcome is shown.
type outcomeStyle struct {
	name   string
	letter string // in a cell of a grid; wins are too common to mark
	colour color.RGBA
}

// outcomeStyles goes up from loss.
var outcomeStyles = [...]outcomeStyle{
	{name: "loss", letter: "L", colour: canvas.Ink},
	{name: "draw", letter: "D", colour: orange},
	{name: "win", colour: sky},
}

func styleOf(outcome int64) outcomeStyle { return outcomeStyles[outcome-loss] }

// Draw makes a scatter plot of one axis, or a map of two.
func Draw(d Data) *canvas.Picture {
	if len(d.Axes) == 2 {
		return drawGrid(d)
	}
	return drawScatter(d)
}

// valueRange gives the least and the greatest value of so many points. The range always holds 0 and 1.
func (d Data) valueRange(points int) (low, high int64) {
	high = 1
	for i := range points {
		if value, known := d.Value(i); known {
			low = min(low, value)
			high = max(high, value)
		}
	}
	return low, high
}
