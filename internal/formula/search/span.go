package search

import (
	"math/rand/v2"
	"slices"
)

// prime is the modulus of the linear algebra. The product of two residues fits in a word.
const prime = 1<<31 - 1

func toResidue(n int64) uint64 { return uint64(residue(n, prime)) }

// fromResidue gives the number nearest to 0 that has a residue.
func fromResidue(r uint64) int64 {
	if r > prime/2 {
		return int64(r) - prime
	}
	return int64(r)
}

// inverse uses Fermat's little theorem.
func inverse(r uint64) uint64 {
	result := uint64(1)
	for exponent := prime - 2; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result = result * r % prime
		}
		r = r * r % prime
	}
	return result
}

// folded gives a number with the same residue as a product, that leaves room for a sum of many.
func folded(product uint64) uint64 { return product&prime + product>>31 }

func dot(a, b []uint64) (sum uint64) {
	for i, r := range a {
		sum += folded(r * b[i])
	}
	return sum % prime
}

// mostColumns is the most that a span holds.
const mostColumns = 48

// span is all linear combinations of some independent columns.
//
// It holds them in reduced echelon form: each vector is 1 at its own pivot, and 0 at those of the others. After its
// rows, a vector has the weights by which the columns combine to it.
type span struct {
	rows    int
	vectors [][]uint64
	pivots  []int
}

func (s *span) clone() *span {
	copied := &span{rows: s.rows, pivots: slices.Clone(s.pivots)}
	for _, v := range s.vectors {
		copied.vectors = append(copied.vectors, slices.Clone(v))
	}
	return copied
}

// eliminate subtracts from v the multiple of a vector that makes it 0 at that vector's pivot.
func eliminate(v, vector []uint64, pivot int) {
	if v[pivot] == 0 {
		return
	}
	factor := prime - v[pivot]
	for i, r := range vector {
		v[i] = (v[i] + factor*r) % prime
	}
}

// remainderOf gives what the span leaves of a column, and the first row at which that is not 0, or -1.
func (s *span) remainderOf(column []uint64) (rest []uint64, pivot int) {
	rest = slices.Concat(column, make([]uint64, mostColumns))
	for i, vector := range s.vectors {
		eliminate(rest, vector, s.pivots[i])
	}
	return rest, slices.IndexFunc(rest[:s.rows], func(r uint64) bool { return r != 0 })
}

// add adds a column, and reports whether that made the span larger. If not, the column is left out.
func (s *span) add(column []uint64) bool {
	rest, pivot := s.remainderOf(column)
	if pivot < 0 {
		return false
	}
	rest[s.rows+len(s.vectors)] = 1
	scale := inverse(rest[pivot])
	for i := range rest {
		rest[i] = rest[i] * scale % prime
	}
	for _, vector := range s.vectors {
		eliminate(vector, rest, pivot)
	}
	s.vectors = append(s.vectors, rest)
	s.pivots = append(s.pivots, pivot)
	return true
}

// weightsOf gives the weights by which the columns combine to another, or nil if the span lacks that.
func (s *span) weightsOf(column []uint64) []uint64 {
	rest, pivot := s.remainderOf(column)
	if pivot >= 0 {
		return nil
	}
	weights := rest[s.rows:]
	for i, r := range weights {
		weights[i] = (prime - r) % prime
	}
	return weights
}

// randomAnnihilator gives a random vector whose dot product with everything in the span is 0.
func (s *span) randomAnnihilator(random *rand.Rand) []uint64 {
	w := make([]uint64, s.rows)
	for i := range w {
		w[i] = random.Uint64N(prime)
	}
	for i, vector := range s.vectors {
		w[s.pivots[i]] = (w[s.pivots[i]] + prime - dot(w, vector)) % prime
	}
	return w
}
