package solve

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
)

// The first worker runs on the caller's goroutine, and its result is the solve's. The others only help.

// mostWorkers is bounded because each has a bit of a cell for its mark.
const mostWorkers = 62

// Effort is counted in words of moves. A worker looks at its context after about effortBetweenChecks.
const (
	effortPerPosition   = 16
	effortBetweenChecks = 1 << 15
)

// The reasons for workers to look up from their work, in Solver.attention.
const (
	wantsStop     = 1 << 0 // the first worker is done
	wantsProgress = 1 << 1
	wantsContext  = 1 << 2 // it has ended
	wantsRestart  = 1 << 3 // a helper asks for a change
	wantsPause    = 1 << 4 // not a bit: it is added once for each worker that wants the others paused
)

// How long a helper waits before it joins the search.
const (
	firstWait    = 3 * time.Millisecond // most solves are over by then
	shortestWait = firstWait / 8
	longestWait  = 200 * time.Millisecond
)

// errFutile says that a helper is mostly repeating others' work.
var errFutile = errors.New("no work to share")

// withOthersPaused runs work while no other worker is at work.
func (w *worker) withOthersPaused(work func() error) error {
	w.attention.Add(wantsPause)
	w.working.RUnlock()
	w.working.Lock()
	defer func() {
		w.attention.Add(-wantsPause)
		w.working.Unlock()
		w.working.RLock()
	}()
	return work()
}

// waitFor waits for other workers. The caller counts as paused meanwhile, since one of them may need that.
func (s *Solver) waitFor(others *sync.WaitGroup) {
	s.working.RUnlock()
	others.Wait()
	s.working.RLock()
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
		if !cancel() { // the alert has begun, and must be over before it is undone
			<-alerted
			s.attention.And(^wantsContext)
		}
	}
}

// mustAttend reports whether it is time to call attend.
func (w *worker) mustAttend() bool { return w.attention.Load() != 0 || w.effort > effortBetweenChecks }

// pauseIfAsked waits while another worker needs the rest paused.
func (w *worker) pauseIfAsked() {
	if w.attention.Load() >= wantsPause {
		// A writer that is waiting gets the lock before this worker can have it back.
		w.working.RUnlock()
		w.working.RLock()
	}
}

// offerLatest gives Progress the position that the worker expanded last.
func (w *worker) offerLatest() {
	latest := w.batch[0]
	if latest == nil || len(latest) > game.MostWordsShown {
		return
	}
	if w.packed != nil {
		latest = w.packed.Position(nil, latest)
	}
	w.offerProgress(latest)
}

// attend does what the solver or the context asks of a worker. An error ends the worker's search.
func (w *worker) attend(ctx context.Context) error {
	w.pauseIfAsked()
	wanted := w.attention.Load()
	if wanted&wantsProgress != 0 {
		w.offerLatest()
	}
	w.reportCounts()
	if wanted&wantsStop != 0 {
		return context.Canceled
	}
	if wanted&wantsRestart != 0 {
		return *w.asked.Load()
	}
	isFirst := w == w.workers[0]
	if isFirst && w.hasJustGrown(w.depth) {
		return errGrown
	}
	if w.isTimeForLayers() {
		return errTryLayers
	}
	if w.effort > effortBetweenChecks {
		w.effort = 0
		if isFirst && w.isTimeToWarn(w.depth) {
			w.warnIfEndless(ctx, w.sampleLine())
		}
		if isFirst {
			w.judgeLine()
		} else if w.hasBeenRepeating() || w.alone.Load() && w.graph == nil {
			return errFutile
		}
	}
	return ctx.Err()
}

// hasBeenRepeating reports whether most of the positions that the worker has entered since it last judged
// were being searched by others. It judges only once it has entered enough.
func (w *worker) hasBeenRepeating() bool {
	const enough = 256
	if w.entered < enough {
		return false
	}
	repeating := w.repeated > w.entered/2
	w.entered, w.repeated = 0, 0
	return repeating
}

// searchTogether has the first worker search the roots, and the rest help it.
// A helper that fails just leaves: if the fault is the game's, the first worker meets it too.
func (s *Solver) searchTogether(ctx context.Context) error {
	if s.hasJustGrown(0) {
		return errGrown
	}
	first := s.workers[0]
	if err := first.startExpander(ctx); err != nil {
		return err
	}
	s.startLineWatch()
	helping, stopHelping := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:] {
		helpers.Go(func() { w.help(helping) })
	}
	defer func() {
		first.abandonSearch()
		s.attention.Or(wantsStop)
		stopHelping()
		s.waitFor(&helpers)
		s.attention.And(^(wantsStop | wantsRestart))
	}()
	err := first.search(ctx)
	if err == nil {
		return nil
	}
	if err == errGrown {
		s.unsolvedSample = s.sampleEntries(first.stack)
	}
	if isLimit(err) {
		s.stopped = first.sampleLine()
	}
	return first.noteHeading(err)
}

// help searches the roots beside the first worker. Where there is no work to share, as on one long line,
// it backs off for twice as long each time. If it was of use for longer than it had waited, it comes back soon.
func (w *worker) help(ctx context.Context) {
	wait := firstWait
	if w.grown {
		wait = shortestWait
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if w.alone.Load() {
			wait = firstWait
			continue
		}
		if w.startExpander(ctx) != nil {
			return
		}
		began := time.Now()
		w.working.RLock()
		err := w.search(ctx)
		w.abandonSearch()
		w.working.RUnlock()
		if asksForChange(err) { // the first worker might not find the need for long, and would be alone till then
			w.asked.Store(&err)
			w.attention.Or(wantsRestart)
		}
		if err != errFutile {
			return
		}
		if time.Since(began) > wait {
			wait = shortestWait
		} else {
			wait = min(2*wait, longestWait)
		}
	}
}

// inParallel runs work on the first few workers at once, and returns the error of the first that has one.
func (s *Solver) inParallel(count int, work func(index int, w *worker) error) error {
	if count == 1 {
		return work(0, s.workers[0])
	}
	errs := make([]error, count)
	var others sync.WaitGroup
	for i := 1; i < count; i++ {
		others.Go(func() {
			s.working.RLock()
			defer s.working.RUnlock()
			errs[i] = work(i, s.workers[i])
		})
	}
	errs[0] = work(0, s.workers[0])
	s.waitFor(&others)
	return cmp.Or(errs...)
}

// shareOf cuts so many items into even shares, and gives the bounds of one.
func shareOf(items, index, shares int) (from, to int) {
	return items * index / shares, items * (index + 1) / shares
}
