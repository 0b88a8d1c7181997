package prune

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
)

// When a task of the leader's takes long, helpers set out on the very same task. All share one memory, so whatever one
// finds is known to the rest, and they keep to different options (claims.go). A helper gives no answer but through the
// memory. So it can be stopped at any time, and its errors are dropped: it may go where the leader has no need to.

// team is the helpers, and what they work on.
type team struct {
	helpers []*worker
	claims  *claims

	task      func(*worker) bool // nil where the leader must work alone
	taskBegan int64              // at this count of the leader's positions

	stop    context.CancelFunc // nil unless helpers have been started
	running sync.WaitGroup
	misfit  atomic.Pointer[game.Misfit] // one that a helper has met
}

// together gives the answer to a task, which the leader may get help with.
func (s *Searcher) together(task func(*worker) bool) bool {
	s.team.task = task
	s.team.taskBegan = s.leader.entered
	defer func() {
		s.stopHelpers()
		s.team.task = nil
	}()
	return task(s.leader)
}

// lead is the leader's part of a check. It sees to all that the workers share.
func (w *worker) lead() {
	if misfit := w.team.misfit.Load(); misfit != nil {
		panic(failure{misfit})
	}
	if w.wantsKeys() {
		panic(failure{&game.Misfit{Positions: w.sampleStack()}})
	}
	if w.memory.wantsResize() {
		w.stopHelpers() // they start again at once, and the memory soon leads them back to where they were
		w.memory.resize()
	}
	if w.wantsHelp() {
		w.startHelpers()
	}
}

func (w *worker) wantsHelp() bool {
	if w.hasCompany || w.team.task == nil || w.limits.Threads == 1 || w.traits.Serial {
		return false
	}
	// A search that repeats itself is likely to give way to a full solve. Whether it does should not depend on the
	// threads, so it stays alone until the trials of that have become long.
	const longTrial = 1 << 25
	mayGiveWay := w.tally.excess() > 0 && w.nextTrial < longTrial
	return w.entered-w.team.taskBegan >= w.smallSearch && len(w.line) < sharedDepth && !mayGiveWay
}

func (s *Searcher) startHelpers() {
	// roomPerHelper is some times what its weights, its cache and its machine code take.
	const roomPerHelper = 16 << 20
	t, leader := &s.team, s.leader
	for len(t.helpers) < s.limits.Threads-1 && s.budget.Room() > roomPerHelper*int64(len(t.helpers)+1) {
		t.helpers = append(t.helpers, s.newWorker())
	}
	if t.claims == nil {
		t.claims = new(claims)
	}
	searchCtx := leader.ctx
	ctx, stop := context.WithCancel(searchCtx)
	t.stop = stop
	leader.hasCompany = true
	for _, helper := range t.helpers {
		*helper.weights = *leader.weights
		helper.usual = leader.usual
		helper.recent = leader.recent
		helper.hasCompany = true
		t.running.Go(func() {
			if helper.prepare(searchCtx) != nil {
				return
			}
			err := helper.guard(ctx, func() { t.task(helper) })
			if misfit, is := errors.AsType[*game.Misfit](err); is {
				t.misfit.Store(misfit)
			}
		})
	}
}

func (s *Searcher) stopHelpers() {
	if s.team.stop == nil {
		return
	}
	s.team.stop()
	s.team.running.Wait()
	s.team.stop = nil
	s.leader.hasCompany = false
}

// overtaken is the panic with which a worker returns to the step at worker.overtakenAt.
type overtaken struct{}

// checkOvertaken abandons the first position on the line whose question another worker has answered.
func (w *worker) checkOvertaken() {
	for depth := range min(len(w.line), sharedDepth) {
		if w.isAnswered(w.line[depth].question) {
			w.overtakenAt = depth
			panic(overtaken{})
		}
	}
}

func (w *worker) isAnswered(q question) bool {
	known := w.facts.get(q.position, q.hash)
	if w.byHeaps {
		return known.isWorth(int(q.about)) || known.isNotWorth(int(q.about))
	}
	low, high := known.bounds()
	return low >= q.about || high < q.about
}
