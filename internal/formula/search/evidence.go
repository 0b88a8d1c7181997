package search

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Among millions of formulas, some will fit a small table by chance. So a formula is believed only if it takes
// clearly fewer bits to write than a plain list of the values that it explains.

const (
	bitsPerCost = 2.5 // about how many bits it takes to pick a formula, for each unit of its cost
	spareBits   = 8   // what a formula has to save
	fewRows     = 8   // so many rows are too few to trust even a tiny formula on sight

	innerBitsPerCost = 2.0 // bitsPerCost, in a problem that another has posed over a few Ints

	// A formula that is not credible is still shown as a guess, if it costs no more than this, and fits so many rows.
	guessCost         = tinyCost + 1
	fewestGuessedRows = 4
)

// RestsOnFew reports whether a formula has been tried on only a handful of values of what it reads: of the Int
// variables, and of the summaries of lists. That is enough if the farthest rows have brought no new values. A few more
// rows are still too few if they say hardly more than the formula does.
func (p *Problem) RestsOnFew(t *formula.Term) bool {
	const (
		handful     = 8
		fewestTests = 30
	)
	var inputs []*formula.Term
	t.Walk(func(part *formula.Term) bool {
		isInput := part.IsSummary() || slices.Contains(p.intVariables(), part)
		if isInput {
			inputs = append(inputs, part)
		}
		return !isInput
	})
	rows := p.allRows()
	if len(rows) < fewestTests && p.evidence(rows) < bitsPerCost*float64(t.Cost)+spareBits/2 && t.Cost > 0 {
		return true
	}
	if p.hasUnseenPeriod(t) {
		return true
	}
	r := p.reduceTo(inputs, len(inputs))
	if r == nil || len(r.allRows()) > handful {
		return false
	}
	return len(rows) < fewestTests || len(r.HeldOut) > 0
}

// hasUnseenPeriod reports whether a formula takes a remainder of some number that, where it matters, has hardly gone
// through three periods, or two if it is a parity. A few small exceptions look just like such a period.
func (p *Problem) hasUnseenPeriod(t *formula.Term) (unseen bool) {
	const manyLarger = 100
	rows := p.allRows()
	claimed := p.Evaluate(t, rows)
	t.Walk(func(part *formula.Term) bool {
		if unseen || !isSmallRemainder(part) || !part.IsClosed() {
			return !unseen
		}
		modulus, _ := part.B.Constant()
		next := formula.Remainder.By(formula.Plus(part.A, 1), modulus)
		shifted := p.Evaluate(t.Replace(map[*formula.Term]*formula.Term{part: next}), rows)
		var mattering []int64
		mostWithin := int64(math.MinInt64)
		for i, n := range p.Evaluate(part.A, rows) {
			if shifted[i] != claimed[i] {
				mattering = append(mattering, n)
			}
			if shifted[i] != claimed[i] && i < len(p.Within) {
				mostWithin = max(mostWithin, n)
			}
		}
		leastSpread := 3*modulus - 2
		if modulus == 2 {
			leastSpread = 3
		}
		if mattering == nil {
			return true
		}
		// A count that many larger rows have not raised is bounded by the game. A length or a variable never is.
		mayBeBounded := part.A.A != nil && part.A.Op != formula.Length && len(p.HeldOut) >= manyLarger
		isBounded := mayBeBounded && slices.Max(mattering) == mostWithin
		unseen = !isBounded && slices.Max(mattering)-slices.Min(mattering) < leastSpread
		return true
	})
	return unseen
}

// MayStepAgain reports whether a formula lists the numbers at which the value changes, ever further apart.
// The next may then be beyond all that can be tested.
func MayStepAgain(t *formula.Term) (may bool) {
	const leastGrowth = 3
	t.Walk(func(part *formula.Term) bool {
		steps := part.Thresholds()
		may = may || len(steps) > 2 && steps[len(steps)-1] >= leastGrowth*steps[len(steps)-2]
		return true
	})
	return may
}

// credible reports whether a formula that is right on all rows of a split is unlikely to be so by chance.
func (s *Search) credible(t *formula.Term, rows *split) bool {
	switch {
	case t.Cost == 0:
		return true
	case t.Cost <= tinyCost && len(rows.fitted) > fewRows:
		return true
	case s.Linear && t.Cost <= plainCost: // a proof will test it
		return true
	case s.saturated:
		return true
	case s.earlierCases > 0: // its rows were picked to suit the search, so the outer problem adds no test
	case s.reduced || s.isPart || s.isCase: // the outer problem tests it too
		return s.evidence(rows.fitted, rows.unseen) > innerBitsPerCost*float64(t.Cost-tinyCost)
	}
	return s.evidence(rows.fitted, rows.unseen) > bitsPerCost*float64(t.Cost)+spareBits
}

// striking reports whether a formula is worth showing although it fails on a larger row. That takes twice the evidence.
func (s *Search) striking(t *formula.Term) bool {
	if len(s.Within) <= fewRows || t.Cost > 2*plainCost {
		return false
	}
	return t.Cost <= tinyCost || s.evidence(s.Within) > 2*bitsPerCost*float64(t.Cost)
}

// evidence is the bits in a plain list of some rows' values: the logarithm of the number of ways to deal those values
// out to the rows. Rows with one value whose items differ only in their order count once, since order often matters
// little. That is not so for strings, grids and permutations, which differ in little else.
func (p *Problem) evidence(sets ...[]Row) float64 {
	const rowsPerUnordered = 16 // lists of small numbers have fewer than this, and permutations have more
	rows := slices.Concat(sets...)
	bits, distinct := bitsOfValues(rows, unorderedHash)
	isOrdered := func(v Variable) bool { return v.Leaf.Sort() != formula.Int && v.Leaf.Sort() != formula.List }
	if !p.Linear && (slices.ContainsFunc(p.Variables, isOrdered) || distinct*rowsPerUnordered < len(rows)) {
		bits, _ = bitsOfValues(rows, func(row Row) uint64 { return hashOfRow(row, p.orderless) })
	}
	return bits
}

// bitsOfValues is the evidence of some rows, of which those with one key count once.
func bitsOfValues(rows []Row, keyOf func(Row) uint64) (bits float64, distinct int) {
	seen := map[uint64]bool{}
	rowsWithValue := map[int64]int{}
	for _, row := range rows {
		key := keyOf(row)
		if !seen[key] {
			seen[key] = true
			rowsWithValue[row.Value]++
		}
	}
	bits = logFactorial(len(seen))
	for _, count := range rowsWithValue {
		bits -= logFactorial(count)
	}
	return bits, len(seen)
}

// unorderedHash hashes a row. It adds up a hash of each item, so the order of a variable's items does not matter.
func unorderedHash(row Row) uint64 {
	hash := uint64(row.Value)
	for v, items := range row.Cells {
		for _, n := range items {
			mixed := (uint64(n) + 1) * hashWeights[v%pageRows]
			hash += (mixed ^ mixed>>29) * hashWeights[0]
		}
	}
	return hash
}

// logFactorial gives the logarithm of n! to base 2.
func logFactorial(n int) float64 {
	ln, _ := math.Lgamma(float64(n + 1))
	return ln / math.Ln2
}

// logFactorials holds logFactorial of every number of rows that a page can have.
var logFactorials = func() (table [pageRows + 1]float64) {
	for n := range table {
		table[n] = logFactorial(n)
	}
	return table
}()
