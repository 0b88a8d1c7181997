// Package plot draws a sequence or a map of values, as SVG or PNG.
//
// Its colours differ in lightness, so that they need not be told apart by hue.
package plot

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Picture is what has been drawn, on white. All text is of one size.
type Picture struct {
	width, height int
	title         string
	marks         []mark
}

// mark is a filled rectangle, an image or a text.
type mark struct {
	image.Rectangle
	colour color.RGBA
	image  *image.RGBA
	text   string
	anchor int // of text, at the rectangle's corner: 0 starts there, 1 is centred and 2 ends there
}

const textSize = 14

func (p *Picture) fill(x, y, width, height int, colour color.RGBA) {
	p.marks = append(p.marks, mark{Rectangle: image.Rect(x, y, x+width, y+height), colour: colour})
}

func (p *Picture) write(x, y, anchor int, colour color.RGBA, text string) {
	p.marks = append(p.marks, mark{Rectangle: image.Rect(x, y+textSize/3, x, y+textSize/3), colour: colour, text: diag.Printable(text), anchor: anchor})
}

// SVG writes the picture. Its marks by the thousand are an image within it.
func (p *Picture) SVG(w io.Writer) error {
	out := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="%d" role="img"><title>%s</title>`+"\n"+`<rect width="%[1]d" height="%[2]d" fill="white"/>`+"\n",
		p.width, p.height, textSize, html.EscapeString(diag.Printable(p.title)))
	for _, m := range p.marks {
		switch fill := fmt.Sprintf("#%02x%02x%02x", m.colour.R, m.colour.G, m.colour.B); {
		case m.image != nil:
			var encoded bytes.Buffer
			png.Encode(&encoded, m.image)
			out = fmt.Appendf(out, `<image x="%d" y="%d" width="%d" height="%d" style="image-rendering:pixelated" href="data:image/png;base64,%s"/>`+"\n", m.Min.X, m.Min.Y, m.Dx(), m.Dy(), base64.StdEncoding.EncodeToString(encoded.Bytes()))
		case m.text != "":
			out = fmt.Appendf(out, `<text x="%d" y="%d" text-anchor="%s" fill="%s">%s</text>`+"\n", m.Min.X, m.Min.Y, [...]string{"start", "middle", "end"}[m.anchor], fill, html.EscapeString(m.text))
		default:
			out = fmt.Appendf(out, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", m.Min.X, m.Min.Y, m.Dx(), m.Dy(), fill)
		}
	}
	_, err := w.Write(append(out, "</svg>\n"...))
	return err
}

// PNG writes the picture.
func (p *Picture) PNG(w io.Writer) error {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: textSize, DPI: 72})
	if err != nil {
		return err
	}
	out := image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	for _, m := range p.marks {
		switch {
		case m.image != nil:
			draw.Draw(out, m.Rectangle, m.image, image.Point{}, draw.Over)
		case m.text != "":
			pen := font.Drawer{Dst: out, Src: image.NewUniform(m.colour), Face: face, Dot: fixed.P(m.Min.X, m.Min.Y)}
			pen.Dot.X -= pen.MeasureString(m.text) * fixed.Int26_6(m.anchor) / 2
			pen.DrawString(m.text)
		default:
			draw.Draw(out, m.Rectangle, image.NewUniform(m.colour), image.Point{}, draw.Src)
		}
	}
	return png.Encode(w, out)
}
