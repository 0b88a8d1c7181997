package plot

import (
	"fmt"
	"image"
	"math"
	"math/big"
)

// The size of a scatter plot's area.
const (
	scatterWidth  = 800
	scatterHeight = 380
)

// scatter is a plot of the values along one axis, while it is being drawn.
type scatter struct {
	Data
	picture *Picture
	axis    Axis
	low     int64   // the value at the bottom
	span    float64 // how many values the height stands for
}

func drawScatter(d Data) *Picture {
	axis := d.Axes[0]
	low, high := d.valueRange(axis.Count)
	if d.Outcomes {
		low = loss
	}
	s := &scatter{
		Data:    d,
		picture: newPicture(d.Title, scatterWidth, scatterHeight, axis.Name, d.Measure),
		axis:    axis,
		low:     low,
		span:    float64(high) - float64(low) + 1,
	}
	s.picture.addLegend(scatterWidth, 0, blue, d.Measure)
	if d.Period != nil {
		s.drawPeriod()
	}
	s.drawAxes()
	s.drawDots()
	return s.picture
}

// Each int has a strip of the area, and its dot is in the middle of that.
const halfStrip = 0.5

// x gives the place within the area of a point that is so far along the axis.
func (s *scatter) x(offset float64) int {
	return int((offset + halfStrip) / float64(s.axis.Count) * scatterWidth)
}

// y gives the place within the area of a value that is so far above low.
func (s *scatter) y(offset float64) int {
	return scatterHeight - int((offset+halfStrip)/s.span*scatterHeight)
}

// drawPeriod shades the first period, and describes it in the legend.
func (s *scatter) drawPeriod() {
	const (
		leastWidth = 2
		noteX      = leftMargin + scatterWidth + legendTextX
		noteY      = topMargin + 52
		lineHeight = 20
	)
	period, p := s.Period, s.picture
	start := s.x(float64(period.Preperiod) - halfStrip)
	end := s.x(float64(period.Preperiod+period.Length) - halfStrip)
	p.fill(leftMargin+start, topMargin, max(end-start, leastWidth), scatterHeight, cream)
	p.fill(leftMargin+start, topMargin, 1, scatterHeight, orange)

	status := "observed"
	if s.Proved {
		status = "proved"
	}
	p.addLegend(scatterWidth, 1, cream, fmt.Sprint("period ", period.Length))
	p.write(noteX, noteY, alignStart, black, fmt.Sprintf("from %v,", s.axis.at(int64(period.Preperiod))))
	p.write(noteX, noteY+lineHeight, alignStart, black, status)
}

// drawAxes draws a line across the area at some round values, and the axis with its ticks below.
func (s *scatter) drawAxes() {
	const (
		mostYTicks = 10
		mostXTicks = 8
		tickLength = 5
		labelGap   = 16
		axisY      = topMargin + scatterHeight
	)
	p := s.picture
	for _, t := range ticks(big.NewInt(s.low), s.span, mostYTicks) {
		if s.Outcomes {
			t.label = styleOf(s.low + int64(t.offset)).name
		}
		y := topMargin + s.y(t.offset)
		p.fill(leftMargin, y, scatterWidth, 1, grey)
		p.write(yTickLabelX, y, alignEnd, black, t.label)
	}
	for _, t := range ticks(s.axis.Low, float64(s.axis.Count), mostXTicks) {
		x := leftMargin + s.x(t.offset)
		p.fill(x, axisY, 1, tickLength, black)
		p.write(x, axisY+labelGap, alignMiddle, black, t.label)
	}
	p.fill(leftMargin, axisY, scatterWidth, 1, black)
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
		pixels = s.picture.addImage(leftMargin, topMargin, scatterWidth, scatterHeight)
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
			s.picture.fill(leftMargin+x, topMargin+y, side, side, blue)
		}
	}
}
