// Package search finds a short formula that fits a table of values. It knows
// nothing of games.
//
// pattern.go fits ever harder, and holds each fit against rows that it has not
// seen. One fit (fit.go) works on a sample (sample.go). It tries structure first
// (sequence.go, sums.go). Then it lists terms from the shortest (bank.go), over
// the features of the variables (features.go), and joins them into a condition
// (atoms.go, logic.go) or a number (numeric.go), with tables (residues.go).
package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Variable is one that a formula may use.
type Variable struct {
	Name     string
	Leaf     *formula.Term // reads the cell of the same index
	Alphabet []rune        // of a Text
}

// Row is a position and its value.
type Row struct {
	Cells [][]int64 // each variable's items; an Int has one
	Value int64
	ID    int // for the caller
}

// Problem is a table to find a formula for. Each set of rows starts with the smallest.
type Problem struct {
	Variables []Variable
	Sort      formula.Sort  // of the values
	Within    []Row         // the rows that the formula is asked for
	Beyond    []Row         // larger ones, which it is fitted on if that helps
	HeldOut   []Row         // the largest, which only test it
	Constants []int64       // numbers that may matter
	Hint      *formula.Term // a formula to try first, or nil
	Linear    bool          // keep to formulas that a proof can follow, and leave it to that to test them
	Effort    int           // from 0 to MostEffort
}

// Finding is the result of a search.
type Finding struct {
	Formula *formula.Term // nil if none was found
	// Failure is the first larger row on which the formula fails, if no formula survived.
	Failure *Row
	Near    []Miss // if none was found
}

// Miss is a formula that nearly fits.
type Miss struct {
	Formula    *formula.Term
	Exceptions []Row
}

// The longest formula that is worth reading: its cost, and its characters.
const (
	mostCost   = 64
	mostLength = 240
)

// plainCost is about that of a formula that is taken in at a glance.
const plainCost = 12

// Find searches. When the context ends it gives what it has.
func Find(ctx context.Context, p Problem) Finding {
	larger := slices.Concat(p.Beyond, p.HeldOut)
	d := &discovery{Problem: p, ctx: ctx, bound: mostCost}
	narrow, wide := &split{fitted: p.Within, unseen: larger}, &split{fitted: slices.Concat(p.Within, p.Beyond), unseen: p.HeldOut, widenings: 4}
	for level := 0; level <= d.Effort && ctx.Err() == nil; level++ {
		if level == 0 {
			d.try(narrow, level)
		}
		if level > 0 || len(larger) > 0 && d.survivor == nil {
			d.try(wide, level)
		}
		if level > 0 && level < d.Effort && len(larger) > 0 && d.survivor == nil && d.fallback == nil {
			d.try(narrow, level)
		}
		// A formula that is much longer than the terms that were listed may have a shorter one just out of reach.
		if d.survivor != nil && (d.survivor.Cost <= d.reach+3 || level > 0) {
			break
		} else if d.fallback != nil && d.fallback.Cost <= plainCost {
			d.Effort = min(d.Effort, 2)
		}
	}
	switch {
	case d.survivor != nil:
		return Finding{Formula: d.survivor}
	case d.fallback != nil:
		return Finding{Formula: d.fallback, Failure: &d.wrong(d.fallback, larger, 1)[0]}
	}
	return Finding{Near: d.misses()}
}

type discovery struct {
	Problem
	ctx                context.Context
	bound, reach       int
	survivor, fallback *formula.Term
	near               []*formula.Term
}

// split divides the rows into those that a formula is fitted on, and those that it must then survive.
type split struct {
	fitted, unseen []Row
	hard           []Row // those that earlier guesses failed on
	widenings      int   // how often more rows may still be fitted on
}

