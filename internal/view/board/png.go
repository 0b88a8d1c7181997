package board

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG writes the picture.
func (p *Picture) PNG(w io.Writer) error {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	width, height := p.size()
	out := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	for _, m := range p.marks {
		if m.text == "" {
			fillPath(out, m.path, m.fill)
			strokePath(out, m)
			continue
		}
		if err := drawText(out, typeface, m); err != nil {
			return err
		}
	}
	return png.Encode(w, out)
}

func fillPath(out *image.RGBA, path []Point, colour color.RGBA) {
	if colour == none {
		return
	}
	var bounds image.Rectangle
	for _, point := range path {
		x, y := pixelsOf(point)
		bounds = bounds.Union(image.Rect(int(x)-1, int(y)-1, int(x)+2, int(y)+2))
	}
	raster := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for i, point := range path {
		x, y := pixelsOf(point)
		to := raster.LineTo
		if i == 0 {
			to = raster.MoveTo
		}
		to(float32(x)-float32(bounds.Min.X), float32(y)-float32(bounds.Min.Y))
	}
	raster.ClosePath()
	mask := image.NewAlpha(raster.Bounds())
	raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(out, bounds, image.NewUniform(colour), image.Point{}, mask, image.Point{}, draw.Over)
}

// strokePath draws each piece of a path as a bar with round ends, since the rasterizer can only fill.
func strokePath(out *image.RGBA, m mark) {
	path := m.path
	if !m.isOpen {
		path = slices.Concat(path, path[:1])
	}
	for i := 1; i < len(path) && m.pen != none; i++ {
		from, to := path[i-1], path[i]
		dx, dy := to[0]-from[0], to[1]-from[1]
		sin, cos := math.Sincos(math.Atan2(dy, dx))
		bar := oval(0, 0, math.Hypot(dx, dy)+m.penWidth, m.penWidth)
		for k, p := range bar {
			bar[k] = Point{from[0] + dx/2 + p[0]*cos - p[1]*sin, from[1] + dy/2 + p[0]*sin + p[1]*cos}
		}
		fillPath(out, bar, m.pen)
	}
}

func drawText(out *image.RGBA, typeface *opentype.Font, m mark) error {
	const pointsPerInch = 72 // with as many dots per inch, a point is a pixel
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: m.size * pixels, DPI: pointsPerInch})
	if err != nil {
		return err
	}
	x, y := pixelsOf(m.path[0])
	start := fixed.P(int(math.Round(x)), int(math.Round(y+m.baseline())))
	if !m.starts {
		start.X -= font.MeasureString(face, m.text) / 2
	}
	drawer := font.Drawer{Dst: out, Src: image.NewUniform(m.fill), Face: face, Dot: start}
	drawer.DrawString(m.text)
	return nil
}
