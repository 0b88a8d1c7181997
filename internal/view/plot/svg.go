package plot

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/png"
	"io"

	"github.com/grundy-dev/grundy/internal/diag"
)

// SVG writes the picture.
func (p *Picture) SVG(w io.Writer) error {
	var out bytes.Buffer
	size := fmt.Sprintf(`width="%d" height="%d"`, p.width, p.height)
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" %s viewBox="0 0 %d %d"`, size, p.width, p.height)
	fmt.Fprintf(&out, ` font-family="sans-serif" font-size="%d" role="img">`, textSize)
	fmt.Fprintf(&out, "<title>%s</title>\n", html.EscapeString(diag.Printable(p.title)))
	fmt.Fprintf(&out, "<rect %s fill=\"white\"/>\n", size)
	for _, m := range p.marks {
		fmt.Fprintln(&out, m.svg())
	}
	out.WriteString("</svg>\n")
	_, err := out.WriteTo(w)
	return err
}

// svg writes the mark as one element.
func (m mark) svg() string {
	place := fmt.Sprintf(`x="%d" y="%d"`, m.bounds.Min.X, m.bounds.Min.Y)
	size := fmt.Sprintf(`width="%d" height="%d"`, m.bounds.Dx(), m.bounds.Dy())
	colour := fmt.Sprintf(`"#%02x%02x%02x"`, m.colour.R, m.colour.G, m.colour.B)
	fill := "fill=" + colour
	switch {
	case m.line != nil:
		var points []byte
		for _, point := range m.line {
			points = fmt.Appendf(points, "%d,%d ", point.X, point.Y)
		}
		return fmt.Sprintf(`<polyline points="%s" fill="none" stroke=%s stroke-width="%d"/>`, points, colour, lineWidth)
	case m.image != nil:
		var encoded bytes.Buffer
		png.Encode(&encoded, m.image) // fails only for an image without pixels, which then shows nothing
		address := "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())
		return fmt.Sprintf(`<image %s %s style="image-rendering:pixelated" href="%s"/>`, place, size, address)
	case m.text != "":
		return fmt.Sprintf(`<text %s text-anchor="%s" %s>%s</text>`, place, m.align, fill, html.EscapeString(m.text))
	}
	return fmt.Sprintf(`<rect %s %s %s/>`, place, size, fill)
}
