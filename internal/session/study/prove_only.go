package study

import (
	"cmp"
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

var errNothingToProve = diag.Inputf("no formula or automaton was found that fits the small positions")

// Prove is Pattern for one who needs a proof, and has no use for a formula without one. It fails at once if no proof
// can follow the rules, and stops as soon as the outcomes are proved or, with needsGrundy, the Grundy values.
// Each formula that it needed and did not prove has an obstacle.
func (st *Study) Prove(ctx context.Context, needsGrundy bool) ([]*Formula, error) {
	budgeted, cancel := context.WithTimeout(ctx, st.Budget)
	defer cancel()
	s, _, err := st.newFormulaSearch(ctx, budgeted)
	if err != nil {
		return nil, err
	}
	s.proofs = st.newProofs(budgeted, &s.table.records[0].Row)
	if !s.proofs.arePossible() {
		return nil, s.proofs.obstacleTo(Losing)
	}
	var of game.Measure
	if needsGrundy {
		of = game.GrundyMeasure
	}
	g, err := s.goalOf(of)
	if err != nil {
		return nil, err
	}
	s.proveQuickly(budgeted, g)
	if s.isAnyOpen(g.subjects) {
		g.reportExtra = false
		s.findUnproved(budgeted, budgeted, g)
	}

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
