package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// This file adds the sources that pair the items of lists, of strings, and of a list with the edges of a graph.

// pairLists adds the ways to pair the items of one list, and those of two lists that always have one length.
func (s *sources) pairLists() {
	const mostPaired = 4
	lists := slices.Clone(firstOf(s.lists, mostPaired))
	for i, a := range lists {
		for _, b := range lists[i+1:] {
			if s.haveOneLength(a.Term, b.Term) {
				s.addTable(formula.Zip.Of(a.Term, b.Term).Costing(1), true, "x", "y")
				s.addTable(formula.Zip.Of(a.Term, formula.Reversed(b.Term)).Costing(3), false, "x", "y")
			}
			s.addTable(formula.Zip.Of(formula.Sorted.Of(a.Term), formula.Sorted.Of(b.Term)).Costing(3), false, "x", "y")
		}
	}
	for _, a := range lists {
		halves := formula.Halves()
		alternate, ends := halves[0], halves[len(halves)-1]
		ordered := formula.Sorted.Of(a.Term)
		for _, table := range []*formula.Term{
			formula.Zip.Of(alternate[0].Of(a.Term), alternate[1].Of(a.Term)),
			formula.Neighbours.Of(a.Term),
			formula.Zip.Of(a.Term, formula.Reversed(a.Term)),
			formula.Zip.Of(ordered, ends[1].Of(ordered)),
			formula.Zip.Of(ordered, formula.Reversed(ordered)),
		} {
			s.addTable(table.Costing(a.Cost+2), false, "x", "y")
		}
		s.addTable(formula.Tallies.Of(a.Term), false, "x", "times")
	}
	for _, table := range s.tables {
		if table.isPosition {
			for _, body := range s.pairBodies(table.fields[0], table.fields[1]) {
				s.addOther(table.mapped(body), table.Cost+min(body.Cost, 2))
			}
		}
	}
}

// pickEdges adds the weights of the edges at each vertex that stands out, if a list has an item for each edge.
func (s *sources) pickEdges() {
	const cost = 3
	x, y := formula.Field(s.unusedName("x", "p"), 0), formula.Field(s.unusedName("y", "q"), 1)
	for _, g := range s.graphs {
		for _, weights := range s.variableViews() {
			isOfEdges := formula.Equal.Of(formula.Length.Of(weights.Term), formula.Height.Of(g.edges))
			if weights.Sort() != formula.List || !s.always(isOfEdges) {
				continue
			}
			for _, vertex := range g.named {
				touches := formula.Or(formula.Equal.Of(x, vertex), formula.Equal.Of(y, vertex))
				s.addOther(formula.Compressed.Of(weights.Term, formula.MapRows(g.edges, touches, x, y)), cost)
			}
		}
	}
}

// pairTexts counts the places at which two strings of one length differ, as they stand and with one reversed.
func (s *sources) pairTexts() {
	const cost = 2
	x, y := formula.Field(s.unusedName("x", "u"), 0), formula.Field(s.unusedName("y", "w"), 1)
	texts := slices.DeleteFunc(s.variableViews(), func(v view) bool { return v.Sort() != formula.Text })
	for i, a := range texts {
		for _, b := range texts[i+1:] {
			if !s.haveOneLength(a.Term, b.Term) {
				continue
			}
			for extra, other := range []*formula.Term{b.Term, formula.Reversed(b.Term)} {
				differences := formula.MapRows(formula.Zip.Of(a.Term, other), formula.Not(formula.Equal.Of(x, y)), x, y)
				s.addNumber(formula.Sum.Of(differences), cost+extra)
			}
		}
	}
}
