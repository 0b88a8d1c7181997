package sweep

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
)

// value is the second loop.
func (j *Job) value(ctx context.Context) error {
	valuer := j.newValuer(j.cells.needsBelow(j.next).grundy)
	use := func(b *batch) error {
		for done := 0; done < len(b.listing.Nodes); {
			var misfit needs
			done, misfit = valuer.valueFrom(b, done)
			if done == len(b.listing.Nodes) {
				break
			}
			if misfit == (needs{}) {
				return ErrUnsuited
			}
			if err := j.cells.widen(j.Budget, misfit, b.cells[done]); err != nil {
				return err
			}
			valuer = j.newValuer(valuer.mostGrundy())
		}
		j.next = b.cells[len(b.listing.Nodes)-1] + 1
		j.solved += int64(len(b.listing.Nodes))
		j.Positions.Store(j.solved)
		if b.listing.Width == game.RunWidth && j.Budget.Check(0) != nil { // windows are on the heap, which that counts
			return ErrUnsuited
		}
		return nil
	}
	if j.kept.isOn {
		return j.valueKept(use)
	}
	return j.valueListed(ctx, use)
}

// valueListed lists the cells that are left, and hands them to use.
func (j *Job) valueListed(ctx context.Context, use func(*batch) error) error {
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
			if err := use(b); err != nil {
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
func (j *Job) valueKept(use func(*batch) error) error {
	const size = 1024
	var b batch
	for j.solved < j.reached {
		b.cells = j.marks.appendFrom(b.cells[:0], j.next, size)
		j.kept.pop(len(b.cells), &b.listing)
		if err := use(&b); err != nil {
			return err
		}
		if err := j.team.attend(); err != nil {
			return err
		}
	}
	j.kept.stop(j.Budget)
	return nil
}
