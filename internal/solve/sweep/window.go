package sweep

import (
	"math"

	"github.com/grundy-dev/grundy/internal/game"
)

// window sums up the values of some places on a line, from low up to high, exclusive. A window that only grows needs
// just their best worth and the set of their Grundy values. One that also loses places at its low end slides.
//
// The points of a run grow evenly along its line. So the worth of a place is taken as if the run had started at
// place 0 with no points. That is the same for every run in the lane, but for a constant.
type window struct {
	low, high int64
	best      int64    // the greatest worth
	present   []uint64 // a bit for each Grundy value
	full      int      // so many words of present, at least, have all their bits set
	sliding   *sliding // nil unless it slides
}

// sliding is what a window needs in order to forget places.
type sliding struct {
	counts []int32 // of each Grundy value
	// leaders has, from first on, each place that is worth more than all the later ones. So the first is the best.
	leaders []leader
	first   int
}

type leader struct{ place, worth int64 }

// line says how to read the places of a line.
type line struct {
	start, step      int64 // the index among the values of place 0, which may be negative, and the step to the next
	sign, pointsStep int64
}

// mostPointsStep keeps the points of any place within the bounds of a move's.
const mostPointsStep = game.MostListedPoints / (game.MostCells + 1)

// throughWindow gives the best worth of a rising run, and opens a window that has its Grundy values.
// It reports false if the run is to be scanned instead.
func (v *valuer[Word]) throughWindow(cell int64, run *game.Run) (best int64, found bool) {
	if run.Count < leastLongRun || max(run.PointsStep, -run.PointsStep) > mostPointsStep {
		return 0, false
	}
	w, low := v.windows.find(cell, run)
	if w == nil {
		return 0, false
	}
	start := run.Cell - low*run.CellStep - v.base
	v.move(w, line{start, run.CellStep, signOfTurn(run.Again), run.PointsStep}, low, low+run.Count)
	v.open = append(v.open, w)
	return w.best + run.Points - low*run.PointsStep, true
}

// move makes a window cover other places, by the least work that it can.
func (v *valuer[Word]) move(w *window, on line, low, high int64) {
	switch {
	case w.low == w.high || high < w.high || low >= w.high || low < w.low && w.sliding != nil:
		w.sliding = nil
		w.empty(low)
	case low < w.low:
		v.add(w, on, low, w.low)
		w.low = low
	case low > w.low && w.sliding == nil:
		w.sliding = new(sliding)
		w.empty(low)
	case low > w.low:
		v.dropBelow(w, on, low)
	}
	v.add(w, on, w.high, high)
	w.high = high
	if s := w.sliding; s != nil {
		w.best = s.leaders[s.first].worth
	}
}

func (w *window) empty(at int64) {
	w.low, w.high = at, at
	w.best = math.MinInt64
	clear(w.present)
	w.full = 0
}

// add takes in the places from one up to another. In a window that slides, they must follow all that it has.
func (v *valuer[Word]) add(w *window, on line, from, to int64) {
	shift, mask := uint(v.GrundyBits)&bitMask, v.grundyMask()
	v.effort += to - from
	for place := from; place < to; place++ {
		next := int64(v.words[on.start+place*on.step])
		worth := place*on.pointsStep + on.sign*(next>>shift)
		w.best = max(w.best, worth)
		if w.sliding != nil {
			w.sliding.add(leader{place, worth}, next&mask)
		}
		if v.HasGrundy {
			grundy := next & mask
			w.present = reaching(w.present, grundy>>wordShift)
			w.present[grundy>>wordShift] |= 1 << (grundy & bitMask)
		}
	}
}

// reaching lengthens a slice with zeros, if it must, so that it has an index.
func reaching[T any](items []T, index int64) []T {
	if int(index) < len(items) {
		return items
	}
	return append(items, make([]T, int(index)+1-len(items))...)
}

func (s *sliding) add(last leader, grundy int64) {
	s.counts = reaching(s.counts, grundy)
	s.counts[grundy]++
	leaders := s.leaders
	for len(leaders) > s.first && leaders[len(leaders)-1].worth <= last.worth {
		leaders = leaders[:len(leaders)-1]
	}
	if len(leaders) == cap(leaders) && s.first > len(leaders)/2 { // most of the memory is behind the window
		leaders = leaders[:copy(leaders, leaders[s.first:])]
		s.first = 0
	}
	s.leaders = append(leaders, last)
}

// dropBelow makes a window that slides forget the places below one, which it covers.
func (v *valuer[Word]) dropBelow(w *window, on line, low int64) {
	s := w.sliding
	for s.leaders[s.first].place < low {
		s.first++
	}
	for place := w.low; v.HasGrundy && place < low; place++ {
		grundy := int64(v.words[on.start+place*on.step]) & v.grundyMask()
		s.counts[grundy]--
		if s.counts[grundy] == 0 {
			w.present[grundy>>wordShift] &^= 1 << (grundy & bitMask)
			w.full = min(w.full, int(grundy>>wordShift))
		}
	}
	w.low = low
}

// fullWords counts the first words of the window's Grundy values that have no gap.
func (w *window) fullWords() int {
	for w.full < len(w.present) && w.present[w.full] == allOnes {
		w.full++
	}
	return w.full
}
