package study

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// A lane is one way for positions to outgrow the ranges. It gives a box for each
// stage of its way, from 0 to 1. No one knows which way is cheap to solve, so each
// lane has a share of the time, and goes as far as that takes it.
type lane struct {
	box     func(stage float64) box
	longest bool // lists have the box's greatest length
	inOrder bool // the one number takes each value in turn
}

// scaled grows a count by a factor that rises to most.
func scaled(count int64, stage, most float64) int64 {
	return int64(min(float64(count)*math.Pow(most, stage)+1+4*stage, 1<<61))
}

func (st *Study) lanes() (lanes []lane) {
	all, settings := box(st.Domain.Axes), st.Domain.Sweeps
	add := func(longest bool, counts func(stage float64, axis int, items, lengths int64) (int64, int64)) {
		lanes = append(lanes, lane{longest: longest, box: func(stage float64) box {
			return all.resized(func(axis int, items, lengths int64) (int64, int64) { return counts(stage, axis, items, lengths) })
		}})
	}
	var varying []int
	for i, axis := range all {
		if i >= settings && axis.Size() > 1 {
			varying = append(varying, i)
		}
	}
	lists := slices.ContainsFunc(all, func(a input.Axis) bool { return a.Lengths != nil })
	add(false, func(stage float64, _ int, items, lengths int64) (int64, int64) {
		return scaled(items, stage, 16), lengths
	})
	if len(varying) == 1 && !lists {
		lanes[0].inOrder = true
		add(false, func(stage float64, _ int, items, _ int64) (int64, int64) { return scaled(8*items, stage, 300), 0 })
	}
	for _, only := range varying {
		if all[only].IsInts() && len(varying) > 1 {
			add(false, func(stage float64, axis int, items, lengths int64) (int64, int64) {
				if axis == only {
					return scaled(items, stage, 40), lengths
				}
				return items, lengths
			})
		}
	}
	if !lists {
		return lanes
	}
	for _, short := range []int64{1, 2} {
		add(true, func(stage float64, _ int, items, lengths int64) (int64, int64) {
			return scaled(items, stage, 64), min(lengths, short)
		})
	}
	longer := func(lengths int64, stage, most float64) int64 { return lengths + 1 + int64(stage*most) }
	add(true, func(stage float64, _ int, items, lengths int64) (int64, int64) {
		return items, longer(lengths, stage, 6)
	})
	add(true, func(stage float64, _ int, items, lengths int64) (int64, int64) {
		return min(items, 3), longer(lengths, stage, 12)
	})
	add(true, func(stage float64, _ int, items, lengths int64) (int64, int64) {
		return scaled(items, stage, 6), longer(lengths, stage, 3)
	})
	// Longer lists come first: they break the most formulas, and may need the rules to be compiled again.
	slices.Reverse(lanes)
	return lanes
}

// explorer solves positions beyond the ranges.
type explorer struct {
	*Study
	chance *rand.Rand
	seen   map[string]bool
	order  int            // 1 if the rules take only numbers that rise, and -1 if only those that fall
	rare   []game.Outcome // those that chance would seldom meet
}

func (st *Study) explorer(within []record) *explorer {
	e := &explorer{Study: st, chance: rand.New(rand.NewPCG(8, 9)), seen: map[string]bool{}}
	counts := map[game.Outcome]int{}
	for _, r := range within {
		counts[r.Outcome]++
	}
	for _, outcome := range []game.Outcome{game.Loss, game.Draw, game.Win} {
		if counts[outcome] > 0 && counts[outcome] < len(within)/8 {
			e.rare = append(e.rare, outcome)
		}
	}
	for _, order := range []int{1, -1} {
		unordered := func(r record) bool {
			return !slices.IsSortedFunc(r.Point[st.Domain.Sweeps:], func(a, b eval.Value) int { return order * shape.Compare(a, b) })
		}
		if float64(len(within)) < st.Domain.Size() && !slices.ContainsFunc(st.Domain.Axes, func(a input.Axis) bool { return !a.IsInts() }) && !slices.ContainsFunc(within, unordered) {
			e.order = order
		}
	}
	return e
}

// mostBeyond is about how many positions one exploration draws.
const mostBeyond = 6000

