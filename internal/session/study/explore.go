package study

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// explorer solves positions beyond the ranges, on which a formula that fits by chance is likely to fail.
type explorer struct {
	*Study
	chance *rand.Rand
	seen   map[string]bool // the keys of the points that it has given
	habits habits
	solved box            // the ranges, or as much of them as was solved
	rare   []game.Outcome // those that random points would seldom have
	// ranOutOfTime says that some walk has ended for want of time, and not of positions.
	ranOutOfTime bool
	// pool has points that start has taken. It is nil if there is no assert to refuse any.
	pool        *pool
	refusesMost bool // of the points of the ranges
	isSampled   bool // some positions of the ranges were not solved
}

// order is a way to sort numbers. It is the sign by which their comparison is multiplied.
type order int

const (
	falling  order = -1
	anyOrder order = 0
	rising   order = 1
)

func (o order) compare(a, b eval.Value) int { return int(o) * shape.Compare(a, b) }

// newExplorer learns from the positions within the ranges what to look for beyond them.
func (st *Study) newExplorer(within []record) *explorer {
	e := &explorer{
		Study:  st,
		chance: rand.New(rand.NewPCG(8, 9)), // any fixed seed
		seen:   map[string]bool{},
		habits: st.habitsOf(within),
		solved: st.box(),
		rare:   rareOutcomes(within),
	}
	mayRefuse := st.Domain.Entry().Name == "start" && assertsOf(st.Session.Rules.Syntax()) != nil
	if mayRefuse && !st.isListed() && st.Domain.Sweeps == 0 {
		e.refusesMost = float64(2*len(within)) < st.Domain.Size()
		e.pool = newPool(e.chance, st.accepts, nil)
		for _, r := range within {
			e.pool.points = append(e.pool.points, r.Point)
		}
	}
	return e
}

// box gives what the explorer looks beyond.
func (e *explorer) box() box { return e.solved }

// isWithin reports whether a point is in that box, and has only the letters of the ranges.
func (e *explorer) isWithin(p point) bool { return e.box().contains(p) && e.Study.box().spells(p) }

// isSolved reports whether the table has a point already.
func (e *explorer) isSolved(p point) bool { return e.seen[keyOf(p)] || !e.isSampled && e.isWithin(p) }

// requiredOrder sees whether the rules refuse some points of ints, and all that they take are sorted, as the rows of
// Chomp are. Random points must then be sorted too, or nearly all would be refused.
func (st *Study) requiredOrder(within []record) order {
	someRefused := float64(len(within)) < st.Domain.Size()
	allInts := !slices.ContainsFunc(st.Domain.Axes, func(axis input.Axis) bool { return !axis.IsInts() })
	if !someRefused || !allInts {
		return anyOrder
	}
	for _, o := range []order{falling, rising} {
		isUnsorted := func(r record) bool { return !slices.IsSortedFunc(r.Point[st.Domain.Sweeps:], o.compare) }
		if !slices.ContainsFunc(within, isUnsorted) {
			return o
		}
	}
	return anyOrder
}

func rareOutcomes(records []record) (rare []game.Outcome) {
	const rarity = 8 // an outcome is rare if fewer than one position in so many has it
	counts := map[game.Outcome]int{}
	for _, r := range records {
		counts[r.Outcome]++
	}
	for _, outcome := range []game.Outcome{game.Loss, game.Draw, game.Win} {
		if counts[outcome] > 0 && counts[outcome] < len(records)/rarity {
			rare = append(rare, outcome)
		}
	}
	return rare
}

const (
	// mostExplored is about how many positions one exploration draws.
	mostExplored = 6000
	// nearerShare is the part of each direction's positions that count as nearer.
	nearerShare = 0.7
)

// explore gives new positions: the nearer ones, and the farthest of each direction. Both run from near to far.
func (e *explorer) explore(ctx context.Context, budget time.Duration) (nearer, farthest []record) {
	if e.isListed() {
		return nil, nil
	}
	type ranked struct {
		record
		rank float64 // how far along its walk it is, up to 1
	}
	var found []ranked
	directions := e.directions()
	settings := e.drawSettings()
	walks := len(directions) * len(settings)
	walksLeft := walks
	end := time.Now().Add(budget)
	leastShare := budget / time.Duration(2*walks) // a walk gets this much even if those before it overran
	for _, setting := range settings {
		for _, d := range directions {
			share := max(time.Until(end)/time.Duration(walksLeft), leastShare)
			w := &walk{explorer: e, direction: d, setting: setting, count: cmp.Or(d.most, mostExplored/walks)}
			records := w.run(ctx, share)
			for i, r := range records {
				found = append(found, ranked{record: r, rank: float64(i+1) / float64(len(records))})
			}
			walksLeft--
		}
	}
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for _, r := range found {
		if r.rank <= nearerShare {
			nearer = append(nearer, r.record)
		} else {
			farthest = append(farthest, r.record)
		}
	}
	return nearer, farthest
}

// drawSettings gives a few values of the swept settings, most of them larger than their ranges.
// If there are no such settings, it gives one empty point.
func (e *explorer) drawSettings() (points []point) {
	const (
		count       = 10
		mayBeWithin = 3 // so many of the first are taken even if they are within their ranges
		mostRedraws = 8
		lastFactor  = 4
	)
	swept := e.box()[:e.Domain.Sweeps]
	if len(swept) == 0 {
		return []point{nil}
	}
	for i := range count {
		stage := float64(i) / (count - 1)
		larger := swept.resized(func(_ int, old extent) extent {
			return extent{items: scaled(old.items, stage, lastFactor)}
		})
		p := larger.draw(e.chance, anyLength)
		for redraws := 0; i >= mayBeWithin && redraws < mostRedraws && swept.contains(p); redraws++ {
			p = larger.draw(e.chance, anyLength)
		}
		points = append(points, p)
	}
	return points
}
