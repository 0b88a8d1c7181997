package study

import (
	"context"
	"fmt"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session"
)

// mostPeriodHeaps is how many heaps are solved in search of a period.
const mostPeriodHeaps = 1 << 12

// proveByPeriod gives the formulas of a heap game whose period a theorem proves.
// The position must be one heap or one list of heaps.
func (s *formulaSearch) proveByPeriod(ctx context.Context) {
	sequence, err := s.Session.Period(ctx, session.PeriodQuery{Max: mostPeriodHeaps, Of: game.GrundyMeasure})
	if err != nil || sequence.Status != session.Proved {
		return
	}
	if len(s.table.variables) != 1+len(s.features) || len(s.table.parameters) != 1 || s.Domain.At() {
		return
	}
	const method = "the period %d from heap %d on, and the Sprague-Grundy theorem"
	proof := &Proof{Method: fmt.Sprintf(method, sequence.Length, sequence.Preperiod)}
	var grundy *formula.Term
	if v := s.table.variables[0]; v.Leaf.Sort() == formula.List {
		heap := formula.Element("h")
		grundy = formula.NimSum.Of(formula.Map.Of(v.Leaf, periodicValue(sequence, heap), heap))
		proof.Scope = "all(h >= 0 for h in " + v.Name + ")"
	} else {
		grundy = periodicValue(sequence, v.Leaf)
		proof.Scope = v.Name + " >= 0"
	}
	s.found[Grundy] = search.Finding{Formula: grundy}
	s.proofs.proved[Grundy] = proof
	if !s.proofs.isProved(Losing) {
		s.found[Losing] = search.Finding{Formula: formula.Compare(formula.Equal, grundy, 0)}
		s.proofs.proved[Losing] = proof
	}
}

// periodicValue gives the value of a heap: a look-up by its remainder, but for the small heaps that break the period.
func periodicValue(sequence *session.Sequence, heap *formula.Term) *formula.Term {
	period := sequence.Length
	byRemainder := make([]int64, period)
	for n := sequence.Preperiod; n < sequence.Preperiod+period; n++ {
		byRemainder[n%period] = int64(sequence.Values[n])
	}
	lookup := formula.Lookup(byRemainder).Of(formula.Remainder.By(heap, int64(period)))

	var exceptions, values []int64
	for n, value := range sequence.Values[:sequence.Preperiod] {
		if int64(value) != byRemainder[n%period] {
			exceptions = append(exceptions, int64(n))
			values = append(values, int64(value))
		}
	}
	if exceptions == nil {
		return lookup
	}
	return formula.Except(heap, exceptions, values, lookup)
}
