package search

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/formula"
)

// sources are what features are made of, besides the variables themselves: the lists, the pairs and the numbers that
// a person would read off a string, a tree, a grid or two lists.
type sources struct {
	*Problem
	sample *formula.Frame

	lists   []view          // the position's own numbers: lists, digits, cells, degrees
	others  []view          // lists that are made from those, or that matter less often
	tables  []rowView       // rows of two or three numbers
	numbers []*formula.Term // such as a tree's diameter
	graphs  []graphSource
}

// graphSource is a list of edges, and the vertices that stand out.
type graphSource struct {
	edges *formula.Term
	named []*formula.Term
}

// rowView is a Table, with the leaves that stand for the items of a row.
type rowView struct {
	*formula.Term
	fields []*formula.Term
	// isPosition says that the rows are the position's own, as those of two lists of one length are.
	isPosition bool
}

func (r rowView) mapped(body *formula.Term) *formula.Term {
	return formula.MapRows(r.Term, body, r.fields...)
}

// readSources looks at a sample to see what each variable is.
func (p *Problem) readSources(sample *formula.Frame) *sources {
	s := &sources{Problem: p, sample: sample}
	for _, v := range p.Variables {
		s.addMentionedSummaries(v.Leaf)
		switch v.Leaf.Sort() {
		case formula.List:
			s.lists = append(s.lists, view{Term: v.Leaf, item: formula.Element(p.itemName(v.Name))})
		case formula.Text:
			s.readText(v)
		case formula.Table:
			s.readTable(v.Leaf)
		case formula.TextTable:
			for _, letter := range v.letters() {
				s.readGrid(formula.GridMarks(letter).Of(v.Leaf), v.Leaf)
			}
		}
	}
	s.pairLists()
	s.pairTexts()
	s.pickEdges()
	return s
}

func (s *sources) addMentionedSummaries(variable *formula.Term) {
	const cost = 4
	for _, summary := range s.Mentions.Summaries {
		t := summary.Op.Of(variable)
		if t.Sort() == formula.Bool {
			t = formula.Count.Of(t)
		}
		if summary.Of == variable.Sort() {
			s.addNumber(t, cost)
		}
	}
}

func (s *sources) viewOf(list *formula.Term) view {
	return view{Term: list, item: formula.Element(s.unusedName("x", "v"))}
}

func (s *sources) addList(list *formula.Term, cost int) {
	s.lists = append(s.lists, s.viewOf(list.Costing(cost)))
}

func (s *sources) addOther(list *formula.Term, cost int) {
	s.others = append(s.others, s.viewOf(list.Costing(cost)))
}

func (s *sources) addNumber(t *formula.Term, cost int) {
	s.numbers = append(s.numbers, t.Costing(cost))
}

// addTable adds a Table whose fields have some names, or others if those are taken.
func (s *sources) addTable(table *formula.Term, isPosition bool, names ...string) {
	r := rowView{Term: table, isPosition: isPosition}
	spare := []string{"u", "v", "w"}
	for place, name := range names {
		r.fields = append(r.fields, formula.Field(s.unusedName(name, spare[place]), place))
	}
	s.tables = append(s.tables, r)
}

func (s *sources) readText(v Variable) {
	const mostWordLength = 3
	text := v.Leaf
	alphabet := string(v.Alphabet)
	switch {
	case strings.Trim(alphabet, "0123456789") == "":
		s.addList(formula.Digits.Of(text), 2)
	case strings.ContainsAny(alphabet, "23456789"):
		s.addList(formula.DigitsAmong.Of(text), 2)
	case s.Mentions.LetterCodes:
		s.addList(formula.AlphabetPlaces.Of(text), 2)
	}
	for _, word := range s.Mentions.Words {
		if letters := []rune(word); len(letters) > 1 {
			s.addNumber(formula.Sum.Of(formula.Marks(letters...).Of(text)), 2)
			s.addOther(formula.Marks(letters...).Of(text), 2)
			if len(letters) <= mostWordLength {
				s.addNumber(formula.CountWord(letters).Of(text), 2)
			}
		}
	}
	for _, letter := range v.letters() {
		s.addTable(formula.Segments(letter).Of(text), false, "n", "ends", "alike")
	}
}

