package solve

import "time"

// In one long line of play, each position waits for the one before it. Two workers then take turns at the same cache
// lines, and unless the rules are slow, that costs more than the second one saves. So the first works alone there.

const (
	// Play is taken for one line once that is longLine moves long, while it has under linePositions for each move.
	longLine      = 1 << 12
	linePositions = 256
	// slowPosition is the time for each position from which a helper is of use even on a line.
	slowPosition = 350 * time.Nanosecond
	// Any one stretch of work may be held up, so the rules are taken to be slow only after slowStretches in a row.
	slowStretches = 16
)

// lineWatch is what the first worker has seen of one search.
type lineWatch struct {
	solved  int64 // before it began
	deepest int64

	stretchBegan time.Time
	slow         int // stretches in a row
}

func (s *Solver) startLineWatch() {
	s.watch = lineWatch{solved: s.positions.Load(), stretchBegan: time.Now()}
	s.alone.Store(false)
}

// judgeLine tells the helpers whether to keep out. The first worker calls it after each stretch of work.
func (w *worker) judgeLine() {
	watch := &w.watch
	now := time.Now()
	watch.slow++
	if now.Sub(watch.stretchBegan) < time.Duration(w.entered)*slowPosition {
		watch.slow = 0
	}
	watch.stretchBegan = now
	w.entered = 0

	watch.deepest = max(watch.deepest, w.depth)
	isLine := watch.deepest >= longLine && w.positions.Load()-watch.solved < watch.deepest*linePositions
	w.alone.Store(isLine && watch.slow < slowStretches)
}
