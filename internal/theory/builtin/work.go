package builtin

import (
	"math"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A theory's Work does two jobs. It checks the theory's conditions, and there it must be exact. It also guesses the
// cost of a search, which only decides who answers. So the factors in those guesses are rough.

const (
	// Outside is the Work of a position that leaves a theory's conditions.
	Outside = -1
	// QuickWork is the most Work that a search does in a fraction of a second.
	// Up to there it is preferred, as it finds the remoteness too.
	QuickWork = 3e7
	// positionWork is what a position costs beside its moves.
	positionWork = 50
)

// anyCount lets a position have any number of arguments.
const anyCount = 0

// sizesOf reads a position of so many natural numbers, roughly. It reports false for any other position.
func sizesOf(p Position, count int) (sizes []float64, ok bool) {
	const largest = 1e100 // so that a size is finite, and 0 times it is 0
	if count != anyCount && len(p) != count {
		return nil, false
	}
	sizes = make([]float64, len(p))
	for i, v := range p {
		if !isNatural(v) {
			return nil, false
		}
		size, _ := v.BigInt().Float64()
		sizes[i] = min(size, largest)
	}
	return sizes, true
}

func isNatural(v eval.Value) bool { return v.IsInteger() && eval.Sign(v) >= 0 }

// overNaturals makes a Work function for positions of so many natural numbers.
func overNaturals(count int, work func(sizes []float64) float64) func(Position) float64 {
	return func(p Position) float64 {
		sizes, ok := sizesOf(p, count)
		if !ok {
			return Outside
		}
		return work(sizes)
	}
}

const decimalDigits = "0123456789"

// overText makes a Work function for positions that start with a string of some letters.
func overText(alphabet string, work func(string) float64) func(Position) float64 {
	return func(p Position) float64 {
		if p[0].Kind() != eval.KindStr || strings.Trim(p[0].Str(), alphabet) != "" {
			return Outside
		}
		return work(p[0].Str())
	}
}

// positionsWithin counts the positions in which no heap is larger than it is in a given one.
func positionsWithin(sizes []float64) float64 {
	positions := 1.0
	for _, size := range sizes {
		positions *= size + 1
	}
	return positions
}

func sum(sizes []float64) (total float64) {
	for _, size := range sizes {
		total += size
	}
	return total
}

func power(base float64, exponent int) float64 { return math.Pow(base, float64(exponent)) }