// readTable tells a tree, a graph, a list of pairs and a grid apart.
func (s *sources) readTable(table *formula.Term) {
	const pairWidth = 2
	tables, _ := s.sample.List(table)
	arePairs := true
	for row := range tables.Ends {
		cells := tables.Row(row)
		arePairs = arePairs && (len(cells) == 1 || cells[0] == pairWidth)
	}
	if !arePairs {
		s.readGrid(table, table)
		return
	}
	vertices := formula.Plus(formula.Height.Of(table), 1)
	reached := formula.Depths.Of(table, formula.Number(1))
	isConnected := formula.Not(formula.Compare(formula.AtMost, formula.Least.Of(reached), -1))
	if s.always(formula.And(isConnected, formula.Equal.Of(formula.Length.Of(reached), vertices))) {
		s.readTree(table, vertices)
		s.markBags(table)
		return
	}
	for _, n := range s.intVariables() {
		if s.always(formula.Equal.Of(formula.Length.Of(formula.Degrees.Of(table, n)), n)) {
			s.readGraph(table, n)
			s.markBags(table)
			return
		}
	}
	s.addTable(table, true, "x", "y")
	pairs := s.tables[len(s.tables)-1]
	for _, field := range pairs.fields {
		s.addOther(pairs.mapped(field), 2)
	}
	s.addNumber(formula.Height.Of(table), 2)
}

// always reports whether a condition has a value, and holds, on all of the sample.
func (s *sources) always(condition *formula.Term) bool {
	holds := s.sample.Ints(condition)
	return holds != nil && !slices.Contains(holds, 0)
}

func (s *sources) haveOneLength(a, b *formula.Term) bool {
	return s.always(formula.Equal.Of(formula.Length.Of(a), formula.Length.Of(b)))
}

// markBags notes that the lists which are made of some edges have no order that matters.
func (s *sources) markBags(edges *formula.Term) {
	for _, lists := range [][]view{s.lists, s.others} {
		for i := range lists {
			lists[i].isBag = lists[i].isBag || lists[i].Uses(edges)
		}
	}
}

// namedVertices gives vertex 1, and the Int variables that are always vertices.
func (s *sources) namedVertices(last *formula.Term) []*formula.Term {
	named := []*formula.Term{formula.Number(1)}
	for _, v := range s.intVariables() {
		isPositive := formula.Not(formula.Compare(formula.AtMost, v, 0))
		if s.always(formula.And(isPositive, formula.AtMost.Of(v, last))) {
			named = append(named, v)
		}
	}
	return named
}

// atVertex reads a list that has an item for each vertex.
func atVertex(list, vertex *formula.Term) *formula.Term {
	return formula.At.Of(list, formula.Plus(vertex, -1))
}

func (s *sources) readTree(edges, vertices *formula.Term) {
	degrees := formula.Degrees.Of(edges, formula.Number(1)).Costing(1)
	s.addList(degrees, 1)
	s.addNumber(formula.Height.Of(edges), 1)
	s.addNumber(formula.Diameter.Of(edges), 2)
	s.addNumber(formula.Matching.Of(edges), 2)
	s.addNumber(formula.Subtract.Of(vertices, formula.Multiply.By(formula.Matching.Of(edges), 2)), 3)
	named := s.namedVertices(vertices)
	s.graphs = append(s.graphs, graphSource{edges, named})
	for i, root := range named {
		depths := formula.Depths.Of(edges, root)
		s.addList(depths, 2)
		s.addNumber(atVertex(degrees, root), 2)
		s.addNumber(formula.Most.Of(depths), 2)
		s.addNumber(formula.At.Of(depths, formula.Number(-1)), 3)
		for _, other := range named[:i] {
			s.addNumber(atVertex(depths, other), 2)
		}
		for _, fold := range formula.TreeFolds {
			s.addNumber(atVertex(fold.Of(edges, root), root), 3)
			s.addOther(fold.Of(edges, root), 3)
		}
	}
	s.addList(formula.Depths.Of(edges, vertices), 3)
}

