package sweep

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Roots gives the positions that the job was made for. They must not be changed.
func (j *Job) Roots() []game.Position { return j.roots }

// Reaches reports whether a position is known to be one that the job solves.
func (j *Job) Reaches(p game.Position) bool {
	cell, inside := j.box.Cell(p)
	return inside && j.marks.has(cell)
}

// Value gives the value of a position that a solved job reaches.
func (j *Job) Value(p game.Position) game.Value {
	cell, _ := j.box.Cell(p)
	return j.cells.unpack(j.cells.get(cell))
}

// Each hands over every position of a solved job, in the order of game.Order.
func (j *Job) Each(ctx context.Context, visit func(p game.Position, v game.Value) error) error {
	const checkEvery = 1 << 14 // cells between looks at the context
	box := wordBox(j.usedBox())
	p := make(game.Position, len(box))
	axes := make(game.Box, len(box)) // by their words
	for _, axis := range box {
		axes[axis.Word] = axis
		p[axis.Word] = axis.Low
	}
	for passed := 0; ; passed++ {
		if passed%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if j.Reaches(p) {
			if err := visit(p, j.Value(p)); err != nil {
				return err
			}
		}
		// The first word turns fastest, as the last digit of a counter does.
		word := 0
		for ; word < len(p) && p[word] == axes[word].High; word++ {
			p[word] = axes[word].Low
		}
		if word == len(p) {
			return nil
		}
		p[word]++
	}
}

// wordBox changes a box to one that holds it, and has no axis for the total.
func wordBox(box game.Box) game.Box {
	total := slices.IndexFunc(box, func(a game.Axis) bool { return a.IsTotal })
	for i, axis := range box {
		if total >= 0 && i != total {
			box[total].Low -= axis.High
			box[total].High -= axis.Low
			box[total].IsTotal = false
		}
	}
	return box
}

// usedBox gives the box without the room that was left to spare along its first axis that varies.
func (j *Job) usedBox() game.Box {
	box := slices.Clone(j.box)
	lowest := box.Position(nil, j.cells.base)
	highest := box.Position(nil, j.cells.base+j.cells.count-1)
	for i := range box {
		axis := &box[i]
		axis.Low = min(axis.Of(lowest), axis.Of(highest))
		axis.High = max(axis.Of(lowest), axis.Of(highest))
		if axis.Size() > 1 {
			break
		}
	}
	return box
}
