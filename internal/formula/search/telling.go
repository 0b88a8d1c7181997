package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A formula is best tested where it is likeliest to be wrong. That can be told without knowing any value: where another
// formula that fits the table says otherwise, where it has no value, and where its conditions combine in a new way.

// Telling picks the rows that would test a formula hardest, from some whose values are not known. Those must start
// with the smallest, and so does the result.
func (p *Problem) Telling(found Finding, candidates []Row) (picked []Row) {
	const (
		perRival   = 4
		perNovelty = 2
	)
	chosen := make([]bool, len(candidates))
	// pick takes the first few rows that pass a test.
	pick := func(count int, passes func(i int) bool) {
		for i := 0; i < len(candidates) && count > 0; i++ {
			if passes(i) {
				chosen[i] = true
				count--
			}
		}
	}
	claimed := p.Evaluate(found.Formula, candidates)
	pick(perRival, func(i int) bool { return claimed[i] == NoValue })
	for _, rival := range p.Rivals(found) {
		other := p.Evaluate(rival, candidates)
		pick(perRival, func(i int) bool { return other[i] != claimed[i] })
	}
	for _, signatureOf := range p.signatures(found.Formula) {
		seen := map[uint64]int{}
		for _, signature := range signatureOf(p.allRows()) {
			seen[signature] = perNovelty
		}
		for i, signature := range signatureOf(candidates) {
			if seen[signature] < perNovelty {
				seen[signature]++
				chosen[i] = true
			}
		}
	}
	for i, row := range candidates {
		if chosen[i] {
			picked = append(picked, row)
		}
	}
	return picked
}

// Rivals gives some formulas that fit the table as well as the one that was found.
func (p *Problem) Rivals(found Finding) []*formula.Term {
	const mostRivals = 24
	return firstOf(slices.Concat(found.Rivals, p.fittingVariants(found.Formula)), mostRivals)
}

// NoValue is what Evaluate gives for a row on which a term has none.
const NoValue = -1 << 63

// Evaluate gives a term's value on each row.
func (p *Problem) Evaluate(t *formula.Term, rows []Row) []int64 {
	if len(rows) == 0 {
		return nil
	}
	if values := p.frame(rows).Ints(t); values != nil {
		return values
	}
	if len(rows) == 1 {
		return []int64{NoValue}
	}
	half := len(rows) / 2
	return slices.Concat(p.Evaluate(t, rows[:half]), p.Evaluate(t, rows[half:]))
}

// fittingVariants gives the formulas that differ from one in a single constant, or by a single condition that they
// leave out, and that fit the table as well.
func (p *Problem) fittingVariants(t *formula.Term) (variants []*formula.Term) {
	rows := p.allRows()
	try := func(part, other *formula.Term) {
		variant := t.Replace(map[*formula.Term]*formula.Term{part: other})
		if p.wrongRows(variant, rows, 1) == nil {
			variants = append(variants, variant)
		}
	}
	t.Walk(func(part *formula.Term) bool {
		n, isConstant := part.Constant()
		switch {
		case isConstant && part.Sort() == formula.Int:
			try(part, formula.Number(n+1))
			try(part, formula.Number(n-1))
		case part.Sort() == formula.Bool && part != t:
			try(part, formula.True)
			try(part, formula.False)
		}
		return true
	})
	return variants
}

// signatures gives the ways in which a row may be of a new kind for a formula: by which of its conditions hold, and
// by the value of each of its summaries, as long as that is small.
func (p *Problem) signatures(t *formula.Term) (ways []func([]Row) []uint64) {
	const largestNovel = 24
	signatureBy := func(terms ...*formula.Term) func([]Row) []uint64 {
		return func(rows []Row) []uint64 {
			hashes := make([]uint64, len(rows))
			for _, term := range terms {
				for i, value := range p.Evaluate(term, rows) {
					hashes[i] = mix(hashes[i], min(max(value, -largestNovel), largestNovel))
				}
			}
			return hashes
		}
	}
	var conditions []*formula.Term
	t.Walk(func(part *formula.Term) bool {
		if part.Sort() == formula.Bool && part.IsClosed() {
			conditions = append(conditions, part)
		}
		if part.IsSummary() && part.IsClosed() {
			ways = append(ways, signatureBy(part))
		}
		// One item that passes a test may have stood for many.
		if (part.Op == formula.Any || part.Op == formula.All) && part.IsClosed() {
			passing := formula.Sum.Of(part.A)
			ways = append(ways, signatureBy(passing), signatureBy(formula.Subtract.Of(formula.Length.Of(part.A), passing)))
		}
		return true
	})
	return append(ways, signatureBy(conditions...))
}
