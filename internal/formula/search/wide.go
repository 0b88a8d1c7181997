package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The enumerator can only start from a few hundred features. The methods that reason pick from thousands, since they
// test each against the table and need not combine them blindly. This file lists those.

// wideFeatures are features in two ranks.
type wideFeatures struct {
	*sources
	core  []*formula.Term // what a person would look at first
	outer []*formula.Term
	deep  bool // list the rarer ones too
}

// wideFeatures lists the core features, and some or all of the others.
func (s *sources) wideFeatures(deep bool) *wideFeatures {
	w := &wideFeatures{sources: s, deep: deep}
	w.core = slices.Concat(s.intVariables(), s.numbers)
	for _, v := range s.Variables {
		if v.Leaf.Sort() == formula.Text {
			w.addText(view{Term: v.Leaf, letters: v.letters()})
		}
	}
	for i, list := range s.lists {
		w.addList(list)
		isRow := deep && list.A == nil
		if isRow {
			w.addWindows(list.Term)
			w.addCuts(list.Term, list.Term)
		}
		for _, other := range s.lists[:i] {
			if isRow && s.haveOneLength(other.Term, list.Term) {
				w.addCuts(other.Term, list.Term)
				w.addCuts(list.Term, other.Term)
			}
			shared := formula.Shared.Of(other.Term, list.Term)
			w.core = append(w.core, formula.Length.Of(shared))
			w.add(formula.Sum.Of(shared), formula.Length.Of(formula.Set.Of(shared)))
		}
	}
	for _, list := range s.others {
		w.summarize(list.Term, list.item)
		if deep {
			w.addCounts(list, &w.outer, w.plainTests(list.item))
		}
	}
	for _, table := range s.tables {
		w.addTable(table)
	}
	return w
}

func (w *wideFeatures) add(terms ...*formula.Term) { w.outer = append(w.outer, terms...) }

// countOf counts the items that pass a test.
func countOf(list view, test *formula.Term) *formula.Term {
	if test.Op == formula.Equal && test.A == list.item && test.B.IsClosed() && list.Ordered() {
		return formula.CountOf.Of(list.Term, test.B).Costing(list.Cost + test.Cost)
	}
	return formula.Sum.Of(formula.Map.Of(list.Term, test, list.item)).Costing(list.Cost + test.Cost)
}

func (w *wideFeatures) addCounts(list view, to *[]*formula.Term, tests []*formula.Term) {
	for _, test := range tests {
		*to = append(*to, countOf(list, test))
	}
}

func itemAt(list *formula.Term, index int64) *formula.Term {
	return formula.At.Of(list, formula.Number(index)).Costing(list.Cost + 1 + int(max(index, -1-index)))
}

// turns gives what each of two players gets, if they take the items of a list in turn from its end.
func turns(list *formula.Term) []*formula.Term {
	fromEnd := formula.Halves()[1]
	return costing(list.Cost+1, fromEnd[0].Of(list), fromEnd[1].Of(list))
}

// summarize adds the commonest summaries of a list that is made from the position.
func (w *wideFeatures) summarize(list, item *formula.Term) {
	w.add(formula.Sum.Of(list), formula.NimSum.Of(list), formula.Least.Of(list), formula.Most.Of(list),
		formula.LeastOrZero.Of(list), formula.MostOrZero.Of(list))
	for _, share := range turns(formula.Sorted.Of(list)) {
		w.add(formula.Sum.Of(share))
	}
	if w.deep {
		w.add(formula.Length.Of(formula.Set.Of(list)), oddlyOften(list, item))
	}
}

// oddlyOften counts the values that a list has an odd number of times.
func oddlyOften(list, item *formula.Term) *formula.Term {
	isOdd := equalTo(parityOf(item), 1).Costing(2)
	return countOf(view{Term: formula.Counts.Of(list), item: item}, isOdd)
}

