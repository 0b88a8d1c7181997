package work

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// State is how far a step in the queue has come. It is part of the name of the step's file, so one rename changes it,
// and one listing shows the whole queue.
type State string

// The states. The driver adds a step as ready, and one task takes it.
const (
	Ready  State = "ready"
	Taken  State = "taken"
	Done   State = "done"   // its result has been saved
	Failed State = "failed" // the file, which is otherwise empty, holds the error
	Full   State = "full"   // the disk is, so no error could be written
)

// Entry is a step in the queue. Its file is named ROUND.STEP.STATE.TASK.
type Entry struct {
	Round int // counted within the run
	Step  int
	State State
	Task  string // that took it; the driver, if it is ready
}

// failureLabel is that of the checked file of a failed step.
const failureLabel = "failure"

func (r *Run) pathOf(e Entry) string {
	return r.path(queueFolder, fmt.Sprintf("%d.%d.%s.%s", e.Round, e.Step, e.State, e.Task))
}

// entryOf reads a file's name. Not all are entries: NFS keeps a removed file that is open as, say, .nfs0012.
func entryOf(name string) (e Entry, isEntry bool) {
	const fieldsOfName = 4
	fields := strings.Split(name, ".")
	if len(fields) != fieldsOfName {
		return Entry{}, false
	}
	round, roundErr := strconv.Atoi(fields[0])
	step, stepErr := strconv.Atoi(fields[1])
	return Entry{round, step, State(fields[2]), fields[3]}, roundErr == nil && stepErr == nil
}

// Queue lists the steps in hand. A step that changes its state meanwhile may be missed, or be listed twice.
func (r *Run) Queue() ([]Entry, error) {
	names, err := list(r.path(queueFolder))
	var entries []Entry
	for _, name := range names {
		if entry, isEntry := entryOf(name); isEntry {
			entries = append(entries, entry)
		}
	}
	return entries, r.explain(err)
}

// Offer adds a step to the queue.
func (r *Run) Offer(round, step int) error {
	return r.explain(os.WriteFile(r.pathOf(Entry{round, step, Ready, DriverName}), nil, 0o666))
}

// Withdraw removes an entry, if it is still there.
func (r *Run) Withdraw(e Entry) { os.Remove(r.pathOf(e)) }

// Take makes a ready step this task's own, unless another task is quicker.
func (r *Run) Take(ready Entry) (taken Entry, isOwn bool, err error) {
	taken = Entry{ready.Round, ready.Step, Taken, r.self}
	err = renameOnce(r.pathOf(ready), r.pathOf(taken))
	if isGone(err) {
		return Entry{}, false, nil
	}
	return taken, err == nil, r.explain(err)
}

// Report tells the driver how a step that this task took has ended. A nil error says that its result is saved.
func (r *Run) Report(taken Entry, stepErr error) error {
	if stepErr == nil {
		return r.settle(taken, Done)
	}
	if errors.Is(stepErr, ErrFull) {
		return r.settle(taken, Full)
	}
	if isGone(stepErr) { // as its draft is, if the driver has given up on this task
		r.Withdraw(taken)
		return nil
	}
	failure := diag.From(stepErr)
	failure.Cause = nil // it means nothing in another process
	err := r.saveJSON(r.pathOf(taken), failureLabel, failure)
	if errors.Is(err, ErrFull) {
		return r.settle(taken, Full)
	}
	if err != nil {
		return err
	}
	return r.settle(taken, Failed)
}

// settle gives a step that this task took its last state. The driver may have given up on the task, and withdrawn it.
func (r *Run) settle(taken Entry, state State) error {
	settled := taken
	settled.State = state
	if err := os.Rename(r.pathOf(taken), r.pathOf(settled)); !isGone(err) {
		return r.explain(err)
	}
	return nil
}

// Failure gives the error of a failed step, or nil if that cannot be read.
func (r *Run) Failure(e Entry) *diag.Error {
	failure := &diag.Error{}
	if r.loadJSON(r.pathOf(e), failureLabel, failure) != nil {
		return nil
	}
	return failure
}
