package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The features of a position are the terms that the enumerator starts from: its Int variables, and the ways to sum up
// each view as an Int. Many are given a lower cost than their parts add up to, since a reader takes them in as one.

// features lists the features of the variables and of some views.
func (f *fit) features(views []view) []*formula.Term {
	features := f.featuresAt(f.level, views)
	if f.Linear {
		return features
	}
	if !f.hasOnlyInts() {
		features = append(features, f.readSources(f.sample().Frame).wideFeatures(false).core...)
	}
	return f.withoutOrdered(append(features, f.idioms()...), f.sample().rows)
}

// featuresAt lists those that some level of effort allows, without what reasoning and the mentions add.
func (f *fit) featuresAt(level int, views []view) []*formula.Term {
	s := &featureSet{terms: f.intVariables(), level: level, mostCost: 5 + level}
	if len(views) > 0 {
		bodies := f.listBodies()
		for _, v := range views {
			isPair := len(v.parts) == 2 // the enumerator finds all that can be said of two Ints
			if v.Sort() == formula.Text {
				s.addText(v)
			} else if !isPair {
				s.addList(v)
				s.addComprehensions(v, bodies, f.placeLeaf())
				s.addResidueCounts(v)
			}
		}
	}
	if ints := f.intVariables(); len(ints) >= 2 && !f.reduced {
		s.addWythoff(ints[0], ints[1])
	}
	if f.Linear {
		return slices.DeleteFunc(s.terms, func(t *formula.Term) bool { return !t.IsLinear() })
	}
	return s.terms
}

// featureSet gathers features up to a cost.
type featureSet struct {
	terms    []*formula.Term
	level    int // of effort
	mostCost int
}

// add adds the terms that are cheap enough. A Bool becomes 0 or 1.
func (s *featureSet) add(terms ...*formula.Term) {
	for _, t := range terms {
		if t.Sort() == formula.Bool {
			t = formula.Count.Of(t).Costing(t.Cost)
		}
		if t.Cost <= s.mostCost {
			s.terms = append(s.terms, t)
		}
	}
}

// addEach adds what each of some operations makes of a term.
func (s *featureSet) addEach(t *formula.Term, ops ...*formula.Op) {
	for _, op := range ops {
		s.add(op.Of(t))
	}
}

// addComparisons compares each two of some features of one kind, such as the counts of two letters. Whoever has read
// one has nearly read the other, so the pair costs little more than one does.
func (s *featureSet) addComparisons(alike ...*formula.Term) {
	for i, a := range alike {
		for _, b := range alike[i+1:] {
			cost := max(a.Cost, b.Cost) + 2
			if cost > s.mostCost+1 {
				continue
			}
			for _, op := range []*formula.Op{formula.Subtract, formula.Min, formula.Distance} {
				s.terms = append(s.terms, op.Of(a, b).Costing(cost))
			}
		}
	}
}

// addWythoff adds the smaller heap of the k-th losing pair in Wythoff's game and its kin. In the game where the heaps
// of that pair differ by step * k, it is k * (2 - step + √(step² + 4)) / 2, rounded down.
func (s *featureSet) addWythoff(a, b *formula.Term) {
	const (
		largestStep = 5
		wythoffCost = 5
	)
	for step := int64(1); step <= largestStep; step++ {
		cost := wythoffCost
		if step > 1 {
			cost++
		}
		k := formula.Divide.By(formula.Distance.Of(a, b), step)
		s.terms = append(s.terms, formula.Beatty(2-step, step*step+4, 2).Of(k).Costing(cost))
	}
}

// addText adds the features of a string.
func (s *featureSet) addText(v view) {
	text := v.Term
	s.add(formula.Length.Of(text), formula.Length.Of(formula.Set.Of(text)))
	s.addEach(text, formula.Palindrome, formula.Misses, formula.SameEnds)
	var singles, doubles, triples []*formula.Term
	for _, letter := range v.letters {
		s.addEach(text, formula.LetterSummaries(letter)...)
		for _, second := range v.letters {
			s.add(formula.CountWord([]rune{letter, second}).Of(text))
		}
		singles = append(singles, formula.CountLetter(letter).Of(text))
		doubles = append(doubles, formula.CountRun(letter, 2).Of(text))
		triples = append(triples, formula.CountRun(letter, 3).Of(text))
	}
	for _, counts := range [][]*formula.Term{singles, doubles, triples} {
		s.add(counts...)
		s.addComparisons(counts...)
	}
}

