package search

import "github.com/grundy-dev/grundy/internal/formula"

// equationFinder finds pairs of terms that differ by a constant on all of some rows, such as the losing ones. Their
// equation is an atom that may be twice as long as any listed term.
//
// It does not try every pair. It shifts each term so that it is 0 on one of the rows, and hashes its values on them
// all. Two terms differ by a constant there just if they are then the same.
type equationFinder struct {
	weights     [pageRows]uint64 // hashWeights for the rows, and 0 for the others
	totalWeight uint64
	baseRow     int               // the row on which terms are shifted to 0
	firstByHash map[uint64]*entry // the first term with each hash, which is the cheapest
}

func newEquationFinder(rows rowSet) *equationFinder {
	q := &equationFinder{firstByHash: map[uint64]*entry{}}
	for row := range rows.all {
		q.weights[row] = hashWeights[row]
		q.totalWeight += hashWeights[row]
		q.baseRow = row
	}
	return q
}

// add takes the next term and its values. If it pairs with an earlier one, their equation goes into a set of atoms.
func (q *equationFinder) add(e *entry, values []int64, to *atomSet) {
	// The hash is linear, so the shift can be taken off all at once.
	hash := -uint64(values[q.baseRow]) * q.totalWeight
	for row, n := range values[:pageRows] {
		hash += uint64(n) * q.weights[row]
	}
	if hash == 0 {
		return // the term is constant on the rows, and needs no second term to say so
	}
	earlier := q.firstByHash[hash]
	if earlier == nil {
		q.firstByHash[hash] = e
		return
	}

	earlierValues := earlier.sampleValues()
	gap := values[q.baseRow] - earlierValues[q.baseRow]
	var holds rowSet
	for row, n := range values {
		if n-earlierValues[row] == gap {
			holds.add(row)
		}
	}
	if _, known := to.costs[holds.fingerprint()]; !known {
		to.add(holds, formula.Subtract.Of(earlier.term, e.term), isEqual, -gap, formula.Number(gap).Cost)
	}
}
