package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// pool is many features, with their values on some rows. No two have the same values, and none is constant.
type pool struct {
	rows     []Row
	features []pooled // the core ones first, and then the others from the cheapest
	core     int      // how many are core features
}

// pooled is a feature of a pool.
type pooled struct {
	term *formula.Term
	// codes number its distinct values, row by row, in the order in which they first occur.
	codes []uint16
	first []int64 // its values on the first fittedRows rows
}

// The sizes of a pool: a light one is made before any long search, and a deep one after.
var poolSizes = map[bool]struct{ rows, features int }{
	false: {rows: 1024, features: 1200},
	true:  {rows: 1536, features: 6000},
}

// newPool evaluates the features on the most telling of a fit's rows.
func (f *fit) newPool(deep bool) *pool {
	size := poolSizes[deep]
	distinct := *f.Problem
	distinct.Within = f.distinctRows(f.Within)
	rows := firstOf(distinct.sampleOrder(f.distinctRows(f.rows), nil), size.rows)

	core, outer := f.poolTerms(deep)
	p := &pool{rows: rows}
	frame := f.frame(rows)
	seen := map[uint64]bool{}
	coder := &coder{}
	add := func(terms []*formula.Term) {
		const termsPerForgetting = 256
		for i, t := range f.withoutOrdered(terms, rows) {
			if len(p.features) == size.features || f.ctx.Err() != nil {
				return
			}
			if i%termsPerForgetting == 0 {
				frame.Forget()
			}
			values := frame.Ints(t)
			if values == nil || slices.Min(values) == slices.Max(values) {
				continue
			}
			if hash := hashOfItems(0, values); !seen[hash] {
				seen[hash] = true
				first := slices.Clone(firstOf(values, fittedRows))
				p.features = append(p.features, pooled{term: t, codes: coder.number(values), first: first})
			}
		}
	}
	add(core)
	p.core = len(p.features)
	add(outer)
	return p
}

func byCost(a, b *formula.Term) int { return cmp.Compare(a.Cost, b.Cost) }

// poolTerms lists the core features and the others, each from the cheapest.
func (f *fit) poolTerms(deep bool) (core, outer []*formula.Term) {
	level := 0
	if deep {
		level = 1
	}
	if len(f.intVariables()) == len(f.Variables) {
		core, outer = f.intTerms(poolSizes[deep].features)
	} else {
		wide := f.readSources(f.sample().Frame).wideFeatures(deep)
		core = wide.core
		outer = slices.Concat(wide.outer, f.idioms(), f.featuresAt(level, f.views()))
	}
	slices.SortStableFunc(core, byCost)
	slices.SortStableFunc(outer, byCost)
	return core, outer
}

// intTerms lists about so many of the cheapest terms of a problem whose variables are all Ints.
func (f *fit) intTerms(count int) (core, outer []*formula.Term) {
	const coreCost = 3
	en := newEnumerator(f.sample().Frame, f.features(f.views()), f.Constants)
	en.list(f.ctx, count, mostCost-1, func(e *entry, _ []int64) {
		switch {
		case e.isShifted():
		case e.term.Cost <= coreCost:
			core = append(core, e.term)
		default:
			outer = append(outer, e.term)
		}
	})
	return core, outer
}

// coder numbers the distinct values of a column.
type coder struct{ codes map[int64]uint16 }

func (c *coder) number(values []int64) []uint16 {
	const smallValues = 256 // most values are small, and are numbered without the map
	var small [smallValues]uint16
	if c.codes == nil {
		c.codes = map[int64]uint16{}
	}
	clear(c.codes)
	numbered := make([]uint16, len(values))
	count := uint16(0) // in small and c.codes, the codes count from 1
	for row, n := range values {
		var code uint16
		isSmall := 0 <= n && n < smallValues
		if isSmall {
			code = small[n]
		} else {
			code = c.codes[n]
		}
		if code == 0 {
			count++
			code = count
			if isSmall {
				small[n] = code
			} else {
				c.codes[n] = code
			}
		}
		numbered[row] = code - 1
	}
	return numbered
}

// surprises gives, for each row, the bits that it takes to name its value among those of all the rows, and the chance
// that another row has the same.
func surprises(rows []Row) (bits, chances []float64) {
	counts := map[int64]float64{}
	for _, row := range rows {
		counts[row.Value]++
	}
	for _, row := range rows {
		chance := counts[row.Value] / float64(len(rows)+1)
		bits = append(bits, -math.Log2(chance))
		chances = append(chances, chance)
	}
	return bits, chances
}
