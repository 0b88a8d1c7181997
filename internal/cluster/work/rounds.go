package work

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

// Round is some steps that can run in any order, at once, or twice. Only a number tells one from another.
type Round struct {
	// ID has only letters and digits. It is the same whenever the same round is asked for, even by a later driver.
	ID   string
	Data []byte // what the steps have in common
}

func (r *Run) roundPath(number int) string { return r.path(roundsFolder, strconv.Itoa(number)) }

func roundLabel(number int) string { return "round " + strconv.Itoa(number) }

// SaveRound leaves the run's round of some number for the tasks to read. They need the one before it no longer.
func (r *Run) SaveRound(number int, round Round) error {
	os.Remove(r.roundPath(number - 1)) // if it stays, it goes with the run
	return r.save(r.roundPath(number), roundLabel(number), append([]byte(round.ID+"\n"), round.Data...))
}

// Round reads the one of some number. It gives nil if that is over, or if its file is damaged.
func (r *Run) Round(number int) (*Round, error) {
	content, err := r.load(r.roundPath(number), roundLabel(number))
	if isLost(err) {
		return nil, nil
	}
	if err != nil {
		return nil, r.explain(err)
	}
	id, data, _ := bytes.Cut(content, []byte("\n"))
	return &Round{ID: string(id), Data: data}, nil
}

func resultName(roundID string, step int) string { return roundID + "-" + strconv.Itoa(step) }

// SaveResult keeps that of a step, for this driver or a later one.
func (r *Run) SaveResult(roundID string, step int, result []byte) error {
	name := resultName(roundID, step)
	return r.save(r.Folder.path(resultsFolder, name), name, result)
}

// Result gives that of a step. One that is damaged is not found.
func (f *Folder) Result(roundID string, step int) (result []byte, found bool, err error) {
	name := resultName(roundID, step)
	result, err = f.load(f.path(resultsFolder, name), name)
	if isLost(err) {
		return nil, false, nil
	}
	return result, err == nil, f.explain(err)
}

// RemoveResult forgets that of a step.
func (f *Folder) RemoveResult(roundID string, step int) error {
	return f.remove(f.path(resultsFolder, resultName(roundID, step)))
}

// KeepResults removes all the results but those of one round, and gives the steps that have one. With "" it keeps none.
func (f *Folder) KeepResults(roundID string) (steps []int, err error) {
	names, err := list(f.path(resultsFolder))
	if err != nil {
		return nil, f.explain(err)
	}
	for _, name := range names {
		id, number, _ := strings.Cut(name, "-")
		step, err := strconv.Atoi(number)
		if err != nil { // it is not a result
			continue
		}
		if id == roundID {
			steps = append(steps, step)
			continue
		}
		if err := f.RemoveResult(id, step); err != nil {
			return nil, err
		}
	}
	return steps, nil
}