// try fits at one level of effort for as long as its failures teach something.
func (d *discovery) try(s *split, level int) {
	for rounds := efforts[level].rounds; rounds > 0 && d.ctx.Err() == nil; rounds-- {
		f := newFit(d.ctx, &d.Problem, s.fitted, s.hard, level, d.bound)
		f.run()
		d.reach, d.near, s.hard = f.reach, append(d.near, f.near...), append(s.hard, f.hard...)
		if f.best == nil && f.misled {
			continue
		} else if f.best == nil {
			return
		}
		wrong := d.wrong(f.best, s.unseen, 1)
		if wrong == nil {
			if f.best.Cost <= 3 && len(s.fitted) > 8 || d.Linear && f.best.Cost <= plainCost || f.best.Cost == 0 || evidence(s.fitted, s.unseen) > bitsPerCost*float64(f.best.Cost)+8 {
				d.survivor, d.bound = f.best, f.best.Cost
			}
			return
		}
		// A formula that is known to fail has to be all the more striking.
		if cost := f.best.Cost; (d.fallback == nil || cost < d.fallback.Cost) && cost <= 2*plainCost && (cost <= 3 || evidence(d.Within) > 2*bitsPerCost*float64(cost)) && len(d.Within) > 8 {
			d.fallback = f.best
		}
		at := slices.IndexFunc(s.unseen, func(r Row) bool { return r.ID == wrong[0].ID })
		count := at + 1 + (len(s.unseen)-at)/4
		if s.widenings == 0 || len(s.unseen)-count < max(len(d.HeldOut)/8, 2) {
			return
		}
		s.fitted, s.unseen, s.hard = slices.Concat(s.fitted, s.unseen[:count]), s.unseen[count:], append(s.hard, wrong...)
		s.widenings, rounds = s.widenings-1, rounds+1
	}
}

// wrong gives the first few rows on which a formula fails.
func (p *Problem) wrong(t *formula.Term, rows []Row, most int) (wrong []Row) {
	for chunk := range slices.Chunk(rows, 4*pageRows) {
		got := p.frame(chunk).Ints(t)
		for i, row := range chunk {
			if got != nil && got[i] == row.Value {
				continue
			} else if alone := p.frame(chunk[i : i+1]).Ints(t); alone != nil && alone[0] == row.Value {
				continue
			} else if wrong = append(wrong, row); len(wrong) == most {
				return wrong
			}
		}
	}
	return wrong
}

// bitsPerCost is about how many bits it takes to pick a formula, for each unit of its cost.
const bitsPerCost = 2.5

// evidence is the bits in a plain list of some rows' values. A formula counts only if it is clearly
// shorter. Rows with one value whose items differ in order alone count once.
func evidence(sets ...[]Row) float64 {
	counts, seen := map[int64]int{}, map[uint64]bool{}
	for _, row := range slices.Concat(sets...) {
		key := uint64(row.Value)
		for v, items := range row.Cells {
			for _, n := range items {
				mixed := (uint64(n) + 1) * weights[v%pageRows]
				key += (mixed ^ mixed>>29) * weights[0]
			}
		}
		if !seen[key] {
			counts[row.Value], seen[key] = counts[row.Value]+1, true
		}
	}
	bits := logFactorial(len(seen))
	for _, count := range counts {
		bits -= logFactorial(count)
	}
	return bits
}

func logFactorial(n int) float64 {
	ln, _ := math.Lgamma(float64(n + 1))
	return ln / math.Ln2
}

// misses gives the few best of the formulas that get most of the rarer value right.
func (d *discovery) misses() (misses []Miss) {
	held := 0
	for _, row := range d.Within {
		held += int(row.Value)
	}
	most := min(held, len(d.Within)-held) / 3
	for _, t := range d.near {
		wrong := d.wrong(t, d.Within, most+1)
		same := func(m Miss) bool {
			return slices.EqualFunc(m.Exceptions, wrong, func(a, b Row) bool { return a.ID == b.ID })
		}
		if len(wrong) > 0 && len(wrong) <= most && !slices.ContainsFunc(misses, same) {
			misses = append(misses, Miss{t, wrong})
		}
	}
	slices.SortStableFunc(misses, func(a, b Miss) int {
		return cmp.Compare(len(a.Exceptions)+a.Formula.Cost, len(b.Exceptions)+b.Formula.Cost)
	})
	return misses[:min(len(misses), 3)]
}

// Fits reports whether a formula is right on every row.
func (p *Problem) Fits(t *formula.Term) bool {
	return p.wrong(t, slices.Concat(p.Within, p.Beyond, p.HeldOut), 1) == nil
}
