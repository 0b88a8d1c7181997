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
)

// credible reports whether a formula that is right on all rows of a split is unlikely to be so by chance.
func (d *discovery) credible(t *formula.Term, s *split) bool {
	switch {
	case t.Cost == 0:
		return true
	case t.Cost <= tinyCost && len(s.fitted) > fewRows:
		return true
	case d.Linear && t.Cost <= plainCost: // a proof will test it
		return true
	}
	return evidence(s.fitted, s.unseen) > bitsPerCost*float64(t.Cost)+spareBits
}

// striking reports whether a formula is worth showing although it fails on a larger row. That takes twice the evidence.
func (d *discovery) striking(t *formula.Term) bool {
	if len(d.Within) <= fewRows || t.Cost > 2*plainCost {
		return false
	}
	return t.Cost <= tinyCost || evidence(d.Within) > 2*bitsPerCost*float64(t.Cost)
}

// evidence is the bits in a plain list of some rows' values: the logarithm of the number of ways to deal those values
// out to the rows. Rows with one value whose items differ only in their order count once.
func evidence(sets ...[]Row) float64 {
	seen := map[uint64]bool{}
	rowsWithValue := map[int64]int{}
	for _, row := range slices.Concat(sets...) {
		key := unorderedHash(row)
		if !seen[key] {
			seen[key] = true
			rowsWithValue[row.Value]++
		}
	}
	bits := logFactorial(len(seen))
	for _, count := range rowsWithValue {
		bits -= logFactorial(count)
	}
	return bits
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
