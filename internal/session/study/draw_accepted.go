package study

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// The asserts of start may refuse nearly every large point that is drawn at random: they may ask for a palindrome, for
// balanced brackets, or for a list that adds up to an int. Such points are grown from small ones that start has taken.

// pool is points that start has taken. Each that is grown from them joins them, so they reach ever further.
type pool struct {
	editor
	accepts func(context.Context, point) bool
	points  []point
}

func newPool(chance *rand.Rand, accepts func(context.Context, point) bool, taken []point) *pool {
	return &pool{editor: editor{chance}, accepts: accepts, points: slices.Clone(taken)}
}

// longGrowth is how many edits are tried for a point that should be unlike those of the pool.
const longGrowth = 10

// grow edits a point of the pool so many times, and keeps each edit that stays in a box and that start takes.
// It gives nil if it finds no point of the pool in that box.
func (pl *pool) grow(ctx context.Context, b box, lengths lengthChoice, tries int) point {
	first := pl.parentIn(b, lengths)
	if first == nil {
		return nil
	}
	p, hasChanged := first, false
	for i := 0; i < tries && ctx.Err() == nil; i++ {
		edited := pl.edit(b, p)
		if len(p) > 1 && pl.oneIn(longGrowth) {
			edited = pl.crossed(p)
		}
		isTaken := b.contains(edited) && pl.accepts(ctx, edited)
		if !isTaken {
			edited = pl.repaired(b, p, edited)
			isTaken = b.contains(edited) && pl.accepts(ctx, edited)
		}
		if isTaken {
			p, hasChanged = edited, true
		}
	}
	if hasChanged {
		pl.points = append(pl.points, p)
	}
	return slices.Clone(p)
}

// crossed gives one axis of a point the value that it has in some point of the pool. That serves for values that no
// draw or small edit would hit, such as the name of a player.
func (pl *pool) crossed(p point) point {
	axis := pl.chance.IntN(len(p))
	return withValue(p, axis, pickFrom(pl.chance, pl.points)[axis])
}

// parentIn picks a point of the pool that is in a box: the largest of a few, or of many if long lists are wanted.
func (pl *pool) parentIn(b box, lengths lengthChoice) (parent point) {
	const mostDraws, few, many = 48, 2, 8
	wanted := few
	if lengths == greatestLength {
		wanted = many
	}
	for i := 0; i < mostDraws && wanted > 0 && len(pl.points) > 0; i++ {
		p := pl.points[pl.chance.IntN(len(pl.points))]
		if i%2 == 0 { // the latest have been grown for boxes like this one
			p = pl.points[len(pl.points)-1-pl.chance.IntN(min(len(pl.points), mostDraws))]
		}
		if !b.contains(p) {
			continue
		}
		wanted--
		if parent == nil || sizeOf(p).compare(sizeOf(parent)) > 0 {
			parent = p
		}
	}
	return parent
}

// fill gives distinct points of a box that start takes, up to some count. It stops once new ones have become rare.
func (pl *pool) fill(ctx context.Context, b box, count int) (points []point) {
	const spareTries, triesPerPoint, edits = 120, 8, 3
	seen := map[string]bool{}
	keep := func(p point) {
		if key := keyOf(p); p != nil && !seen[key] && len(points) < count {
			seen[key] = true
			points = append(points, p)
		}
	}
	for _, p := range pl.points {
		if b.contains(p) {
			keep(p)
		}
	}
	known := len(points)
	for i := 0; len(points) < count && i < spareTries+triesPerPoint*(len(points)-known) && ctx.Err() == nil; i++ {
		p := b.draw(pl.chance, anyLength)
		if pl.accepts(ctx, p) {
			pl.points = append(pl.points, p)
		} else {
			p = pl.grow(ctx, b, anyLength, edits)
		}
		keep(p)
	}
	return points
}

// takenShare estimates what part of the points of a box start takes.
func (pl *pool) takenShare(ctx context.Context, b box, lengths lengthChoice) float64 {
	const draws = 60
	taken := 0
	for range draws {
		if pl.accepts(ctx, b.draw(pl.chance, lengths)) {
			taken++
		}
	}
	return float64(taken) / draws
}

// refusesNearlyAll looks at the longest lists of a box, which are most of its points, and at the others.
func (pl *pool) refusesNearlyAll(ctx context.Context, b box) bool {
	const nearlyNone = 0.05
	return min(pl.takenShare(ctx, b, greatestLength), pl.takenShare(ctx, b, anyLength)) < nearlyNone
}

// accepts reports whether start takes a point. There must be no swept settings.
func (st *Study) accepts(ctx context.Context, p point) bool {
	args, err := st.Domain.Arguments(p)
	if err != nil || !input.Term(st.Domain.Axes).Admits(p) {
		return false
	}
	_, err = st.Session.PositionOf(ctx, [][]eval.Value{args}, st.Domain.At())
	return err == nil
}

// drawAccepted gives a point of a box that start is likely to take, or nil.
func (e *explorer) drawAccepted(ctx context.Context, b box, d direction) point {
	const mostDraws, freeDraws = 8, 3
	if e.chance.IntN(2) == 0 { // the few letters of the ranges repeat more often, and many formulas turn on that
		b = b.withLettersOf(e.Domain.Axes)
	}
	if e.pool == nil {
		return e.habits.draw(e.chance, b, d, e.Domain.Sweeps)
	}
	for i := range mostDraws {
		from := b
		if i >= freeDraws {
			from = e.heldBack(b)
		}
		p := e.habits.draw(e.chance, from, d, 0)
		if len(p) > 1 && i >= freeDraws && i%2 == 1 {
			p = e.pool.crossed(p)
		}
		// Where start is hard to please, the draws that it takes are mostly the small ones, which are solved already.
		isOld := p != nil && (e.refusesMost || i >= freeDraws) && e.isWithin(p)
		if p != nil && !isOld && e.accepts(ctx, p) {
			return p
		}
	}
	return e.pool.grow(ctx, b, d.lengths, longGrowth)
}

// heldBack keeps the numbers of some axes of a box to the ranges. They may be flags or digits, which cannot grow.
func (e *explorer) heldBack(b box) box {
	return b.resized(func(axis int, old extent) extent {
		if e.chance.IntN(2) == 0 {
			old.items = min(old.items, countOf(e.box()[axis].Items))
		}
		return old
	})
}
