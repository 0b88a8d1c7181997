package plot

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// Axis is some consecutive ints.
type Axis struct {
	Name  string
	Low   *big.Int
	Count int
}

// Data is a value for each point of one axis or two. The last axis changes fastest.
type Data struct {
	Title, Measure string
	Axes           []Axis
	Value          func(index int) (value int64, known bool)
	Outcomes       bool // the values are -1 for a loss, 0 for a draw and 1 for a win
	Period         *heap.Period
	Proved         bool // of the period
}

var (
	ink    = color.RGBA{0x1c, 0x23, 0x33, 0xff}
	white  = color.RGBA{0xff, 0xff, 0xff, 0xff}
	rule   = color.RGBA{0xdd, 0xe1, 0xe8, 0xff}
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	pale   = color.RGBA{0xd6, 0xea, 0xf8, 0xff}
	orange = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	cream  = color.RGBA{0xfd, 0xeb, 0xc8, 0xff}

	outcomeNames = [...]string{"loss", "draw", "win"}
)

// The margins around the plotted area.
const left, top, right, bottom = 80, 56, 150, 56

// Draw makes a scatter plot of one axis, or a map of two.
func Draw(d Data) *Picture {
	count := d.Axes[0].Count * map[bool]int{true: d.Axes[len(d.Axes)-1].Count, false: 1}[len(d.Axes) == 2]
	low, high := int64(0), int64(1)
	for i := range count {
		if v, known := d.Value(i); known {
			low, high = min(low, v), max(high, v)
		}
	}
	if len(d.Axes) == 2 {
		return d.grid(low, high)
	} else if d.Outcomes {
		low = -1
	}
	return d.scatter(low, high)
}

func (d Data) frame(width, height int, across, up string) *Picture {
	p := &Picture{width: max(left+width+right, 560), height: top + max(height, 150) + bottom, title: d.Title}
	p.write(left, 18, 0, ink, diag.Clip(d.Title, (p.width-left)/8))
	p.write(left+width/2, top+height+40, 1, ink, across)
	p.write(10, top-16, 0, ink, up)
	return p
}

// ticks visits round numbers of a stretch, by their offset in it.
func ticks(low *big.Int, count float64, most int, visit func(offset float64, label string)) {
	step := int64(1)
	for i := 0; count/float64(step) > float64(max(most, 1)); i++ {
		step = step / [...]int64{1, 2, 1}[i%3] * [...]int64{2, 5, 2}[i%3]
	}
	first := new(big.Int).Mod(new(big.Int).Neg(low), big.NewInt(step)).Int64()
	for offset := first; float64(offset) < count; offset += step {
		visit(float64(offset), diag.Clip(new(big.Int).Add(low, big.NewInt(offset)).String(), 12))
	}
}

func (p *Picture) key(x, row int, colour color.RGBA, text string) {
	p.fill(x+15, top+row*24-1, 16, 16, ink)
	p.fill(x+16, top+row*24, 14, 14, colour)
	p.write(x+38, top+row*24+7, 0, ink, text)
}

func (d Data) scatter(low, high int64) *Picture {
	const width, height = 800, 380
	axis, span := d.Axes[0], float64(high)-float64(low)+1
	p := d.frame(width, height, axis.Name, d.Measure)
	x := func(i float64) int { return int((i + 0.5) / float64(axis.Count) * width) }
	y := func(offset float64) int { return height - int((offset+0.5)/span*height) }
	p.key(left+width, 0, blue, d.Measure)
	if t := d.Period; t != nil {
		from := x(float64(t.Preperiod) - 0.5)
		p.fill(left+from, top, max(x(float64(t.Preperiod+t.Length)-0.5)-from, 2), height, cream)
		p.fill(left+from, top, 1, height, orange)
		p.key(left+width, 1, cream, fmt.Sprint("period ", t.Length))
		p.write(left+width+38, top+52, 0, ink, fmt.Sprint("from ", new(big.Int).Add(axis.Low, big.NewInt(int64(t.Preperiod))), ","))
		p.write(left+width+38, top+72, 0, ink, map[bool]string{true: "proved", false: "observed"}[d.Proved])
	}
	ticks(big.NewInt(low), span, 10, func(offset float64, label string) {
		if d.Outcomes {
			label = outcomeNames[int(offset)]
		}
		p.fill(left, top+y(offset), width, 1, rule)
		p.write(left-8, top+y(offset), 2, ink, label)
	})
	ticks(axis.Low, float64(axis.Count), 8, func(offset float64, label string) {
		p.fill(left+x(offset), top+height, 1, 5, ink)
		p.write(left+x(offset), top+height+16, 1, ink, label)
	})
	p.fill(left, top+height, width, 1, ink)
	dots, size := image.NewRGBA(image.Rect(0, 0, width, height)), min(max(int(90/math.Sqrt(float64(axis.Count))), 1), 8)
	for i := range axis.Count {
		v, known := d.Value(i)
		if px, py := x(float64(i))-size/2, y(float64(v)-float64(low))-size/2; known && size > 1 {
			p.fill(left+px, top+py, size, size, blue)
		} else if known {
			dots.SetRGBA(px, py, blue)
		}
	}
	if size == 1 {
		p.marks = append(p.marks, mark{Rectangle: dots.Rect.Add(image.Pt(left, top)), image: dots})
	}
	return p
}

