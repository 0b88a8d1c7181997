package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
)

// The rules may contradict a formula only at positions that are too large to solve. The table then has nothing new, and
// a second search would find the same formula. This file has two ways on: its rivals are held against the rules, and
// the search is told what the value at such a position is likely to be.

// standingRival gives a formula that fits the table as well as one that the rules have contradicted, and that
// withstands its attack. It may give nil.
func (s *formulaSearch) standingRival(ctx context.Context, subject Subject, found search.Finding) *formula.Term {
	const mostAttacked = 2
	refuted := s.refuted[subject]
	if !refuted.at.ByRules {
		return nil
	}
	defer func() { s.refuted[subject] = refuted }() // if no rival stands, it is this one that is shown
	p := s.pursuits[subject]
	p.contradicted = append(p.contradicted, refuted.at.Point)
	rivals := s.table.problem(subject).Rivals(found)
	for i, rival := range rivals {
		rivals[i] = formula.Simplified(rival)
	}
	slices.SortStableFunc(rivals, func(a, b *formula.Term) int { return cmp.Compare(a.Cost, b.Cost) })
	attacked := 0
	for _, rival := range rivals {
		if attacked == mostAttacked || ctx.Err() != nil {
			break
		}
		a := s.newAudit(ctx, subject, rival)
		a.strict, a.movesLeft = true, auditMoves
		if slices.ContainsFunc(p.contradicted, func(at point) bool { return contradict(a.test(at)) }) {
			continue
		}
		attacked++
		// Only the rules have told the rival from the formula, so they must bear it out.
		if !s.refutes(ctx, subject, search.Finding{Formula: rival}) && s.audited[rival] >= fewestAudited/4 {
			return rival
		}
	}
	return nil
}

// assume reports whether it gives a search a row for a position at which the rules contradict a formula.
//
// The formula is wrong there or one move on. But the position has been shrunk as far as it would go, so the next ones
// are likely to be right, and with them the value that they imply. If they are not, the search only fails: whatever it
// finds is tested on solved positions and against the rules, and never on this row.
func (s *formulaSearch) assume(p *pursuit, c *Counterexample) bool {
	value, _, hasValue := cellOf(c.Expected)
	cells := s.table.cellsAt(c.Point)
	if !c.ByRules || !hasValue || cells == nil {
		return false
	}
	p.assumed = append(p.assumed, search.Row{Cells: cells, Value: value[0], ID: firstAssumedID + len(p.assumed)})
	return true
}

// firstAssumedID is past the index of any record.
const firstAssumedID = 1 << 30
