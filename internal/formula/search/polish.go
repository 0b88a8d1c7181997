package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A long formula is put together from parts that were each found before the others were known. Within the whole, a part
// matters on only some rows, and a plainer term may do as well there. That is likelier to be right further out, too.

// polish puts plainer parts into the survivor, from the outermost.
func (s *Search) polish() {
	const (
		mostSearches = 4
		shortestPart = 24 // letters
	)
	if s.survivor == nil || !s.isOwnProblem() {
		return
	}
	s.survivor = formula.Tidy(s.survivor)
	if s.survivor.Cost <= plainCost || s.survivor == s.Hint {
		return
	}
	tried := map[string]bool{}
	for len(tried) < mostSearches && s.ctx.Err() == nil {
		parts := s.survivor.Clauses()
		at := slices.IndexFunc(parts, func(part *formula.Term) bool {
			return !tried[part.String()] && len(part.String()) >= shortestPart
		})
		if at < 0 {
			return
		}
		tried[parts[at].String()] = true
		s.replaceIfPlainer(parts[at])
	}
}

// replaceIfPlainer searches briefly for a term that does the work of a part of the survivor, in fewer letters.
func (s *Search) replaceIfPlainer(part *formula.Term) {
	with := func(other *formula.Term) *formula.Term {
		return s.survivor.Replace(map[*formula.Term]*formula.Term{part: other})
	}
	changed := formula.Plus(part, 1)
	if part.Sort() == formula.Bool {
		changed = formula.Not(part)
	}
	p := s.Problem
	p.Sort, p.Hint, p.isCase = part.Sort(), nil, true
	for _, rows := range []*[]Row{&p.Within, &p.Beyond, &p.HeldOut} {
		var mattering []Row
		own := s.Evaluate(part, *rows)
		for i, value := range s.Evaluate(with(changed), *rows) {
			if row := (*rows)[i]; value != row.Value {
				row.Value = own[i]
				mattering = append(mattering, row)
			}
		}
		*rows = mattering
	}
	if len(p.Within) == 0 {
		return
	}
	inner := New(p)
	inner.ctx, inner.bound = s.ctx, min(max(part.Cost, shortCost), plainCost)+1
	inner.tryLevel(0)
	found := inner.survivor
	// A term that is only a little shorter is not worth the chance that it fits by luck.
	if found == nil || 3*len(found.String()) > 2*len(part.String()) || part.IsLinear() && !found.IsLinear() {
		return
	}
	plainer := formula.Tidy(with(found)).Costing(s.survivor.Cost - max(part.Cost-found.Cost, 0))
	if s.Fits(plainer) {
		s.accept(plainer)
	}
}
