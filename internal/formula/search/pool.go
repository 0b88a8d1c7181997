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
	first []int32 // its values on the first fittedRows rows; one that is too large stands for its residue
}

// The sizes of a pool: a light one is made before any long search, and a deep one after.
var poolSizes = map[bool]struct{ rows, features int }{
	false: {rows: 1024, features: 1200},
	true:  {rows: 1536, features: 6000},
}

// poolBuilder adds features to a pool, up to some number.
type poolBuilder struct {
	*pool
	frame *formula.Frame // starts with the pool's rows
	most  int
	known map[uint64]bool // the hashes of the features' values
	coder coder
}

func newPoolBuilder(rows []Row, frame *formula.Frame, most int) *poolBuilder {
	return &poolBuilder{pool: &pool{rows: rows}, frame: frame, most: most, known: map[uint64]bool{}}
}

// newPoolBuilder starts a pool on the most telling of a fit's rows.
func (f *fit) newPoolBuilder(deep bool) *poolBuilder {
	size := poolSizes[deep]
	distinct := *f.Problem
	distinct.Within = f.distinctRows(f.Within)
	rows := firstOf(distinct.sampleOrder(f.distinctRows(f.rows), nil), size.rows)
	return newPoolBuilder(rows, f.frame(rows), size.features)
}

// newPool evaluates the features that are written out, such as those of wide.go.
func (f *fit) newPool(deep bool) *pool {
	b := f.newPoolBuilder(deep)
	b.addRanks(f, deep)
	return b.pool
}

// addRanks adds the core features, and then the others that are written out.
func (b *poolBuilder) addRanks(f *fit, deep bool) {
	core, outer := f.poolTerms(deep)
	b.addAll(f, core)
	b.core = len(b.features)
	b.addAll(f, outer)
}

func (b *poolBuilder) isFull() bool { return len(b.features) >= b.most }

// addAll adds those of some features that do not depend on an order that does not matter.
func (b *poolBuilder) addAll(f *fit, terms []*formula.Term) {
	const termsPerForgetting = 256
	for i, t := range f.withoutOrdered(terms, b.rows) {
		if b.isFull() || f.ctx.Err() != nil {
			return
		}
		if i%termsPerForgetting == 0 {
			b.frame.Forget()
		}
		b.add(t)
	}
}

// add adds a feature, unless its values are known, constant or missing.
func (b *poolBuilder) add(t *formula.Term) {
	values := b.frame.Ints(t)
	if values == nil || slices.Min(values) == slices.Max(values) {
		return
	}
	hash := hashOfItems(0, values)
	if b.known[hash] {
		return
	}
	b.known[hash] = true
	first := make([]int32, min(len(values), fittedRows))
	for row := range first {
		first[row] = int32(values[row])
		if isLarge := max(values[row], -values[row]) > prime/2; isLarge {
			first[row] = int32(fromResidue(toResidue(values[row])))
		}
	}
	b.features = append(b.features, pooled{term: t, codes: b.coder.number(values[:len(b.rows)]), first: first})
}

func byCost(a, b *formula.Term) int { return cmp.Compare(a.Cost, b.Cost) }

// poolTerms lists the core features and the others, each from the cheapest.
func (f *fit) poolTerms(deep bool) (core, outer []*formula.Term) {
	level := 0
	if deep {
		level = 1
	}
	if f.hasOnlyInts() {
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
	en.meanings = f.meanings
	en.plain = f.reduced && hasOnlySmallNumbers(f.rows)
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
