package study

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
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
}

// run gives the positions that it solves within some time, from near to far.
func (w *walk) run(ctx context.Context, limit time.Duration) []record {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	w.onLine = map[string]bool{}
	candidates := w.drawnPoints(ctx)
	if w.direction.inOrder {
		candidates = w.pointsInOrder
	}
	// Whatever error ends the walk, the positions that it has solved are right.
	_ = w.inBatches(ctx, w.onlyNew(candidates), func(batch []point) error { return w.solve(ctx, batch) })
	return w.records
}

// onlyNew gives each point the walk's settings, and skips those that are within the ranges or were given before.
func (w *walk) onlyNew(candidates iter.Seq[point]) iter.Seq[point] {
	return func(yield func(point) bool) {
		for p := range candidates {
			copy(p, w.setting)
			if w.box().contains(p) || w.seen[keyOf(p)] {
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
			grown := w.direction.boxAt(w.box(), max(float64(i)/float64(w.count), min(timeUsed, 1)*leastStage))
			p := w.habits.draw(w.chance, grown, w.direction, len(w.setting))
			if p == nil {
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

// yieldLine marks and yields the points of a line that are beyond the ranges. It reports whether more are wanted.
func (w *walk) yieldLine(grown box, through point, yield func(point) bool) bool {
	for _, p := range grown.drawLine(w.chance, through, len(w.setting)) {
		copy(p, w.setting)
		if w.box().contains(p) {
			continue
		}
		w.onLine[keyOf(p)] = true
		if !yield(p) {
			return false
		}
	}
	return true
}

// solve solves a batch. The rules need not work beyond the ranges, so if they fail it tries each half, and in the end
// skips the points that are to blame. It gives up once those far outnumber the others.
func (w *walk) solve(ctx context.Context, batch []point) error {
	const spareFaults = 100
	err := w.Session.Rows(ctx, w.Domain, batch, w.keep)
	if err == nil || diag.From(err).Kind != diag.Input || w.faults > spareFaults+len(w.records) {
		return err
	}
	if len(batch) == 1 {
		w.faults++
		return nil
	}
	half := len(batch) / 2
	firstErr := w.solve(ctx, batch[:half])
	secondErr := w.solve(ctx, batch[half:])
	return cmp.Or(firstErr, secondErr)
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
