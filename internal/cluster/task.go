package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/cluster/work"
)

// Stepper runs steps, for one thread of a task.
type Stepper interface {
	// Do gives the result of a step. The driver stops at an error, and reports it.
	Do(ctx context.Context, round []byte, step int) ([]byte, error)
	Close()
}

// Task is a process that runs the steps of a driver.
type Task struct {
	run          *work.Run
	ThreadMemory int64 // the bytes that each thread may use for its steps

	// One thread at a time looks for a step, so that the file server's load does not grow with the threads.
	looking chan struct{} // holds a token while one does
	number  int           // of the round that was read last
	round   *Round        // nil if that could not be read
}

// silentLooksOfDeadDriver is how long, in seconds, a task goes on with no sign of a driver on another machine.
const silentLooksOfDeadDriver = 60

// errDriverGone ends a task that has no more to do.
var errDriverGone = errors.New("the driver has gone")

// Join makes this process a task of the run at a path, and reads into job what the driver has as Config.Job.
func Join(path, name string, job any) (*Task, error) {
	var told brief
	run, err := work.Join(path, name, &told)
	if err != nil {
		return nil, err
	}
	task := &Task{run: run, ThreadMemory: told.ThreadMemory, looking: make(chan struct{}, 1)}
	return task, json.Unmarshal(told.Job, job)
}

// Folder gives the task's own access to that.
func (t *Task) Folder() *work.Run { return t.run }

// Work takes steps and runs them until the driver has gone. Each thread calls newStepper before its first step.
func (t *Task) Work(ctx context.Context, threads int, newStepper func(context.Context) (Stepper, error)) error {
	if err := t.run.Beat(); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var all sync.WaitGroup
	all.Go(func() { stop(t.beatAndWatch(ctx)) })
	for range threads {
		all.Go(func() { stop(t.runSteps(ctx, newStepper)) })
	}
	all.Wait()
	if context.Cause(ctx) == errDriverGone || t.run.IsOver() {
		return nil
	}
	return context.Cause(ctx)
}

// beatAndWatch shows that the task is alive, for as long as the driver is.
func (t *Task) beatAndWatch(ctx context.Context) error {
	pulse := t.run.NewPulse()
	for {
		pulse.Look() // a folder that cannot be read shows no beats
		silence, _ := pulse.Silence(work.DriverName)
		life := t.run.DriverLife()
		if life == work.Gone || life == work.Unknown && silence >= silentLooksOfDeadDriver {
			return errDriverGone
		}
		if err := sleep(ctx, work.BeatEvery); err != nil {
			return err
		}
		t.run.Beat() // if it cannot, the driver gives the task's steps to others
	}
}

// runSteps is one thread of the task. It ends only with an error.
func (t *Task) runSteps(ctx context.Context, newStepper func(context.Context) (Stepper, error)) error {
	var stepper Stepper
	for {
		taken, round, err := t.next(ctx)
		if err != nil {
			return err
		}
		if stepper == nil {
			// This waits for a step, so that the driver hears of its failure as that of the step.
			stepper, err = newStepper(ctx)
			if err != nil {
				return errors.Join(err, t.report(ctx, taken, err))
			}
			defer stepper.Close()
		}
		result, err := stepper.Do(ctx, round.Data, taken.Step)
		if err == nil && ctx.Err() == nil {
			err = t.run.SaveResult(round.ID, taken.Step, result)
		}
		if err := t.report(ctx, taken, err); err != nil {
			return err
		}
	}
}

// report tells the driver how a step has ended. A task that is being stopped, as at its time limit, says nothing:
// that is no fault of the step, which another task will take.
func (t *Task) report(ctx context.Context, taken work.Entry, stepErr error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return t.run.Report(taken, stepErr)
}

// next waits for a step that is ready, and takes it.
func (t *Task) next(ctx context.Context) (work.Entry, *Round, error) {
	t.looking <- struct{}{}
	defer func() { <-t.looking }()
	poll := newPoller()
	for ctx.Err() == nil {
		queue, err := t.run.Queue()
		if err != nil {
			return work.Entry{}, nil, err
		}
		ready := slices.DeleteFunc(queue, func(e work.Entry) bool { return e.State != work.Ready })
		if len(ready) == 0 {
			poll.wait(ctx) // the loop sees the end of the context
			continue
		}
		taken, isOwn, err := t.take(ready)
		if isOwn || err != nil {
			return taken, t.round, err
		}
	}
	return work.Entry{}, nil, ctx.Err()
}

// take tries for one of the ready steps, and reads its round.
func (t *Task) take(ready []work.Entry) (taken work.Entry, isOwn bool, err error) {
	// Early steps come first, since their results can be passed on first. But if every task wanted the very first,
	// all but one would lose. So each picks one of the first quarter.
	slices.SortFunc(ready, func(a, b work.Entry) int { return a.Step - b.Step })
	taken, isOwn, err = t.run.Take(ready[rand.IntN(len(ready)/4+1)])
	if !isOwn {
		return taken, false, err
	}
	if t.round == nil || t.number != taken.Round {
		t.number = taken.Round
		t.round, err = t.run.Round(taken.Round)
	}
	if t.round == nil {
		t.run.Withdraw(taken)
	}
	return taken, t.round != nil, err
}
