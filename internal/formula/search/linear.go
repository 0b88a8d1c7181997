package search

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A score is often a sum of features with small whole weights. This file finds such a sum exactly: of any number of
// core features, and up to two others of the pool. It works modulo a prime, in which nothing is rounded.

// fittedRows is how many rows of a pool the weights are fitted on.
const fittedRows = 384

// linearFit is a search for a weighted sum on some rows of a pool.
type linearFit struct {
	*pool
	rows   []int           // their places in the pool
	terms  []*formula.Term // of the columns of span; nil stands for the constant 1
	span   *span
	target []uint64
}

// How many of the first core features are tried in the condition of a sum by cases.
const manyConditions, fewConditions = 8, 3

// linearFormulas gives the sums that fit the first rows of a pool: some for all of them, or else one for each side of
// some simple condition.
func (f *fit) linearFormulas(p *pool, conditions int) (formulas []*formula.Term) {
	if whole := f.fitLinear(p, formula.True); whole != nil {
		return []*formula.Term{whole}
	}
	for _, feature := range p.features[:min(p.core, conditions)] {
		least := int64(slices.Min(feature.first))
		for _, condition := range []*formula.Term{equalTo(parityOf(feature.term), 0), equalTo(feature.term, least)} {
			otherwise := f.fitLinear(p, formula.Not(condition))
			if otherwise == nil || f.spent() {
				continue
			}
			if then := f.fitLinear(p, condition); then != nil {
				formulas = append(formulas, formula.If(condition, then, otherwise))
			}
		}
	}
	return formulas
}

// fitLinear finds the cheapest sum that fits the rows on which a condition holds, or gives nil.
func (f *fit) fitLinear(p *pool, condition *formula.Term) *formula.Term {
	const (
		mostCore    = 40
		rowsPerTerm = 4
	)
	l := &linearFit{pool: p}
	for row, holds := range f.Evaluate(condition, firstOf(p.rows, fittedRows)) {
		if holds == 1 {
			l.rows = append(l.rows, row)
			l.target = append(l.target, toResidue(p.rows[row].Value))
		}
	}
	if len(l.rows) < rowsPerTerm {
		return nil
	}
	l.span = &span{rows: len(l.rows)}
	l.span.add(slices.Repeat([]uint64{1}, len(l.rows)))
	l.terms = []*formula.Term{nil}
	for i := 0; i < p.core && len(l.terms) < min(mostCore, len(l.rows)/rowsPerTerm); i++ {
		if l.span.add(l.column(i)) {
			l.terms = append(l.terms, p.features[i].term)
		}
	}
	if whole := l.solveWith(); whole != nil {
		return whole
	}
	var sums []*formula.Term
	for _, extra := range l.completions() {
		if t := l.solveWith(extra...); t != nil {
			sums = append(sums, t)
		}
	}
	slices.SortStableFunc(sums, byCost)
	inside := f.whole.where(condition, rowSet{})
	for _, t := range sums {
		if f.confirm(inside, t) {
			return t
		}
	}
	return nil
}

func (l *linearFit) column(feature int) []uint64 {
	column := make([]uint64, len(l.rows))
	for i, row := range l.rows {
		column[i] = toResidue(int64(l.features[feature].first[row]))
	}
	return column
}

// completions gives the features, and the pairs of them, with which the span holds the target.
//
// Take two random linear maps that send the span and the target to 0. A feature will do alone if they send it to 0
// too, and two will do if their images are parallel. A third map, which spares the target, rules out those that only
// combine to something that the span has already.
func (l *linearFit) completions() (sets [][]int) {
	const mostSets = 24
	random := rand.New(rand.NewPCG(12, 13))
	withTarget := l.span.clone()
	if !withTarget.add(l.target) {
		return nil
	}
	var maps [3][]uint64
	for i, s := range []*span{withTarget, withTarget, l.span} {
		maps[i] = s.randomAnnihilator(random)
	}

	type image struct {
		feature int
		third   uint64 // as a multiple of the first
	}
	var singles, pairs [][]int
	bySlope := map[uint64]image{}
	for feature := range l.features {
		x, y, z := l.images(feature, maps)
		if x == 0 {
			if y == 0 && z != 0 {
				singles = append(singles, []int{feature})
			}
			continue
		}
		scale := inverse(x)
		slope, own := y*scale%prime, image{feature, z * scale % prime}
		earlier, found := bySlope[slope]
		if !found {
			bySlope[slope] = own
		} else if earlier.third != own.third {
			pairs = append(pairs, []int{earlier.feature, feature})
		}
	}
	return slices.Concat(firstOf(singles, mostSets), firstOf(pairs, mostSets))
}

// images applies three maps to a feature's column. They send a constant to 0, so one is added that makes it natural.
func (l *linearFit) images(feature int, maps [3][]uint64) (x, y, z uint64) {
	values := l.features[feature].first
	for i, row := range l.rows {
		n := uint64(values[row] + prime/2)
		x += folded(n * maps[0][i])
		y += folded(n * maps[1][i])
		z += folded(n * maps[2][i])
	}
	return x % prime, y % prime, z % prime
}

// solveWith writes the target as a sum of the core features and some others. It gives nil if it is none.
func (l *linearFit) solveWith(extra ...int) *formula.Term {
	s, terms := l.span.clone(), slices.Clone(l.terms)
	for _, feature := range extra {
		if s.add(l.column(feature)) {
			terms = append(terms, l.features[feature].term)
		}
	}
	weights := s.weightsOf(l.target)
	if weights == nil {
		return nil
	}
	for _, denominator := range []int64{1, 2, 3, 4, 6} {
		if sum := weightedSum(terms, weights, denominator); sum != nil {
			return formula.Divide.By(sum, denominator)
		}
	}
	return nil
}

// weightedSum writes a sum whose weights are multiplied by a factor. It gives nil unless they are all small then.
func weightedSum(terms []*formula.Term, weights []uint64, factor int64) (sum *formula.Term) {
	const largestWeight = 200
	whole := make([]int64, len(terms))
	for i := range terms {
		whole[i] = fromResidue(weights[i] * toResidue(factor) % prime)
		if max(whole[i], -whole[i]) > largestWeight {
			return nil
		}
	}
	for _, sign := range []int64{1, -1} { // what is added comes before what is subtracted
		for i := len(terms) - 1; i > 0; i-- {
			if whole[i]*sign <= 0 {
				continue
			}
			t := formula.Multiply.By(terms[i], whole[i]*sign)
			switch {
			case sum == nil && sign < 0:
				sum = formula.Negate.Of(t)
			case sum == nil:
				sum = t
			case sign < 0:
				sum = formula.Subtract.Of(sum, t)
			default:
				sum = formula.Add.Of(sum, t)
			}
		}
	}
	if sum == nil {
		return formula.Number(whole[0])
	}
	return formula.Plus(sum, whole[0])
}
