package layers

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// layer is the positions that are so many moves from the first.
type layer struct {
	layout  *table.Layout // gives their keys
	extents []*extent     // in the order of the keys
	count   int64
	grades  Grades
	valued  bool
}

// extentsPerGroup is how many extents of a layer a worker takes at a time.
const extentsPerGroup = 4

func (l *layer) groups() int { return (len(l.extents) + extentsPerGroup - 1) / extentsPerGroup }

func (l *layer) group(i int) []*extent {
	start := i * extentsPerGroup
	return l.extents[start:min(start+extentsPerGroup, len(l.extents))]
}

// Grades bounds two measures of some positions: the count of their bits that are set, and the sum of their words
// and their length. In most layered games each move shifts one of these, and layers whose grades do not
// overlap are known to have no position in common without being read.
type Grades struct{ Low, High [2]int64 }

// noGrades is the grades of no positions.
var noGrades = Grades{
	Low:  [2]int64{math.MaxInt64, math.MaxInt64},
	High: [2]int64{math.MinInt64, math.MinInt64},
}

func gradesOf(p game.Position) Grades {
	var ones, sum int64
	for _, word := range p {
		ones += int64(bits.OnesCount64(uint64(word)))
		sum += word + 1
	}
	return Grades{Low: [2]int64{ones, sum}, High: [2]int64{ones, sum}}
}

func (g *Grades) add(other Grades) {
	for i := range g.Low {
		g.Low[i] = min(g.Low[i], other.Low[i])
		g.High[i] = max(g.High[i], other.High[i])
	}
}

func (g Grades) overlaps(other Grades) bool {
	for i := range g.Low {
		if g.High[i] < other.Low[i] || other.High[i] < g.Low[i] {
			return false
		}
	}
	return true
}
