package search

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
)

// A score is often a total that play hardly changes, such as sum(a) - sum(b), and a correction that is the real puzzle.
// The total hides the correction from every method, since no two rows have the same. So the total that leaves the
// plainest values is taken off, and what is left gets a search of its own.

// offset is a total, and the search for the correction: the value is total + scale * correction.
type offset struct {
	*Search
	total *formula.Term
	scale int64
}

// weighted is a feature of a pool, times a small number.
type weighted struct {
	pooled
	weight int64
}

// findOffset gives the offset that explains much of the values, or nil if none does.
func (s *Search) findOffset(p *pool) *offset {
	const (
		mostPaired = 10
		mostLeft   = 0.75 // of the bits that the values take
	)
	rows := firstOf(p.rows, fittedRows)
	whole := bitsLeft(rows)
	var best []weighted
	least := mostLeft * whole
	try := func(parts ...weighted) {
		if bits := bitsLeft(rows, parts...); bits < least {
			best, least = parts, bits
		}
	}
	totals := totalsOf(p)
	for i, first := range totals {
		try(first)
		if i < mostPaired*len(offsetWeights) {
			for _, second := range totals[:i] {
				try(second, first)
			}
		}
	}
	if best == nil {
		return nil
	}
	terms, weights := []*formula.Term{nil}, []uint64{0}
	for _, part := range best {
		terms, weights = append(terms, part.term), append(weights, toResidue(part.weight))
	}
	return s.offsetBy(weightedSum(terms, weights, 1))
}

var offsetWeights = []int64{1, -1, 2, -2}

// totalsOf gives the features that add something up over a list, each with each of offsetWeights.
func totalsOf(p *pool) (totals []weighted) {
	for _, feature := range p.features {
		if op := feature.term.Op; op != formula.Sum && op != formula.Length {
			continue
		}
		for _, weight := range offsetWeights {
			totals = append(totals, weighted{feature, weight})
		}
	}
	return totals
}

// bitsLeft is what it takes to name some features, and to list what they leave of a pool's first values.
func bitsLeft(rows []Row, parts ...weighted) (bits float64) {
	counts := map[int64]float64{}
	for i, row := range rows {
		left := row.Value
		for _, part := range parts {
			left -= part.weight * int64(part.first[i])
		}
		counts[left]++
	}
	for _, count := range counts {
		bits -= count * math.Log2(count/float64(len(rows)))
	}
	for _, part := range parts {
		bits += 2 * bitsPerCost * float64(part.term.Cost)
	}
	return math.Round(bits) // the order of the sum changes its last digits
}

// offsetBy poses what a total leaves of the values, in lowest terms. It may give nil.
func (s *Search) offsetBy(total *formula.Term) *offset {
	if total == nil {
		return nil
	}
	left := s.Problem
	left.Hint, left.isCase = nil, true
	sets := []*[]Row{&left.Within, &left.Beyond, &left.HeldOut}
	var scale, highest int64
	for _, rows := range sets {
		*rows = slices.Clone(*rows)
		for i, n := range s.Evaluate(total, *rows) {
			if n == NoValue {
				return nil
			}
			(*rows)[i].Value -= n
			scale, highest = numbers.Gcd(scale, (*rows)[i].Value), max(highest, (*rows)[i].Value)
		}
	}
	if scale == 0 {
		return nil // a weighted sum has said all
	}
	if highest == 0 {
		scale = -scale
	}
	for _, rows := range sets {
		for i := range *rows {
			(*rows)[i].Value /= scale
		}
	}
	return &offset{Search: New(left), total: total, scale: scale}
}

// searchOffset searches for the correction, up to some level of effort.
func (s *Search) searchOffset(level int) {
	o := s.offset
	if o == nil || s.survivor != nil {
		return
	}
	o.bound = min(o.bound, s.bound-o.total.Cost)
	o.deepenTo(s.ctx, level)
	switch {
	case o.survivor != nil && o.scale > 0:
		s.consider(formula.Add.Of(o.total, formula.Multiply.By(o.survivor, o.scale)))
	case o.survivor != nil:
		s.consider(formula.Subtract.Of(o.total, formula.Multiply.By(o.survivor, -o.scale)))
	}
}
