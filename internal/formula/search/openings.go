package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A solution often starts by settling an easy case: if some pile is empty, or the chips have passed each other. A fit
// sees such a case well, but its sample keeps few rows for what comes after, and it cannot reason about those. So the
// rows that the case leaves get a search of their own, which may take off another case in its turn.

// opening is a first case: where a condition holds, the value is some term's.
type opening struct {
	condition, then *formula.Term
	gain            float64 // as for a branch
}

// rest is the search on the rows that an opening leaves.
type rest struct {
	*Search
	opening opening
}

// noteOpenings keeps the best of the first cases that a solver proposes for all rows.
func (f *fit) noteOpenings(r *region, branches []branch) {
	const mostOpenings = 8
	if r != f.whole || f.openings != nil {
		return
	}
	for _, b := range firstOf(branches, mostOpenings) {
		condition := b.atom.condition(b.wanted)
		// A long or tricky condition marks off more rows than the true first case does, and leaves a ragged rest.
		isEasy := condition.Cost <= shortCost && priced(condition) == condition && priced(b.then) == b.then
		if isEasy && b.gain > 0 {
			f.openings = append(f.openings, opening{condition: condition, then: b.then, gain: b.gain})
		}
	}
}

// searchRests follows the best openings, once a level of effort has found no formula.
func (s *Search) searchRests(level int) {
	const (
		mostCases = 4
		// After the first levels, the next may well find something shorter than a formula that is longer than this.
		earlyBound = 28
	)
	if s.survivor != nil || s.Linear || s.Brief || s.restatement != nil {
		return
	}
	if s.soleInt() != nil || s.earlierCases == mostCases {
		return
	}
	followed, effort := s.restsToFollow(level)
	if effort < 0 {
		return
	}
	for _, r := range s.bestRests(followed) {
		r.bound = min(r.bound, s.bound-r.opening.condition.Cost-r.opening.then.Cost)
		r.deepenTo(s.ctx, effort)
		if r.survivor == nil {
			continue
		}
		whole := formula.If(r.opening.condition, r.opening.then, r.survivor)
		if whole.Cost < earlyBound || level > 1 || s.earlierCases > 0 {
			s.consider(whole)
		}
	}
}

// restsToFollow says how many openings are followed after a level, and up to which level. A search on Ints is several
// times quicker than one on lists.
func (s *Search) restsToFollow(level int) (count, effort int) {
	switch {
	case s.earlierCases > 0 && s.hasOnlyInts():
		return 1, level
	case s.earlierCases > 0:
		return 1, 0
	case s.isOwnProblem() || s.isRestated && !s.isCase:
		return 3, min(level-1, 1)
	}
	return 1, min(level-1, 0)
}

// bestRests gives the searches for so many of the best openings that are right on every row.
func (s *Search) bestRests(count int) (rests []*rest) {
	const fewestRows = 20
	slices.SortStableFunc(s.openings, func(a, b opening) int { return cmp.Compare(b.gain, a.gain) })
	rows := s.allRows()
	for len(rests) < count && len(s.openings) > 0 && s.ctx.Err() == nil {
		o := s.openings[0]
		s.openings = s.openings[1:]
		left := s.where(o.condition, 0)
		isKnown := func(r *rest) bool { return len(r.allRows()) == len(left.allRows()) }
		if len(left.Within) < fewestRows || slices.ContainsFunc(slices.Concat(s.rests, rests), isKnown) {
			continue
		}
		inside := s.where(o.condition, 1)
		alwaysHasValue := len(inside.allRows())+len(left.allRows()) == len(rows)
		if alwaysHasValue && inside.Fits(o.then) {
			left.earlierCases++
			rests = append(rests, &rest{Search: New(left), opening: o})
		}
	}
	s.rests = append(s.rests, rests...)
	slices.SortStableFunc(s.rests, func(a, b *rest) int { return cmp.Compare(b.opening.gain, a.opening.gain) })
	return firstOf(s.rests, count)
}
