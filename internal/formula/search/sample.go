package search

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Rows are taken a page at a time. The first page is the sample, on which terms are told apart. The others test what
// fits the sample, and most wrong guesses fail on the second.
const (
	pageRows  = 256
	mostPages = 20
)

// page is exactly pageRows rows. If there are too few to fill it, they repeat.
type page struct {
	*formula.Frame
	rows     []Row
	values   []int64 // of the rows
	distinct rowSet  // the rows that are not repeats
}

// paginate deals rows out to pages. Those that do not fit on about mostPages are left out.
func (p *Problem) paginate(rows, hard []Row) (pages []page) {
	for chunk := range slices.Chunk(p.sampleOrder(rows, hard), pageRows) {
		pages = append(pages, p.newPage(chunk))
	}
	return pages
}

func (p *Problem) newPage(rows []Row) page {
	var filled page
	for i := range rows {
		filled.distinct.add(i)
	}
	for i := range pageRows {
		row := rows[i%len(rows)]
		filled.rows = append(filled.rows, row)
		filled.values = append(filled.values, row.Value)
	}
	filled.Frame = p.frame(filled.rows)
	return filled
}

// sampleOrder puts the most telling rows first: the latest hard ones, the smallest, and then one from each stratum in
// turn. So a rare kind of row, such as a losing position, weighs as much in the sample as a common one.
func (p *Problem) sampleOrder(rows, hard []Row) (order []Row) {
	const (
		mostHard     = pageRows / 4
		mostSmallest = pageRows / 12
		turnsPerZero = 4 // where the values are Ints, 0 is only one of many, and is taken less often
	)
	taken := map[int]bool{}
	take := func(row Row) {
		if !taken[row.ID] {
			taken[row.ID] = true
			order = append(order, row)
		}
	}
	latestHard := hard[max(len(hard)-mostHard, 0):]
	for _, row := range slices.Concat(latestHard, firstOf(rows, mostSmallest)) {
		take(row)
	}

	// The seed changes with the hard rows, so that each round has a new sample, and the same one on every run.
	strata := p.stratify(rows, rand.New(rand.NewPCG(1, uint64(len(hard)))))
	for turn := 0; turn < len(rows) && len(order) < mostPages*pageRows; turn++ {
		zeroTurn := turn
		if p.Sort != formula.Bool {
			zeroTurn = turn / turnsPerZero
		}
		for _, s := range strata {
			if turn < len(s.nonzero) {
				take(s.nonzero[turn])
			}
			if zeroTurn < len(s.zero) {
				take(s.zero[zeroTurn])
			}
		}
	}
	return order
}

// stratum is the rows of about one size, divided by their value.
type stratum struct{ nonzero, zero []Row }

// stratify shuffles rows, which start with Within, into three strata: the smallest eighth of Within, the rows beyond
// Within, and the rest of Within.
func (p *Problem) stratify(rows []Row, random *rand.Rand) []*stratum {
	var small, middling, beyond stratum
	for _, i := range random.Perm(len(rows)) {
		s := &small
		if i >= len(p.Within) {
			s = &beyond
		} else if i >= len(p.Within)/8 {
			s = &middling
		}
		if rows[i].Value == 0 {
			s.zero = append(s.zero, rows[i])
		} else {
			s.nonzero = append(s.nonzero, rows[i])
		}
	}
	return []*stratum{&small, &beyond, &middling}
}

// region is the rows on which some conditions hold. A formula by cases is found one region at a time.
type region struct {
	sample    rowSet        // its rows on the first page
	outer     *region       // the region that it is a part of; nil if it is all rows
	condition *formula.Term // what sets it apart within outer
	later     []rowSet      // its rows on the pages after the first, as far as they have been needed
}

// where narrows a region by a condition, given the sample's rows on which that holds.
func (r *region) where(condition *formula.Term, holds rowSet) *region {
	return &region{sample: r.sample.and(holds), outer: r, condition: condition}
}

// onPage gives the region's rows on a page. If its condition has no value there, it gives the outer region's.
func (r *region) onPage(pages []page, p int) rowSet {
	if r.outer == nil {
		return pages[p].distinct
	}
	if p == 0 {
		return r.sample
	}
	for next := len(r.later) + 1; next <= p; next++ {
		rows := r.outer.onPage(pages, next)
		if !rows.empty() {
			if column := pages[next].Ints(r.condition); column != nil {
				rows = rows.and(trueRows(column))
			}
		}
		r.later = append(r.later, rows)
	}
	return r.later[p-1]
}
