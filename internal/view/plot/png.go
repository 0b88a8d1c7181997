package plot

import (
	"image"
	"image/draw"
	"image/png"
	"io"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// PNG writes the picture.
func (p *Picture) PNG(w io.Writer) error {
	face, err := textFace()
	if err != nil {
		return err
	}
	out := image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	for _, m := range p.marks {
		switch {
		case m.image != nil:
			draw.Draw(out, m.bounds, m.image, image.Point{}, draw.Over)
		case m.line != nil:
			drawLine(out, m)
		case m.text != "":
			drawText(out, face, m)
		default:
			draw.Draw(out, m.bounds, image.NewUniform(m.colour), image.Point{}, draw.Src)
		}
	}
	return png.Encode(w, out)
}

// drawLine moves a square pen along a line, a pixel at a time.
func drawLine(out draw.Image, m mark) {
	pen, ink := image.Rect(-lineWidth/2, -lineWidth/2, lineWidth/2, lineWidth/2), image.NewUniform(m.colour)
	for i, to := range m.line[1:] {
		from := m.line[i]
		way := to.Sub(from)
		steps := max(way.X, -way.X, way.Y, -way.Y, 1)
		for step := range steps + 1 {
			draw.Draw(out, pen.Add(from.Add(way.Mul(step).Div(steps))), ink, image.Point{}, draw.Src)
		}
	}
}

func textFace() (font.Face, error) {
	const pointsPerInch = 72 // with as many dots per inch, a point is a pixel
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: textSize, DPI: pointsPerInch})
}

func drawText(out draw.Image, face font.Face, m mark) {
	start := fixed.P(m.bounds.Min.X, m.bounds.Min.Y)
	switch m.align {
	case alignMiddle:
		start.X -= font.MeasureString(face, m.text) / 2
	case alignEnd:
		start.X -= font.MeasureString(face, m.text)
	}
	drawer := font.Drawer{Dst: out, Src: image.NewUniform(m.colour), Face: face, Dot: start}
	drawer.DrawString(m.text)
}