// addList adds the features of a list of the position's own numbers.
func (w *wideFeatures) addList(list view) {
	a, x := list.Term, list.item
	size := formula.Length.Of(a)
	w.core = append(w.core, size, formula.Sum.Of(a), formula.Most.Of(a), formula.Least.Of(a), formula.NimSum.Of(a),
		itemAt(a, 0), itemAt(a, -1), parityOf(size).Costing(size.Cost+1), parityOf(formula.Sum.Of(a)).Costing(size.Cost+1))
	tests := w.plainTests(x)
	w.addCounts(list, &w.core, tests)
	w.core = append(w.core, formula.Subtract.Of(formula.Most.Of(a), formula.Least.Of(a)).Costing(a.Cost+3),
		formula.Length.Of(formula.Set.Of(a)), oddlyOften(a, x), formula.CountOf.Of(a, formula.Most.Of(a)))
	w.addCounts(list, &w.core, w.placeTests(list))
	w.summarize(a, x)
	w.addPlaces(a)
	w.addScans(list)
	w.addBySettings(list)

	rarer := w.rarerTests(list)
	w.addCounts(list, &w.outer, rarer)
	if w.deep {
		tests = append(tests, rarer...)
	}
	for _, test := range tests {
		w.addByTest(list, test)
	}
	for _, body := range w.itemBodies(x) {
		mapped := formula.Map.Of(a, body, x)
		w.summarize(mapped, x)
		if w.deep {
			w.add(countOf(list, equalTo(parityOf(body), 1).Costing(body.Cost+1)))
		}
	}
}

// addPlaces adds the items at the ends and in the middle, where play from both ends leaves off. Each has a value even
// for a list of one item.
func (w *wideFeatures) addPlaces(a *formula.Term) {
	first, last := itemAt(a, 0), itemAt(a, -1)
	w.add(costing(a.Cost+3, formula.Min.Of(first, last), formula.Max.Of(first, last))...)
	half := formula.Divide.By(formula.Length.Of(a), 2)
	for _, list := range []*formula.Term{a, formula.Sorted.Of(a)} {
		second := itemAt(formula.Before(formula.List).Of(list, formula.Number(2)), -1)
		secondLast := itemAt(formula.From(formula.List).Of(list, formula.Number(-2)), 0)
		w.add(costing(list.Cost+2, second, secondLast)...)
		for _, middle := range []*formula.Term{half, formula.Plus(half, -1), formula.Negate.Of(half)} {
			w.add(formula.At.Of(list, middle).Costing(list.Cost + 2))
		}
	}
}

// addByTest adds the features of the items that pass a test.
func (w *wideFeatures) addByTest(list view, test *formula.Term) {
	a, x := list.Term, list.item
	kept := formula.Filter.Of(a, test, x)
	w.add(formula.Sum.Of(kept), formula.NimSum.Of(kept), formula.LeastOrZero.Of(kept), formula.MostOrZero.Of(kept))
	for _, from := range []*formula.Term{a, formula.Reversed(a)} {
		w.add(formula.Length.Of(formula.TakeWhile.Of(from, test, x)))
	}
	if !w.deep {
		return
	}
	for _, share := range turns(formula.Sorted.Of(a)) {
		w.add(formula.Sum.Of(formula.Filter.Of(share, test, x)))
	}
	for _, share := range turns(formula.Sorted.Of(kept)) {
		w.add(formula.Sum.Of(share))
	}
	for _, share := range turns(formula.Sorted.Of(formula.Counts.Of(kept))) {
		w.add(formula.Sum.Of(share))
	}
	for _, halves := range formula.Halves() {
		for _, half := range halves {
			w.add(countOf(view{Term: half.Of(a), item: x}, test))
		}
	}
}

