package search

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A condition over a few Ints may weigh them against each other, as 2 * x == 9 * y or x + 2 * y > z + 1 does. The
// enumerator is slow to reach such weights, so this file works them out.

// balances gives the equations and the inequalities that fit a problem whose variables are a few Ints.
func (s *Search) balances() []*formula.Term {
	const mostVariables = 5
	ints := s.intVariables()
	if s.Sort != formula.Bool || len(ints) != len(s.Variables) || len(ints) < 2 || len(ints) > mostVariables {
		return nil
	}
	rows := firstOf(s.sampleOrder(s.wide.fitted, nil), fittedRows)
	terms := append([]*formula.Term{nil}, ints...) // nil stands for the constant 1
	return []*formula.Term{equationOn(rows, 1, terms), equationOn(rows, 0, terms), inequality(rows, terms)}
}

// equationOn finds a linear equation that holds on the rows with some value. It gives the condition that follows if
// it holds on no others, or nil.
func equationOn(rows []Row, value int64, terms []*formula.Term) *formula.Term {
	const largestFactor = 12
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.Value != value })
	if len(rows) <= len(terms) {
		return nil
	}
	s := &span{rows: len(rows)}
	s.add(slices.Repeat([]uint64{1}, len(rows)))
	for v := range terms[1:] {
		column := make([]uint64, len(rows))
		for i, row := range rows {
			column[i] = toResidue(row.Cells[v][0])
		}
		if s.add(column) {
			continue
		}
		weights := s.weightsOf(column)
		weights[v+1] = prime - 1 // the variable itself, taken to the other side
		for factor := int64(1); factor <= largestFactor; factor++ {
			if sum := weightedSum(terms[:v+2], weights, -factor); sum != nil {
				// An exact equation seldom holds by chance, so its weights are not charged for.
				equation := equalTo(sum, 0).Costing(min(sum.Cost, 2*len(terms)))
				return formula.If(equation, boolOf(value), boolOf(1-value))
			}
		}
		break
	}
	return nil
}

func boolOf(value int64) *formula.Term {
	if value != 0 {
		return formula.True
	}
	return formula.False
}

// inequality tries all small weights, for a sum that is lower on each true row than on any false one.
func inequality(rows []Row, terms []*formula.Term) (best *formula.Term) {
	const (
		largestWeight = 3
		choices       = 2*largestWeight + 1
	)
	weights := make([]int64, len(terms)-1)
	for code := range int(math.Pow(choices, float64(len(weights)))) {
		for v := range weights {
			weights[v] = int64(code%choices - largestWeight)
			code /= choices
		}
		limit, separates := separate(rows, weights)
		if !separates {
			continue
		}
		residues := []uint64{0}
		for _, weight := range weights {
			residues = append(residues, toResidue(weight))
		}
		t := formula.Compare(formula.AtMost, weightedSum(terms, residues, 1), limit)
		if best == nil || t.Cost < best.Cost {
			best = t
		}
	}
	return best
}

// separate gives the largest weighted sum on a true row, and reports whether each false row has a larger one.
func separate(rows []Row, weights []int64) (mostTrue int64, separates bool) {
	mostTrue, leastFalse := int64(math.MinInt64), int64(math.MaxInt64)
	for _, row := range rows {
		sum := int64(0)
		for v, weight := range weights {
			sum += weight * row.Cells[v][0]
		}
		if row.Value != 0 {
			mostTrue = max(mostTrue, sum)
		} else {
			leastFalse = min(leastFalse, sum)
		}
		if mostTrue >= leastFalse {
			return 0, false
		}
	}
	return mostTrue, mostTrue != math.MinInt64 && leastFalse != math.MaxInt64
}
