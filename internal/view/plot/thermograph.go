package plot

import (
	"image/color"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// Thermograph is the two walls of a game. Each is its corners, a temperature and a value, from the bottom up.
// Above the last it is upright.
type Thermograph struct {
	Name        string
	Left, Right [][2]*big.Rat
}

// The places of the two numbers in a corner.
const (
	temperatureAt = iota
	valueAt
)

// The size of the area, and the space within it around the corners. The masts rise through that at the top.
const (
	thermographWidth  = 560
	thermographHeight = 380
	thermographInset  = 40
)

// wallColours has one for each thermograph of a picture. They are those of Okabe and Ito, but for their yellow.
var wallColours = [...]color.RGBA{
	blue, orange, canvas.Ink,
	{0x00, 0x9e, 0x73, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0x99, 0x99, 0x99, 0xff},
}

// MostThermographs is how many one picture can tell apart.
const MostThermographs = len(wallColours)

// scale places exact numbers along one side of the area. They may be too large or too close for floats.
type scale struct {
	marks    []*big.Rat // the numbers to label, those that matter most first
	from, to int        // the pixels of the least and the greatest of them
}

func (s scale) placer() func(*big.Rat) int {
	low, high := slices.MinFunc(s.marks, (*big.Rat).Cmp), slices.MaxFunc(s.marks, (*big.Rat).Cmp)
	span := new(big.Rat).Sub(high, low)
	return func(x *big.Rat) int {
		if span.Sign() == 0 {
			return (s.from + s.to) / 2
		}
		offset := new(big.Rat).Sub(x, low)
		share, _ := offset.Quo(offset, span).Float64()
		return s.from + int(share*float64(s.to-s.from))
	}
}

// eachLabel gives the place and the text of each mark that is at least some pixels from all the earlier ones.
func (s scale) eachLabel(gap int, visit func(pixel int, label string)) {
	const longestLabel = 9
	place := s.placer()
	var taken []int
	for _, mark := range s.marks {
		pixel := place(mark)
		if !slices.ContainsFunc(taken, func(other int) bool { return max(pixel-other, other-pixel) < gap }) {
			taken = append(taken, pixel)
			visit(pixel, diag.Clip(mark.RatString(), longestLabel))
		}
	}
}

// DrawThermographs draws from one to MostThermographs. As the custom is, the values grow towards Left's side.
func DrawThermographs(title string, graphs []Thermograph) *canvas.Picture {
	const right, bottom = leftMargin + thermographWidth, topMargin + thermographHeight
	values := scale{from: right - thermographInset, to: leftMargin + thermographInset}
	temperatures := scale{marks: []*big.Rat{new(big.Rat)}, from: bottom, to: topMargin + 2*thermographInset}
	for _, graph := range graphs {
		mast := graph.Left[len(graph.Left)-1:]
		for _, corner := range slices.Concat(mast, graph.Left, graph.Right) {
			temperatures.marks = append(temperatures.marks, corner[temperatureAt])
			values.marks = append(values.marks, corner[valueAt])
		}
	}
	p := newFigure(title, thermographWidth, thermographHeight, "value, which grows to the left", "temperature")

	const rowGap, columnGap, labelDrop = 16, 56, 16
	temperatures.eachLabel(rowGap, func(y int, label string) {
		p.Fill(leftMargin, y, thermographWidth, 1, grey)
		p.write(yTickLabelX, y, canvas.End, canvas.Ink, label)
	})
	values.eachLabel(columnGap, func(x int, label string) {
		p.Fill(x, topMargin, 1, thermographHeight, grey)
		p.write(x, bottom+labelDrop, canvas.Middle, canvas.Ink, label)
	})
	x, y := values.placer(), temperatures.placer()
	p.Fill(leftMargin, y(new(big.Rat)), thermographWidth, 1, canvas.Ink)

	for i, graph := range graphs {
		const longestName, wallWidth = 13, 2
		p.addLegend(thermographWidth, i, wallColours[i], diag.Clip(graph.Name, longestName))
		for _, wall := range [][][2]*big.Rat{graph.Left, graph.Right} {
			var points []canvas.Point
			for _, corner := range wall {
				points = append(points, pointAt(x(corner[valueAt]), y(corner[temperatureAt])))
			}
			top := canvas.Point{points[len(points)-1][0], topMargin}
			p.Draw(canvas.Path{Points: append(points, top), Pen: wallColours[i], PenWidth: wallWidth})
		}
	}
	return &p.Picture
}
