// Package canvas holds a picture as a list of marks, and writes it as SVG (svg.go) or as PNG (png.go).
// Plots and boards are drawn on it. All lengths are in pixels, and y grows downwards.
package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/grundy-dev/grundy/internal/diag"
)

// The colours that pictures share. They are those of the workbench's light theme.
var (
	None  = color.RGBA{} // is not painted
	White = color.RGBA{0xff, 0xff, 0xff, 0xff}
	Ink   = color.RGBA{0x1c, 0x23, 0x33, 0xff}
)

// Picture is what has been drawn, on white. Later marks cover earlier ones.
type Picture struct {
	Width, Height int
	Title         string
	marks         []mark
}

// mark is one thing in a picture.
type mark interface {
	svg() string
	paint(out *image.RGBA) error
}

// Point is a place: across, and then down.
type Point [2]float64

// Path is straight lines through some points.
type Path struct {
	Points    []Point
	IsClosed  bool
	Fill, Pen color.RGBA
	PenWidth  float64
}

// Text is one line of text, halfway up whose letters At lies.
type Text struct {
	At     Point
	Text   string
	Size   float64
	Align  Alignment
	Colour color.RGBA
}

// Alignment says which part of a text lies at its point. The values are those of SVG's text-anchor.
type Alignment string

// The alignments.
const (
	Start  Alignment = "start"
	Middle Alignment = "middle"
	End    Alignment = "end"
)

// baseline gives the y on which the letters stand.
func (t Text) baseline() float64 {
	const share = 0.35 // of the size
	return t.At[1] + t.Size*share
}

// block is a filled rectangle of whole pixels.
type block struct {
	bounds image.Rectangle
	colour color.RGBA
}

// inset is an image within the picture.
type inset struct {
	bounds image.Rectangle
	pixels *image.RGBA
}

// Fill adds a rectangle, given its top left corner.
func (p *Picture) Fill(x, y, width, height int, colour color.RGBA) {
	p.marks = append(p.marks, block{image.Rect(x, y, x+width, y+height), colour})
}

// Draw adds a path.
func (p *Picture) Draw(path Path) { p.marks = append(p.marks, path) }

// Write adds a text, unless it is empty.
func (p *Picture) Write(text Text) {
	if text.Text == "" {
		return
	}
	text.Text = diag.Printable(text.Text)
	p.marks = append(p.marks, text)
}

// AddImage adds a transparent image, given its top left corner, for the caller to draw in. That is for marks that come
// by the thousand, and would each take a line of SVG.
func (p *Picture) AddImage(x, y, width, height int) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	p.marks = append(p.marks, inset{image.Rect(x, y, x+width, y+height), pixels})
	return pixels
}

// Oval gives the outline of a circle with some middle or, where the sides differ, of one that is drawn out with
// straight sides.
func Oval(x, y, width, height float64) []Point {
	const corners = 40
	radius := min(width, height) / 2
	points := make([]Point, corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / corners)
		points[i] = Point{
			x + radius*cos + math.Copysign(width/2-radius, cos),
			y + radius*sin + math.Copysign(height/2-radius, sin),
		}
	}
	return points
}
