package plot

import (
	"image"
	"image/color"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Picture is what has been drawn, on white. Later marks cover earlier ones.
type Picture struct {
	width, height int
	title         string
	marks         []mark
}

// mark is an image, a line or a text, whichever it has, or else a filled rectangle.
type mark struct {
	bounds image.Rectangle // for a text, a single point on its baseline
	colour color.RGBA
	image  *image.RGBA
	line   []image.Point // its corners
	text   string
	align  alignment
}

// alignment says which part of a text lies at its point. The values are those of SVG's text-anchor.
type alignment string

const (
	alignStart  alignment = "start"
	alignMiddle alignment = "middle"
	alignEnd    alignment = "end"
)

// textSize is that of all text, in pixels.
const textSize = 14

// fill adds a rectangle, given its top left corner.
func (p *Picture) fill(x, y, width, height int, colour color.RGBA) {
	p.marks = append(p.marks, mark{bounds: image.Rect(x, y, x+width, y+height), colour: colour})
}

// lineWidth is that of every line, in pixels.
const lineWidth = 2

// line adds one through some points.
func (p *Picture) line(points []image.Point, colour color.RGBA) {
	p.marks = append(p.marks, mark{line: points, colour: colour})
}

// write adds a text, halfway up whose letters y lies.
func (p *Picture) write(x, y int, align alignment, colour color.RGBA, text string) {
	baseline := y + textSize/3
	p.marks = append(p.marks, mark{
		bounds: image.Rect(x, baseline, x, baseline),
		colour: colour,
		text:   diag.Printable(text),
		align:  align,
	})
}

// addImage adds a transparent image, given its top left corner, for the caller to draw in. That is for marks that come
// by the thousand, and would each take a line of SVG.
func (p *Picture) addImage(x, y, width, height int) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	p.marks = append(p.marks, mark{bounds: image.Rect(x, y, x+width, y+height), image: pixels})
	return pixels
}
