package sweep

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/game"
)

// errMisfit and errTired are why a valuer stops before the end of a batch, beside ErrUnsuited.
var (
	errMisfit = errors.New("the next value needs another form")
	errTired  = errors.New("it is time to attend")
)

// value is the second loop.
func (j *Job) value(ctx context.Context) error {
	j.valuer = j.newValuer(j.cells.needsBelow(j.next).grundy)
	defer func() { j.valuer = nil }()
	if j.kept.isOn {
		return j.valueKept()
	}
	return j.valueListed(ctx)
}

// valueBatch solves the cells of a batch that are listed.
func (j *Job) valueBatch(b *batch) error {
	for done := 0; done < len(b.listing.Nodes); {
		stopped, err := j.valuer.valueFrom(b, done)
		if stopped > done {
			j.next = b.cells[stopped-1] + 1
			j.solved += int64(stopped - done)
			j.Positions.Store(j.solved)
			done = stopped
		}
		switch err {
		case errMisfit:
			err = j.cells.widen(j.Budget, j.valuer.misfit(), j.next)
			j.valuer = j.newValuer(j.valuer.mostGrundy())
		case errTired:
			err = j.team.attend()
		}
		if err != nil {
			return err
		}
	}
	if b.listing.Width == game.RunWidth && j.Budget.Check(0) != nil { // windows are on the heap, which that counts
		return ErrUnsuited
	}
	return nil
}

// valueListed lists the cells that are left, and solves them.
func (j *Job) valueListed(ctx context.Context) error {
	planned := j.next
	fill := func(b *batch) bool {
		b.cells = j.marks.appendFrom(b.cells[:0], planned, j.team.size)
		if len(b.cells) == 0 {
			planned = j.box.Volume()
			return false
		}
		planned = b.cells[len(b.cells)-1] + 1
		return true
	}
	return j.team.run(fill, func(b *batch) error {
		for len(b.listing.Nodes) > 0 {
			if err := j.spotCheck(ctx, b); err != nil {
				return err
			}
			if err := j.valueBatch(b); err != nil {
				return err
			}
			b.cells = append(b.cells[:0], b.cells[len(b.listing.Nodes):]...)
			if len(b.cells) == 0 {
				return nil
			}
			if err := j.team.attend(); err != nil {
				return err
			}
			j.team.list(b)
		}
		return ErrUnsuited
	})
}

// valueKept is valueListed where the first loop has kept the moves.
func (j *Job) valueKept() error {
	const size = 1024
	var b batch
	for j.solved < j.reached {
		b.cells = j.marks.appendFrom(b.cells[:0], j.next, size)
		j.kept.pop(len(b.cells), &b.listing)
		if err := j.valueBatch(&b); err != nil {
			return err
		}
		if err := j.team.attend(); err != nil {
			return err
		}
	}
	j.kept.stop(j.Budget)
	return nil
}
