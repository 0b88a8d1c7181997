package solve

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
)

const (
	mostWorkers = 62 // each has a bit of a cell
	// effortBetweenChecks is roughly the words of moves that a worker handles between looks at its context.
	effortBetweenChecks = 1 << 15
	// soloTime is how long the first worker goes on alone: most solves are over by then.
	soloTime    = 3 * time.Millisecond
	longestRest = 200 * time.Millisecond
)

// The reasons for workers to look up from their work, as bits and counts in Solver.attention.
const (
	wantsStop     = 1 << 0
	wantsProgress = 1 << 1
	wantsContext  = 1 << 2 // it has ended
	wantsPause    = 1 << 3
)

// errFutile says that a helper is mostly repeating others' work.
var errFutile = errors.New("no work to share")

// alone runs work with every other worker paused.
func (w *worker) alone(work func() error) error {
	w.attention.Add(wantsPause)
	w.world.RUnlock()
	w.world.Lock()
	defer w.world.RLock()
	defer w.world.Unlock()
	defer w.attention.Add(-wantsPause)
	return work()
}

// alertWhenDone makes the workers look at a context as soon as it ends, until stop is called.
// By themselves they look after so many moves, which slow rules may take minutes to make.
func (s *Solver) alertWhenDone(ctx context.Context) (stop func()) {
	alerted := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		s.attention.Or(wantsContext)
		close(alerted)
	})
	return func() {
		if !cancel() {
			<-alerted
			s.attention.And(^wantsContext)
		}
	}
}

// attend does what the solver or the context asks of a worker.
func (w *worker) attend(ctx context.Context) error {
	if w.attention.Load() >= wantsPause {
		w.world.RUnlock()
		w.world.RLock()
	}
	if w.attention.Load()&wantsProgress != 0 && w.batch[0] != nil && len(w.batch[0]) <= game.MostWordsShown {
		w.attention.And(^wantsProgress)
		position := slices.Clone(w.batch[0])
		w.latest.Store(&position)
	}
	w.report()
	if w.attention.Load()&wantsStop != 0 {
		return context.Canceled
	}
	if w.searchUpTo > 0 && w.positions.Load() > w.searchUpTo && w.suitsLayers() {
		return errTryLayers
	}
	if w.effort > effortBetweenChecks {
		w.effort = 0
		if w == w.workers[0] && w.isTimeToWarn(w.depth) {
			w.warnIfEndless(ctx, w.sampleLine())
		}
		if w.entered >= 256 {
			futile := w.repeated > w.entered/2 && w != w.workers[0]
			w.entered, w.repeated = 0, 0
			if futile {
				return errFutile
			}
		}
	}
	return ctx.Err()
}

func (w *worker) report() {
	w.positions.Add(w.finished)
	w.moves.Add(w.listed)
	w.finished, w.listed = 0, 0
}

// hire makes a worker ready, the first time that it is needed.
func (w *worker) hire(ctx context.Context) (err error) {
	if w.expander == nil {
		w.expander, err = w.game.NewExpander(ctx)
	}
	return err
}

// searchTogether has the first worker search the roots, and the rest help it.
// A helper that fails just leaves: if the fault is the game's, the first worker meets it too.
func (s *Solver) searchTogether(ctx context.Context) error {
	helping, dismiss := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:] {
		helpers.Go(func() { w.help(helping) })
	}
	first := s.workers[0]
	defer func() {
		first.retreat()
		s.attention.Or(wantsStop)
		dismiss()
		s.world.RUnlock()
		helpers.Wait()
		s.world.RLock()
		s.attention.And(^wantsStop)
	}()
	if err := first.search(ctx); err != nil {
		if isLimit(err) {
			s.stopped = first.sampleLine()
		}
		return first.heading(err)
	}
	return nil
}

func (w *worker) help(ctx context.Context) {
	for rest := soloTime; ; rest = min(2*rest, longestRest) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		if w.hire(ctx) != nil {
			return
		}
		began := time.Now()
		w.world.RLock()
		err := w.search(ctx)
		w.retreat()
		w.world.RUnlock()
		if err != errFutile {
			return
		}
		if time.Since(began) > rest {
			rest = soloTime / 16
		}
	}
}

// inParallel runs work on some of the workers at once, and returns the first one's error.
func (s *Solver) inParallel(count int, work func(index int, w *worker) error) error {
	if count == 1 {
		return work(0, s.workers[0])
	}
	errs := make([]error, count)
	var others sync.WaitGroup
	for i := 1; i < count; i++ {
		others.Go(func() {
			s.world.RLock()
			defer s.world.RUnlock()
			errs[i] = work(i, s.workers[i])
		})
	}
	errs[0] = work(0, s.workers[0])
	s.world.RUnlock()
	others.Wait()
	s.world.RLock()
	return errs[max(slices.IndexFunc(errs, func(err error) bool { return err != nil }), 0)]
}
