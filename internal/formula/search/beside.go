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
	if !s.isSolved() && s.mayHaveCases() && level < MostEffort {
		s.splitIntoCases(level - 1)
	}
	s.learnRecursions(level)
	if s.hasPlain() || level > 1 && s.survivor != nil {
		stopFitting()
	}
	running.Wait()

	s.ctx = ctx
	s.narrow, s.wide = plain.narrow, plain.wide
	s.fallback, s.guess, s.listedCost = plain.fallback, plain.guess, plain.listedCost
	s.near = append(s.near, plain.near...)
	s.openings = append(s.openings, plain.openings...)
	if plain.survivor != nil && plain.survivor.Cost <= s.bound && plain.survivor != s.survivor {
		s.accept(plain.survivor)
	} else if plain.survivor != nil {
		s.rivals = append(s.rivals, plain.survivor)
	}
}
