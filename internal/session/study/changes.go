package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Where a move takes a root or divides by much, the value of one number stays the same over long stretches. Numbers
// that are drawn at random only bracket the ends of those, and a formula would guess them. This file finds each end.

// pinChanges solves the positions of one number between which the value changes, if it does so only a few times.
func (s *formulaSearch) pinChanges(ctx context.Context) {
	const mostChanges, fewestPerChange = 14, 20
	if len(s.Domain.Axes) != 1 || s.isListed() {
		return
	}
	var singles []record
	for _, r := range s.table.records {
		if _, isSingle := soleNumber(r.Point); isSingle {
			singles = append(singles, r)
		}
	}
	slices.SortFunc(singles, func(a, b record) int { return cmp.Compare(a.size.sum, b.size.sum) })
	var brackets [][2]record
	for i := 1; i < len(singles); i++ {
		if !isWorthTheSame(singles[i-1], singles[i]) {
			brackets = append(brackets, [2]record{singles[i-1], singles[i]})
		}
	}
	if len(brackets) > min(mostChanges, len(singles)/fewestPerChange) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, s.Budget/4)
	defer cancel()
	for len(brackets) > 0 && len(brackets) <= mostChanges {
		low, high := brackets[0][0], brackets[0][1]
		brackets = brackets[1:]
		from, _ := soleNumber(low.Point)
		to, _ := soleNumber(high.Point)
		if to-from <= 1 {
			continue
		}
		middle := point{eval.Int(from + (to-from)/2)}
		if isSequence(low.Point[0]) {
			middle = point{eval.Tuple(middle...)}
		}
		solved := s.solveEach(ctx, []point{middle}, s.Budget)
		if solved == nil {
			return
		}
		s.table.addTests(solved)
		for _, half := range [][2]record{{solved[0], high}, {low, solved[0]}} {
			if !isWorthTheSame(half[0], half[1]) {
				brackets = slices.Insert(brackets, 0, half)
			}
		}
	}
}

// soleNumber gives the int of a point with one axis, or the item of its list, and reports whether it has just one.
func soleNumber(p point) (int64, bool) {
	v := p[0]
	if isSequence(v) && len(v.Items()) == 1 {
		v = v.Items()[0]
	}
	if v.Kind() != eval.KindInt {
		return 0, false
	}
	return v.Int(), true
}

func isWorthTheSame(a, b record) bool {
	return a.Outcome == b.Outcome && a.Grundy == b.Grundy && (a.Score == nil || a.Score.Cmp(b.Score) == 0)
}
