package study

import (
	"context"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/formula/search"
)

// This file searches for any formula that fits, once the quick tries at a proof have left some subject open.

const (
	// modestEffort is the level of search.Problem.Effort just above the quickest.
	modestEffort = 1
	// plainCost is the most that a formula costs if it is too short to fit by chance.
	plainCost = 9
)

// findUnproved searches for the subjects that are not proved yet, and then tries to prove what it has found.
func (s *formulaSearch) findUnproved(ctx context.Context, g goal) {
	subjects := slices.DeleteFunc(slices.Clone(g.subjects), s.proofs.isProved)
	extraIsOpen := g.extra != "" && !s.proofs.isProved(g.extra)
	extraIsOwed := extraIsOpen && g.reportExtra
	if len(subjects) == 0 && !extraIsOwed {
		return
	}
	s.explore(ctx, s.Budget/20)

	// The extra number's formula may give the outcome's. So a quick search for it comes first,
	// and a longer one runs beside the others.
	var background sync.WaitGroup
	var late search.Finding
	if extraIsOpen {
		problem := s.table.problem(g.extra)
		s.found[g.extra] = search.Find(ctx, *problem)
		if extraIsOwed && !survives(s.found[g.extra]) {
			problem.Effort = modestEffort
			background.Go(func() { late = search.Find(ctx, *problem) })
		}
	}
	for _, subject := range subjects {
		s.findOrLearn(ctx, subject, g.extra)
	}
	background.Wait()
	if late.Formula != nil {
		s.found[g.extra] = late
		for _, subject := range subjects {
			s.takeHintIfBetter(subject, g.extra)
		}
	}

	for _, subject := range slices.Concat([]Subject{g.extra}, subjects) {
		if found := s.found[subject]; survives(found) && !s.proofs.isProved(subject) {
			s.tryToProve(ctx, subject, found.Formula)
		}
	}
}

// findOrLearn searches for one subject. Where a proof can follow the rules, an automaton for the losing positions is
// likelier than a formula that is hard to find, so it is tried before the greatest effort.
func (s *formulaSearch) findOrLearn(ctx context.Context, subject, number Subject) {
	if subject == Losing && s.proofs.arePossible() {
		s.find(ctx, subject, number, modestEffort)
		if survives(s.found[subject]) || s.learn(ctx, s.Budget*3/10) {
			return
		}
	}
	if !s.proofs.isProved(subject) { // the automata that prove Losing prove Drawn too
		s.find(ctx, subject, number, search.MostEffort)
	}
}

// find searches for a formula that survives larger positions, with the formula of a number as a hint.
// The first long formula of a study gets a second, longer look at larger positions, which may start a new search.
func (s *formulaSearch) find(ctx context.Context, subject, number Subject, effort int) {
	pose := func() *search.Problem {
		problem := s.table.problem(subject)
		problem.Effort = effort
		problem.Hint = s.hint(subject, number)
		return problem
	}
	found := search.Find(ctx, *pose())
	s.found[subject] = found
	if s.exploredFurther || !survives(found) || found.Formula.Cost <= plainCost {
		return
	}
	s.explore(ctx, s.Budget/12)
	s.exploredFurther = true
	if larger := pose(); !larger.Fits(found.Formula) && ctx.Err() == nil {
		s.found[subject] = search.Find(ctx, *larger)
	}
}

// takeHintIfBetter replaces a subject's formula by the one that follows from a number's, if that fits and is shorter.
func (s *formulaSearch) takeHintIfBetter(subject, number Subject) {
	hint := s.hint(subject, number)
	if hint == nil || s.proofs.isProved(subject) {
		return
	}
	own := s.found[subject]
	isBetter := !survives(own) || hint.Cost < own.Formula.Cost
	if isBetter && s.table.problem(subject).Fits(hint) {
		s.found[subject] = search.Finding{Formula: hint}
	}
}
