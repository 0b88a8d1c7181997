package prove

import (
	"cmp"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// table is the outcomes of a box of positions: those with a number from 0 to side - 1 on each track.
// Positions outside the region are not solved. They count as won, so that no automaton accepts them.
type table struct {
	side     int
	width    int            // the count of tracks
	highs    []int          // by track, a number that no position of the region exceeds, or noBound
	outcomes []game.Outcome // the first track changes fastest
}

const (
	noBound = 1 << 30 // is beyond the side of any table

	// These bound the positions in the box of a table.
	leastTabled = 1 << 8
	mostTabled  = 1 << 25

	positionsPerBatch = 1 << 13 // that the oracle is asked about at once
)

// tableSides lists the sides of the tables to try, for so many tracks. Each is at least 4 times the size of the last.
func tableSides(width int) []int {
	if width == 0 {
		return nil
	}
	growth := 2
	if width == 1 {
		growth = 4
	}
	var sides []int
	for side := 4; boxSize(side, width) <= mostTabled; side *= growth {
		if boxSize(side, width) >= leastTabled {
			sides = append(sides, side)
		}
	}
	return sides
}

func boxSize(side, width int) float64 { return math.Round(math.Pow(float64(side), float64(width))) }

// trackBounds gives table.highs. For each track it tries 0, 1, 3, 7 and 15.
func trackBounds(c *certificate.Checker) []int {
	inRegion := c.In(c.Region, c.Cells)
	highs := slices.Repeat([]int{noBound}, c.Width)
	for track := range highs {
		for high := 0; high <= smallCell; high = 2*high + 1 {
			isHigher := arith.Less(arith.Number(int64(high)), arith.Variable(track))
			if !c.Possible(arith.And(inRegion, isHigher)) {
				highs[track] = high
				break
			}
		}
	}
	return highs
}

// tabulate solves the positions of the region that are in a box.
func (p *Prover) tabulate(solve Oracle, c *certificate.Checker, side int, highs []int) (*table, error) {
	t := &table{side: side, width: c.Width, highs: highs}
	t.outcomes = slices.Repeat([]game.Outcome{game.Win}, int(boxSize(side, t.width)))

	var positions [][]eval.Value
	var indices []int // of those, in the table
	solveBatch := func() error {
		values, err := solve(p.ctx, positions)
		for i, v := range values {
			t.outcomes[indices[i]] = v.Outcome
		}
		positions, indices = positions[:0], indices[:0]
		return cmp.Or(err, p.ctx.Err())
	}

	regionIsEverything := c.Region.States() == 1
	tracks := make([]int64, t.width)
	cells := make([]int64, len(p.bounds))
	for more := true; more; more = t.advance(tracks) {
		if !regionIsEverything && !c.Region.Accepts(c.Word(tracks...)) {
			continue
		}
		p.fillCells(cells, tracks)
		positions = append(positions, p.start.Position(cells))
		indices = append(indices, t.index(tracks))
		if len(positions) < positionsPerBatch {
			continue
		}
		if err := solveBatch(); err != nil {
			return nil, err
		}
	}
	return t, solveBatch()
}

// fillCells sets the cells of the position that has some numbers on its tracks.
func (p *Prover) fillCells(cells, tracks []int64) {
	for i, b := range p.bounds {
		if b.Fixed {
			cells[i] = b.Low
			continue
		}
		cells[i] = tracks[0] + origin(b)
		tracks = tracks[1:]
	}
}

// advance steps some numbers to the next position of the box that is within highs, as an odometer does.
// It reports false after the last.
func (t *table) advance(tracks []int64) bool {
	for i := range tracks {
		if int(tracks[i]) < min(t.side-1, t.highs[i]) {
			tracks[i]++
			return true
		}
		tracks[i] = 0
	}
	return false
}

// index gives the place in outcomes of the position that has some numbers on its tracks.
func (t *table) index(tracks []int64) int {
	index := 0
	for _, n := range slices.Backward(tracks) {
		index = index*t.side + int(n)
	}
	return index
}

// digits gives the most digits such that the table has all numbers of that length.
func (t *table) digits(system automaton.System) int {
	digits := 0
	for system.Place(digits+1) <= int64(t.side) {
		digits++
	}
	return digits
}
