package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/session"
)

// mostPeriodHeaps is how many heaps are solved in search of a period.
const mostPeriodHeaps = 1 << 12

// proveByPeriod gives the formulas of a heap game whose period a theorem proves.
// The position must be one heap or one list of heaps.
func (s *formulaSearch) proveByPeriod(ctx context.Context) {
	if len(s.table.variables) != 1+len(s.features) || len(s.table.parameters) != 1 || s.Domain.At() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, s.proofTime())
	defer cancel()
	query := session.PeriodQuery{Max: mostPeriodHeaps, Of: game.GrundyMeasure, Certify: true, OnlyProved: true}
	sequence, _ := s.Session.Period(ctx, query)
	if sequence == nil || sequence.Status != session.Proved {
		return
	}
	if !s.Session.IsHeapGame() && !s.suits(sequence.Certificate) {
		return
	}
	const method = "the period %d from heap %d on, and the Sprague-Grundy theorem"
	proof := &Proof{Method: fmt.Sprintf(method, sequence.Length, sequence.Preperiod), Period: sequence.Certificate}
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
		s.found[Losing] = search.Finding{Formula: losingByPeriod(sequence, s.table.variables[0].Leaf, grundy)}
		s.proofs.proved[Losing] = proof
	}
}

// losingByPeriod says that the Grundy value is 0. Where just a few single heaps ever have that, it names them.
func losingByPeriod(sequence *session.Sequence, position, grundy *formula.Term) *formula.Term {
	const mostNamed = 8
	zeros := sequence.Zeros
	areFew := zeros.Last < sequence.Preperiod && 1 <= zeros.Count && zeros.Count <= mostNamed
	if position.Sort() == formula.List || !areFew {
		return formula.Compare(formula.Equal, grundy, 0)
	}
	isLost := formula.Compare(formula.Equal, position, int64(zeros.First[0]))
	for _, heap := range zeros.First[1:] {
		isLost = formula.Or(isLost, formula.Compare(formula.Equal, position, int64(heap)))
	}
	return isLost
}

// mayHavePeriod reports whether a rule file's period is worth looking for.
func (s *formulaSearch) mayHavePeriod() bool {
	hasGrundyValues := slices.Contains(s.Session.Rules.Traits.Measures(), game.GrundyMeasure)
	return hasGrundyValues && !s.Session.IsBuiltIn() && !s.proofs.isProved(Losing)
}

// suits reports whether the period of a rule file gives the table's formula. A game that does not split is left to
// the search for formulas, which finds shorter ones.
func (s *formulaSearch) suits(p *certificate.Period) bool {
	if p == nil || !p.Splits() {
		return false
	}
	// The inputs of a start need not be the items of the list.
	isListOfItems := p.Items != nil && p.Items.Fields == 1 && s.Domain.Entry().Name != "start"
	sort := s.table.variables[0].Leaf.Sort()
	return sort == formula.Int || sort == formula.List && isListOfItems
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
