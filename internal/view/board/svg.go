package board

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// SVG writes the picture.
func (p *Picture) SVG(w io.Writer) error {
	var out bytes.Buffer
	width, height := p.size()
	size := fmt.Sprintf(`width="%d" height="%d"`, width, height)
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" %s viewBox="0 0 %d %d"`, size, width, height)
	out.WriteString(` font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round" role="img">`)
	fmt.Fprintf(&out, "<title>%s</title>\n", html.EscapeString(diag.Printable(p.title)))
	fmt.Fprintf(&out, "<rect %s fill=\"white\"/>\n", size)
	for _, m := range p.marks {
		fmt.Fprintln(&out, m.svg())
	}
	out.WriteString("</svg>\n")
	_, err := out.WriteTo(w)
	return err
}

func (m mark) svg() string {
	if m.text != "" {
		x, y := pixelsOf(m.path[0])
		anchor := "middle"
		if m.starts {
			anchor = "start"
		}
		const format = `<text x="%.1f" y="%.1f" font-size="%.0f" text-anchor="%s" fill="%s">%s</text>`
		return fmt.Sprintf(format, x, y+m.baseline(), m.size*pixels, anchor, paint(m.fill), html.EscapeString(m.text))
	}
	var points []string
	for _, point := range m.path {
		x, y := pixelsOf(point)
		points = append(points, fmt.Sprintf("%.1f,%.1f", x, y))
	}
	element := "polygon"
	if m.isOpen {
		element = "polyline"
	}
	const format = `<%s points="%s" fill="%s" stroke="%s" stroke-width="%.1f"/>`
	return fmt.Sprintf(format, element, strings.Join(points, " "), paint(m.fill), paint(m.pen), m.penWidth*pixels)
}

func paint(c color.RGBA) string {
	if c == none {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