func (s *sources) readGraph(edges, last *formula.Term) {
	labels := formula.Components.Of(edges, last)
	degrees := formula.Degrees.Of(edges, last)
	s.addList(degrees, 1)
	s.addOther(formula.Counts.Of(labels), 2)
	s.addOther(formula.Depths.Of(edges, formula.Number(1)), 2)
	s.addNumber(formula.Height.Of(edges), 1)
	s.addNumber(formula.Length.Of(formula.Set.Of(labels)), 2)
	allPairs := formula.Divide.By(formula.Multiply.Of(last, formula.Plus(last, -1)), 2)
	s.addNumber(formula.Subtract.Of(allPairs, formula.Height.Of(edges)), 3) // the edges that are missing
	named := s.namedVertices(last)
	s.graphs = append(s.graphs, graphSource{edges, named})
	for _, vertex := range named {
		s.addNumber(atVertex(formula.ComponentSizes.Of(edges, last), vertex), 2)
		s.addNumber(atVertex(degrees, vertex), 3)
	}
}

// readGrid adds what can be read off a Table, which may be made from a variable that is a TextTable.
func (s *sources) readGrid(grid, variable *formula.Term) {
	s.addNumber(formula.Height.Of(variable), 1)
	s.addNumber(formula.Width.Of(variable), 1)
	s.addList(formula.Flattened.Of(grid), 2)
	s.addOther(formula.DiagonalXors.Of(grid), 2)
	for _, lines := range []*formula.Term{grid, formula.Transposed.Of(grid)} {
		for _, summary := range formula.RowSummaries {
			s.addOther(summary.Of(lines), 1+summary.Cost)
		}
		s.addNumber(formula.CountOf.Of(formula.RowSummaries[0].Of(lines), formula.Number(0)), 3) // the empty lines
		for _, end := range []int64{0, -1} {
			edge := formula.RowAt.Of(lines, formula.Number(end))
			s.addOther(edge, 3)
			s.addNumber(formula.At.Of(edge, formula.Number(0)), 2)
			s.addNumber(formula.At.Of(edge, formula.Number(-1)), 2)
		}
	}
	s.addTable(formula.Cells.Of(grid).Costing(2), false, "i", "j", "x")
	cells := s.tables[len(s.tables)-1]
	i, j, x := cells.fields[0], cells.fields[1], cells.fields[2]
	colour := formula.Remainder.By(formula.Add.Of(i, j), 2)
	for _, body := range []*formula.Term{
		formula.If(formula.Equal.Of(i, j), x, formula.Number(0)),
		formula.If(formula.Compare(formula.Equal, colour, 0), x, formula.Number(0)),
		formula.If(formula.Compare(formula.Equal, colour, 1), x, formula.Number(0)),
		formula.Multiply.Of(x, formula.Add.Of(i, j)),
	} {
		s.addOther(cells.mapped(body), 3)
	}
}

// views gives those of the lists that the variables' own views do not cover, each with its commonest reworkings.
func (s *sources) views() (views []view) {
	for _, base := range slices.Concat(s.lists, s.others) {
		isCovered := slices.ContainsFunc(s.Variables, func(v Variable) bool { return v.Leaf == base.Term })
		if isCovered || base.Op == formula.Digits {
			continue
		}
		for _, t := range withEach([]*formula.Term{base.Term}, formula.Sorted) {
			views = append(views, view{Term: t, item: base.item})
		}
	}
	return views
}
