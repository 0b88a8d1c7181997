package misere

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// This file decides whether a new heap can be given an element of the monoid, with every outcome still right.
//
// The outcomes are right if no move leads from the P-portion to the P-portion, and every other position that has a
// move has one into it. The first is a test of each option of the heap. The second speaks of infinitely many positions,
// and is tested through their gaps.
//
// A gap of a position is an element z that makes a won position with it, in which none of its own moves wins.
// The winning move must then be in z. So a position that has a move fails just if the identity is a gap of it.
// The gaps of a sum follow from the elements and the gaps of its two halves, one gap at a time. So it is enough to
// know, for each element, the gaps that any of its positions has. Those are listed until no more come.

// summary is an element, and some gaps that its positions have.
type summary struct {
	element Element
	gaps    *bitset.BitSet
}

// verifier tries new heaps in one monoid, whose outcomes are right for the heaps so far.
type verifier struct {
	*meter
	monoid *Monoid
	// losesWith holds for each element those that make a lost position with it.
	losesWith []*bitset.BitSet
	// heaps holds the gaps of the heaps so far, with one summary for each of their elements.
	heaps []summary
	// safe holds for each element some gaps that positions of the heaps so far have. Those lead to no failure.
	safe []*bitset.BitSet
}

func newVerifier(monoid *Monoid, m *meter) *verifier {
	v := &verifier{meter: m, monoid: monoid}
	for _, row := range monoid.times {
		loses := v.newSet()
		for z, product := range row {
			if monoid.IsP(product) {
				loses.Set(uint(z))
			}
		}
		v.losesWith = append(v.losesWith, loses)
		v.safe = append(v.safe, v.newSet())
	}
	v.work += int64(monoid.Order() * monoid.Order())
	return v
}

func (v *verifier) newSet() *bitset.BitSet { return bitset.New(uint(v.monoid.Order())) }

// winsWith gives the elements beside which one of some options leaves a lost position.
func (v *verifier) winsWith(options *bitset.BitSet) *bitset.BitSet {
	wins := v.newSet()
	for option := range options.EachSet() {
		wins.InPlaceUnion(v.losesWith[option])
	}
	return wins
}

func (v *verifier) summaryOf(x Element, winsWith *bitset.BitSet) summary {
	return summary{x, winsWith.Union(v.losesWith[x]).Complement()}
}

// admit takes in a heap whose element is known to be right.
func (v *verifier) admit(heap summary) {
	v.heaps = withHeap(v.heaps, heap)
	v.safe[heap.element].InPlaceUnion(heap.gaps)
}

// withHeap gives a copy of some heaps' summaries, with the gaps of one more.
func withHeap(heaps []summary, heap summary) []summary {
	heaps = slices.Clone(heaps)
	i := slices.IndexFunc(heaps, func(other summary) bool { return other.element == heap.element })
	if i < 0 {
		return append(heaps, heap)
	}
	heaps[i].gaps = heaps[i].gaps.Union(heap.gaps)
	return heaps
}

// place finds the element of a new heap that has a move, from those of its options, and takes the heap in.
// It reports false if the monoid has none that is right.
func (v *verifier) place(options *bitset.BitSet) (x Element, found bool, err error) {
	wins := v.winsWith(options)
	var guesses []summary
	for x, loses := range v.losesWith {
		if loses.IntersectionCardinality(wins) == 0 { // no move leads from a lost position to a lost one
			guesses = append(guesses, v.summaryOf(Element(x), wins))
		}
	}
	v.work += int64(len(v.losesWith) * len(wins.Words()))
	// Most heaps are like an earlier position, and then no wrong guess need be refuted.
	for _, guess := range guesses {
		if v.safe[guess.element].IsSuperSet(guess.gaps) {
			return guess.element, true, nil
		}
	}
	for _, guess := range guesses {
		holds, err := v.verify(guess)
		if holds || err != nil {
			return guess.element, holds, err
		}
	}
	return 0, false, nil
}

// verify looks for a failure among the positions that have a new heap in them, those with the fewest heaps first.
// If there is none, it takes the heap in.
//
// A safe gap is not followed. A failure that came of it would give one with an earlier position in its place,
// and so with fewer copies of the new heap.
func (v *verifier) verify(heap summary) (holds bool, err error) {
	heaps := withHeap(v.heaps, heap)
	search := gapSearch{safe: v.safe, found: map[Element]*bitset.BitSet{}, waiting: map[Element]*bitset.BitSet{}}
	search.add(summary{heap.element, heap.gaps.Clone()})
	for len(search.queue) > 0 {
		position := search.next()
		if position.gaps.Test(uint(Identity)) {
			return false, nil
		}
		if err := v.check(); err != nil {
			return false, err
		}
		for _, other := range heaps {
			search.add(v.sum(position, other))
		}
	}
	v.heaps = heaps
	for element, gaps := range search.found {
		v.safe[element] = gaps
	}
	return true, nil
}

// sum gives the summary of two positions together. A gap of the sum must leave a gap in each, with the other added.
func (v *verifier) sum(a, b summary) summary {
	timesA, timesB := v.monoid.times[a.element], v.monoid.times[b.element]
	gaps := v.newSet()
	for z := range timesA {
		if a.gaps.Test(uint(timesB[z])) && b.gaps.Test(uint(timesA[z])) {
			gaps.Set(uint(z))
		}
	}
	v.work += int64(len(timesA))
	return summary{timesA[b.element], gaps}
}

// gapSearch holds the gaps that a guess has led to. It changes nothing of the verifier's, since the guess may fail.
type gapSearch struct {
	safe    []*bitset.BitSet
	found   map[Element]*bitset.BitSet // the safe gaps among them
	waiting map[Element]*bitset.BitSet // those that have yet to be followed
	queue   []Element                  // the keys of waiting
}

// add takes over a summary, and queues those of its gaps that are new.
func (g *gapSearch) add(s summary) {
	known := cmp.Or(g.found[s.element], g.safe[s.element])
	s.gaps.InPlaceDifference(known)
	if s.gaps.None() {
		return
	}
	g.found[s.element] = known.Union(s.gaps)
	if waiting := g.waiting[s.element]; waiting != nil {
		waiting.InPlaceUnion(s.gaps)
		return
	}
	g.waiting[s.element] = s.gaps
	g.queue = append(g.queue, s.element)
}

func (g *gapSearch) next() summary {
	element := g.queue[0]
	g.queue = g.queue[1:]
	gaps := g.waiting[element]
	delete(g.waiting, element)
	return summary{element, gaps}
}
