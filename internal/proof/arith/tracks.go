package arith

import (
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// Tracks gives, in order, those of the variables that are written in a term.
func (t Term) Tracks() []int { return newTrackFinder().ofTerm(t) }

// Tracks gives, in order, those of the variables that are written in a statement, and that it does not bind itself.
func (c *Cond) Tracks() []int { return newTrackFinder().ofCond(c) }

// trackFinder remembers what it has seen, since statements and terms share their parts.
type trackFinder struct {
	conds map[*Cond][]int
	atoms map[*atom][]int
}

func newTrackFinder() trackFinder {
	return trackFinder{conds: map[*Cond][]int{}, atoms: map[*atom][]int{}}
}

func (f trackFinder) ofCond(c *Cond) []int {
	if c == nil {
		return nil
	}
	if tracks, found := f.conds[c]; found {
		return tracks
	}
	if c.kind == later && c.parts == nil {
		automaton.Fail(errors.New("a proof cannot follow this arithmetic in a loop that may be left early"))
	}
	var tracks []int
	for _, p := range c.parts {
		tracks = union(tracks, f.ofCond(p))
	}
	for _, t := range c.terms {
		tracks = union(tracks, f.ofTerm(t))
	}
	tracks = slices.DeleteFunc(tracks, func(track int) bool { return slices.Contains(c.tracks, track) })
	f.conds[c] = tracks
	return tracks
}

func (f trackFinder) ofTerm(t Term) []int {
	var tracks []int
	for _, p := range t.parts {
		tracks = union(tracks, f.ofAtom(p.atom))
	}
	return tracks
}

func (f trackFinder) ofAtom(a *atom) []int {
	if a.function == variable {
		return []int{a.track}
	}
	if _, found := f.atoms[a]; !found {
		f.atoms[a] = union(f.ofCond(a.test), union(f.ofTerm(a.a), f.ofTerm(a.b)))
	}
	return f.atoms[a]
}

// union gives a new list.
func union(a, b []int) []int {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}
