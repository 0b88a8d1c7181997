package board

import (
	"image/color"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// picture is a canvas that takes lengths in squares.
type picture struct{ canvas.Picture }

// The colours.
var (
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

// Picture draws a board, with its notes below it. It looks as the page's board does in the light theme.
func (b *Board) Picture(title string) *canvas.Picture {
	p := &picture{canvas.Picture{Title: title}}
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
		p.shape(rectangle(tile.X, tile.Y, tile.Width-tileInset, tile.Height-tileInset), sideColours[tile.Owner], canvas.None)
	}
	for _, label := range b.Labels {
		p.write(Point{label.X, label.Y}, label.Text, labelSize, soft, label.Starts)
	}
	width, height := b.Width, b.Height
	for _, note := range b.Notes {
		p.write(Point{0, height + labelRoom}, note, labelSize, canvas.Ink, true)
		width = max(width, labelWidth(note))
		height += labelRoom + gap
	}
	corner := inPixels(Point{width + pictureMargin, height + pictureMargin})[0]
	p.Width, p.Height = int(corner[0]), int(corner[1])
	return &p.Picture
}

func (p *picture) shape(path []Point, fill, pen color.RGBA) {
	p.Draw(canvas.Path{Points: inPixels(path...), IsClosed: true, Fill: fill, Pen: pen, PenWidth: thin * pixels})
}

func (p *picture) line(path []Point, pen color.RGBA, width float64) {
	p.Draw(canvas.Path{Points: inPixels(path...), Pen: pen, PenWidth: width * pixels})
}

func (p *picture) write(at Point, text string, size float64, colour color.RGBA, starts bool) {
	align := canvas.Middle
	if starts {
		align = canvas.Start
	}
	p.Write(canvas.Text{At: inPixels(at)[0], Text: text, Size: size * pixels, Align: align, Colour: colour})
}

func (p *picture) cell(cell Cell, isInLine bool) {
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
		p.shape(canvas.Oval(cell.X, cell.Y, cell.Width, cell.Height), soft, canvas.None)
	case Pin:
		p.shape(canvas.Oval(cell.X, cell.Y, pinWidth, cell.Height), soft, canvas.None)
	case Circle:
		p.shape(canvas.Oval(cell.X, cell.Y, cell.Width, cell.Height), fill, edging)
	case Pit:
		p.shape(canvas.Oval(cell.X, cell.Y, cell.Width, cell.Height), fill, sideColours[cell.Owner])
	}
	p.piece(cell)
}

func (p *picture) piece(cell Cell) {
	const seedWidth, arm, belowSeeds = 0.17, 0.27, 0.38
	colour, middle := sideColours[cell.Owner], Point{cell.X, cell.Y}
	for _, seed := range cell.Seeds {
		p.shape(canvas.Oval(seed[0], seed[1], seedWidth, seedWidth), soft, canvas.None)
	}
	if len(cell.Seeds) > 0 {
		middle[1] += belowSeeds
	}
	switch cell.Look {
	case Writing:
		p.write(middle, cell.Piece, pieceSize, canvas.Ink, false)
	case Disc:
		p.shape(canvas.Oval(cell.X, cell.Y, pieceWidth, pieceWidth), colour, canvas.None)
		p.write(middle, cell.Piece, labelSize, canvas.White, false)
	case Cross:
		corners := rectangle(cell.X, cell.Y, 2*arm, 2*arm)
		p.line([]Point{corners[0], corners[2]}, colour, thick)
		p.line([]Point{corners[1], corners[3]}, colour, thick)
	case Ring:
		const width = 2*arm + thick/2
		ring := canvas.Oval(cell.X, cell.Y, width, width)
		p.line(append(ring, ring[0]), colour, thick)
	case Block:
		outline := canvas.Oval
		if cell.Shape == Square {
			outline = rectangle
		}
		p.shape(outline(cell.X, cell.Y, pieceWidth, pieceWidth), colour, canvas.None)
	case Star:
		p.shape(star(cell.X, cell.Y), gold, canvas.Ink)
	}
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

// inPixels gives where some points of the board lie in the picture.
func inPixels(points ...Point) []Point {
	placed := make([]Point, len(points))
	for i, p := range points {
		placed[i] = Point{(p[0] + pictureMargin) * pixels, (p[1] + pictureMargin) * pixels}
	}
	return placed
}
