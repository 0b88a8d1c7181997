package canvas

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// SVG writes the picture as a file that stands by itself.
func (p *Picture) SVG(w io.Writer) error {
	var out bytes.Buffer
	size := fmt.Sprintf(`width="%d" height="%d"`, p.Width, p.Height)
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" %s viewBox="0 0 %d %d"`, size, p.Width, p.Height)
	out.WriteString(` font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round" role="img">`)
	fmt.Fprintf(&out, "<title>%s</title>\n", html.EscapeString(diag.Printable(p.Title)))
	fmt.Fprintf(&out, "<rect %s fill=\"white\"/>\n", size)
	for _, m := range p.marks {
		fmt.Fprintln(&out, m.svg())
	}
	out.WriteString("</svg>\n")
	_, err := out.WriteTo(w)
	return err
}

func (p Path) svg() string {
	var points []string
	for _, point := range p.Points {
		points = append(points, fmt.Sprintf("%.1f,%.1f", point[0], point[1]))
	}
	element := "polyline"
	if p.IsClosed {
		element = "polygon"
	}
	const format = `<%s points="%s" fill="%s" stroke="%s" stroke-width="%.1f"/>`
	return fmt.Sprintf(format, element, strings.Join(points, " "), hex(p.Fill), hex(p.Pen), p.PenWidth)
}

func (t Text) svg() string {
	const format = `<text x="%.1f" y="%.1f" font-size="%.0f" text-anchor="%s" fill="%s">%s</text>`
	return fmt.Sprintf(format, t.At[0], t.baseline(), t.Size, t.Align, hex(t.Colour), html.EscapeString(t.Text))
}

func (b block) svg() string {
	return fmt.Sprintf(`<rect %s fill="%s"/>`, placeOf(b.bounds), hex(b.colour))
}

func (i inset) svg() string {
	var encoded bytes.Buffer
	png.Encode(&encoded, i.pixels) // fails only for an image without pixels, which then shows nothing
	address := "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())
	return fmt.Sprintf(`<image %s style="image-rendering:pixelated" href="%s"/>`, placeOf(i.bounds), address)
}

func placeOf(bounds image.Rectangle) string {
	return fmt.Sprintf(`x="%d" y="%d" width="%d" height="%d"`, bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy())
}

func hex(c color.RGBA) string {
	if c == None {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
