package search

import "github.com/grundy-dev/grundy/internal/formula"

// In a game along a row, one player often settles where the row is cut, or which stretch of it is left. The score is
// then the best, over all places, of what lies in a window or on the two sides. This file lists those features.

// addExtremes adds the least and the greatest item of a list, at a cost.
func (w *wideFeatures) addExtremes(list *formula.Term, cost int) {
	w.add(costing(cost, formula.Least.Of(list), formula.Most.Of(list))...)
	w.add(costing(cost+1, formula.LeastOrZero.Of(list), formula.MostOrZero.Of(list))...)
}

// addWindows adds the best sums of neighbours, in a list as it is and sorted, for the commonest widths.
func (w *wideFeatures) addWindows(a *formula.Term) {
	const cost = 5
	size := formula.Length.Of(a)
	half := formula.Divide.By(size, 2)
	widths := []*formula.Term{half, formula.Plus(half, 1), formula.Divide.By(formula.Plus(size, 1), 2)}
	for _, k := range w.settings() {
		widths = append(widths, k, formula.Plus(k, 1), formula.Subtract.Of(size, k))
	}
	for _, width := range widths {
		w.addExtremes(formula.WindowSums.Of(a, width), a.Cost+cost)
		// The items at the two ends of a window, as when a row is eaten from both ends until that is left.
		x, y := formula.Field(w.unusedName("x", "u"), 0), formula.Field(w.unusedName("y", "w"), 1)
		for _, list := range []*formula.Term{a, formula.Sorted.Of(a)} {
			ends := formula.Zip.Of(list, formula.From(formula.List).Of(list, width))
			for _, body := range w.pairBodies(x, y) {
				w.addExtremes(formula.MapRows(ends, body, x, y), list.Cost+cost+1)
			}
		}
	}
}

// addCuts adds the best of what lies before a place in one list and after it in another, which may be the same.
func (w *wideFeatures) addCuts(first, second *formula.Term) {
	const cost = 6
	x, y := formula.Field(w.unusedName("x", "u"), 0), formula.Field(w.unusedName("y", "w"), 1)
	after := formula.SumsAfter.Of(second)
	for _, before := range []*formula.Term{formula.SumsBefore.Of(first), formula.Accumulate.Of(first)} {
		sides := formula.Zip.Of(before, after)
		for _, body := range w.pairBodies(x, y) {
			w.addExtremes(formula.MapRows(sides, body, x, y), first.Cost+cost)
		}
	}
}