// explore gives new positions: the nearer, and the farthest of each lane. Both run from near to far.
func (e *explorer) explore(ctx context.Context, budget time.Duration) (nearer, farthest []record) {
	if e.Domain.Ranges().Over != "" {
		return nil, nil
	}
	type placed struct {
		record
		rank float64 // how far along its lane
	}
	var found []placed
	lanes, settings, end := e.lanes(), e.settings(), time.Now().Add(budget)
	left := len(lanes) * len(settings)
	count := mostBeyond / left
	for _, setting := range settings {
		for _, l := range lanes {
			share, cancel := context.WithTimeout(ctx, max(time.Until(end)/time.Duration(left), budget/time.Duration(2*len(lanes)*len(settings))))
			records := e.follow(share, l, setting, count)
			cancel()
			for i, r := range records {
				found = append(found, placed{r, float64(i+1) / float64(len(records))})
			}
			left--
		}
	}
	slices.SortStableFunc(found, func(a, b placed) int { return cmp.Compare(a.rank, b.rank) })
	for _, p := range found {
		if p.rank <= 0.7 {
			nearer = append(nearer, p.record)
		} else {
			farthest = append(farthest, p.record)
		}
	}
	return nearer, farthest
}

// settings gives a few values of the swept settings, most of them larger than their ranges.
func (e *explorer) settings() (points []point) {
	swept := box(e.Domain.Axes[:e.Domain.Sweeps])
	if len(swept) == 0 {
		return []point{nil}
	}
	for i := range 10 {
		b := swept.resized(func(_ int, items, _ int64) (int64, int64) { return scaled(items, float64(i)/9, 4), 0 })
		p := b.draw(e.chance, false)
		for try := 0; try < 8 && i > 2 && swept.holds(p); try++ {
			p = b.draw(e.chance, false)
		}
		points = append(points, p)
	}
	return points
}

// follow solves so many positions of a lane, or as many as its time allows. It skips those on which the rules fail.
func (e *explorer) follow(ctx context.Context, l lane, setting point, count int) (records []record) {
	all, onLine := box(e.Domain.Axes), map[string]bool{}
	points := func(yield func(point) bool) {
		offer := func(p point) bool {
			copy(p, setting)
			return all.holds(p) || e.seen[key(p)] || yield(p)
		}
		if l.inOrder {
			wide := all.resized(func(axis int, items, _ int64) (int64, int64) {
				if axis < len(setting) {
					return 1, 0
				}
				return min(items, mostBeyond*10) + int64(count+len(e.seen)), 0
			})
			for p := range input.Product(wide) {
				if !offer(slices.Clone(p)) {
					break
				}
			}
			return
		}
		for i := range count {
			b := l.box(float64(i) / float64(count))
			p := b.draw(e.chance, l.longest)
			if e.order != 0 {
				slices.SortFunc(p[len(setting):], func(a, b eval.Value) int { return e.order * shape.Compare(a, b) })
			}
			if !b.holds(p) {
				continue
			}
			if ctx.Err() != nil || !offer(p) {
				return
			}
			if e.rare == nil || i%12 != 0 {
				continue
			}
			for _, p := range b.line(e.chance, p, len(setting)) {
				copy(p, setting)
				if !all.holds(p) {
					onLine[key(p)] = true
					if !offer(p) {
						return
					}
				}
			}
		}
	}
	faults, fromLines := 0, 0
	visit := func(row *session.Row) error {
		name := key(row.Point)
		if e.seen[name] || onLine[name] && (!slices.Contains(e.rare, row.Outcome) || fromLines > len(records)/2) {
			return nil
		}
		e.seen[name] = true
		if onLine[name] {
			fromLines++
		}
		return keep(&records)(row)
	}
	var solveBatch func([]point) error
	solveBatch = func(batch []point) error {
		err := e.Session.Rows(ctx, e.Domain, batch, visit)
		switch {
		case err == nil || diag.From(err).Kind != diag.Input || faults > 100+len(records):
			return err
		case len(batch) == 1:
			faults++
			return nil
		}
		return cmp.Or(solveBatch(batch[:len(batch)/2]), solveBatch(batch[len(batch)/2:]))
	}
	e.solve(ctx, points, solveBatch) // whatever ends a lane, what it has solved is right
	return records
}
