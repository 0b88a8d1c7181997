package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// atom is one test of a term. Its opposite is not listed.
type atom struct {
	holds  rowSet
	term   *formula.Term
	test   *formula.Op // Equal or AtMost; Remainder for being even; nil if the term is a Bool
	number int32
	cost   int32
}

// condition gives the atom, or its opposite, as a term.
func (a *atom) condition(wanted bool) *formula.Term {
	t := a.term
	if a.test == formula.Remainder {
		t = formula.Compare(formula.Equal, formula.Remainder.By(t, 2), 0)
	} else if a.test != nil {
		t = formula.Compare(a.test, t, int64(a.number))
	}
	if !wanted {
		t = formula.Not(t)
	}
	return t.Costing(int(a.cost))
}

// atoms collects the distinct ways in which tests divide the sample.
type atoms struct {
	byCost [mostCost][]atom
	costs  map[uint64]int32 // by fingerprint
	terms  int
	linear bool
}

// fingerprint is the same for a set and its opposite.
func (s rowSet) fingerprint() uint64 {
	flip := -(s[0] & 1)
	var hash uint64
	for w, word := range s {
		hash = (hash ^ hash>>29 ^ word ^ flip) * weights[w]
	}
	return hash ^ hash>>32
}

func (c *atoms) add(holds rowSet, t *formula.Term, test *formula.Op, number int64, extra int) {
	key, cost := holds.fingerprint(), int32(t.Cost+extra)
	if known, found := c.costs[key]; key == 0 || found && known <= cost || cost >= mostCost || int64(int32(number)) != number {
		return
	}
	c.costs[key], c.byCost[cost] = cost, append(c.byCost[cost], atom{holds, t, test, int32(number), cost})
}

// The first so many terms are tested against more numbers, and for their properties.
const (
	closelyTested  = 400
	propertyTested = 1500
)

// test adds the atoms of a term.
func (c *atoms) test(t *formula.Term, values []int64) {
	// Rows by value: below -1, then each of -1 to 2, and then above.
	var classes [6]rowSet
	var even rowSet
	for w := range even {
		var words [6]uint64
		var odd uint64
		for i, n := range values[64*w : 64*w+64] {
			words[min(max(n, -2), 3)+2] |= 1 << (i & 63)
			odd |= uint64(n&1) << (i & 63)
		}
		for class, word := range words {
			classes[class][w] = word
		}
		even[w] = ^odd
	}
	extras := [...]int{2, 1, 0, 1, 1}
	for _, n := range [...]int64{0, 1, 2, -1} {
		c.add(classes[n+2], t, formula.Equal, n, extras[n+2])
	}
	var upTo rowSet
	for class, extra := range [...]int{2, 0, 0, 1, 2} {
		upTo = upTo.xor(classes[class])
		c.add(upTo, t, formula.AtMost, int64(class-2), extra)
	}
	c.add(even, t, formula.Remainder, 0, 1)
	if c.terms++; c.terms <= closelyTested && t.Cost <= 5 {
		c.testClosely(t, values)
	}
	for i := 0; i < len(formula.Tests) && c.terms <= propertyTested && t.Cost <= 5; i++ {
		if out := make([]int64, pageRows); slices.Max(values) < 1<<24 && (!c.linear || formula.Tests[i].IsLinear(t, nil)) && formula.Tests[i].Apply(out, values, values) {
			c.add(holding(out), formula.Tests[i].Of(t), nil, 0, 0)
		}
	}
}

func (c *atoms) testClosely(t *formula.Term, values []int64) {
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	if t.Cost > 2 {
		distinct = slices.DeleteFunc(distinct, func(n int64) bool { return n < -4 || n > 9 })
	}
	var upTo rowSet
	for i, n := range values {
		if len(distinct) > 0 && n < distinct[0] {
			upTo[i>>6] |= 1 << (i & 63)
		}
	}
	for _, n := range distinct[:min(len(distinct), 64)] {
		equal, extra := agreeing(values, slices.Repeat([]int64{n}, pageRows)), max(formula.Number(n).Cost, 2)
		upTo = upTo.xor(equal)
		c.add(equal, t, formula.Equal, n, extra)
		c.add(upTo, t, formula.AtMost, n, extra)
	}
}

// list gives the atoms from the cheapest.
func (c *atoms) list() []atom { return slices.Concat(c.byCost[:]...) }

// equations finds pairs of terms that differ by a constant on all of some rows.
// Their equation is an atom twice as long as any that the bank holds.
type equations struct {
	weights [pageRows]uint64 // 0 for the other rows
	total   uint64
	row     int // one of them
	first   map[uint64]*entry
}

func newEquations(rows rowSet) *equations {
	q := &equations{first: map[uint64]*entry{}}
	for q.row = range rows.all {
		q.weights[q.row], q.total = weights[q.row], q.total+weights[q.row]
	}
	return q
}

func (q *equations) add(e *entry, values []int64, to *atoms) {
	hash := -uint64(values[q.row]) * q.total
	for i, n := range values[:pageRows] {
		hash += uint64(n) * q.weights[i]
	}
	other := q.first[hash]
	if other == nil && hash != 0 {
		q.first[hash] = e
	} else if other != nil {
		theirs := other.load()
		gap, holds := values[q.row]-theirs[q.row], rowSet{}
		for i, n := range values {
			if n-theirs[i] == gap {
				holds[i>>6] |= 1 << (i & 63)
			}
		}
		if _, known := to.costs[holds.fingerprint()]; !known {
			to.add(holds, formula.Subtract.Of(other.term, e.term), formula.Equal, -gap, formula.Number(gap).Cost)
		}
	}
}