// addScans adds the features that depend on the order of a list's items, or of their sorted order.
func (w *wideFeatures) addScans(list view) {
	a, x := list.Term, list.item
	for _, from := range []*formula.Term{a, formula.Reversed(a).Costing(a.Cost)} {
		gaps := formula.Gaps.Of(from).Costing(a.Cost + 1)
		rises, falls := above(x, 0), formula.Not(above(x, -1))
		for _, test := range costing(1, rises, falls, formula.Not(rises), formula.Not(falls), equalTo(x, 0)) {
			w.add(formula.Length.Of(formula.TakeWhile.Of(gaps, test, x)), countOf(view{Term: gaps, item: x}, test))
		}
		w.add(formula.LongestRise.Of(from))
		for _, running := range []*formula.Op{formula.RunningMost, formula.RunningLeast} {
			w.add(formula.Length.Of(formula.Set.Of(running.Of(from))), formula.Sum.Of(running.Of(from)))
		}
	}
	cycles := formula.Cycles.Of(a)
	w.add(formula.Inversions.Of(a), formula.Length.Of(formula.Cancelled.Of(a)), formula.Length.Of(cycles))
	w.summarize(cycles, x)
	steps := formula.Steps.Of(formula.SortedSet.Of(a))
	w.add(formula.Length.Of(formula.TakeWhile.Of(steps, equalTo(x, 1), x)))
	if w.deep {
		total := formula.Sum.Of(a)
		fairShare := formula.ReachableSum.Of(a, formula.Divide.By(total, 2))
		w.add(formula.Subtract.Of(total, formula.Multiply.By(fairShare, 2)).Costing(a.Cost + 5))
		w.addFolds(list)
	}
}

// foldBodies gives the commonest steps of an accumulator r at an item x.
func foldBodies(r, x *formula.Term) []*formula.Term {
	return []*formula.Term{
		formula.Distance.Of(x, r),
		formula.Max.By(formula.Subtract.Of(x, r), 0),
		formula.Max.By(formula.Add.Of(r, x), 0),
		formula.Max.Of(r, formula.Subtract.Of(x, r)),
		formula.Max.Of(formula.Plus(r, 1), x),
		formula.Min.Of(formula.Plus(r, 1), x),
		formula.Add.Of(r, formula.Count.Of(less(r, x))),
		formula.Add.Of(formula.Divide.By(r, 2), x),
		formula.Divide.By(formula.Add.Of(r, x), 2),
	}
}

// addFolds runs those along a list.
func (w *wideFeatures) addFolds(list view) {
	r, x := w.foldFields()
	ordered, sums := formula.Sorted.Of(list.Term), formula.Accumulate.Of(list.Term)
	for _, along := range []*formula.Term{list.Term, ordered, sums} {
		for _, body := range foldBodies(r, x) {
			w.add(formula.Fold(along, body, r, x, 0), formula.Fold(formula.Reversed(along), body, r, x, 0))
		}
	}
}

// foldFields gives the leaves for a fold's accumulator and its item.
func (p *Problem) foldFields() (accumulator, item *formula.Term) {
	return formula.Field(p.unusedName("r", "acc"), 0), formula.Field(p.unusedName("x", "v"), 1)
}

// addBySettings adds the features in which an Int variable is an index, a number of items, or a sum to be made.
func (w *wideFeatures) addBySettings(list view) {
	a, x := list.Term, list.item
	for _, k := range w.settings() {
		for _, from := range []*formula.Term{a, formula.Sorted.Of(a)} {
			before := formula.Plus(k, -1).Costing(1)
			w.add(formula.At.Of(from, k), formula.At.Of(from, before), formula.At.Of(from, formula.Negate.Of(k)))
			for _, index := range []*formula.Term{k, formula.Negate.Of(k)} {
				for _, op := range []*formula.Op{formula.Before(formula.List), formula.From(formula.List)} {
					part := op.Of(from, index)
					w.add(formula.Sum.Of(part), formula.NimSum.Of(part))
					w.add(formula.MostOrZero.Of(part), formula.LeastOrZero.Of(part))
				}
			}
		}
		for _, partner := range []*formula.Term{formula.Subtract.Of(k, x), formula.Add.Of(x, k)} {
			w.add(formula.Length.Of(formula.Shared.Of(a, formula.Map.Of(a, partner, x))).Costing(a.Cost + 4))
		}
		if w.deep {
			w.add(formula.ReachableSum.Of(a, k))
		}
	}
}

