package plot

import (
	"image/color"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// A picture is laid out like this. All lengths are in pixels, and y grows downwards.
//
//	            title                        ^
//	y name                                   | topMargin
//	            +------------+               v
//	     ticks  |    area    |  legend
//	            +------------+               ^
//	                ticks                    | bottomMargin
//	                x name                   v
//	<leftMargin>              <rightMargin>
const (
	leftMargin   = 80
	topMargin    = 56
	rightMargin  = 150
	bottomMargin = 56

	headingY    = topMargin - 16 // of the y name, and of a heading over the legend
	yTickLabelX = leftMargin - 8 // where the labels of the ticks on the left end
)

// figure is a picture with that layout.
type figure struct{ canvas.Picture }

// write adds a text, halfway up whose letters y lies.
func (p *figure) write(x, y int, align canvas.Alignment, colour color.RGBA, text string) {
	const size = 14
	p.Write(canvas.Text{At: pointAt(x, y), Text: text, Size: size, Align: align, Colour: colour})
}

func pointAt(x, y int) canvas.Point { return canvas.Point{float64(x), float64(y)} }

// newFigure starts a picture whose area has some size, with its title and the names of its axes.
func newFigure(title string, width, height int, xName, yName string) *figure {
	const (
		leastWidth      = 560 // so that a small area leaves room for the title
		leastAreaHeight = 150 // and for the legend
		letterWidth     = 8
		titleY          = 18
		xNameGap        = 40
		yNameX          = 10
	)
	p := &figure{canvas.Picture{
		Width:  max(leftMargin+width+rightMargin, leastWidth),
		Height: topMargin + max(height, leastAreaHeight) + bottomMargin,
		Title:  title,
	}}
	titleLetters := (p.Width - leftMargin) / letterWidth
	p.write(leftMargin, titleY, canvas.Start, canvas.Ink, diag.Clip(title, titleLetters))
	p.write(leftMargin+width/2, topMargin+height+xNameGap, canvas.Middle, canvas.Ink, xName)
	p.write(yNameX, headingY, canvas.Start, canvas.Ink, yName)
	return p
}

// The legend has a row for each colour: a square swatch, and a text. Its x's are from the right edge of the area.
const (
	legendRowHeight = 24
	legendSwatchX   = 15
	legendTextX     = 38
)

// addLegend adds a row to the legend, beside an area of some width.
func (p *figure) addLegend(areaWidth, row int, colour color.RGBA, text string) {
	const (
		side   = 14
		border = 1
	)
	x := leftMargin + areaWidth
	y := topMargin + row*legendRowHeight
	p.Fill(x+legendSwatchX, y-border, side+2*border, side+2*border, canvas.Ink)
	p.Fill(x+legendSwatchX+border, y, side, side, colour)
	p.write(x+legendTextX, y+side/2, canvas.Start, canvas.Ink, text)
}

// tick is a round number on an axis.
type tick struct {
	offset float64 // from the axis's first number
	label  string
}

// ticks picks about most round numbers, or fewer, among the count numbers that start at low.
func ticks(low *big.Int, count float64, most int) (found []tick) {
	const longestLabel = 12
	step := roundStep(count, max(most, 1))
	// The first multiple of step lies -low % step past low.
	first := new(big.Int).Mod(new(big.Int).Neg(low), big.NewInt(step)).Int64()
	for offset := first; float64(offset) < count; offset += step {
		number := new(big.Int).Add(low, big.NewInt(offset))
		found = append(found, tick{offset: float64(offset), label: diag.Clip(number.String(), longestLabel)})
	}
	return found
}

// roundStep gives the least of 1, 2, 5, 10, 20, 50 and so on that divides a length into at most so many steps.
func roundStep(length float64, mostSteps int) int64 {
	for power := int64(1); ; power *= 10 {
		for _, step := range []int64{power, 2 * power, 5 * power} {
			if length/float64(step) <= float64(mostSteps) {
				return step
			}
		}
	}
}
