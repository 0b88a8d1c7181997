package search

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// atom is one simple test of a term. It stands for its opposite too, which costs the same and is not listed.
// There are millions, so an atom is kept small, and is made into a term only when it is needed.
type atom struct {
	holds  rowSet // the rows of the sample on which it is true
	term   *formula.Term
	kind   atomKind
	number int32 // what the term is compared with
	cost   int32
}

type atomKind uint8

const (
	isTrue   atomKind = iota // the term is a Bool itself
	isEqual                  // term == number
	isAtMost                 // term <= number
	isEven                   // term % 2 == 0
)

// condition gives the atom as a term if wanted is true, and otherwise its opposite.
func (a *atom) condition(wanted bool) *formula.Term {
	t := a.term
	switch a.kind {
	case isEqual:
		t = formula.Compare(formula.Equal, t, int64(a.number))
	case isAtMost:
		t = formula.Compare(formula.AtMost, t, int64(a.number))
	case isEven:
		t = formula.Compare(formula.Equal, formula.Remainder.By(t, 2), 0)
	}
	if !wanted {
		t = formula.Not(t)
	}
	return t.Costing(int(a.cost))
}

// cheaperThan gives the atoms that cost less than a bound, of a list that starts with the cheapest.
func cheaperThan(list []atom, bound int) []atom {
	end, _ := slices.BinarySearchFunc(list, bound, func(a atom, bound int) int {
		return cmp.Compare(int(a.cost), bound)
	})
	return list[:end]
}

// atomSet collects atoms. It takes one only if no other divides the sample in the same way at no more cost.
type atomSet struct {
	byCost [mostCost][]atom
	costs  map[uint64]int32 // the least cost so far, by fingerprint
	terms  int              // how many terms have been tested
	linear bool             // see Problem.Linear
}

func newAtomSet(linear bool) *atomSet { return &atomSet{costs: map[uint64]int32{}, linear: linear} }

// list gives the atoms from the cheapest.
func (s *atomSet) list() []atom { return slices.Concat(s.byCost[:]...) }

// add considers a test of a term, which costs testCost more than the term does.
func (s *atomSet) add(holds rowSet, t *formula.Term, kind atomKind, number int64, testCost int) {
	fingerprint := holds.fingerprint()
	cost := int32(t.Cost + testCost)
	isConstant := fingerprint == 0
	numberFits := int64(int32(number)) == number
	if isConstant || !numberFits || cost >= mostCost {
		return
	}
	if known, found := s.costs[fingerprint]; found && known <= cost {
		return
	}
	s.costs[fingerprint] = cost
	s.byCost[cost] = append(s.byCost[cost], atom{holds: holds, term: t, kind: kind, number: int32(number), cost: cost})
}

// addTestsOf adds the atoms of a term, given its values on the sample. The first and cheapest terms get more tests.
func (s *atomSet) addTestsOf(t *formula.Term, values []int64) {
	const (
		cheapCost           = 5
		termsWithNumbers    = 400
		termsWithProperties = 1500
	)
	s.addCommonTests(t, values)
	s.terms++
	if t.Cost > cheapCost {
		return
	}
	if s.terms <= termsWithNumbers {
		s.addComparisons(t, values)
	}
	if s.terms <= termsWithProperties {
		s.addProperties(t, values)
	}
}

// The common tests see a value clamped to this range: -2 stands for all that are lower too, and 3 for all higher.
const (
	lowestClass  = -2
	highestClass = 3
	classCount   = highestClass - lowestClass + 1
)

// comparison is a number to compare a term with, and what that adds to the term's cost.
type comparison struct {
	number int64
	cost   int
}

var (
	commonEqual = [...]comparison{{0, 0}, {1, 1}, {2, 1}, {-1, 1}}
	// These go up from lowestClass, one by one.
	commonAtMost = [...]comparison{{-2, 2}, {-1, 0}, {0, 0}, {1, 1}, {2, 2}}
)

// addCommonTests compares a term with the numbers near 0, and tests whether it is even. Every term gets these tests,
// so one pass without branches sorts the rows for them all.
func (s *atomSet) addCommonTests(t *formula.Term, values []int64) {
	const evenCost = 1
	var classes [classCount]rowSet
	var even rowSet
	for w := range even {
		var classWords [classCount]uint64
		var oddWord uint64
		for i, n := range values[wordRows*w : wordRows*w+wordRows] {
			bit := i & (wordRows - 1) // the same as i, but the compiler now knows that the shifts are in range
			class := min(max(n, lowestClass), highestClass) - lowestClass
			classWords[class] |= 1 << bit
			oddWord |= uint64(n&1) << bit
		}
		for class, word := range classWords {
			classes[class][w] = word
		}
		even[w] = ^oddWord
	}

	for _, c := range commonEqual {
		s.add(classes[c.number-lowestClass], t, isEqual, c.number, c.cost)
	}
	var atMost rowSet
	for _, c := range commonAtMost {
		atMost = atMost.or(classes[c.number-lowestClass])
		s.add(atMost, t, isAtMost, c.number, c.cost)
	}
	s.add(even, t, isEven, 0, evenCost)
}

// addComparisons compares a term with the least values that it takes. Only the shortest terms get large numbers.
func (s *atomSet) addComparisons(t *formula.Term, values []int64) {
	const (
		shortestCost    = 2
		lowest, highest = -4, 9 // for the other terms
		mostNumbers     = 64
		leastTestCost   = 2
	)
	numbers := slices.Compact(slices.Sorted(slices.Values(values)))
	if t.Cost > shortestCost {
		numbers = slices.DeleteFunc(numbers, func(n int64) bool { return n < lowest || n > highest })
	}
	if len(numbers) == 0 {
		return
	}
	var atMost rowSet
	for row, n := range values {
		if n < numbers[0] {
			atMost.add(row)
		}
	}
	for _, n := range firstOf(numbers, mostNumbers) {
		equal := agreeing(values, slices.Repeat([]int64{n}, pageRows))
		atMost = atMost.or(equal)
		testCost := max(formula.Number(n).Cost, leastTestCost)
		s.add(equal, t, isEqual, n, testCost)
		s.add(atMost, t, isAtMost, n, testCost)
	}
}

// addProperties tests whether a term is a prime, a square and so on.
func (s *atomSet) addProperties(t *formula.Term, values []int64) {
	const slowToFactor = 1 << 24
	if slices.Max(values) >= slowToFactor || isSmallSummary(t, slices.Max(values)) {
		return
	}
	results := make([]int64, pageRows)
	for _, test := range formula.Tests {
		if s.linear && !test.IsLinear(t, nil) {
			continue
		}
		if test.Apply(results, values, values) {
			s.add(trueRows(results), test.Of(t), isTrue, 0, 0)
		}
	}
}
