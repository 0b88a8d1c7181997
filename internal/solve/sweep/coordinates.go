package sweep

import "github.com/grundy-dev/grundy/internal/game"

// coordinates has all that may be a coordinate of a position: each of its words, and at totalAt their sum.
type coordinates [mostAxes + 1]int64

const totalAt = mostAxes

func coordinatesOf(p game.Position) (c coordinates) {
	copy(c[:], p)
	c[totalAt] = game.Total(p)
	return c
}

// indexOf gives the index among coordinates of that of an axis.
func indexOf(axis game.Axis) int {
	if axis.IsTotal {
		return totalAt
	}
	return axis.Word
}

// trend says which way a move takes each coordinate. Each mask has a bit for each.
type trend struct{ rises, falls uint16 }

func trendOf(from, to coordinates) (t trend) {
	for i := range from {
		if to[i] > from[i] {
			t.rises |= 1 << i
		}
		if to[i] < from[i] {
			t.falls |= 1 << i
		}
	}
	return t
}

// extent has the least and the greatest of each coordinate of some positions.
type extent struct {
	words     int // of each position; 0 if there are none yet
	low, high coordinates
}

func (e *extent) add(p game.Position) {
	c := coordinatesOf(p)
	if e.words == 0 {
		*e = extent{len(p), c, c}
	}
	for i := range c {
		e.low[i] = min(e.low[i], c[i])
		e.high[i] = max(e.high[i], c[i])
	}
}
