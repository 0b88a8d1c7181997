package partizan

import (
	"iter"
	"slices"
)

// Corner is a point of a thermograph.
type Corner struct{ Temperature, Value Number }

// piece is a straight part of a wall, from a corner up to the next.
type piece struct {
	Corner
	slope int // what the value gains for each degree: -1, 0 or 1
}

// wall is a value for each temperature from -1 up, as a broken line. Its last piece has no end.
type wall []piece

// at gives the same line, from another temperature on.
func (p piece) at(temperature Number) piece {
	gain := temperature.Sub(p.Temperature).times(p.slope)
	return piece{Corner{temperature, p.Value.Add(gain)}, p.slope}
}

// with adds a piece at the top, unless it only goes straight on.
func (w wall) with(p piece) wall {
	if len(w) > 0 && w[len(w)-1].slope == p.slope {
		return w
	}
	return append(w, p)
}

// tilted gives the wall with the temperature, times a sign, added to each value.
func (w wall) tilted(sign int) wall {
	tilted := slices.Clone(w)
	for i, p := range w {
		tilted[i].Value = p.Value.Add(p.Temperature.times(sign))
		tilted[i].slope += sign
	}
	return tilted
}

// inStep gives the pieces of two walls side by side. It cuts them wherever either has a corner, and where they cross.
func inStep(a, b wall) iter.Seq2[piece, piece] {
	return func(yield func(piece, piece) bool) {
		from := a[0].Temperature
		for {
			p, q := a[0].at(from), b[0].at(from)
			if !yield(p, q) {
				return
			}
			var cuts []Number
			if crossing, cross := crossingOf(p, q); cross {
				cuts = append(cuts, crossing)
			}
			for _, w := range []wall{a, b} {
				if len(w) > 1 {
					cuts = append(cuts, w[1].Temperature)
				}
			}
			if len(cuts) == 0 {
				return
			}
			from = slices.MinFunc(cuts, Number.Cmp)
			a, b = a.from(from), b.from(from)
		}
	}
}

// from drops the first piece if the second starts at some temperature.
func (w wall) from(temperature Number) wall {
	if len(w) > 1 && w[1].Temperature.equals(temperature) {
		return w[1:]
	}
	return w
}

// crossingOf gives the temperature at which two lines meet, if that is above the one at which they both start.
func crossingOf(p, q piece) (temperature Number, cross bool) {
	if q.slope > p.slope {
		p, q = q, p
	}
	gap := q.Value.Sub(p.Value) // which p closes by 0, 1 or 2 for each degree
	if p.slope == q.slope || gap.Cmp(Number{}) <= 0 {
		return Number{}, false
	}
	if p.slope-q.slope == 2 {
		gap = gap.half()
	}
	return p.Temperature.Add(gap), true
}

// outermost gives at each temperature the greater of two walls if sign is 1, and the lesser if it is -1.
func outermost(a, b wall, sign int) (outer wall) {
	for p, q := range inStep(a, b) {
		order := p.Value.Cmp(q.Value)
		if order == 0 {
			order = p.slope - q.slope
		}
		if order*sign < 0 {
			p = q
		}
		outer = outer.with(p)
	}
	return outer
}

func (w wall) corners() []Corner {
	corners := make([]Corner, len(w))
	for i, p := range w {
		corners[i] = p.Corner
	}
	return corners
}
