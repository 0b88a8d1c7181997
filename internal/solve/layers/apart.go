package layers

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Layers may be compared for so many keys a position, and freeComparisons more, before they are given up as too slow.
const (
	comparisonsPerPosition = 8
	freeComparisons        = 1 << 22
)

// checkApart fails with ErrNotLayered unless it can show that a new layer has no position of an earlier one.
// Such a position would be counted twice, and might be on a cycle.
func (j *Job) checkApart(ctx context.Context, next *layer) error {
	allowed := comparisonsPerPosition*(j.config.Positions.Load()+next.count) + freeComparisons
	c := comparer{store: j.store, next: next}
	for _, earlier := range slices.Backward(j.layers) {
		if !earlier.grades.overlaps(next.grades) {
			continue
		}
		j.compared += earlier.count + next.count
		if j.compared > allowed {
			return ErrNotLayered
		}
		for _, e := range earlier.extents {
			if err := c.checkExtent(earlier, e); err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

// comparer looks for the positions of earlier layers in a new one.
// Every layout keeps the order of positions, so both layers are read from start to end.
type comparer struct {
	store             *spillStore
	next              *layer
	ofEarlier, ofNext reader
	position          game.Position
}

func (c *comparer) checkExtent(earlier *layer, e *extent) error {
	keys, err := c.ofEarlier.readKeys(c.store, e)
	if err != nil {
		return err
	}
	for _, key := range keys {
		c.position = earlier.layout.Position(c.position, key)
		holder, _, err := c.ofNext.find(c.store, c.next, c.position)
		if err != nil {
			return err
		}
		if holder != nil {
			return ErrNotLayered
		}
	}
	return nil
}
