package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The value of a few Ints may follow from the value at much smaller ones: at a half, at a quotient, or after a step of
// Euclid's algorithm. The table has that value too, so it joins the variables, and the step is a problem over Ints.

// recursion is a guess at which smaller position the value follows from.
type recursion struct {
	along     *formula.Term // the Quotients or the EuclidPairs
	shrinking []int         // the indices of the variables that get smaller
	// step gives a row's values of those as the fold has them, and as they are at the smaller position.
	step func(row Row) (own, smaller []int64)
}

// learnRecursions considers the recursions that the rows bear out. The likeliest comes a level before the others.
func (s *Search) learnRecursions(level int) {
	const mostVariables, lastLevel = 3, 2
	isSuited := s.hasOnlyInts() && len(s.Variables) > 0 && len(s.Variables) <= mostVariables
	if !isSuited || s.Brief || s.restatement != nil || s.survivor != nil || level > lastLevel {
		return
	}
	for rank, r := range s.recursions() {
		isItsTurn := (rank == 0) == (level < lastLevel)
		if isItsTurn && s.survivor == nil && s.ctx.Err() == nil {
			s.learnRecursion(r)
		}
	}
}

// recursions gives the guesses, from the likeliest. The first variable is the one that is divided.
func (p *Problem) recursions() (recursions []recursion) {
	const mostConstants = 2
	n := p.Variables[0].Leaf
	dividedBy := func(divisor *formula.Term, valueAt func(Row) int64) recursion {
		step := func(row Row) (own, smaller []int64) {
			return row.Cells[0], []int64{numberOf(row) / valueAt(row)}
		}
		return recursion{along: formula.Quotients.Of(n, divisor), shrinking: []int{0}, step: step}
	}
	for _, k := range append([]int64{2}, firstOf(p.Constants, mostConstants)...) {
		recursions = append(recursions, dividedBy(formula.Number(k), func(Row) int64 { return k }))
	}
	for v := 1; v < len(p.Variables); v++ {
		recursions = append(recursions, dividedBy(p.Variables[v].Leaf, func(row Row) int64 { return row.Cells[v][0] }))
	}
	if len(p.Variables) > 1 {
		step := func(row Row) (own, smaller []int64) {
			low, high := min(row.Cells[0][0], row.Cells[1][0]), max(row.Cells[0][0], row.Cells[1][0])
			return []int64{low, high}, []int64{high % max(low, 1), low}
		}
		along := formula.EuclidPairs.Of(n, p.Variables[1].Leaf)
		recursions = slices.Insert(recursions, 0, recursion{along: along, shrinking: []int{0, 1}, step: step})
	}
	rows := p.allRows()
	frame := p.frame(rows)
	return slices.DeleteFunc(recursions, func(r recursion) bool {
		_, hasValue := frame.List(r.along)
		return !hasValue || r.steps(rows, p.settingsOf(r)) == nil
	})
}

// settingsOf gives the indices of the other variables that a recursion's step may read. The body of a fold cannot read
// the items of a comprehension that is around it.
func (p *Problem) settingsOf(r recursion) (settings []int) {
	for v, variable := range p.Variables {
		if !variable.isItem && !slices.Contains(r.shrinking, v) && !p.isIdle(v) {
			settings = append(settings, v)
		}
	}
	return settings
}

// learnRecursion searches for the step of one, and tries that with each likely value at the end of the recursion.
func (s *Search) learnRecursion(r recursion) {
	const fewestSteps, effort = 60, 1
	settings := s.settingsOf(r)
	steps := r.steps(s.allRows(), settings)
	if len(steps) < fewestSteps {
		return
	}
	sofar, x := s.foldFields()
	y := formula.Field(s.unusedName("y", "w"), 2)
	meanings := append([]*formula.Term{x, y}[:len(r.shrinking)], sofar)
	for _, v := range settings {
		meanings = append(meanings, s.Variables[v].Leaf)
	}
	step := s.newPart(Problem{Sort: s.Sort, Within: steps, Brief: true, accumulator: sofar}, meanings)
	body := step.solve(s.ctx, effort, s.bound)
	if body == nil || !body.Uses(sofar) {
		return
	}
	for _, start := range baseConstants {
		fold := formula.Fold(r.along, body, sofar, x, start)
		if r.along.Sort() == formula.Table {
			fold = formula.FoldPairs(r.along, body, sofar, x, y, start)
		}
		if s.Sort == formula.Bool {
			fold = equalTo(fold, 1)
		}
		s.consider(fold)
	}
}

// steps gives a row for each of some whose smaller position is among them too. Its cells are the shrinking variables,
// the value at the smaller position, and some settings. It gives nil if two steps contradict each other.
func (r recursion) steps(rows []Row, settings []int) (steps []Row) {
	keyOf := func(row Row, shrinking []int64) uint64 {
		cells := slices.Concat(row.Cells...)
		for i, v := range r.shrinking {
			cells[v] = shrinking[i]
		}
		return hashOfItems(0, cells)
	}
	values := map[uint64]int64{}
	for _, row := range rows {
		own, _ := r.step(row)
		values[keyOf(row, own)] = row.Value
	}
	for _, row := range rows {
		own, smaller := r.step(row)
		if values[keyOf(row, own)] != row.Value {
			return nil
		}
		sofar, known := values[keyOf(row, smaller)]
		if !known || own[0] <= 0 {
			continue
		}
		cells := append(slices.Clone(own), sofar)
		for _, v := range settings {
			cells = append(cells, row.Cells[v][0])
		}
		steps = append(steps, Row{Cells: slices.Collect(slices.Chunk(cells, 1)), Value: row.Value, ID: row.ID})
	}
	if _, agree := mergeRows(steps, func(row Row) uint64 { return hashOfRow(row, nil) }); !agree {
		return nil
	}
	return (&Problem{}).distinctRows(steps)
}
