package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/prove"
	"github.com/grundy-dev/grundy/internal/session"
)

// The search for formulas that can be proved. The proof is their test, so each is fitted on all the positions at hand.

// refuted is a formula that a proof found to fail.
type refuted struct {
	formula *formula.Term
	*Counterexample
}

// proveQuickly tries what takes little: short formulas, a period, and a small automaton.
func (s *formulaSearch) proveQuickly(ctx context.Context, subjects []Subject, number Subject, outcomeAlone bool) {
	if s.prover != nil {
		s.add(s.explorer.explore(ctx, 25*time.Millisecond))
		// Outcomes are quicker to prove than Grundy values, but a sum needs those.
		if slices.Equal(subjects, []Subject{Losing}) {
			s.refine(ctx, Losing, "", 0)
		}
		if number == Grundy && (!s.isProved(Losing) || !outcomeAlone) {
			s.refine(ctx, Grundy, "", 0)
			if s.isProved(Grundy) && subjects[0] == Losing && !s.isProved(Losing) {
				s.refine(ctx, Losing, Grundy, 0)
			}
		}
	}
	if !s.isProved(Grundy) && s.Session.IsHeapGame() {
		s.byPeriod(ctx)
	}
	if s.prover != nil && subjects[0] == Losing && !s.isProved(Losing) {
		s.learn(ctx, min(s.Budget*3/4, 700*time.Millisecond))
	}
}

// refine fits a formula, and fits it again on each counterexample that its proof gives.
func (s *formulaSearch) refine(ctx context.Context, subject, number Subject, effort int) {
	s.obstacles[subject] = prove.ErrNeedsValues
	for range 6 {
		p := s.problem(subject)
		p.Within, p.Beyond, p.HeldOut = slices.Concat(p.Within, p.Beyond, p.HeldOut), nil, nil
		p.Linear, p.Effort = true, effort
		if s.isProved(number) {
			p.Hint = hint(subject, number, s.found[number])
		}
		count := len(s.records)
		t := search.Find(ctx, *p).Formula
		if t == nil {
			return
		}
		// A long formula is often a chance fit, which is slow to refute.
		brief, cancel := context.WithTimeout(ctx, s.proofTime()/time.Duration(1+t.Cost/(2*plainCost)*6))
		proved := s.attempt(brief, subject, t)
		cancel()
		if proved || len(s.records) == count {
			return
		}
	}
}

// attempt tries to prove a formula. A counterexample that can be solved joins the positions at hand.
func (s *formulaSearch) attempt(ctx context.Context, subject Subject, t *formula.Term) bool {
	for splits := 0; s.prover != nil && t != nil && subject != Score; splits++ {
		_, err := s.claim(ctx, certificate.Claim{Subject: string(subject), Formula: t.String()})
		s.obstacles[subject] = err
		if err == nil {
			s.found[subject] = search.Finding{Formula: t}
			return true
		}
		r, isFalse := errors.AsType[*prove.Refutation](err)
		if !isFalse {
			break
		}
		c := s.counterexample(ctx, subject, r)
		if c != nil && splits == 0 {
			s.refuted[subject] = refuted{t, c}
		}
		if c != nil && !c.far {
			s.add([]record{{c.Row, sizeOf(c.Point)}}, nil)
		}
		if c == nil || splits == 3 || !c.far && sizeOf(c.Point).sum < 50*s.records[s.within-1].size.sum {
			break
		}
		t = s.splitAt(ctx, subject, t, c)
	}
	return false
}

// learn finds an automaton, and then spends a little on a formula that says the same.
func (s *formulaSearch) learn(ctx context.Context, limit time.Duration) bool {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	proof, err := s.prover.Learn(limited, s.oracle)
	if err != nil {
		return false
	}
	s.accept(proof)
	polish, stop := context.WithTimeout(ctx, s.Budget/4)
	defer stop()
	for _, claim := range proof.Claims {
		subject := Subject(claim.Subject)
		s.found[subject] = search.Finding{Formula: formula.Accepts(proof.System, claim.Automaton, s.unknowns()...)}
		for effort := 0; effort < 3 && s.proved[subject].States > 0 && polish.Err() == nil; effort++ {
			s.refine(polish, subject, "", effort)
		}
	}
	return true
}

// unknowns gives the terms that an automaton reads.
func (s *formulaSearch) unknowns() (terms []*formula.Term) {
	for column, in := range s.positions.Inputs {
		at := slices.Index(s.columns, column)
		for i, b := range in.Ints {
			if b.Fixed {
				continue
			}
			t := formula.Variable(s.parameters[column].Name, s.parameters[column].Sort, at, false)
			if in.List {
				t = formula.At.Of(t, formula.Number(int64(i)))
			}
			terms = append(terms, formula.Plus(t, -min(b.Low, 0)))
		}
	}
	return terms
}

// byPeriod gives the formulas of a heap game whose period a theorem proves.
func (s *formulaSearch) byPeriod(ctx context.Context) {
	sequence, err := s.Session.Period(ctx, session.PeriodQuery{Max: 1 << 12, Of: game.GrundyMeasure})
	if err != nil || sequence.Status != session.Proved || len(s.variables) != 1 || len(s.parameters) != 1 || s.Domain.At() {
		return
	}
	v, length := s.variables[0], int64(sequence.Length)
	heap, scope := v.Leaf, v.Name+" >= 0"
	if v.Leaf.Sort() == formula.List {
		heap, scope = formula.Element("h"), "all(h >= 0 for h in "+v.Name+")"
	}
	table := make([]int64, length)
	for n := sequence.Preperiod; n < sequence.Preperiod+sequence.Length; n++ {
		table[n%sequence.Length] = int64(sequence.Values[n])
	}
	var keys, values []int64
	for n, value := range sequence.Values[:sequence.Preperiod] {
		if int64(value) != table[n%sequence.Length] {
			keys, values = append(keys, int64(n)), append(values, int64(value))
		}
	}
	t := formula.Lookup(table).Of(formula.Remainder.By(heap, length))
	if keys != nil {
		t = formula.Except(heap, keys, values, t)
	}
	if heap != v.Leaf {
		t = formula.NimSum.Of(formula.Map.Of(v.Leaf, t, heap))
	}
	proof := &Proof{Scope: scope, Method: fmt.Sprintf("the period %d from heap %d on, and the Sprague-Grundy theorem", length, sequence.Preperiod)}
	s.found[Grundy], s.proved[Grundy] = (search.Finding{Formula: t}), proof
	if !s.isProved(Losing) {
		s.found[Losing], s.proved[Losing] = search.Finding{Formula: formula.Compare(formula.Equal, t, 0)}, proof
	}
}
