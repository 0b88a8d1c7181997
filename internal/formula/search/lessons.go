package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Lessons are what a search has learned of a table, although it has found no formula. All hold on every row.
type Lessons struct {
	Facts   []string // each a sentence, in which "the answer" is the value of a row
	Reduced *Reduced // or nil
}

// Reduced is a smaller table that says as much as the whole: a value for each combination of a few Ints.
type Reduced struct {
	Names []string
	Rows  []Row // from the smallest
	// OfParts says that the values are those of one part of a sum, and not the answers themselves.
	OfParts bool
}

// Lessons says what has been learned. It takes a moment, since it looks for formulas of the shortest lists.
func (s *Search) Lessons(ctx context.Context) (l Lessons) {
	for v, variable := range s.Variables {
		l.Facts = append(l.Facts, s.factsOf(v, variable)...)
	}
	switch {
	case s.sums != nil:
		l.addSum(s.sums[0], s.placeLeaf())
	case s.reductions != nil:
		l.addReduction(s, s.reductions[0])
	}
	l.Facts = append(l.Facts, s.factsByLength(ctx)...)
	return l
}

// factsOf says what of a list or a string does not matter.
func (s *Search) factsOf(v int, variable Variable) (facts []string) {
	list := variable.Leaf
	if list.Sort() != formula.List && list.Sort() != formula.Text {
		return nil
	}
	if s.orderless[v] {
		facts = append(facts, fmt.Sprintf("The order of %s does not matter.", variable.Name))
	} else if s.isAlikeUnder(v, list, formula.Reversed(list)) {
		facts = append(facts, fmt.Sprintf("Reversing %s does not change the answer.", variable.Name))
	}
	if list.Sort() == formula.Text {
		return facts
	}
	x := formula.Element(s.itemName(variable.Name))
	mentioned := s.Mentions.filled(formula.Bool, []*formula.Term{x}, s.settings())
	for _, class := range slices.Concat(classifiers(x), mentioned) {
		if s.isAlikeUnder(v, formula.Map.Of(list, class, x)) {
			return append(facts, fmt.Sprintf("Of each item %v of %s, only %v matters.", x, variable.Name, class))
		}
	}
	if s.orderless[v] && s.isAlikeUnder(v, formula.SortedSet.Of(list)) {
		facts = append(facts, fmt.Sprintf("It does not matter how often an item of %s occurs.", variable.Name))
	}
	return facts
}

// isAlikeUnder reports whether many rows become the same, and none with different values, if a variable is replaced by
// the least of some lists that are made from it.
func (s *Search) isAlikeUnder(v int, forms ...*formula.Term) bool {
	const fewestMerged = 50
	rows := s.distinctRows(s.allRows())
	frame := s.frame(rows)
	replaced := make([]Row, len(rows))
	for k, form := range forms {
		lists, ok := frame.List(form)
		if !ok {
			return false
		}
		for i, row := range rows {
			if k == 0 || slices.Compare(lists.Row(i), replaced[i].Cells[v]) < 0 {
				replaced[i] = Row{Cells: slices.Clone(row.Cells), Value: row.Value}
				replaced[i].Cells[v] = lists.Row(i)
			}
		}
	}
	merged, agree := mergeRows(replaced, func(row Row) uint64 { return hashOfRow(row, s.orderless) })
	return agree && merged >= fewestMerged
}

func (l *Lessons) addSum(h *heapSum, place *formula.Term) {
	rows, meanings := h.table(place)
	l.Reduced = &Reduced{Rows: rows, OfParts: true}
	for _, t := range meanings {
		l.Reduced.Names = append(l.Reduced.Names, t.String())
	}
	part := formula.Called("part", meanings...)
	l.Facts = append(l.Facts, fmt.Sprintf("The answer is a sum over parts: %v.", h.over(part)))
}

// addReduction tells of the features that decide the value, if they are few and make the table much smaller.
func (l *Lessons) addReduction(s *Search, r *reduction) {
	const (
		mostFeatures = 3
		leastShrink  = 3
	)
	if r.deciding > mostFeatures || len(r.allRows())*leastShrink > len(s.distinctRows(s.allRows())) {
		return
	}
	l.Reduced = &Reduced{}
	for _, t := range r.features[:r.deciding] {
		l.Reduced.Names = append(l.Reduced.Names, t.String())
	}
	for _, row := range r.allRows() {
		row.Cells = row.Cells[:r.deciding]
		l.Reduced.Rows = append(l.Reduced.Rows, row)
	}
	slices.SortFunc(l.Reduced.Rows, func(a, b Row) int { return slices.CompareFunc(a.Cells, b.Cells, slices.Compare) })
	l.Facts = append(l.Facts, fmt.Sprintf("The answer depends only on %s.", strings.Join(l.Reduced.Names, " and ")))
}

// factsByLength gives the formulas of the shortest lists, up to the first length that has none.
func (s *Search) factsByLength(ctx context.Context) (facts []string) {
	const longest = 3
	v := s.soleSequence()
	if v < 0 || s.Variables[v].Leaf.Sort() != formula.List {
		return nil
	}
	for length := 1; length <= longest && ctx.Err() == nil; length++ {
		ofLength := func(rows []Row) []Row {
			return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return len(row.Cells[v]) != length })
		}
		p := Problem{Variables: s.Variables, Sort: s.Sort, Constants: s.Constants, Mentions: s.Mentions}
		p.Within, p.Beyond, p.HeldOut = ofLength(s.Within), ofLength(s.Beyond), ofLength(s.HeldOut)
		if len(p.Within) == 0 {
			continue
		}
		found := Find(ctx, p)
		if found.Formula == nil || found.Failure != nil {
			break
		}
		const format = "Where len(%s) == %d, the answer is %v."
		facts = append(facts, fmt.Sprintf(format, s.Variables[v].Name, length, found.Formula))
	}
	return facts
}
