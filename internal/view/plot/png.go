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
		case m.text != "":
			drawText(out, face, m)
		default:
			draw.Draw(out, m.bounds, image.NewUniform(m.colour), image.Point{}, draw.Src)
		}
	}
	return png.Encode(w, out)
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
