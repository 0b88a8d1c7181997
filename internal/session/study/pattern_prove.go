package study

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/prove"
)

// This file searches for formulas that can be proved. The proof is their test, so no position is held out:
// each is fitted on all the positions at hand.

// proveQuickly tries what takes little time: short formulas, a period, and a small automaton.
func (s *formulaSearch) proveQuickly(ctx context.Context, g goal) {
	const (
		exploringTime = 25 * time.Millisecond
		learningTime  = 700 * time.Millisecond
	)
	if s.proofs.arePossible() {
		s.explore(ctx, exploringTime)
		s.proveShortFormulas(ctx, g)
	}
	if !s.proofs.isProved(Grundy) && (s.Session.IsHeapGame() || s.mayHavePeriod()) {
		s.proveByPeriod(ctx)
	}
	if s.proofs.arePossible() && s.lacksLosing(g) {
		s.learn(ctx, min(s.Budget*3/4, learningTime))
	}
}

// lacksLosing reports whether the losing positions were asked for, and are not proved yet.
func (s *formulaSearch) lacksLosing(g goal) bool {
	return slices.Contains(g.subjects, Losing) && !s.proofs.isProved(Losing)
}

// proveShortFormulas starts with the outcome, which is quicker to prove than the Grundy value.
// But the outcome of a sum needs the Grundy values, so it is tried again after those.
func (s *formulaSearch) proveShortFormulas(ctx context.Context, g goal) {
	const leastEffort = 0
	if slices.Equal(g.subjects, []Subject{Losing}) {
		s.fitAndProve(ctx, Losing, "", leastEffort)
	}
	grundyIsWanted := slices.Contains(g.reported(), Grundy)
	grundyMayHelp := g.extra == Grundy && s.lacksLosing(g)
	if !grundyIsWanted && !grundyMayHelp {
		return
	}
	s.fitAndProve(ctx, Grundy, "", leastEffort)
	if s.proofs.isProved(Grundy) && s.lacksLosing(g) {
		s.fitAndProve(ctx, Losing, Grundy, leastEffort)
	}
}

// fitAndProve fits a formula, and fits it again on each counterexample that its proof gives.
// The formula of a number, which may be "", is a hint if it is proved.
func (s *formulaSearch) fitAndProve(ctx context.Context, subject, number Subject, effort int) {
	const mostFits = 6
	s.proofs.obstacles[subject] = prove.ErrNeedsValues // this stands if no formula gets as far as a proof
	for range mostFits {
		problem := s.table.problem(subject)
		problem.Within = slices.Concat(problem.Within, problem.Beyond, problem.HeldOut)
		problem.Beyond, problem.HeldOut = nil, nil
		problem.Linear = true
		problem.Effort = effort
		if s.proofs.isProved(number) {
			problem.Hint = s.hint(subject, number)
		}
		term := search.Find(ctx, *problem).Formula
		if term == nil {
			return
		}
		recordsBefore := len(s.table.records)
		limited, cancel := context.WithTimeout(ctx, s.proofTimeFor(term))
		proved := s.tryToProve(limited, subject, term, s.proofs.proveWhatIsQuick)
		cancel()
		if proved || len(s.table.records) == recordsBefore { // with no new position, the next fit would be the same
			return
		}
	}
}

// proveLate gives a little more time to the proof of a formula that a long search has left none for.
func (s *formulaSearch) proveLate(ctx, budgeted context.Context, subjects []Subject) {
	ctx, cancel := context.WithTimeout(ctx, s.Budget/5)
	defer cancel()
	for _, subject := range subjects {
		isOutOfTime := budgeted.Err() != nil && errors.Is(s.proofs.obstacles[subject], context.DeadlineExceeded)
		if found := s.found[subject]; isOutOfTime && survives(found) && !s.proofs.isProved(subject) {
			s.tryToProve(ctx, subject, found.Formula, s.proofs.prove)
		}
	}
}

// proofTimeFor gives a long formula much less time, since it is often a chance fit that is slow to refute.
func (s *formulaSearch) proofTimeFor(term *formula.Term) time.Duration {
	const (
		longCost       = 2 * plainCost
		penaltyPerLong = 6
	)
	return s.proofTime() / time.Duration(1+term.Cost/longCost*penaltyPerLong)
}

// tryToProve reports whether it proves a formula, perhaps after splitting it into cases.
// A counterexample that can be solved joins the table.
func (s *formulaSearch) tryToProve(
	ctx context.Context, subject Subject, term *formula.Term, attempt func(context.Context, ...certificate.Claim) error,
) bool {
	const mostSplits = 3
	if subject == Score {
		return false
	}
	for splits := 0; term != nil; splits++ {
		err := attempt(ctx, certificate.Claim{Subject: string(subject), Formula: term.String()})
		s.proofs.obstacles[subject] = err
		if err == nil {
			s.found[subject] = search.Finding{Formula: term}
			return true
		}
		refutation, isFalse := errors.AsType[*prove.Refutation](err)
		if !isFalse {
			return false
		}
		c := s.proofs.counterexample(ctx, subject, refutation)
		if c == nil {
			return false
		}
		if splits == 0 {
			s.refuted[subject] = refutedFormula{term: term, at: c}
		}
		if !c.unsolved {
			s.table.add([]record{newRecord(&c.Row)}, nil)
		}
		if splits == mostSplits || !s.isFarOff(c) {
			return false
		}
		term = s.splitAt(ctx, subject, term, c)
	}
	return false
}

// isFarOff reports whether a counterexample is so far beyond the ranges that the game itself probably changes there.
// A nearer one only shows that the formula was a poor fit.
func (s *formulaSearch) isFarOff(c *Counterexample) bool {
	const farFactor = 50
	return c.unsolved || sizeOf(c.Point).sum >= farFactor*s.table.largestWithin().sum
}

// learn reports whether it finds and proves automata for the outcomes.
// If so, it spends a little more on formulas that say the same, since those are easier to read.
func (s *formulaSearch) learn(ctx context.Context, limit time.Duration) bool {
	return s.learnAndWord(ctx, limit, s.Budget/4)
}

// learnAndWord is learn, with the time that the formulas get.
func (s *formulaSearch) learnAndWord(ctx context.Context, limit, forFormulas time.Duration) bool {
	proof, err := s.proofs.learn(ctx, limit)
	if err != nil {
		return false
	}
	s.proofs.accept(proof)
	ctx, cancel := context.WithTimeout(ctx, forFormulas)
	defer cancel()
	for _, claim := range proof.Claims {
		subject := Subject(claim.Subject)
		s.found[subject] = search.Finding{Formula: formula.Accepts(proof.System, claim.Automaton, s.unknowns()...)}
		for effort := range search.MostEffort {
			if hasFormula := s.proofs.proved[subject].States == 0; hasFormula || ctx.Err() != nil {
				break
			}
			s.fitAndProve(ctx, subject, "", effort)
		}
	}
	return true
}

// unknowns gives the terms that an automaton reads: each int that varies, raised so that it is never negative.
func (s *formulaSearch) unknowns() (terms []*formula.Term) {
	for column, in := range s.proofs.scope.Inputs {
		parameter := s.table.parameters[column]
		variable := slices.Index(s.table.columns, column)
		for i, bound := range in.Ints {
			if bound.Fixed {
				continue
			}
			term := formula.Variable(parameter.Name, parameter.Sort, variable, false)
			if in.List {
				term = formula.At.Of(term, formula.Number(int64(i)))
			}
			terms = append(terms, formula.Plus(term, -min(bound.Low, 0)))
		}
	}
	return terms
}
