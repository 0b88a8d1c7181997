package study

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/input"
)

// The usual ranges may hold few positions that start takes, or none: it may ask for 13 letters, for items that are 0
// or 1, or for an int that is the sum of a list. This file moves the ranges to where such positions are.

// enoughTaken is how many positions the ranges should hold for a search to learn from.
const enoughTaken = 150

// fit gives ranges that hold enough positions, if it can. If start refuses many, it gives some that it takes too.
func (t trial) fit(ctx context.Context, r *reading, b box) (_ box, taken []point) {
	const mostSteps, usualShare = 8, 0.9
	accepts := func(ctx context.Context, p point) bool { return t.takes(ctx, r, p) }
	pl := newPool(rand.New(rand.NewPCG(16, 17)), accepts, nil) // any fixed seed
	if pl.takenShare(ctx, b, anyLength) >= usualShare || ctx.Err() != nil {
		return b, nil
	}
	for _, p := range r.taken {
		if b.spells(p) && b.endless().contains(p) {
			pl.points = append(pl.points, p)
		}
	}
	if pl.countIn(ctx, b) >= enoughTaken || len(pl.points) == 0 {
		return b, pl.points
	}
	reach := pl.spread(ctx, b)
	fitted := b.movedTo(reach, pl.smallest())
	for range mostSteps {
		if pl.countIn(ctx, fitted) >= enoughTaken || ctx.Err() != nil {
			break
		}
		fitted = fitted.enlarged(reach)
	}
	return fitted, pl.points
}

// countIn counts the points of a box that start takes, up to enoughTaken. Of a large box it may find too few.
func (pl *pool) countIn(ctx context.Context, b box) (count int) {
	if b.size() > mostRefused {
		return len(pl.fill(ctx, b, enoughTaken))
	}
	for p := range input.Product(b) {
		if count == enoughTaken || ctx.Err() != nil {
			break
		}
		if pl.accepts(ctx, p) {
			count++
			pl.points = append(pl.points, slices.Clone(p))
		}
	}
	return count
}

func (pl *pool) smallest() point {
	return slices.MinFunc(pl.points, func(a, b point) int { return sizeOf(a).compare(sizeOf(b)) })
}

// axisReach is how far the points that start takes have been seen to go on one axis.
type axisReach struct {
	highest           int64 // of its numbers
	shortest, longest int64
}

// spread grows points in boxes that are well past some ranges, and says how far they have got.
func (pl *pool) spread(ctx context.Context, b box) []axisReach {
	const tries, lastFactor, extraLengths = 100, 8, 10
	first := pl.smallest()
	b = b.holding(first)
	for i := range tries {
		stage := float64(i) / tries
		wide := b.resized(func(_ int, old extent) extent {
			lengths := lengthened(old.lengths, stage, extraLengths)
			return extent{items: scaled(old.items, stage, lastFactor), lengths: lengths}
		})
		if p := wide.draw(pl.chance, anyLength); pl.accepts(ctx, p) {
			pl.points = append(pl.points, p)
		}
		pl.grow(ctx, wide, lengthChoice(i%2), longGrowth)
	}
	reach := make([]axisReach, len(b))
	for i, axis := range b {
		reach[i] = axisReach{highest: math.MinInt64, shortest: math.MaxInt64}
		for _, p := range pl.points {
			size := sizeOnAxis(axis, p[i])
			reach[i].highest = slices.Max(append(numbersOf(p[i]), reach[i].highest))
			reach[i].shortest, reach[i].longest = min(reach[i].shortest, size), max(reach[i].longest, size)
		}
	}
	return reach
}

// holding raises the upper ends of a box until it holds a point.
func (b box) holding(p point) box {
	b = slices.Clone(b)
	for i, axis := range b {
		if axis.Items != nil {
			b[i].Items = span(axis.Items.Low.Int64(), slices.Max(append(numbersOf(p[i]), highOf(axis.Items))))
		}
		if axis.Lengths != nil {
			b[i].Lengths = span(axis.Lengths.Low.Int64(), max(sizeOnAxis(axis, p[i]), highOf(axis.Lengths)))
		}
	}
	return b
}

// movedTo gives a box that holds the smallest point that start has taken, and is cut to the reach of them all.
func (b box) movedTo(reach []axisReach, smallest point) box {
	// Lengths that start a little too low waste a few points, and those that start too high would hide some.
	const leastRaised = 5
	const longestName = 8 // a string that is never longer may be one of a few names, which must all be tried
	b = b.holding(smallest)
	for i, axis := range b {
		if axis.Items != nil {
			low := axis.Items.Low.Int64()
			b[i].Items = span(low, max(min(highOf(axis.Items), reach[i].highest), low+1))
		}
		if axis.Lengths == nil {
			continue
		}
		low := axis.Lengths.Low.Int64()
		// The size of a grid is its longer side, and its lower end bounds the shorter one.
		isGrid := axis.Kind == input.Grid || axis.Kind == input.TextGrid
		if reach[i].shortest >= leastRaised && !isGrid {
			low = reach[i].shortest
		}
		high := min(highOf(axis.Lengths), reach[i].longest)
		if axis.Alphabet != nil && reach[i].longest <= longestName {
			high = reach[i].longest
		}
		b[i].Lengths = span(low, max(high, low+1))
	}
	return b
}

// enlarged gives a box that is one step larger on each axis that has not come to the end of its reach.
func (b box) enlarged(reach []axisReach) box {
	const intGrowth = 3 // an int's range grows by a third
	return b.resized(func(i int, old extent) extent {
		axis := b[i]
		if axis.Lengths != nil && highOf(axis.Lengths) < reach[i].longest {
			old.lengths++
		}
		if axis.Items == nil || highOf(axis.Items) >= reach[i].highest {
			return old
		}
		if axis.IsInts() {
			old.items += old.items / intGrowth
		}
		old.items++
		return old
	})
}
