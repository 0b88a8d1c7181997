// Package pattern finds a short formula that fits a table of values. It knows
// nothing of games.
//
// pattern.go fits ever harder, and holds each fit against rows that it has not
// seen. One fit (fit.go) works on a sample (sample.go). It tries structure first
// (sequence.go, sums.go). Then it lists terms from the shortest (bank.go), over
// the features of the variables (features.go), and joins them into a condition
// (atoms.go, logic.go) or a number (numeric.go), with tables (residues.go).
package pattern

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
	Sort      formula.Sort // of the values
	Within    []Row        // the rows that the formula is asked for
	Beyond    []Row        // larger ones, which it is fitted on if that helps
	HeldOut   []Row        // the largest, which only test it
	Constants []int64      // numbers that may matter
	Hints     []*formula.Term
	Effort    int // from 0 to MostEffort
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

// Find searches. When the context ends it gives what it has.
func Find(ctx context.Context, p Problem) (found Finding) {
	d := &discovery{Problem: p, fitted: p.Within, unseen: slices.Concat(p.Beyond, p.HeldOut), bound: mostCost}
	for level := 0; level <= d.Effort && ctx.Err() == nil; level++ {
		// A formula that is much longer than the terms that were listed may have a shorter one just out of reach.
		if reach := d.try(ctx, level); d.survivor != nil && (d.survivor.Cost <= reach+3 || level > 0) {
			break
		} else if d.survivor == nil && d.fallback != nil && d.Effort > max(level+1, 2) {
			d.Effort = max(level+1, 2)
		}
	}
	switch {
	case d.survivor != nil:
		return Finding{Formula: d.survivor}
	case d.fallback != nil:
		return Finding{Formula: d.fallback, Failure: &d.wrong(d.fallback, slices.Concat(p.Beyond, p.HeldOut), 1)[0]}
	}
	return Finding{Near: d.misses()}
}

type discovery struct {
	Problem
	fitted, unseen     []Row
	hard               []Row // those that earlier guesses failed on
	bound              int
	survivor, fallback *formula.Term
	near               []*formula.Term
	widenings          int
}

// try fits at one level of effort for as long as its failures teach something. It gives the cost that the terms reached.
func (d *discovery) try(ctx context.Context, level int) (reach int) {
	for rounds := efforts[level].rounds; rounds > 0 && ctx.Err() == nil; rounds-- {
		f := newFit(ctx, &d.Problem, d.fitted, d.hard, level, d.bound)
		f.run()
		reach, d.near, d.hard = f.reach, append(d.near, f.near...), append(d.hard, f.hard...)
		if f.best == nil && len(d.fitted) < pageRows && d.widen(0) && level == 0 {
			continue // so few rows may hide a pattern that more would show
		} else if f.best == nil && len(f.hard) == 0 {
			break
		} else if f.best == nil {
			continue
		}
		wrong := d.wrong(f.best, d.unseen, 4)
		if len(wrong) == 0 {
			if d.significant(f.best, d.fitted, d.unseen) {
				d.survivor, d.bound = f.best, f.best.Cost
			}
			break
		} else if (d.fallback == nil || f.best.Cost < d.fallback.Cost) && f.best.Cost <= mostCost/2 && d.significant(f.best, d.Within) {
			d.fallback = f.best
		}
		if !d.widen(slices.IndexFunc(d.unseen, func(r Row) bool { return r.ID == wrong[0].ID })) {
			break
		}
		rounds++
	}
	return reach
}

// widen fits on the unseen rows up to an index, and some more, if that leaves enough to test on.
func (d *discovery) widen(upTo int) bool {
	count := upTo + 1 + (len(d.unseen)-upTo)/4
	if d.widenings == 0 && upTo < len(d.Beyond) {
		count = len(d.Beyond)
	} else if upTo == 0 && d.widenings > 0 {
		count = len(d.unseen) / 2
	}
	if d.widenings > 4 || len(d.unseen)-count < max(len(d.HeldOut)/8, 3) {
		return false
	}
	d.fitted, d.unseen, d.widenings = slices.Concat(d.fitted, d.unseen[:count]), d.unseen[count:], d.widenings+1
	return true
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

// significant reports whether a formula is clearly shorter than a list of the rows' values.
func (p *Problem) significant(t *formula.Term, sets ...[]Row) bool {
	counts, total := map[int64]int{}, 0
	for _, rows := range sets {
		for _, row := range rows {
			counts[row.Value]++
		}
		total += len(rows)
	}
	bits := logFactorial(total)
	for _, count := range counts {
		bits -= logFactorial(count)
	}
	return t.Cost <= 3 && total > 8 || t.Cost == 0 || bits > bitsPerCost*float64(t.Cost)+8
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
