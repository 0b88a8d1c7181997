package study

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
)

var errNothingToProve = diag.Inputf("no formula or automaton was found that fits the small positions")

// ProofNeeds says what Prove is to look for.
type ProofNeeds struct {
	Grundy bool // values, and not just the outcomes
	// Induction says that a proof by induction is the likely one, since a parameter or the length of a list varies.
	Induction bool
}

// Prove is Pattern for one who needs a proof, and has no use for a formula without one. It fails at once if no proof
// can follow the rules, and stops as soon as what is needed is proved.
// Each formula that it needed and did not prove has an obstacle.
func (st *Study) Prove(ctx context.Context, needs ProofNeeds) ([]*Formula, error) {
	budgeted, cancel := context.WithTimeout(ctx, st.Budget)
	defer cancel()
	s, _, err := st.newFormulaSearch(ctx, budgeted)
	if err != nil {
		return nil, err
	}
	s.proofs = st.newProofs(budgeted, &s.table.records[0].Row)
	if err := s.proofs.checkRules(budgeted); err != nil {
		return nil, asObstacle(err)
	}
	var of game.Measure
	if needs.Grundy {
		of = game.GrundyMeasure
	}
	g, err := s.goalOf(of)
	if err != nil {
		return nil, err
	}
	s.proveSoon(budgeted, g, needs)

	subjects := g.subjects
	if s.proofs.isProved(g.extra) {
		subjects = append(subjects, g.extra)
	}
	var formulas []*Formula
	for _, subject := range subjects {
		f, err := s.conclude(ctx, subject)
		if err != nil {
			return nil, err
		}
		if f.Proof == nil {
			f.Obstacle = cmp.Or(f.Obstacle, error(errNothingToProve))
		}
		formulas = append(formulas, f)
	}
	return formulas, nil
}

// checkRules fails if no kind of proof can follow the rules.
func (p *proofs) checkRules(ctx context.Context) error {
	if p.arePossible() || p.inducer == nil {
		return p.commonObstacle
	}
	return p.inducer.CheckRules(ctx)
}

// proveSoon tries the kinds of proof from the quickest, until the goal's subjects are proved.
func (s *formulaSearch) proveSoon(ctx context.Context, g goal, needs ProofNeeds) {
	const (
		exploringTime = 25 * time.Millisecond
		wordingTime   = 200 * time.Millisecond // an automaton answers as well as a formula does
		leastEffort   = 0
	)
	s.explore(ctx, exploringTime)
	if s.proofs.arePossible() {
		s.proveShortFormulas(ctx, g)
	}
	favoursInduction := needs.Induction || !s.proofs.arePossible()
	if favoursInduction && len(g.subjects) == 1 && s.isOpen(g.subjects[0]) {
		s.proveAnyFormula(ctx, g.subjects[0], leastEffort)
		if g.extra == Grundy && s.isOpen(Grundy) {
			s.proveAnyFormula(ctx, Grundy, leastEffort)
		}
	}
	if s.lacksLosing(g) && s.proofs.isProved(Grundy) {
		s.tryToProve(ctx, Losing, s.hint(Losing, Grundy), s.proofs.prove)
	}
	if s.lacksLosing(g) && s.proofs.arePossible() {
		s.learnAndWord(ctx, s.Budget/2, wordingTime)
	}
	if s.isAnyOpen(g.subjects) {
		g.reportExtra = false
		s.findUnproved(ctx, ctx, g)
	}
}

// proveAnyFormula fits one that may divide by a parameter or fold a list, as only a proof by induction can follow.
func (s *formulaSearch) proveAnyFormula(ctx context.Context, subject Subject, effort int) {
	problem := s.table.problem(subject)
	problem.Within = slices.Concat(problem.Within, problem.Beyond, problem.HeldOut)
	problem.Beyond, problem.HeldOut = nil, nil
	problem.Effort = effort
	if term := search.Find(ctx, *problem).Formula; term != nil {
		limited, cancel := context.WithTimeout(ctx, s.proofTimeFor(term))
		defer cancel()
		s.tryToProve(limited, subject, term, s.proofs.prove)
	}
}
