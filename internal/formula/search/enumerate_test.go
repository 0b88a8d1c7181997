package search

import (
	"slices"
	"testing"
)

func TestEnumeratorListsDistinctTermsFromTheCheapest(t *testing.T) {
	const count = termsWithValues + 500 // so that some entries have to work their values out again
	sample := newRandomSample()
	sample.addLeaf(1)
	sample.addLeaf(1)
	en := newEnumerator(sample.frame, sample.leaves, nil)

	seen := map[[pageRows]int64]bool{}
	lastCost := 0
	en.list(t.Context(), count, mostCost, func(e *entry, values []int64) {
		switch {
		case e.term.Cost < lastCost:
			t.Fatalf("%v costs %d, and follows a term that costs %d", e.term, e.term.Cost, lastCost)
		case seen[[pageRows]int64(values)]:
			t.Fatalf("%v has the values of an earlier term", e.term)
		case !slices.Equal(values, sample.frame.Ints(e.term)) || !slices.Equal(values, e.sampleValues()):
			t.Fatalf("%v is listed with values that are not its own", e.term)
		}
		seen[[pageRows]int64(values)] = true
		lastCost = e.term.Cost
	})
	if len(seen) < count {
		t.Errorf("it listed %d terms, want at least %d", len(seen), count)
	}
}

func TestAtomsHoldWhereTheirConditionsDo(t *testing.T) {
	sample := newRandomSample()
	sample.addLeaf(1)
	sample.addLeaf(1)
	atoms := newAtomSet(false)
	newEnumerator(sample.frame, sample.leaves, nil).list(t.Context(), 500, mostCost, func(e *entry, values []int64) {
		atoms.addTestsOf(e.term, values)
	})
	if len(atoms.list()) == 0 {
		t.Fatal("there are no atoms")
	}
	for _, a := range atoms.list() {
		if trueRows(sample.frame.Ints(a.condition(true))) != a.holds {
			t.Errorf("%v does not hold on its atom's rows", a.condition(true))
		}
		if trueRows(sample.frame.Ints(a.condition(false))) != a.holds.not() {
			t.Errorf("%v does not hold on the other rows", a.condition(false))
		}
	}
}

func TestFingerprintIsSharedWithTheComplementOnly(t *testing.T) {
	var some rowSet
	some.add(3)
	some.add(200)
	more := some
	more.add(64)
	if some.fingerprint() != some.not().fingerprint() {
		t.Error("a set and its complement have different fingerprints")
	}
	if some.fingerprint() == more.fingerprint() {
		t.Error("two different sets have one fingerprint")
	}
}
