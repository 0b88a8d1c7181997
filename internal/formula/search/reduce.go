package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// reduction is a problem whose variables are a few features of another, which decide its value. It has only Ints, and
// far fewer rows, so a search of it reaches much longer formulas.
type reduction struct {
	*Search
	features []*formula.Term // one for each variable
	deciding int             // how many of them it takes to decide the value; the others follow from those
	score    float64
}

// findReductions gives the best reductions that hold on all rows, from the best.
func (s *Search) findReductions(p *pool, deep bool) (reductions []*reduction) {
	const (
		mostReductions = 5
		mostTried      = 16
		mostImplied    = 2
		mostRowsLeft   = 0.6 // features that leave more of the rows apart only say what the variables say
	)
	selector := newSelector(s.ctx, p)
	for _, d := range firstOf(selector.findDeciders(breadths[deep], s.settingsIn(p)), mostTried) {
		isFarWorse := reductions != nil && d.score < reductions[0].score/3
		if len(reductions) == mostReductions || isFarWorse || s.ctx.Err() != nil {
			break
		}
		var features []*formula.Term
		for _, i := range d.members {
			features = append(features, p.features[i].term)
		}
		for _, i := range selector.implied(d.members, mostImplied) {
			// A function of one feature is left to the search.
			if t := p.features[i].term; len(d.members) > 1 && t.IsSummary() {
				features = append(features, t)
			}
		}
		r := s.reduceTo(features, len(d.members))
		if r != nil && float64(len(r.allRows())) <= mostRowsLeft*float64(len(s.allRows())) {
			r.score = d.score
			reductions = append(reductions, r)
		}
	}
	return reductions
}

// settingsIn gives the places in a pool of the Int variables, if there are other variables too.
func (p *Problem) settingsIn(features *pool) (settings []int) {
	ints := p.intVariables()
	if len(ints) == len(p.Variables) {
		return nil
	}
	for i, feature := range features.features[:features.core] {
		if slices.Contains(ints, feature.term) {
			settings = append(settings, i)
		}
	}
	return settings
}

// reduceTo poses the value over some features. It gives nil if they do not decide it on every row.
func (p *Problem) reduceTo(features []*formula.Term, deciding int) *reduction {
	const fewestTests = 100
	inner := Problem{Sort: p.Sort, Constants: p.Constants, Effort: MostEffort, reduced: true}
	values := map[uint64]int64{}
	targets := []*[]Row{&inner.Within, &inner.Beyond, &inner.HeldOut}
	for part, rows := range [][]Row{p.Within, p.Beyond, p.HeldOut} {
		columns := p.columnsOf(features, rows)
		if columns == nil {
			return nil
		}
		for i, row := range rows {
			cells := make([]int64, len(features))
			for k, column := range columns {
				cells[k] = column[i]
			}
			key := hashOfItems(0, cells)
			value, seen := values[key]
			if seen && value != row.Value {
				return nil
			}
			if !seen {
				values[key] = row.Value
				row.Cells = slices.Collect(slices.Chunk(cells, 1))
				*targets[part] = append(*targets[part], row)
			}
		}
	}
	inner.saturated = len(p.HeldOut) >= fewestTests && len(inner.HeldOut) == 0
	inner.meanings = map[*formula.Term]*formula.Term{}
	for k := range features {
		isNegative := func(row Row) bool { return row.Cells[k][0] < 0 }
		natural := !slices.ContainsFunc(inner.allRows(), isNegative)
		name := fmt.Sprint("v", k)
		leaf := formula.Variable(name, formula.Int, k, natural)
		inner.Variables = append(inner.Variables, Variable{Name: name, Leaf: leaf})
		inner.meanings[leaf] = features[k]
	}
	return &reduction{Search: New(inner), features: features, deciding: deciding}
}

// columnsOf evaluates some Ints. It gives nil if one has no value on some row.
func (p *Problem) columnsOf(terms []*formula.Term, rows []Row) [][]int64 {
	columns := make([][]int64, len(terms))
	if len(rows) == 0 {
		return columns
	}
	frame := p.frame(rows)
	for k, t := range terms {
		columns[k] = frame.Ints(t)
		if columns[k] == nil {
			return nil
		}
	}
	return columns
}

// solve searches up to some level of effort, for a formula that is cheaper than a bound. It gives that over the
// variables of the outer problem, or nil.
func (r *reduction) solve(ctx context.Context, level, bound int) *formula.Term {
	featureCost := 0
	for _, t := range r.features[:r.deciding] {
		featureCost += t.Cost - 1
	}
	r.bound = min(r.bound, bound-featureCost)
	r.deepenTo(ctx, level)
	if r.survivor == nil {
		return nil
	}
	cost := r.survivor.Cost
	for k, v := range r.Variables {
		if r.survivor.Uses(v.Leaf) {
			cost += r.features[k].Cost - 1
		}
	}
	return formula.Tidy(r.survivor.Replace(r.meanings).Costing(cost))
}
