package search

import (
	"cmp"
	"slices"
)

// This file says which sets of features a selector tries. The last feature of a set may be any of the pool, since
// selector.complete tries all at once.

// breadth says how many features, counted from the first, are tried in the other places of a set.
type breadth struct {
	alone, inPairs, inTriples int
	beam                      int // how many sets are kept at each step of the greedy search
}

var breadths = map[bool]breadth{
	false: {alone: 400, inPairs: 36, inTriples: 10, beam: 2},
	true:  {alone: 2000, inPairs: 64, inTriples: 22, beam: 4},
}

// findDeciders gives the best sets, from the best. It tries each with some features that may all matter, such as the
// Int variables, and without.
func (s *selector) findDeciders(b breadth, settings []int) []deciders {
	starts := [][]int{nil}
	if settings != nil {
		starts = append(starts, settings)
	}
	for _, start := range starts {
		g := s.groupBy(start)
		if start != nil {
			s.recordIfDecides(start)
		}
		s.complete(start, g)
		s.extend(start, g, 0, []int{b.alone})
		s.extend(start, g, 0, []int{b.inPairs, b.inPairs})
		s.extend(start, g, 0, []int{b.inTriples, b.inTriples, b.inTriples})
		s.grow(start, g, b.beam)
	}
	best := bestFirst(s.found)
	s.found = nil
	for _, d := range best {
		s.recordIfDecides(s.withoutSpare(d.members))
	}
	return bestFirst(s.found)
}

// extend adds a feature for each limit, in rising order and each below its limit, and then completes the set.
func (s *selector) extend(members []int, g grouping, from int, limits []int) {
	if len(limits) == 0 {
		s.complete(members, g)
		return
	}
	for feature := from; feature < min(limits[0], len(s.features)) && s.ctx.Err() == nil; feature++ {
		if !slices.Contains(members, feature) {
			s.extend(append(slices.Clone(members), feature), s.refine(g, feature), feature+1, limits[1:])
		}
	}
}

// grow adds to a set, step by step, the features that say most about the value. That finds larger sets than extend.
func (s *selector) grow(start []int, g grouping, width int) {
	const (
		mostSteps   = 4
		mostOffered = 1500
	)
	type step struct {
		deciders
		grouping grouping
	}
	beam := firstOf([]step{{deciders{members: start}, g}}, width)
	for range mostSteps {
		var next []step
		for _, from := range beam {
			for feature := range min(len(s.features), mostOffered) {
				gain, _ := s.gainWith(from.grouping, feature, false)
				score := gain - 2*bitsPerCost*float64(s.features[feature].term.Cost)
				if !slices.Contains(from.members, feature) {
					members := append(slices.Clone(from.members), feature)
					next = append(next, step{deciders{members, gain, score}, from.grouping})
				}
			}
		}
		slices.SortStableFunc(next, func(a, b step) int { return cmp.Compare(b.score, a.score) })
		next = slices.CompactFunc(next, func(a, b step) bool { return float32(a.gain) == float32(b.gain) })
		beam = firstOf(next, width)
		for i := range beam {
			members := beam[i].members
			beam[i].grouping = s.refine(beam[i].grouping, members[len(members)-1])
			s.complete(members, beam[i].grouping)
		}
		if s.ctx.Err() != nil {
			return
		}
	}
}

func (s *selector) gainOf(members []int) (gain float64, decides bool) {
	last := len(members) - 1
	return s.gainWith(s.groupBy(members[:last]), members[last], true)
}

func (s *selector) recordIfDecides(members []int) {
	if gain, decides := s.gainOf(members); decides {
		s.record(slices.Clone(members), gain)
	}
}

// withoutSpare drops the features that a set does not need, from the last.
func (s *selector) withoutSpare(members []int) []int {
	for i := len(members) - 1; i >= 0 && len(members) > 1; i-- {
		fewer := slices.Delete(slices.Clone(members), i, i+1)
		if _, decides := s.gainOf(fewer); decides {
			members = fewer
		}
	}
	return members
}

// implied gives the first few other features whose values follow from those of a set. A formula may be shorter with
// them: the count of even items says nothing new beside the length and the count of odd ones, but may be what matters.
func (s *selector) implied(members []int, most int) (features []int) {
	const mostTried = 400
	g := s.groupBy(members)
	for feature := range min(len(s.features), mostTried) {
		if len(features) == most {
			break
		}
		if !slices.Contains(members, feature) && isConstantWithin(g, s.features[feature].codes) {
			features = append(features, feature)
		}
	}
	return features
}

func isConstantWithin(g grouping, codes []uint16) bool {
	for group := range g.groups {
		for _, row := range group {
			if codes[row] != codes[group[0]] {
				return false
			}
		}
	}
	return true
}
