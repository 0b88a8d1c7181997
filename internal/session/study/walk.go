package study

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// walk solves positions in one direction, with one value of each swept setting.
type walk struct {
	*explorer
	direction direction
	setting   point
	count     int // how many points to draw

	records   []record
	onLine    map[string]bool // the keys of the points that are solved only in search of a rare outcome
	fromLines int             // how many of the records are such points
	faults    int             // how many points the rules have failed on
	stage     float64         // of the last point that was drawn
	setbacks  int             // how many batches have taken too long
	ceiling   float64         // no later stage is drawn from
}

// run gives the positions that it solves within some time, from near to far.
func (w *walk) run(ctx context.Context, limit time.Duration) []record {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	w.onLine = map[string]bool{}
	w.ceiling = 1
	candidates := w.drawnPoints(ctx)
	if w.direction.inOrder {
		candidates = w.pointsInOrder
	}
	if w.direction.isLadder {
		candidates = w.ladder
	}
	if w.direction.isDense {
		candidates = w.shortestInOrder
	}
	// Whatever error ends the walk, the positions that it has solved are right.
	_ = w.inBatches(ctx, w.onlyNew(candidates), func(batch []point) error {
		if w.direction.grow == nil { // its points only get harder
			return w.solve(ctx, batch)
		}
		return w.solveOrBackOff(ctx, batch, limit)
	})
	w.ranOutOfTime = w.ranOutOfTime || ctx.Err() != nil
	return w.records
}

// onlyNew gives each point the walk's settings, and skips those that are within the ranges or were given before.
func (w *walk) onlyNew(candidates iter.Seq[point]) iter.Seq[point] {
	return func(yield func(point) bool) {
		for p := range candidates {
			copy(p, w.setting)
			if w.isWithin(p) || w.seen[keyOf(p)] {
				continue
			}
			if !yield(p) {
				return
			}
		}
	}
}

// pointsInOrder counts from the lower end of the ranges, far enough to pass the walk's count of new points.
func (w *walk) pointsInOrder(yield func(point) bool) {
	const mostSkipped = 10 * mostExplored // larger ranges are not worth counting through
	wider := w.box().resized(func(axis int, old extent) extent {
		if axis < len(w.setting) {
			return extent{items: 1}
		}
		return extent{items: min(old.items, mostSkipped) + int64(w.count+len(w.seen))}
	})
	given := 0
	for p := range input.Product(wider) {
		given++
		if given == w.direction.most || !yield(slices.Clone(p)) {
			return
		}
	}
}

// shortestInOrder goes through the shortest lists, with ever larger items and, more slowly, ever larger ints. If the
// game is a sum, those give the whole table of one part.
func (w *walk) shortestInOrder(yield func(point) bool) {
	const rounds, lastItemFactor, lastIntFactor, mostTried = 6, 8, 1.5, 20 * mostDense
	tried := 0
	for round := range rounds {
		stage := float64(round) / (rounds - 1)
		wider := w.box().resized(func(axis int, old extent) extent {
			switch {
			case axis < len(w.setting):
				return extent{items: 1}
			case old.lengths == 0:
				return extent{items: scaled(old.items, stage, lastIntFactor)}
			}
			return extent{items: scaled(old.items, stage, lastItemFactor), lengths: 1}
		})
		for p := range input.Product(wider) {
			tried++
			if tried > mostTried || len(w.records) > w.count || !yield(slices.Clone(p)) {
				return
			}
		}
	}
}

// ladder goes through ever longer lists whose items are all the lowest but for one, which is one of the next few. Those
// are the quickest long lists to solve, and show what each place is worth.
func (w *walk) ladder(yield func(point) bool) {
	const longest, raisedBy = 16, 2
	at := slices.IndexFunc(w.box(), func(axis input.Axis) bool { return isPlainList(axis) && axis.Size() > 1 })
	axis := w.box()[at]
	for length := axis.Lengths.Low.Int64(); length <= longest; length++ {
		p := w.box().draw(w.chance, anyLength)
		lowest := axis.Sequence(make([]int64, length))
		for rung := range length*raisedBy + 1 {
			p = slices.Clone(p)
			p[at] = lowest
			if rung > 0 {
				p[at] = withChoice(axis, lowest, int((rung-1)%length), 1+(rung-1)/length)
			}
			if !yield(p) {
				return
			}
		}
	}
}

