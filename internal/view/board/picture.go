package board

import (
	"image/color"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Picture is a board as outlines and texts, on white, to be saved as SVG or PNG. Later marks cover earlier ones.
// It looks as the page's board does in the light theme.
type Picture struct {
	width, height float64
	title         string
	marks         []mark
}

// mark is a text if it has one, and otherwise a path. A colour that is the zero value is not painted.
type mark struct {
	path      []Point // for a text, the one point at its middle or its start
	isOpen    bool
	fill, pen color.RGBA
	penWidth  float64

	text   string
	size   float64
	starts bool
}

// The colours.
var (
	none   = color.RGBA{}
	white  = color.RGBA{0xff, 0xff, 0xff, 0xff}
	ink    = color.RGBA{0x1c, 0x23, 0x33, 0xff}
	soft   = color.RGBA{0x58, 0x62, 0x78, 0xff}
	edging = color.RGBA{0x84, 0x8d, 0xa0, 0xff}
	paper  = color.RGBA{0xf3, 0xf0, 0xe8, 0xff}
	gold   = color.RGBA{0xf5, 0xc4, 0x5e, 0xff}
	// sideColours goes by the number of a side, or 0 for what is nobody's.
	sideColours = [3]color.RGBA{soft, {0x00, 0x68, 0xa5, 0xff}, {0xb8, 0x43, 0x00, 0xff}}
)

// Sizes, in squares.
const (
	pictureMargin = 0.4
	thin, thick   = 0.03, 0.12
	labelSize     = 0.38
	pieceSize     = 0.5
	pieceWidth    = 0.76
)

// pixels is the width of a square in a saved picture.
const pixels = 56

// Picture draws a board, with its notes below it.
func (b *Board) Picture(title string) *Picture {
	p := &Picture{width: b.Width, height: b.Height, title: title}
	for _, cell := range b.Cells { // edges lie beneath their ends
		if cell.Shape == Edge && !cell.Gone {
			p.line(cell.Path, sideColours[cell.Owner], thick)
		}
	}
	for i, cell := range b.Cells {
		if cell.Shape != Edge && !cell.Gone {
			p.cell(cell, slices.Contains(b.Line, i))
		}
	}
	for _, stroke := range b.Strokes {
		p.line(stroke.Path, sideColours[stroke.Owner], thick)
	}
	const tileInset = 0.2
	for _, tile := range b.Tiles {
		p.shape(rectangle(tile.X, tile.Y, tile.Width-tileInset, tile.Height-tileInset), sideColours[tile.Owner], none)
	}
	for _, label := range b.Labels {
		p.write(Point{label.X, label.Y}, label.Text, labelSize, soft, label.Starts)
	}
	for _, note := range b.Notes {
		p.write(Point{0, p.height + labelRoom}, note, labelSize, ink, true)
		p.width, p.height = max(p.width, labelWidth(note)), p.height+labelRoom+gap
	}
	return p
}

func (p *Picture) shape(path []Point, fill, pen color.RGBA) {
	p.marks = append(p.marks, mark{path: path, fill: fill, pen: pen, penWidth: thin})
}

func (p *Picture) line(path []Point, pen color.RGBA, width float64) {
	p.marks = append(p.marks, mark{path: path, isOpen: true, pen: pen, penWidth: width})
}

func (p *Picture) write(at Point, text string, size float64, colour color.RGBA, starts bool) {
	if text != "" {
		m := mark{path: []Point{at}, text: diag.Printable(text), size: size, fill: colour, starts: starts}
		p.marks = append(p.marks, m)
	}
}

func (p *Picture) cell(cell Cell, isInLine bool) {
	const pinWidth = 0.45
	fill := paper
	if isInLine {
		fill = gold
	}
	switch cell.Shape {
	case Square:
		p.shape(rectangle(cell.X, cell.Y, cell.Width, cell.Height), fill, edging)
	case Hexagon:
		p.shape(cell.Path, fill, edging)
	case Stone:
		p.shape(oval(cell.X, cell.Y, cell.Width, cell.Height), soft, none)
	case Pin:
		p.shape(oval(cell.X, cell.Y, pinWidth, cell.Height), soft, none)
	case Circle:
		p.shape(oval(cell.X, cell.Y, cell.Width, cell.Height), fill, edging)
	case Pit:
		p.shape(oval(cell.X, cell.Y, cell.Width, cell.Height), fill, sideColours[cell.Owner])
	}
	p.piece(cell)
}

func (p *Picture) piece(cell Cell) {
	const seedWidth, arm, belowSeeds = 0.17, 0.27, 0.38
	colour, middle := sideColours[cell.Owner], Point{cell.X, cell.Y}
	for _, seed := range cell.Seeds {
		p.shape(oval(seed[0], seed[1], seedWidth, seedWidth), soft, none)
	}
	if len(cell.Seeds) > 0 {
		middle[1] += belowSeeds
	}
	switch cell.Look {
	case Writing:
		p.write(middle, cell.Piece, pieceSize, ink, false)
	case Disc:
		p.shape(oval(cell.X, cell.Y, pieceWidth, pieceWidth), colour, none)
		p.write(middle, cell.Piece, labelSize, white, false)
	case Cross:
		corners := rectangle(cell.X, cell.Y, 2*arm, 2*arm)
		p.line([]Point{corners[0], corners[2]}, colour, thick)
		p.line([]Point{corners[1], corners[3]}, colour, thick)
	case Ring:
		const width = 2*arm + thick/2
		p.marks = append(p.marks, mark{path: oval(cell.X, cell.Y, width, width), pen: colour, penWidth: thick})
	case Block:
		p.shape(rectangle(cell.X, cell.Y, pieceWidth, pieceWidth), colour, none)
	case Star:
		p.shape(star(cell.X, cell.Y), gold, ink)
	}
}

// oval gives the outline of a circle or, where the sides differ, of one that is drawn out with straight sides.
func oval(x, y, width, height float64) []Point {
	const corners = 40
	radius := min(width, height) / 2
	path := make([]Point, corners)
	for i := range path {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / corners)
		path[i] = Point{
			x + radius*cos + math.Copysign(width/2-radius, cos),
			y + radius*sin + math.Copysign(height/2-radius, sin),
		}
	}
	return path
}

func star(x, y float64) []Point {
	const points = 5
	radii := [2]float64{0.38, 0.16}
	path := make([]Point, 2*points)
	for i := range path {
		sin, cos := math.Sincos(math.Pi * float64(i) / points)
		path[i] = Point{x + radii[i%2]*sin, y - radii[i%2]*cos}
	}
	return path
}

// pixelsOf gives where a point of the board lies in the picture.
func pixelsOf(p Point) (x, y float64) {
	return (p[0] + pictureMargin) * pixels, (p[1] + pictureMargin) * pixels
}

// size gives that of the picture, in pixels.
func (p *Picture) size() (width, height int) {
	x, y := pixelsOf(Point{p.width + pictureMargin, p.height + pictureMargin})
	return int(x), int(y)
}

// baseline gives how far below the middle of a text its letters stand, in pixels.
func (m mark) baseline() float64 {
	const share = 0.35
	return m.size * pixels * share
}
