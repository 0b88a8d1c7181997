package search

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// effort bounds one fit. It counts work, not time, so that a fit is the same on every machine.
type effort struct {
	terms  int // listed
	work   int // looks at a condition
	cases  int // conditions that are tried as a case split
	rounds int // fits, each on a sample that holds the failures of the last
}

// MostEffort is the highest level of effort.
const MostEffort = 3

var efforts = [MostEffort + 1]effort{{3_000, 6e6, 40, 4}, {40_000, 8e7, 200, 3}, {220_000, 4e8, 500, 2}, {700_000, 6e8, 900, 1}}

// fit is one search for the shortest formula that is right on some rows.
type fit struct {
	*Problem
	effort
	ctx   context.Context
	level int
	rows  []Row
	pages []page
	whole *region
	bank  *bank

	best   *formula.Term
	bound  int             // a formula must cost less
	reach  int             // the cost up to which terms were listed
	hard   []Row           // rows that the sample should have had
	misled bool            // a whole formula fitted the sample, but not them
	near   []*formula.Term // conditions that nearly fit
}

func newFit(ctx context.Context, p *Problem, rows, hard []Row, level, bound int) *fit {
	f := &fit{Problem: p, effort: efforts[level], ctx: ctx, level: level, rows: rows, pages: p.paginate(rows, hard), bound: bound}
	f.whole = &region{sample: f.pages[0].real}
	return f
}

func (f *fit) run() {
	f.offer(f.Hint)
	f.offer(f.constant(f.rows[len(f.rows)-1].Value))
	f.asSequence()
	views := f.views()
	if f.Sort == formula.Int {
		f.asSum(views)
	}
	features := slices.DeleteFunc(f.features(views), func(t *formula.Term) bool { return f.Linear && !t.IsLinear() })
	f.bank = newBank(f.pages[0].Frame, features, f.Constants)
	f.bank.linear = f.Linear
	var solve func(r *region, bound, depth int) *formula.Term
	if f.Sort == formula.Bool {
		solve = f.logic()
	} else {
		solve = f.numeric()
	}
	for depth := 0; depth <= min(f.level+2, 4) && !f.spent(); depth++ {
		f.offer(solve(f.whole, f.bound, depth))
		for _, r := range f.pastTheSmallest() {
			f.offer(solve(r, f.bound-3, depth))
		}
	}
}

func (f *fit) constant(value int64) *formula.Term {
	if f.Sort == formula.Int {
		return formula.Number(value)
	} else if value != 0 {
		return formula.True
	}
	return formula.False
}

func (f *fit) spent() bool { return f.work < 0 || f.ctx.Err() != nil }

// offer keeps a formula if it is the shortest so far and right on every row, but for a few that it can name.
func (f *fit) offer(t *formula.Term) {
	if t == nil || t.Cost >= f.bound || f.Linear && !t.IsLinear() {
		return
	}
	wrong := f.wrong(t, f.rows, mostExceptions+1)
	if len(wrong) > 0 && f.bank != nil && len(f.hard) < 24 {
		fresh := f.unsampled(wrong[:min(len(wrong), 4)])
		f.hard, f.misled = append(f.hard, fresh...), f.misled || len(fresh) == min(len(wrong), 4)
	}
	if len(wrong) > 0 {
		t = f.patched(t, wrong)
	}
	if t != nil && t.Cost < f.bound && len(t.String()) <= mostLength {
		f.best, f.bound = t, t.Cost
	}
}

func (f *fit) unsampled(rows []Row) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool {
		return slices.ContainsFunc(f.pages[0].rows, func(r Row) bool { return r.ID == row.ID })
	})
}

// holds tests a term that is right on a region's sample against the region's other pages.
func (f *fit) holds(r *region, t *formula.Term) bool {
	for p := 1; p < len(f.pages); p++ {
		rows := r.on(f.pages, p)
		if rows.empty() {
			continue
		}
		got := f.pages[p].Ints(t)
		if f.work -= 400 * max(t.Cost, 2); got == nil {
			return false
		}
		for i := range rows.and(agreeing(got, f.pages[p].values).not()).all {
			// A guess that fits most of the sample may hide its twin, which the sample does not tell from it.
			if r.sample.count() > pageRows/3 && len(f.hard) < 16 && !slices.ContainsFunc(f.hard, func(r Row) bool { return r.ID == f.pages[p].rows[i].ID }) {
				f.hard, f.misled = append(f.hard, f.pages[p].rows[i]), f.misled || r == f.whole
			}
			return false
		}
	}
	return true
}

// ints lists the variables that are Ints.
func (p *Problem) ints() (leaves []*formula.Term) {
	for _, v := range p.Variables {
		if v.Leaf.Sort() == formula.Int {
			leaves = append(leaves, v.Leaf)
		}
	}
	return leaves
}