// shade gives a value's colour: the least is the darkest.
func (d Data) shade(v, low, high int64) color.RGBA {
	if d.Outcomes {
		return [...]color.RGBA{ink, orange, pale}[v+1]
	} else if v == low {
		return ink
	}
	share := (float64(v) - float64(low)) / (float64(high) - float64(low))
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share) }
	return color.RGBA{mix(0x2f, 0xfd), mix(0x86, 0xf0), mix(0xc2, 0xb0), 0xff}
}

func (d Data) grid(low, high int64) *Picture {
	across, up := d.Axes[0], d.Axes[1]
	scale := min(720/float64(max(across.Count, up.Count)), 40)
	if scale > 1 {
		scale = math.Floor(scale)
	}
	width, height, cell := int(math.Ceil(scale*float64(across.Count))), int(math.Ceil(scale*float64(up.Count))), max(int(scale), 1)
	p, cells := d.frame(width, height, across.Name, up.Name), image.NewRGBA(image.Rect(0, 0, width, height))
	p.marks = append(p.marks, mark{Rectangle: cells.Rect.Add(image.Pt(left, top)), image: cells})
	// The least values are drawn last, and larger where cells are tiny, so that a thin line of losses shows.
	for pass := range 2 {
		for i := range across.Count * up.Count {
			v, known := d.Value(i)
			if !known || (v == low) != (pass == 1) {
				continue
			}
			x, y, size := int(float64(i/up.Count)*scale), height-cell-int(float64(i%up.Count)*scale), max(cell-min(cell/8, 1), 1+pass)
			if size == 1 {
				cells.SetRGBA(x, y, d.shade(v, low, high))
			} else {
				draw.Draw(cells, image.Rect(x, y, x+size, y+size), image.NewUniform(d.shade(v, low, high)), image.Point{}, draw.Src)
			}
			if text := ""; cell >= 20 {
				if text = fmt.Sprint(v); d.Outcomes {
					text = [...]string{"L", "D", ""}[v+1]
				}
				if text != "" && 9*len(text) <= cell {
					p.write(left+x+cell/2, top+y+cell/2, 1, map[bool]color.RGBA{true: white, false: ink}[d.shade(v, low, high) == ink], text)
				}
			}
		}
	}
	ticks(across.Low, float64(across.Count), width/60, func(offset float64, label string) {
		p.write(left+int((offset+0.5)*scale), top+height+14, 1, ink, label)
	})
	ticks(up.Low, float64(up.Count), height/40, func(offset float64, label string) { p.write(left-8, top+height-int((offset+0.5)*scale), 2, ink, label) })
	p.write(left+width+15, top-16, 0, ink, d.Measure)
	if d.Outcomes {
		for i, name := range outcomeNames {
			p.key(left+width, i, d.shade(int64(i-1), low, high), name)
		}
		return p
	}
	steps := min(uint64(high-low), 5)
	for row := range steps + 1 {
		v := low + int64(uint64(high-low)/steps*row+uint64(high-low)%steps*row/steps)
		p.key(left+width, int(row), d.shade(v, low, high), fmt.Sprint(v))
	}
	return p
}
