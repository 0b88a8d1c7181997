package search

import (
	"maps"
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/formula"
)

// bodies are the short things that a comprehension can say of an item, such as x % 3 or x == max(list).
//
// They are listed once for all views, over placeholders. Term.Replace then puts in what those mean for one view.
type bodies struct {
	ints  []*formula.Term // the bodies that are Ints
	tests []*formula.Term // those that are Bools

	// The placeholders.
	item, place         *formula.Term
	least, most, length *formula.Term                   // of the whole list
	variables           map[*formula.Term]*formula.Term // for the problem's Ints, which they lead to
}

// meaningsFor leads from each placeholder to what it means in a comprehension over a view.
func (b *bodies) meaningsFor(v view, place *formula.Term) map[*formula.Term]*formula.Term {
	meanings := map[*formula.Term]*formula.Term{
		b.item:   v.item,
		b.place:  place,
		b.least:  formula.Least.Of(v.Term),
		b.most:   formula.Most.Of(v.Term),
		b.length: formula.Length.Of(v.Term),
	}
	maps.Copy(meanings, b.variables)
	return meanings
}

// listBodies lists the bodies with an enumerator of their own, which tells them apart on random numbers.
func (f *fit) listBodies() *bodies {
	const (
		mostBodies   = 2000
		mostBodyCost = 5
	)
	sample := newRandomSample()
	b := &bodies{variables: map[*formula.Term]*formula.Term{}}
	b.item = sample.addLeaf(1)
	b.place = sample.addLeaf(2)
	b.least = sample.addLeaf(3)
	b.most = sample.addLeaf(3)
	b.length = sample.addLeaf(3)
	// If all variables are Ints, the only lists are tuples of them, and they are the items.
	if ints := f.intVariables(); len(ints) < len(f.Variables) {
		for _, variable := range ints {
			b.variables[sample.addLeaf(1)] = variable
		}
	}

	en := newEnumerator(sample.frame, sample.leaves, f.Constants)
	en.list(f.ctx, mostBodies, mostBodyCost, func(e *entry, _ []int64) {
		if !e.term.Uses(b.item) {
			return
		}
		if e.term != b.item {
			b.ints = append(b.ints, e.term)
		}
		b.addTestsOf(e.term)
	})
	for _, test := range formula.Tests {
		b.tests = append(b.tests, test.Of(b.item))
	}
	return b
}

// addTestsOf compares a term with 0, 1 and 2.
func (b *bodies) addTestsOf(t *formula.Term) {
	const (
		leastTestCost = 2
		mostTestCost  = 4
	)
	for n := range int64(3) {
		cost := max(t.Cost, leastTestCost)
		if n == 2 {
			cost++
		}
		// x - y == 0 is written x == y, and so is shorter than it counts.
		comparesTwoTerms := t.Op == formula.Subtract && n == 0
		if cost > mostTestCost && !comparesTwoTerms {
			continue
		}
		b.tests = append(b.tests, formula.Compare(formula.Equal, t, n).Costing(cost))
		// For a small remainder, <= 0 and <= 2 mostly say what some == does.
		if t.Op != formula.Remainder || n == 1 {
			atMost := formula.Compare(formula.AtMost, t, n)
			b.tests = append(b.tests, atMost.Costing(cost), formula.Not(atMost).Costing(cost))
		}
	}
}

// randomSample is a page of random positive numbers, with a leaf that reads each column. It is the same on every run.
type randomSample struct {
	frame  *formula.Frame
	leaves []*formula.Term
	random *rand.Rand
}

func newRandomSample() *randomSample {
	return &randomSample{frame: &formula.Frame{Rows: pageRows}, random: rand.New(rand.NewPCG(4, 5))}
}

// addLeaf adds a column, and gives its leaf, which has some cost.
func (s *randomSample) addLeaf(cost int) *formula.Term {
	var column formula.Column
	for row := range pageRows {
		// The rows go up to 4, 8, ... 128 in turn, so that some have equal numbers and some have large ones.
		largest := int64(4) << (row % 6)
		column.Items = append(column.Items, 1+s.random.Int64N(largest))
	}
	leaf := formula.Variable("", formula.Int, len(s.leaves), true).Costing(cost)
	s.frame.Columns = append(s.frame.Columns, column)
	s.leaves = append(s.leaves, leaf)
	return leaf
}