// Only views as short as these get the features that would otherwise be too many, or too hard to read.
const (
	plainViewCost = 2
	shortViewCost = 4
)

// addList adds the features of a list as a whole.
func (s *featureSet) addList(v view) {
	list := v.Term
	s.addEach(list, formula.Length, formula.Sum, formula.NimSum, formula.Least, formula.Most)
	s.addEach(list, formula.LeastOrZero, formula.MostOrZero, formula.CommonGcd, formula.Mex)
	s.addEach(list, formula.Columns(3), formula.Columns(4))
	if !list.Ordered() {
		return
	}
	// addAt adds a feature that costs so much more than the list.
	addAt := func(extra int, t *formula.Term) { s.add(t.Costing(list.Cost + extra)) }

	for _, item := range []struct {
		index int64
		extra int
	}{{0, 1}, {-1, 1}, {1, 2}, {-2, 2}, {2, 2}, {3, 3}} {
		addAt(item.extra, formula.At.Of(list, formula.Number(item.index)))
	}
	middle := formula.Divide.By(formula.Length.Of(list), 2)
	addAt(3, formula.At.Of(list, middle))

	for n := range 4 {
		addAt(2+n/2, formula.CountOf.Of(list, formula.Number(int64(n))))
	}
	for _, extreme := range []*formula.Op{formula.Least, formula.Most} {
		addAt(2, formula.CountOf.Of(list, extreme.Of(list)))
		if v.parts == nil { // of a few Ints, a person would say which is the least
			addAt(3, formula.IndexOf.Of(list, extreme.Of(list)))
		}
	}
	if list.Cost <= plainViewCost {
		s.addEach(list, formula.Palindrome, formula.Misses, formula.IsSorted)
		s.add(formula.Holds.Of(list, formula.NimSum.Of(list)))
	}
	// This is one less than the least positive number that the list lacks.
	addAt(3, formula.Mex.Of(formula.Map.Of(list, formula.Plus(v.item, -1), v.item)))

	if list.Cost <= shortViewCost {
		for _, halves := range formula.Halves() {
			first := formula.Sum.Of(halves[0].Of(list))
			second := formula.Sum.Of(halves[1].Of(list)).Costing(list.Cost + 2)
			s.addComparisons(first, second)
		}
	}
}

// addComprehensions adds the summaries of something about each item of a list, such as xor(h % 3 for h in heaps).
// place is the leaf for an item's place.
func (s *featureSet) addComprehensions(v view, b *bodies, place *formula.Term) {
	// There are thousands of bodies, so the view's cost counts twice against the allowance.
	allowance := 6 + s.level - 2*v.Cost
	if v.parts != nil {
		allowance++
	}
	meanings := b.meaningsFor(v, place)
	// add adds summaries of one comprehension. Each costs extra more than the view and the body.
	add := func(comprehension *formula.Op, body *formula.Term, extra int, summaries ...*formula.Op) {
		if body.Cost+extra > allowance {
			return
		}
		hasPlaces := v.Ordered() && comprehension != formula.TakeWhile
		if !hasPlaces && body.Uses(b.place) {
			return
		}
		list := comprehension.Of(v.Term, body.Replace(meanings), v.item)
		for _, summary := range summaries {
			s.add(summary.Of(list).Costing(v.Cost + body.Cost + extra))
		}
	}
	for _, body := range b.ints {
		add(formula.Map, body, 0, formula.Sum, formula.NimSum)
		add(formula.Map, body, 2, formula.Least, formula.Most)
	}
	for _, test := range b.tests {
		add(formula.Map, test, 0, formula.All, formula.Any, formula.Sum)
		add(formula.Filter, test, 2, formula.Sum, formula.NimSum, formula.LeastOrZero, formula.MostOrZero)
		if v.Ordered() {
			add(formula.TakeWhile, test, 1, formula.Length)
		}
	}
}

// addResidueCounts counts the items that have each remainder, and compares those counts.
func (s *featureSet) addResidueCounts(v view) {
	const largestModulus = 4
	if v.Cost > plainViewCost {
		return
	}
	for modulus := int64(2); modulus <= largestModulus; modulus++ {
		var counts []*formula.Term
		for remainder := range modulus {
			test := formula.Compare(formula.Equal, formula.Remainder.By(v.item, modulus), remainder)
			count := formula.Sum.Of(formula.Map.Of(v.Term, test, v.item))
			counts = append(counts, count.Costing(v.Cost+int(modulus)))
		}
		s.add(counts...)
		s.addComparisons(counts...)
	}
}
