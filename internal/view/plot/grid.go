package plot

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// grid is a map of the values over two axes, while it is being drawn. The first axis runs across, and the second up.
type grid struct {
	Data
	picture       *figure
	cells         *image.RGBA // the area
	across, up    Axis
	low, high     int64   // of the values
	scale         float64 // pixels for each int: a whole number, or less than 1
	width, height int     // of the area
}

func drawGrid(d Data) *canvas.Picture {
	const (
		largestArea = 720
		largestCell = 40
	)
	g := &grid{Data: d, across: d.Axes[0], up: d.Axes[1]}
	g.low, g.high = d.valueRange(g.across.Count * g.up.Count)
	g.scale = min(largestArea/float64(max(g.across.Count, g.up.Count)), largestCell)
	if g.scale > 1 {
		g.scale = math.Floor(g.scale)
	}
	g.width = int(math.Ceil(g.scale * float64(g.across.Count)))
	g.height = int(math.Ceil(g.scale * float64(g.up.Count)))
	g.picture = newFigure(d.Title, g.width, g.height, g.across.Name, g.up.Name)
	g.cells = g.picture.AddImage(leftMargin, topMargin, g.width, g.height)

	// The least values are drawn last, and larger where cells are tiny, so that a thin line of losses shows.
	g.drawCells(1, func(value int64) bool { return value != g.low })
	g.drawCells(2, func(value int64) bool { return value == g.low })
	g.drawTicks()
	g.drawLegend()
	return &g.picture.Picture
}

// drawCells draws the cells that have some values, as squares of at least some side.
func (g *grid) drawCells(leastSide int, wanted func(value int64) bool) {
	const (
		leastCellWithGap   = 8
		leastCellWithLabel = 20
	)
	cell := max(int(g.scale), 1)
	side := max(cell, leastSide)
	if cell >= leastCellWithGap {
		side--
	}
	for i := range g.across.Count * g.up.Count {
		value, known := g.Value(i)
		if !known || !wanted(value) {
			continue
		}
		column, row := i/g.up.Count, i%g.up.Count
		x := int(float64(column) * g.scale)
		y := g.height - cell - int(float64(row)*g.scale)
		colour := g.colourOf(value)
		if side == 1 {
			g.cells.SetRGBA(x, y, colour) // much quicker, and there may be millions
		} else {
			draw.Draw(g.cells, image.Rect(x, y, x+side, y+side), image.NewUniform(colour), image.Point{}, draw.Src)
		}
		if cell >= leastCellWithLabel {
			g.labelCell(x, y, cell, value)
		}
	}
}

// labelCell writes a value in its cell, if it fits.
func (g *grid) labelCell(x, y, cell int, value int64) {
	const digitWidth = 9
	text := fmt.Sprint(value)
	if g.Outcomes {
		text = styleOf(value).letter
	}
	if text == "" || digitWidth*len(text) > cell {
		return
	}
	colour := canvas.Ink
	if g.colourOf(value) == canvas.Ink {
		colour = canvas.White
	}
	g.picture.write(leftMargin+x+cell/2, topMargin+y+cell/2, canvas.Middle, colour, text)
}

// The ends of the scale of colours for values above the least.
var (
	lowColour  = color.RGBA{0x2f, 0x86, 0xc2, 0xff}
	highColour = color.RGBA{0xfd, 0xf0, 0xb0, 0xff}
)

// colourOf gives a value's colour. The least is black, since it is mostly that of the losing positions.
func (g *grid) colourOf(value int64) color.RGBA {
	if g.Outcomes {
		return styleOf(value).colour
	}
	if value == g.low {
		return canvas.Ink
	}
	share := (float64(value) - float64(g.low)) / (float64(g.high) - float64(g.low))
	mix := func(low, high uint8) uint8 { return uint8(float64(low) + (float64(high)-float64(low))*share) }
	return color.RGBA{
		R: mix(lowColour.R, highColour.R),
		G: mix(lowColour.G, highColour.G),
		B: mix(lowColour.B, highColour.B),
		A: 0xff,
	}
}

func (g *grid) drawTicks() {
	const (
		pixelsPerXTick = 60
		pixelsPerYTick = 40
		labelGap       = 14
	)
	middleOfCell := func(t tick) int { return int((t.offset + 0.5) * g.scale) }
	bottom := topMargin + g.height
	for _, t := range ticks(g.across.Low, float64(g.across.Count), g.width/pixelsPerXTick) {
		g.picture.write(leftMargin+middleOfCell(t), bottom+labelGap, canvas.Middle, canvas.Ink, t.label)
	}
	for _, t := range ticks(g.up.Low, float64(g.up.Count), g.height/pixelsPerYTick) {
		g.picture.write(yTickLabelX, bottom-middleOfCell(t), canvas.End, canvas.Ink, t.label)
	}
}

// drawLegend shows the outcomes, or a few values that are evenly spread from the least to the greatest.
func (g *grid) drawLegend() {
	const mostSteps = 5
	g.picture.write(leftMargin+g.width+legendSwatchX, headingY, canvas.Start, canvas.Ink, g.Measure)
	if g.Outcomes {
		for row, style := range outcomeStyles {
			g.picture.addLegend(g.width, row, style.colour, style.name)
		}
		return
	}
	span := uint64(g.high - g.low)
	steps := min(span, mostSteps)
	for row := range steps + 1 {
		// This is span * row / steps, taken in two parts so that the product cannot overflow.
		offset := span/steps*row + span%steps*row/steps
		value := g.low + int64(offset)
		g.picture.addLegend(g.width, int(row), g.colourOf(value), fmt.Sprint(value))
	}
}
