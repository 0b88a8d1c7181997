package search

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// Rows are taken a page at a time. The first page is the sample, on which terms
// are told apart. The others test what fits it, and most wrong guesses fail on the second.
const (
	pageRows  = 256
	mostPages = 20
)

// rowSet is some rows of a page.
type rowSet [pageRows / 64]uint64

func (s rowSet) and(o rowSet) rowSet {
	return rowSet{s[0] & o[0], s[1] & o[1], s[2] & o[2], s[3] & o[3]}
}
func (s rowSet) xor(o rowSet) rowSet {
	return rowSet{s[0] ^ o[0], s[1] ^ o[1], s[2] ^ o[2], s[3] ^ o[3]}
}
func (s rowSet) not() rowSet { return rowSet{^s[0], ^s[1], ^s[2], ^s[3]} }
func (s rowSet) empty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

func (s rowSet) count() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

func (s rowSet) all(yield func(int) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*w + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// agreeing gives the rows on which two columns are equal.
func agreeing(a, b []int64) (s rowSet) {
	for i, n := range a {
		if n == b[i] {
			s[i>>6] |= 1 << (i & 63)
		}
	}
	return s
}

var ones = slices.Repeat([]int64{1}, pageRows)

func holding(column []int64) rowSet { return agreeing(column, ones) }

// page is pageRows rows. If there are too few, some repeat.
type page struct {
	*formula.Frame
	rows   []Row
	values []int64
	real   rowSet // those that are not repeats
}

func (p *Problem) frame(rows []Row) *formula.Frame {
	f := &formula.Frame{Rows: len(rows), Columns: make([]formula.Column, len(p.Variables))}
	for v, variable := range p.Variables {
		column := &f.Columns[v]
		for _, row := range rows {
			if variable.Leaf.Sort() == formula.Int {
				column.Items = append(column.Items, row.Cells[v][0])
			} else {
				column.Add(row.Cells[v])
			}
		}
	}
	return f
}

// paginate puts first the hard rows, the smallest, and then each value in turn, so that a rare one weighs as much as a common one.
func (p *Problem) paginate(rows, hard []Row) (pages []page) {
	chance, taken := rand.New(rand.NewPCG(1, uint64(len(hard)))), map[int]bool{}
	var order []Row
	take := func(row Row) {
		if !taken[row.ID] {
			taken[row.ID], order = true, append(order, row)
		}
	}
	for _, row := range slices.Concat(hard[max(len(hard)-pageRows/4, 0):], rows[:min(len(rows), pageRows/12)]) {
		take(row)
	}
	var groups [6][]Row // by whether the value is 0, and by size
	for _, i := range chance.Perm(len(rows)) {
		group := 0
		if i >= len(p.Within) {
			group = 2
		} else if i >= len(p.Within)/8 {
			group = 4
		}
		if rows[i].Value == 0 {
			group++
		}
		groups[group] = append(groups[group], rows[i])
	}
	for i := 0; i < len(rows) && len(order) < mostPages*pageRows; i++ {
		for g, group := range groups {
			if i < len(group) && (p.Sort == formula.Bool || g%2 == 0) {
				take(group[i])
			} else if p.Sort != formula.Bool && g%2 == 1 && i/4 < len(group) {
				take(group[i/4])
			}
		}
	}
	for chunk := range slices.Chunk(order, pageRows) {
		next := page{real: holding(ones[:len(chunk)])}
		for i := range pageRows {
			next.rows, next.values = append(next.rows, chunk[i%len(chunk)]), append(next.values, chunk[i%len(chunk)].Value)
		}
		next.Frame = p.frame(next.rows)
		pages = append(pages, next)
	}
	return pages
}

// region is the rows on which some conditions hold.
type region struct {
	sample    rowSet
	outer     *region // nil for all rows
	condition *formula.Term
	known     []rowSet // for the pages after the first, as far as they have been needed
}

// where narrows a region by a condition, given the sample's rows on which that holds.
func (r *region) where(condition *formula.Term, holds rowSet) *region {
	return &region{sample: r.sample.and(holds), outer: r, condition: condition}
}

// on gives the region's rows on a page. Where its condition has no value, it gives the outer region's.
func (r *region) on(pages []page, p int) rowSet {
	if r.outer == nil {
		return pages[p].real
	} else if p == 0 {
		return r.sample
	}
	for next := len(r.known) + 1; next <= p; next++ {
		rows := r.outer.on(pages, next)
		if !rows.empty() {
			if column := pages[next].Ints(r.condition); column != nil {
				rows = rows.and(holding(column))
			}
		}
		r.known = append(r.known, rows)
	}
	return r.known[p-1]
}