// addText adds the counts of letters in a string and in its parts, and what a stack or a balance makes of it.
func (w *wideFeatures) addText(text view) {
	s := text.Term
	size := formula.Length.Of(s)
	w.core = append(w.core, size, parityOf(size).Costing(size.Cost+1))
	w.add(formula.Length.Of(formula.Cancelled.Of(s)))
	parts := applyEach([]*formula.Term{s}, formula.Slices(formula.Text))
	indices := slices.Concat(w.settings(), applyEach(w.settings(), []*formula.Op{formula.Negate}))
	for _, n := range append([]int64{2}, w.Constants...) {
		indices = append(indices, formula.Number(n), formula.Number(-n), formula.Number(1-n))
	}
	for _, index := range indices {
		parts = append(parts, formula.Before(formula.Text).Of(s, index), formula.From(formula.Text).Of(s, index))
	}
	x := formula.Element(w.unusedName("x", "v"))
	for _, part := range parts {
		w.add(formula.Sum.Of(formula.DigitsAmong.Of(part)))
	}
	first, second := formula.TextHalves(s)
	digitSum := func(part *formula.Term) *formula.Term { return formula.Sum.Of(formula.DigitsAmong.Of(part)) }
	w.core = append(w.core, formula.Subtract.Of(digitSum(first), digitSum(second)).Costing(5))
	for _, letter := range text.letters {
		count := formula.CountLetter(letter)
		w.add(formula.Subtract.Of(count.Of(first), count.Of(second)).Costing(5))
		w.core = append(w.core, count.Of(s))
		w.add(applyEach(parts, []*formula.Op{count})...)

		signs := formula.Map.Of(formula.Marks(letter).Of(s), formula.Plus(formula.Multiply.By(x, 2), -1), x)
		balance := formula.Accumulate.Of(signs).Costing(4)
		w.add(formula.Least.Of(balance), formula.Most.Of(balance), formula.CountOf.Of(balance, formula.Number(0)))

		runs := view{Term: formula.LetterLists(letter)[0].Of(s), item: x}
		w.summarize(runs.Term, x)
		w.add(formula.Length.Of(runs.Term))
		w.addCounts(runs, &w.outer, slices.Concat(w.plainTests(x), w.rarerTests(runs)))
		for _, body := range w.itemBodies(x) {
			mapped := formula.Map.Of(runs.Term, body, x)
			w.add(formula.Sum.Of(mapped), formula.NimSum.Of(mapped))
		}
	}
	w.core = append(w.core, formula.Misses.Of(s), formula.Length.Of(formula.Runs.Of(s)), oddlyOften(s, x))
}

// addTable adds the features of rows of two or three numbers.
func (w *wideFeatures) addTable(table rowView) {
	x, y := table.fields[0], table.fields[1]
	item := formula.Element(w.unusedName("x", "v"))
	if len(table.fields) > 2 {
		for _, field := range table.fields {
			w.add(formula.Sum.Of(table.mapped(field)))
		}
		return
	}
	for _, test := range w.pairTests(x, y) {
		passed := table.mapped(test)
		count := formula.Sum.Of(passed)
		if table.isPosition {
			w.core = append(w.core, count)
		} else {
			w.add(count)
		}
		always := formula.Count.Of(formula.All.Of(passed)).Costing(count.Cost)
		if test.Op == formula.Equal && test.B == y && len(w.lists) > 1 { // the two lists are the same
			w.core = append(w.core, always)
		} else {
			w.add(always)
		}
		if w.deep && table.Ordered() {
			w.add(formula.Length.Of(formula.TakeWhile.Of(passed, equalTo(item, 1), item)))
		}
	}
	bodies := w.pairBodies(x, y)
	if w.deep || table.isPosition {
		bodies = append(bodies, w.rarerPairBodies(x, y)...)
	}
	for _, body := range bodies {
		mapped := table.mapped(body)
		w.add(formula.Sum.Of(mapped), formula.NimSum.Of(mapped), formula.Least.Of(mapped), formula.Most.Of(mapped))
	}
}
