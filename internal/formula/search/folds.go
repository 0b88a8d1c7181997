package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The value of a list may follow from one item and the value of the list without it. The table shows whether it does,
// since it has the shorter lists too. The step is then a problem over Ints, and the formula is a fold.

// learnFolds gives the folds over a problem's only list that the rows bear out.
func (s *Search) learnFolds(level int) (folds []*formula.Term) {
	v := s.soleSequence()
	if v < 0 || s.Variables[v].Leaf.Sort() != formula.List {
		return nil
	}
	list := s.Variables[v].Leaf
	if s.orderless[v] {
		list = formula.Sorted.Of(list)
	}
	for _, along := range []*formula.Term{list, formula.Reversed(list)} {
		for _, start := range []int64{0, 1} {
			if fold := s.learnFold(along, start, level); fold != nil {
				return append(folds, fold)
			}
		}
	}
	return folds
}

// soleSequence gives the index of the only variable that is not an Int, or -1 if there is not just one.
func (p *Problem) soleSequence() int {
	if len(p.intVariables()) != len(p.Variables)-1 {
		return -1
	}
	return slices.IndexFunc(p.Variables, func(v Variable) bool { return v.Leaf.Sort() != formula.Int })
}

// learnFold tries one order of the items, and one value for the empty list. It may give nil.
func (s *Search) learnFold(along *formula.Term, start int64, level int) *formula.Term {
	steps := s.foldSteps(along, start)
	if steps == nil {
		return nil
	}
	accumulator, item := s.foldFields()
	meanings := slices.Concat([]*formula.Term{accumulator, item}, s.intVariables())
	step := s.newPart(Problem{Sort: s.Sort, Within: steps, accumulator: accumulator}, meanings)
	body := step.solve(s.ctx, level, s.bound)
	if body == nil {
		return nil
	}
	fold := formula.Fold(along, body, accumulator, item, start)
	if s.Sort == formula.Bool {
		return equalTo(fold, 1)
	}
	return fold
}

// foldSteps gives a row for each step that the table has: the value so far, the item and the Int variables, and the
// next value. It gives nil if two steps contradict each other, or if too few bear each other out.
func (s *Search) foldSteps(along *formula.Term, start int64) (steps []Row) {
	const fewestConfirmed = 30
	rows := s.distinctRows(s.wide.fitted)
	lists, _ := s.frame(rows).List(along)
	ints := s.columnsOf(s.intVariables(), rows)
	settingsOf := func(row int) (settings []int64) {
		for _, column := range ints {
			settings = append(settings, column[row])
		}
		return settings
	}
	values := map[uint64]int64{}
	for i, row := range rows {
		values[hashOfItems(hashOfItems(1, settingsOf(i)), lists.Row(i))] = row.Value
	}

	next := map[uint64]int64{}
	confirmed := 0
	for i, row := range rows {
		items := lists.Row(i)
		if len(items) == 0 {
			continue
		}
		sofar, known := values[hashOfItems(hashOfItems(1, settingsOf(i)), items[:len(items)-1])]
		if len(items) == 1 {
			sofar, known = start, true
		}
		if !known {
			continue
		}
		cells := append([]int64{sofar, items[len(items)-1]}, settingsOf(i)...)
		value, seen := next[hashOfItems(0, cells)]
		switch {
		case seen && value != row.Value:
			return nil
		case seen:
			confirmed++
		default:
			next[hashOfItems(0, cells)] = row.Value
			steps = append(steps, Row{Cells: slices.Collect(slices.Chunk(cells, 1)), Value: row.Value, ID: i})
		}
	}
	if confirmed < fewestConfirmed {
		return nil
	}
	return steps
}
