package search

import (
	"context"
	"sync"
)

// fitBesideReasoning runs the plain fits of a level on one core, and its reasoning on another. Neither goes on once the
// other has what it is unlikely to beat.
func (s *Search) fitBesideReasoning(level int) {
	ctx := s.ctx
	fitting, stopFitting := context.WithCancel(ctx)
	defer stopFitting()
	reasoning, stopReasoning := context.WithCancel(ctx)
	defer stopReasoning()

	plain := *s
	plain.ctx, plain.near, plain.rivals, plain.openings = fitting, nil, nil, nil
	plain.narrow, plain.wide = s.narrow.clone(), s.wide.clone()
	var running sync.WaitGroup
	running.Go(func() {
		plain.tryLevel(level)
		if plain.hasPlain() || level > 1 && plain.isSolved() {
			stopReasoning()
		}
	})
	s.ctx = reasoning
	s.tryExact(level)
	s.reason(level)
	if s.hasPlain() || level > 1 && s.survivor != nil {
		stopFitting()
	}
	running.Wait()

	s.ctx = ctx
	s.narrow, s.wide = plain.narrow, plain.wide
	s.fallback, s.guess, s.listedCost = plain.fallback, plain.guess, plain.listedCost
	s.near = append(s.near, plain.near...)
	s.openings = append(s.openings, plain.openings...)
	s.takeSurvivorOf(&plain)
}

// takeSurvivorOf keeps what a copy of the search has found on another core.
func (s *Search) takeSurvivorOf(other *Search) {
	switch {
	case other.survivor == nil || other.survivor == s.survivor:
	case other.survivor.Cost <= s.bound:
		s.accept(other.survivor)
	default:
		s.rivals = append(s.rivals, other.survivor)
	}
}

// divideBesideOthers splits the problem into cases on one core. On another it tries the other ways to leave a part of
// the problem to a search of its own.
func (s *Search) divideBesideOthers(level int) {
	if s.isSolved() {
		return
	}
	ctx, earlier := s.ctx, s.survivor
	both, stop := context.WithCancel(ctx)
	defer stop()
	s.ctx = both

	dividing := *s
	dividing.rivals = nil
	var running sync.WaitGroup
	if s.mayHaveCases() && level < MostEffort {
		running.Go(func() {
			dividing.splitIntoCases(level - 1)
			if dividing.survivor != earlier {
				stop()
			}
		})
	}
	if s.Effort > 1 { // a caller who allows just one level past the quickest wants a short search
		s.learnRecursions(level)
		s.searchOffset(level)
		if s.offset == nil || level > 1 { // both at the first level would leave little time for the second
			s.searchRests(level)
		}
	}
	if s.isSolved() {
		stop()
	}
	running.Wait()

	s.ctx, s.divided = ctx, dividing.divided
	s.takeSurvivorOf(&dividing)
}
