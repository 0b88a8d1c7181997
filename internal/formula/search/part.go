package search

import (
	"context"

	"github.com/grundy-dev/grundy/internal/formula"
)

// part is the search for a part of another's formula, such as the value of one heap, or one step of a fold.
type part struct {
	*Search
	terms map[*formula.Term]*formula.Term // that its variables stand for
}

// newPart completes a problem that has all its rows in Within, from the smallest, with an Int for each of some terms.
func (s *Search) newPart(p Problem, terms []*formula.Term) *part {
	fitted := max(len(p.Within)*3/4, 1)
	p.Within, p.HeldOut = p.Within[:fitted], p.Within[fitted:]
	p.Constants, p.Mentions, p.Effort, p.isPart = s.Constants, s.Mentions, MostEffort, true
	p.meanings = map[*formula.Term]*formula.Term{}
	with := map[*formula.Term]*formula.Term{}
	for k, t := range terms {
		leaf := formula.Variable(t.String(), formula.Int, k, false)
		p.Variables = append(p.Variables, Variable{Name: t.String(), Leaf: leaf, isItem: !t.IsClosed()})
		with[leaf] = t
		if t == p.accumulator && p.Sort == formula.Bool {
			p.meanings[leaf] = formula.Count.Of(equalTo(t, 1)) // so that it is not used in arithmetic
		}
	}
	return &part{Search: New(p), terms: with}
}

// solve searches up to some level of effort, for a whole that is cheaper than a bound. It gives the part's formula over
// the terms of the outer problem, or nil.
func (p *part) solve(ctx context.Context, level, bound int) *formula.Term {
	p.bound = min(p.bound, bound-leastSumCost)
	p.deepenTo(ctx, level)
	return p.survivor.Replace(p.terms)
}
