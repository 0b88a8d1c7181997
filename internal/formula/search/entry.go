package search

import (
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/formula"
)

// entry is a term that an enumerator has listed, with what is known of its values on the sample. A constant is never
// listed, but has an entry all the same when it is the operand of a constantStep.
type entry struct {
	term   *formula.Term
	hash   uint64 // of its values; 0 for a constant
	size   int64  // about the largest magnitude of a value, to within a factor of two
	signed bool   // some value is negative
	role   role
	values []int64 // nil if they are worked out again from a and b, to save memory
	narrow []int32 // an adopted feature's values, in place of those
	a, b   *entry  // its operands; a leaf has none, and a function of one Int only a
}

func (e *entry) isLeaf() bool     { return e.a == nil }
func (e *entry) isConstant() bool { return e.hash == 0 }

// isByConstant reports whether the entry applies some operation to another entry and a constant.
func (e *entry) isByConstant(op *formula.Op) bool {
	return e.term.Op == op && e.b != nil && e.b.isConstant()
}

// isShifted reports whether the entry is another, plus or minus a constant.
func (e *entry) isShifted() bool {
	return e.isByConstant(formula.Add) || e.isByConstant(formula.Subtract)
}

// sampleValues gives the term's values on the sample. They must not be changed.
func (e *entry) sampleValues() []int64 {
	if e.values != nil {
		return e.values
	}
	if e.narrow != nil {
		return widened(make([]int64, pageRows), e.narrow)
	}
	a := e.a.sampleValues()
	b := a
	if e.b != nil {
		b = e.b.sampleValues()
	}
	values := make([]int64, pageRows)
	e.term.Op.Apply(values, a, b)
	return values
}

// widened fills a page's column with some narrow values.
func widened(column []int64, narrow []int32) []int64 {
	for row := range column {
		column[row] = int64(narrow[row])
	}
	return column
}

// hashWeights has a random odd number for each row of a page. They are the same on every run.
var hashWeights = func() (weights [pageRows]uint64) {
	random := rand.New(rand.NewPCG(2, 3))
	for i := range weights {
		weights[i] = random.Uint64() | 1
	}
	return weights
}()

// hashOf hashes a page's column as a weighted sum. That is linear: the hash of a sum or a difference of two columns is
// the sum or the difference of their hashes, and so is known without working the column out.
func hashOf(values []int64) (hash uint64) {
	for i, n := range values[:pageRows] {
		hash += uint64(n) * hashWeights[i]
	}
	return hash
}

var hashOfOnes = hashOf(ones)

// hashOfConstant gives the hash of the column that is n on every row.
func hashOfConstant(n int64) uint64 { return uint64(n) * hashOfOnes }
