package layers

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// runHere has the job's own workers share some steps, and gives their results in order.
// Once a step has failed, or has found that the scheme will not do, no more are begun.
func (j *Job) runHere(ctx context.Context, steps []step) ([]result, error) {
	for len(j.workspaces) < min(j.workers(), len(steps)) {
		w := newWorkspace(j.store, j.config.Budget, j.config.Codec)
		w.expanding = j.config.Expanding
		j.workspaces = append(j.workspaces, w)
	}
	results := make([]result, len(steps))
	errs := make([]error, len(steps))
	var taken atomic.Int64
	var stopped atomic.Bool
	work := func(w *workspace) {
		for !stopped.Load() {
			i := int(taken.Add(1) - 1)
			if i >= len(steps) {
				return
			}
			results[i], errs[i] = w.do(ctx, j.player, j.plan, steps[i])
			if errs[i] != nil || results[i].Lesson != nil || results[i].Refusal != "" {
				stopped.Store(true)
			}
			j.reportStep(steps[i], results[i])
		}
	}
	var others sync.WaitGroup
	for _, w := range j.workspaces[1:min(len(j.workspaces), len(steps))] {
		others.Go(func() { work(w) })
	}
	work(j.workspaces[0])
	others.Wait()
	return results, cmp.Or(errs...)
}

func (j *Job) releaseWorkspaces() {
	for _, w := range j.workspaces {
		w.release()
	}
	j.workspaces = nil
}
