package sweep

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Saved is one record of a saved job. The first has a Head, and each of the others a stretch of marks or of values.
// Resume files hold the names of the fields, so those must not change.
type Saved struct {
	Head   *savedHead
	From   int64 // the index of the first word of Marks, or the cell of the first of Values
	Marks  []uint64
	Values []int64
}

type savedHead struct {
	Roots                 []game.Position
	Box                   game.Box
	Next, Reached, Solved int64
	IsReached             bool
	Form                  form
	Base, Count           int64
}

// recordWords is how long the list in one record may be.
const recordWords = 1 << 14

// Save writes the job. During Solve, only its checkpoint may call it.
func (j *Job) Save(write func(*Saved) error) error {
	head := &savedHead{
		Roots: j.roots, Box: j.box,
		Next: j.next, Reached: j.reached, Solved: j.solved, IsReached: j.isReached,
		Form: j.cells.form, Base: j.cells.base, Count: j.cells.count,
	}
	if err := write(&Saved{Head: head}); err != nil {
		return err
	}
	for from := 0; from < len(j.marks); from += recordWords {
		some := j.marks[from:min(from+recordWords, len(j.marks))]
		if slices.Max(some) == 0 {
			continue
		}
		if err := write(&Saved{From: int64(from), Marks: some}); err != nil {
			return err
		}
	}
	var values []int64
	for from := j.cells.base; j.isReached && from < j.next; from += recordWords {
		values = values[:0]
		for cell := from; cell < min(from+recordWords, j.next); cell++ {
			values = append(values, j.cells.get(cell))
		}
		if err := write(&Saved{From: from, Values: values}); err != nil {
			return err
		}
	}
	return nil
}

// Restore makes a job of the first record that Save wrote. The others go to RestoreMore.
// It gives nil if there is no room for the job.
func Restore(record *Saved, config Config) *Job {
	head := record.Head
	j := &Job{
		Config: config, traits: config.Game.Traits(), roots: head.Roots, box: head.Box,
		next: head.Next, reached: head.Reached, solved: head.Solved, isReached: head.IsReached,
		cells: cells{form: head.Form, base: head.Base, count: head.Count},
	}
	var err error
	j.marks, err = j.newMarks(j.box)
	if err == nil && j.isReached {
		err = j.cells.allocate(j.Budget)
	}
	if err != nil {
		j.Close()
		return nil
	}
	j.Positions.Store(j.solved)
	return j
}

// RestoreMore takes a later record.
func (j *Job) RestoreMore(record *Saved) {
	if record.Marks != nil {
		copy(j.marks[record.From:], record.Marks)
	}
	for i, value := range record.Values {
		j.cells.put(record.From+int64(i), value)
	}
}
