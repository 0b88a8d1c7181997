package search

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// sums.go tries the xor over a list within each fit. This file is the wider search that reasoning makes once: the parts
// may be pairs or segments too, and their values may be added. Each part's formula then gets a search of its own.

// heapSum is a way to split the value over parts, with the value of each part that the rows reveal.
type heapSum struct {
	sumShape
	values map[heapKey]int64
	part   *part // the search for a part's formula; nil until it is needed
}

// findSums gives the first few shapes that the rows bear out.
func (f *fit) findSums() (sums []*heapSum) {
	const (
		mostSums = 2
		mostRows = 12_000
	)
	rows := f.distinctRows(f.allRows()) // each part's formula has rows of its own to be tested on
	if len(rows) > mostRows {
		rows = slices.Concat(rows[:mostRows/2], rows[len(rows)-mostRows/2:])
	}
	frame := f.frame(rows)
	for _, shape := range f.sumShapes() {
		if len(sums) == mostSums || f.spent() {
			break
		}
		isFiner := func(s *heapSum) bool { return s.list.Term == shape.list.Term && s.adds == shape.adds }
		if slices.ContainsFunc(sums, isFiner) || shape.solve(f.sample().Frame, f.sample().rows, false) == nil {
			continue
		}
		solution := shape.solve(frame, rows, true)
		if solution != nil && solution.convincing(len(rows)) && !(shape.byPlace && solution.hasOnePlace()) {
			sums = append(sums, &heapSum{sumShape: shape, values: solution.values})
			if !shape.byPlace && shape.fields == nil {
				break // a later shape would only say the same in more words
			}
		}
	}
	return sums
}

// hasOnePlace reports whether the parts at all places but one have the value 0. The value is then no sum to a person.
func (s *heapSolution) hasOnePlace() bool {
	places := map[int64]bool{}
	for key, value := range s.values {
		if value != 0 {
			places[key[placeField]] = true
		}
	}
	return len(places) <= 1
}

// sumShapes lists the guesses at what the parts are, from the plainest.
func (f *fit) sumShapes() (shapes []sumShape) {
	const mostViews = 60
	var plain []sumShape
	for _, v := range firstOf(f.views(), mostViews) {
		if v.Sort() == formula.List {
			plain = append(plain, sumShape{list: v})
		}
	}
	for _, table := range f.readSources(f.sample().Frame).tables {
		plain = append(plain, sumShape{list: view{Term: table.Term}, fields: table.fields})
	}
	slices.SortStableFunc(plain, func(a, b sumShape) int { return byCost(a.list.Term, b.list.Term) })
	for _, shape := range plain {
		shape.settings = slices.DeleteFunc(f.intVariables(), func(v *formula.Term) bool {
			return slices.Contains(shape.list.parts, v)
		})
		if len(shape.settings) > mostSettings {
			continue
		}
		shape.negated = f.Sort == formula.Bool
		hasPlaces := shape.list.Ordered() && len(shape.fields) < formula.MostFields
		for _, shape.byPlace = range []bool{false, true} {
			for _, shape.adds = range []bool{false, true} {
				if (!shape.byPlace || hasPlaces) && (!shape.adds || f.Sort == formula.Int) {
					shapes = append(shapes, shape)
				}
			}
		}
	}
	return shapes
}

// table gives the parts' values as rows, from the smallest, and the term that each of their cells stands for.
func (h *heapSum) table(place *formula.Term) (rows []Row, meanings []*formula.Term) {
	var terms [len(heapKey{})]*formula.Term
	terms[sizeField] = h.list.item
	copy(terms[sizeField:], h.fields)
	if h.byPlace {
		terms[placeField] = place
	}
	copy(terms[firstSettingField:], h.settings)
	for id, key := range slices.SortedFunc(maps.Keys(h.values), smallestFirst) {
		row := Row{Value: h.values[key], ID: id}
		for field, t := range terms {
			if t != nil {
				row.Cells = append(row.Cells, []int64{key[field]})
			}
		}
		rows = append(rows, row)
	}
	return rows, slices.DeleteFunc(terms[:], func(t *formula.Term) bool { return t == nil })
}

// over gives the value of the whole, from that of each part.
func (h *heapSum) over(body *formula.Term) *formula.Term {
	parts := h.list.Term
	switch {
	case h.fields != nil:
		parts = formula.MapRows(parts, body, h.fields...)
	case body != h.list.item:
		parts = formula.Map.Of(parts, body, h.list.item)
	}
	whole := formula.NimSum.Of(parts)
	if h.adds {
		whole = formula.Sum.Of(parts)
	}
	if h.negated {
		whole = equalTo(whole, 0)
	}
	return whole.Costing(h.list.Cost + body.Cost)
}

// solveSum finds the formula of one part, and gives that of the whole. It may give nil.
func (s *Search) solveSum(h *heapSum, level int) *formula.Term {
	if h.list.Cost+leastSumCost >= s.bound {
		return nil
	}
	if h.part == nil {
		rows, meanings := h.table(s.placeLeaf())
		h.part = s.newPart(Problem{Sort: formula.Int, Within: rows}, meanings)
	}
	body := h.part.solve(s.ctx, level, s.bound)
	if body == nil {
		return nil
	}
	return h.over(body)
}
