package plot

import (
	"fmt"
	"image"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// The sizes of a scatter plot's area.
const (
	usualWidth, usualHeight     = 800, 380
	compactWidth, compactHeight = 440, 240
)

// scatter is a plot of the values along one axis, while it is being drawn.
type scatter struct {
	Data
	picture *figure
	axis    Axis
	low     int64   // the value at the bottom
	span    float64 // how many values the height stands for

	width, height int // of the area
}

func drawScatter(d Data) *canvas.Picture {
	axis := d.Axes[0]
	low, high := d.valueRange(axis.Count)
	if d.Outcomes {
		low = loss
	}
	s := &scatter{
		Data:   d,
		axis:   axis,
		low:    low,
		span:   float64(high) - float64(low) + 1,
		width:  usualWidth,
		height: usualHeight,
	}
	if d.Compact {
		s.width, s.height = compactWidth, compactHeight
	}
	s.picture = newFigure(d.Title, s.width, s.height, axis.Name, d.Measure)
	s.picture.addLegend(s.width, 0, blue, d.Measure)
	if d.Period != nil {
		s.drawPeriod()
	}
	s.drawAxes()
	s.drawDots()
	return &s.picture.Picture
}

// Each int has a strip of the area, and its dot is in the middle of that.
const halfStrip = 0.5

// x gives the place within the area of a point that is so far along the axis.
func (s *scatter) x(offset float64) int {
	return int((offset + halfStrip) / float64(s.axis.Count) * float64(s.width))
}

// y gives the place within the area of a value that is so far above low.
func (s *scatter) y(offset float64) int {
	return s.height - int((offset+halfStrip)/s.span*float64(s.height))
}

// drawPeriod shades the first period, and describes it in the legend.
func (s *scatter) drawPeriod() {
	const (
		leastWidth = 2
		noteY      = topMargin + 52
		lineHeight = 20
	)
	noteX := leftMargin + s.width + legendTextX
	period, p := s.Period, s.picture
	start := s.x(float64(period.Preperiod) - halfStrip)
	end := s.x(float64(period.Preperiod+period.Length) - halfStrip)
	p.Fill(leftMargin+start, topMargin, max(end-start, leastWidth), s.height, cream)
	p.Fill(leftMargin+start, topMargin, 1, s.height, orange)

	status := "observed"
	if s.Proved {
		status = "proved"
	}
	p.addLegend(s.width, 1, cream, fmt.Sprint("period ", period.Length))
	p.write(noteX, noteY, canvas.Start, canvas.Ink, fmt.Sprintf("from %v,", s.axis.at(int64(period.Preperiod))))
	p.write(noteX, noteY+lineHeight, canvas.Start, canvas.Ink, status)
}

// drawAxes draws a line across the area at some round values, and the axis with its ticks below.
func (s *scatter) drawAxes() {
	const (
		mostYTicks     = 10
		pixelsPerXTick = 100
		tickLength     = 5
		labelGap       = 16
	)
	axisY := topMargin + s.height
	p := s.picture
	for _, t := range ticks(big.NewInt(s.low), s.span, mostYTicks) {
		if s.Outcomes {
			t.label = styleOf(s.low + int64(t.offset)).name
		}
		y := topMargin + s.y(t.offset)
		p.Fill(leftMargin, y, s.width, 1, grey)
		p.write(yTickLabelX, y, canvas.End, canvas.Ink, t.label)
	}
	for _, t := range ticks(s.axis.Low, float64(s.axis.Count), s.width/pixelsPerXTick) {
		x := leftMargin + s.x(t.offset)
		p.Fill(x, axisY, 1, tickLength, canvas.Ink)
		p.write(x, axisY+labelGap, canvas.Middle, canvas.Ink, t.label)
	}
	p.Fill(leftMargin, axisY, s.width, 1, canvas.Ink)
}

// drawDots draws a square for each known value. The more there are, the smaller they get. Once they are single pixels
// there are thousands, and they go into one image.
func (s *scatter) drawDots() {
	const (
		largestDot = 8
		totalSide  = 90 // the dots together cover about as much as a square of this side
	)
	side := int(totalSide / math.Sqrt(float64(s.axis.Count)))
	side = min(max(side, 1), largestDot)
	var pixels *image.RGBA
	if side == 1 {
		pixels = s.picture.AddImage(leftMargin, topMargin, s.width, s.height)
	}
	for i := range s.axis.Count {
		value, known := s.Value(i)
		if !known {
			continue
		}
		x := s.x(float64(i)) - side/2
		y := s.y(float64(value)-float64(s.low)) - side/2
		if pixels != nil {
			pixels.SetRGBA(x, y, blue)
		} else {
			s.picture.Fill(leftMargin+x, topMargin+y, side, side, blue)
		}
	}
}
