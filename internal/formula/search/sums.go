package search

import (
	"cmp"
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The items of a list may behave as independent heaps: the value is the xor of some value of each. Then each row is an
// equation in the heaps' values. This file solves those equations, and runs a fit of its own on the solution.

// mostSettings is how many other Ints a heap's value may depend on.
const mostSettings = 3

// leastSumCost is about the least that a sum costs more than its list, or than the formula of one heap.
const leastSumCost = 2

// sumShape is one guess at what the heaps are, and at what their values depend on.
type sumShape struct {
	list     view
	fields   []*formula.Term // the leaves for a row's items, if the list is a Table
	byPlace  bool            // a heap's value depends on its place in the list
	adds     bool            // the heaps' values are added, and not joined by xor
	negated  bool            // the value is a Bool, which holds where the xor of the heaps' bits is 0
	settings []*formula.Term // the Int variables that are no part of the list
}

// heapKey is what a heap's value depends on: its size or the items of its row, its place or 0, and then the values
// of the settings.
type heapKey [firstSettingField + mostSettings]int64

const (
	sizeField         = 0
	placeField        = formula.MostFields
	firstSettingField = placeField + 1
)

// trySum offers the value as an xor over the items of some view.
func (f *fit) trySum(views []view) {
	const (
		mostRows   = 30_000
		mostFitted = 3 // views, since each takes whole fits
	)
	rows := firstOf(f.rows, mostRows)
	frame := f.frame(rows)
	fitted := 0
	for _, v := range views {
		if fitted == mostFitted || f.spent() {
			return
		}
		if v.Sort() != formula.List || v.Cost+leastSumCost >= f.bound {
			continue
		}
		shape, heaps := f.findHeaps(v, frame, rows)
		if heaps == nil {
			continue
		}
		fitted++
		before := f.best
		f.offer(f.sumFormula(shape, heaps))
		if f.best != before {
			return
		}
	}
}

// findHeaps works out values for a view's items: by their size if that is enough, and otherwise by their place too.
// The values are nil if neither way works.
func (f *fit) findHeaps(v view, frame *formula.Frame, rows []Row) (sumShape, map[heapKey]int64) {
	shape := sumShape{list: v, settings: slices.DeleteFunc(f.intVariables(), v.Uses)}
	if len(shape.settings) > mostSettings {
		return shape, nil
	}
	for _, byPlace := range []bool{false, true} {
		if (byPlace && !v.Ordered()) || f.spent() {
			break
		}
		shape.byPlace = byPlace
		// The quickest level goes through all the rows only if the sample does not contradict the shape.
		if f.level == 0 && shape.solve(f.sample().Frame, f.sample().rows, false) == nil {
			continue
		}
		if solution := shape.solve(frame, rows, true); solution != nil && solution.convincing(len(rows)) {
			if byPlace && !f.Linear && solution.hasOnePlace() {
				break
			}
			return shape, solution.values
		}
	}
	return shape, nil
}

// heapSolution is the values that some rows give to heaps.
type heapSolution struct {
	values    map[heapKey]int64
	confirmed int // how many rows had only heaps that were known already, and agreed with them
}

func (s *heapSolution) convincing(rows int) bool { return s.confirmed >= rows/4 && len(s.values) >= 2 }

// solve takes the rows' equations in order. A row with one unknown heap gives that heap's value, and a row with none is
// a test. It gives nil if a test fails.
//
// If every row has several heaps, none has only one unknown. With mayAssume, the smallest heaps are then taken as 0.
func (s sumShape) solve(frame *formula.Frame, rows []Row, mayAssume bool) *heapSolution {
	const mostPasses = 4
	lists, ok := frame.List(s.list.Term)
	if !ok {
		return nil
	}
	settings := make([][]int64, len(s.settings))
	for k, setting := range s.settings {
		settings[k] = frame.Ints(setting)
	}
	firstList := lists.Row(0)
	mayAssume = mayAssume && len(firstList) > 1 && s.fields == nil
	isLarge := func(key heapKey) bool { return key[sizeField] > 1 && key[sizeField] != slices.Min(firstList) }

	solution := &heapSolution{values: map[heapKey]int64{}}
	var unknown []heapKey
	// take reports whether a row's equation still has unknowns, and whether it holds as far as is known.
	take := func(i int) (isOpen, holds bool) {
		var key heapKey
		for k, column := range settings {
			key[firstSettingField+k] = column[i]
		}
		var rest int64
		rest, unknown = s.equation(rows[i].Value, lists.Row(i), key, solution.values, unknown[:0])
		if len(unknown) == 0 {
			solution.confirmed++
			return false, rest == 0
		}
		others, last := unknown[:len(unknown)-1], unknown[len(unknown)-1]
		isEarly := i < len(rows)/8
		if len(others) > 0 && (!mayAssume || !isEarly || slices.ContainsFunc(others, isLarge)) {
			return true, true
		}
		for _, other := range others {
			solution.values[other] = 0
		}
		solution.values[last] = rest
		return false, true
	}
	open := make([]int, len(rows))
	for i := range open {
		open[i] = i
	}
	// A later row may give a heap that an earlier one lacked, so those are taken again.
	for pass, known := 0, -1; pass < mostPasses && len(solution.values) > known; pass++ {
		known = len(solution.values)
		left := open[:0]
		for _, i := range open {
			isOpen, holds := take(i)
			if !holds {
				return nil
			}
			if isOpen {
				left = append(left, i)
			}
		}
		open = left
	}
	return solution
}

// equation takes the known heaps out of a row's value. It gives what is left, and appends the unknown heaps. The key
// has the row's settings.
func (s sumShape) equation(
	value int64, list []int64, key heapKey, known map[heapKey]int64, unknown []heapKey,
) (rest int64, _ []heapKey) {
	width := max(len(s.fields), 1)
	if s.fields != nil {
		list = list[1:] // a Table starts with its width
	}
	rest = value
	if s.negated {
		rest = 1 - value
	}
	for place := range len(list) / width {
		copy(key[sizeField:], list[place*width:][:width])
		if s.byPlace {
			key[placeField] = int64(place)
		}
		value, found := known[key]
		twin := slices.Index(unknown, key)
		switch {
		case found && s.adds:
			rest -= value
		case found:
			rest ^= value
		case twin >= 0 && !s.adds:
			unknown = slices.Delete(unknown, twin, twin+1) // two equal heaps cancel
		default:
			unknown = append(unknown, key)
		}
	}
	return rest, unknown
}

// sumFormula finds the formula of one heap, and gives the xor of that over the list. It may give nil.
func (f *fit) sumFormula(s sumShape, heaps map[heapKey]int64) *formula.Term {
	list := s.list
	if list.parts != nil && s.byPlace {
		// Each variable of the tuple gets a formula of its own.
		return xorOfParts(len(list.parts), func(place int) *formula.Term {
			own := maps.Clone(heaps)
			maps.DeleteFunc(own, func(key heapKey, _ int64) bool { return key[placeField] != int64(place) })
			return f.heapFormula(own, list.parts[place], nil, s.settings)
		})
	}

	var place *formula.Term
	if s.byPlace {
		place = f.placeLeaf()
	}
	body := f.heapFormula(heaps, list.item, place, s.settings)
	switch {
	case body == nil:
		return nil
	case list.parts != nil && body.Cost*len(list.parts) <= plainCost:
		// a % 3 ^ b % 3 is plainer than a comprehension.
		return xorOfParts(len(list.parts), func(place int) *formula.Term {
			return body.Replace(map[*formula.Term]*formula.Term{list.item: list.parts[place]})
		})
	case body == list.item:
		return formula.NimSum.Of(list.Term)
	}
	return formula.NimSum.Of(formula.Map.Of(list.Term, body, list.item)).Costing(list.Cost + body.Cost)
}

// xorOfParts joins the terms of some places by xor, and leaves out those that are 0. It gives nil if a place has no
// term, or if none is left.
func xorOfParts(count int, termAt func(place int) *formula.Term) (sum *formula.Term) {
	for place := range count {
		t := termAt(place)
		if t == nil {
			return nil
		}
		if value, isConstant := t.Constant(); isConstant && value == 0 {
			continue
		}
		if sum == nil {
			sum = t
		} else {
			sum = formula.Xor.Of(sum, t)
		}
	}
	return sum
}

// heapFormula fits the heaps' values, and writes the result over the given terms for the fields of a key. place may be
// nil, and so may the result.
func (f *fit) heapFormula(heaps map[heapKey]int64, size, place *formula.Term, settings []*formula.Term) *formula.Term {
	highestLevel := 0 // reasoning searches harder, if no proof is to follow
	if f.Linear {
		highestLevel = 2
	}
	if len(heaps) == 0 {
		return nil
	}
	problem, meanings := f.heapProblem(heaps, slices.Concat([]*formula.Term{sizeField: size, placeField: place}, settings))
	for level := 0; level <= min(f.level+1, highestLevel); level++ {
		inner := newFit(f.ctx, problem, problem.Within, nil, level, f.bound-leastSumCost)
		inner.run()
		// A long formula from the lowest level may have a shorter form at the next.
		if inner.best != nil && (level > 0 || inner.best.Cost <= plainCost) {
			return inner.best.Replace(meanings)
		}
		if f.Linear && f.level == 0 {
			break
		}
	}
	return nil
}

// heapProblem poses the heaps' values as a problem of their own. It has a variable for each field of a key whose term
// is not nil. meanings leads from those variables' leaves back to the terms.
func (f *fit) heapProblem(
	heaps map[heapKey]int64, fieldTerms []*formula.Term,
) (problem *Problem, meanings map[*formula.Term]*formula.Term) {
	problem = &Problem{Sort: formula.Int, Constants: f.Constants, Linear: f.Linear}
	meanings = map[*formula.Term]*formula.Term{}
	var fields []int
	for field, t := range fieldTerms {
		if t == nil {
			continue
		}
		leaf := formula.Variable(t.String(), formula.Int, len(fields), false)
		problem.Variables = append(problem.Variables, Variable{Name: t.String(), Leaf: leaf})
		meanings[leaf] = t
		fields = append(fields, field)
	}
	for id, key := range slices.SortedFunc(maps.Keys(heaps), smallestFirst) {
		row := Row{Value: heaps[key], ID: id}
		for _, field := range fields {
			row.Cells = append(row.Cells, []int64{key[field]})
		}
		problem.Within = append(problem.Within, row)
	}
	return problem, meanings
}

// smallestFirst orders keys by the sum of their fields, and then field by field.
func smallestFirst(a, b heapKey) int {
	return cmp.Or(cmp.Compare(a.total(), b.total()), slices.Compare(a[:], b[:]))
}

func (k heapKey) total() (sum int64) {
	for _, n := range k {
		sum += n
	}
	return sum
}
