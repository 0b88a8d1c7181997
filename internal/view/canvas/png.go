package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG writes the picture.
func (p *Picture) PNG(w io.Writer) error {
	out := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	for _, m := range p.marks {
		if err := m.paint(out); err != nil {
			return err
		}
	}
	return png.Encode(w, out)
}

func (b block) paint(out *image.RGBA) error {
	draw.Draw(out, b.bounds, image.NewUniform(b.colour), image.Point{}, draw.Src)
	return nil
}

func (i inset) paint(out *image.RGBA) error {
	draw.Draw(out, i.bounds, i.pixels, image.Point{}, draw.Over)
	return nil
}

// paint draws each piece of the outline as a bar with round ends, since the rasterizer can only fill.
func (p Path) paint(out *image.RGBA) error {
	fillWithin(out, p.Points, p.Fill)
	points := p.Points
	if p.IsClosed {
		points = slices.Concat(points, points[:1])
	}
	for i := 1; i < len(points); i++ {
		fillWithin(out, bar(points[i-1], points[i], p.PenWidth), p.Pen)
	}
	return nil
}

// bar gives the outline of a line of some width.
func bar(from, to Point, width float64) []Point {
	dx, dy := to[0]-from[0], to[1]-from[1]
	sin, cos := math.Sincos(math.Atan2(dy, dx))
	outline := Oval(0, 0, math.Hypot(dx, dy)+width, width)
	for i, p := range outline {
		outline[i] = Point{from[0] + dx/2 + p[0]*cos - p[1]*sin, from[1] + dy/2 + p[0]*sin + p[1]*cos}
	}
	return outline
}

func fillWithin(out *image.RGBA, outline []Point, colour color.RGBA) {
	if colour == None {
		return
	}
	var bounds image.Rectangle
	for _, point := range outline {
		x, y := int(point[0]), int(point[1])
		bounds = bounds.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	raster := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for i, point := range outline {
		to := raster.LineTo
		if i == 0 {
			to = raster.MoveTo
		}
		to(float32(point[0])-float32(bounds.Min.X), float32(point[1])-float32(bounds.Min.Y))
	}
	raster.ClosePath()
	mask := image.NewAlpha(raster.Bounds())
	raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(out, bounds, image.NewUniform(colour), image.Point{}, mask, image.Point{}, draw.Over)
}

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

func (t Text) paint(out *image.RGBA) error {
	const pointsPerInch = 72 // with as many dots per inch, a point is a pixel
	parsed, err := typeface()
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: t.Size, DPI: pointsPerInch})
	if err != nil {
		return err
	}
	start := fixed.P(int(math.Round(t.At[0])), int(math.Round(t.baseline())))
	switch t.Align {
	case Middle:
		start.X -= font.MeasureString(face, t.Text) / 2
	case End:
		start.X -= font.MeasureString(face, t.Text)
	}
	drawer := font.Drawer{Dst: out, Src: image.NewUniform(t.Colour), Face: face, Dot: start}
	drawer.DrawString(t.Text)
	return nil
}
