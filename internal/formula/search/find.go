package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// How long formulas are, to a reader.
const (
	tinyCost   = 3   // about that of n % 3
	plainCost  = 12  // about that of a formula that is taken in at a glance
	mostCost   = 64  // a formula that costs this much is not worth reading
	mostLength = 240 // nor is one of more characters than this
)

// Find searches for the cheapest formula that fits. When the context ends it gives what it has.
func Find(ctx context.Context, p Problem) Finding {
	d := newDiscovery(ctx, p)
	for level := 0; level <= d.Effort && ctx.Err() == nil; level++ {
		d.tryLevel(level)
		if d.satisfied(level) {
			break
		}
		// A plain formula that holds within the ranges is worth showing, so the slowest level is spared.
		if d.fallback != nil && d.fallback.Cost <= plainCost {
			d.Effort = min(d.Effort, MostEffort-1)
		}
	}
	switch {
	case d.survivor != nil:
		return Finding{Formula: d.survivor}
	case d.fallback != nil:
		failures := d.wrongRows(d.fallback, d.larger, 1)
		return Finding{Formula: d.fallback, Failure: &failures[0]}
	}
	return Finding{Near: d.misses()}
}

// discovery is the state of one call of Find.
type discovery struct {
	Problem
	ctx    context.Context
	larger []Row  // Beyond and HeldOut
	narrow *split // fits on Within alone
	wide   *split // fits on Beyond too

	survivor   *formula.Term   // the cheapest formula so far that was right on rows that it had not seen
	fallback   *formula.Term   // the cheapest that is right on Within, but wrong on a larger row
	near       []*formula.Term // conditions that nearly fit
	bound      int             // the survivor's cost, or mostCost
	listedCost int             // the cost up to which the last fit listed every term
}

// split divides the rows into those that a formula is fitted on, and those that it must then survive.
type split struct {
	fitted, unseen []Row
	hard           []Row // those that earlier guesses failed on, which the next sample will hold
	widenings      int   // how often unseen rows may still be moved to the fitted ones
}

func newDiscovery(ctx context.Context, p Problem) *discovery {
	const mostWidenings = 4
	larger := slices.Concat(p.Beyond, p.HeldOut)
	return &discovery{
		Problem: p,
		ctx:     ctx,
		larger:  larger,
		narrow:  &split{fitted: p.Within, unseen: larger},
		wide:    &split{fitted: slices.Concat(p.Within, p.Beyond), unseen: p.HeldOut, widenings: mostWidenings},
		bound:   mostCost,
	}
}

// tryLevel fits at one level of effort.
//
// The lowest level starts with the narrow split, which is cheaper and leaves the most rows for the test. The others
// start with the wide one, and turn to the narrow one only so as to have at least a fallback to show.
func (d *discovery) tryLevel(level int) {
	splitsDiffer := len(d.larger) > 0
	if level == 0 {
		d.trySplit(d.narrow, level)
		if splitsDiffer && d.survivor == nil {
			d.trySplit(d.wide, level)
		}
		return
	}
	d.trySplit(d.wide, level)
	nothingToShow := d.survivor == nil && d.fallback == nil
	if splitsDiffer && nothingToShow && level < d.Effort {
		d.trySplit(d.narrow, level)
	}
}

// satisfied reports whether the search may end after some level. A survivor of the lowest level that is much longer
// than the terms that were listed may have a shorter form just out of reach, so one more level is tried then.
func (d *discovery) satisfied(level int) bool {
	const slack = 3
	return d.survivor != nil && (level > 0 || d.survivor.Cost <= d.listedCost+slack)
}

// trySplit fits again and again, for as long as the failures of one fit give the next one new rows to learn from.
func (d *discovery) trySplit(s *split, level int) {
	rounds := efforts[level].rounds
	for rounds > 0 && d.ctx.Err() == nil {
		f := newFit(d.ctx, &d.Problem, s.fitted, s.hard, level, d.bound)
		f.run()
		d.listedCost = f.listedCost
		d.near = append(d.near, f.near...)
		s.hard = append(s.hard, f.hard...)
		if f.best == nil {
			if !f.misled {
				return
			}
			rounds--
			continue
		}

		wrong := d.wrongRows(f.best, s.unseen, 1)
		if wrong == nil {
			if d.credible(f.best, s) {
				d.survivor = f.best
				d.bound = f.best.Cost
			}
			return
		}
		cheapest := d.fallback == nil || f.best.Cost < d.fallback.Cost
		if cheapest && d.striking(f.best) {
			d.fallback = f.best
		}
		if !s.widen(wrong[0], len(d.HeldOut)) {
			return
		}
	}
}

// widen moves unseen rows to the fitted ones: all up to one on which a formula failed, and a quarter of the rest. It
// refuses if that would leave too few to test the next formula on, out of the heldOut rows that there were at first.
func (s *split) widen(failure Row, heldOut int) bool {
	at := indexOfRow(s.unseen, failure)
	moved := at + 1 + (len(s.unseen)-at)/4
	fewestUnseen := max(heldOut/8, 2)
	if s.widenings == 0 || len(s.unseen)-moved < fewestUnseen {
		return false
	}
	s.fitted = slices.Concat(s.fitted, s.unseen[:moved])
	s.unseen = s.unseen[moved:]
	s.hard = append(s.hard, failure)
	s.widenings--
	return true
}

// misses gives the best few of the conditions that nearly fit. No two of them have the same exceptions.
func (d *discovery) misses() (misses []Miss) {
	const mostMisses = 3
	trueCount := 0
	for _, row := range d.Within {
		trueCount += int(row.Value)
	}
	// A constant is wrong only on the rows of the rarer value. A near miss has to do three times as well.
	mostWrong := min(trueCount, len(d.Within)-trueCount) / 3
	for _, t := range d.near {
		wrong := d.wrongRows(t, d.Within, mostWrong+1)
		sameExceptions := func(m Miss) bool {
			return slices.EqualFunc(m.Exceptions, wrong, func(a, b Row) bool { return a.ID == b.ID })
		}
		if len(wrong) > 0 && len(wrong) <= mostWrong && !slices.ContainsFunc(misses, sameExceptions) {
			misses = append(misses, Miss{Formula: t, Exceptions: wrong})
		}
	}
	length := func(m Miss) int { return m.Formula.Cost + len(m.Exceptions) }
	slices.SortStableFunc(misses, func(a, b Miss) int { return cmp.Compare(length(a), length(b)) })
	return firstOf(misses, mostMisses)
}