// drawnPoints draws from a box that grows. If some outcome is rare, a line through a point follows now and then.
func (w *walk) drawnPoints(ctx context.Context) iter.Seq[point] {
	const (
		pointsPerLine = 12
		leastStage    = 0.6
	)
	return func(yield func(point) bool) {
		began := time.Now()
		deadline, _ := ctx.Deadline()
		for i := range w.count {
			// A walk that has too little time for its count still gets some of the way.
			timeUsed := float64(time.Since(began)) / float64(deadline.Sub(began)+1)
			if w.direction.isSteep {
				timeUsed = 0
			}
			w.stage = min(max(float64(i)/float64(w.count), min(timeUsed, 1)*leastStage), w.ceiling)
			grown := w.direction.boxAt(w.box(), w.stage)
			p := w.drawEasier(ctx, grown)
			if p == nil && ctx.Err() == nil {
				continue
			}
			if ctx.Err() != nil || !yield(p) {
				return
			}
			if w.rare != nil && i%pointsPerLine == 0 && !w.yieldLine(grown, p, yield) {
				return
			}
		}
	}
}

// drawEasier draws a point beyond the ranges, and two more for each setback. It gives the least in sum, or nil.
func (w *walk) drawEasier(ctx context.Context, grown box) point {
	p := w.drawAccepted(ctx, grown, w.direction)
	for range 2 * w.setbacks {
		other := w.drawAccepted(ctx, grown, w.direction)
		if other != nil && !w.isWithin(other) && (p == nil || sizeOf(other).sum < sizeOf(p).sum) {
			p = other
		}
	}
	return p
}

// yieldLine marks and yields the points of a line that are beyond the ranges. It reports whether more are wanted.
func (w *walk) yieldLine(grown box, through point, yield func(point) bool) bool {
	for _, p := range grown.drawLine(w.chance, through, len(w.setting)) {
		copy(p, w.setting)
		if w.isWithin(p) {
			continue
		}
		w.onLine[keyOf(p)] = true
		if !yield(p) {
			return false
		}
	}
	return true
}

// solveOrBackOff gives a batch a part of the walk's time. If that is not enough, the walk goes on with easier points.
func (w *walk) solveOrBackOff(ctx context.Context, batch []point, limit time.Duration) error {
	const shares = 3
	share, cancel := context.WithTimeout(ctx, limit/shares)
	defer cancel()
	err := w.solve(share, batch)
	if err == nil || share.Err() == nil || ctx.Err() != nil {
		return err
	}
	w.ranOutOfTime = true
	w.setbacks++
	w.ceiling = w.stage * 2 / 3
	return nil
}

// solve solves a batch. The rules need not work beyond the ranges, so it skips the points on which they fail. It gives
// up once those far outnumber the others.
func (w *walk) solve(ctx context.Context, batch []point) error {
	const spareFaults = 100
	var lastFault error
	err := w.solveAroundFaults(ctx, batch, w.keep, func(fault error) {
		w.faults++
		lastFault = fault
	})
	if err == nil && w.faults > spareFaults+len(w.records) {
		return lastFault
	}
	return err
}

// keep records a new position. One from a line must have a rare outcome, and those may be only half of all.
func (w *walk) keep(row *session.Row) error {
	key := keyOf(row.Point)
	if w.seen[key] {
		return nil
	}
	if w.onLine[key] {
		if !slices.Contains(w.rare, row.Outcome) || w.fromLines > len(w.records)/2 {
			return nil
		}
		w.fromLines++
	}
	w.seen[key] = true
	w.records = append(w.records, newRecord(row))
	return nil
}
