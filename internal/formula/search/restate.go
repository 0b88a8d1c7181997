package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A problem over Ints may have a variable that does not matter, as a setting on one side of its parity. Or two may be
// interchangeable, as two heaps are. It is then restated without the first, and with the smaller and the larger of the
// two. Unlike a reduction, that is a search with all the methods, and it takes the reasoning over.

// restated gives that search, or nil if there is nothing to restate.
func (p *Problem) restated() *reduction {
	if !p.hasOnlyInts() || len(p.Variables) < 2 || p.isRestated || p.accumulator != nil {
		return nil
	}
	features := p.intVariables()
	for v := range features {
		if len(features) > 1 && p.isIdle(v) {
			features = slices.Delete(features, v, v+1)
			return p.restatedOver(features)
		}
	}
	for second := range features {
		for first := range second {
			a, b := features[first], features[second]
			features[first], features[second] = formula.Min.Of(a, b).Costing(2), formula.Max.Of(a, b).Costing(2)
			if r := p.restatedOver(features); r != nil {
				return r
			}
			features[first], features[second] = a, b
		}
	}
	return nil
}

// restatedOver poses the problem over some features. It gives nil unless they decide the value, and merge many rows.
func (p *Problem) restatedOver(features []*formula.Term) *reduction {
	r := p.reduceTo(features, len(features))
	if r == nil || 4*len(r.Within) > 3*len(p.Within) {
		return nil
	}
	r.reduced, r.saturated, r.isRestated = false, false, true
	r.isPart, r.isCase, r.Brief, r.earlierCases, r.Mentions = true, p.isCase, p.Brief, p.earlierCases, p.Mentions
	r.outerNames = slices.Clone(p.outerNames)
	for _, v := range p.Variables {
		r.outerNames = append(r.outerNames, v.Name)
		for k, t := range features {
			r.Variables[k].isItem = r.Variables[k].isItem || v.isItem && t.Uses(v.Leaf)
		}
	}
	return r
}

// unordered puts two variables back for their smaller and their larger, which a formula may not need. It may give nil.
func (r *reduction) unordered(t *formula.Term) *formula.Term {
	with := map[*formula.Term]*formula.Term{}
	for _, feature := range r.features {
		if feature.Op == formula.Min {
			with[feature] = feature.A
		} else if feature.Op == formula.Max {
			with[feature] = feature.B
		}
	}
	if plain := t.Replace(with); plain != t {
		return plain.Costing(t.Cost - 1)
	}
	return nil
}
