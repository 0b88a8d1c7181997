package search

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The longest table, and how many of the shortest terms are tried as its index.
const (
	longestTable = 24
	mostKeys     = 40
)

// tabulated finds a table, by a short term or its remainder, of what a region's values have over an offset, which may be nil.
func (f *fit) tabulated(r *region, bound int, offset *entry) (best *formula.Term) {
	rest := f.pages[0].values
	if offset != nil {
		rest, bound = make([]int64, pageRows), bound-offset.term.Cost-1
		formula.Subtract.Apply(rest, f.pages[0].values, offset.values)
	}
	for _, e := range f.bank.entries[:min(len(f.bank.entries), mostKeys<<f.level)] {
		for modulus := int64(1); modulus <= longestTable && e.term.Cost+3 < bound && !e.shifted(); modulus++ {
			if f.work -= 10; !decides(e.values, modulus, rest, r.sample) {
				continue
			}
			key := e.term
			if modulus > 1 {
				key = formula.Remainder.By(key, modulus)
			}
			if t := f.table(key, modulus, f.collect(r, key, offset)); t != nil && t.Cost < bound {
				best, bound = t, t.Cost
			}
			break
		}
	}
	if best != nil && offset != nil {
		return formula.Add.Of(offset.term, best)
	}
	return best
}

// decides reports whether rows whose keys have one remainder have one value. A modulus of 1 takes small keys as they are.
func decides(keys []int64, modulus int64, values []int64, rows rowSet) bool {
	var table [longestTable]int64
	var seen uint32
	for i := range rows.all {
		key := keys[i]
		if modulus > 1 {
			key = (key%modulus + modulus) % modulus
		}
		if key < 0 || key >= longestTable || seen>>key&1 != 0 && table[key] != values[i] {
			return false
		}
		table[key], seen = values[i], seen|1<<key
	}
	return true
}

// collect gives each key's value over all of a region, or nil if some key has two.
func (f *fit) collect(r *region, key *formula.Term, offset *entry) map[int64]int64 {
	table := map[int64]int64{}
	for p, page := range f.pages {
		keys, less := page.Ints(key), make([]int64, pageRows)
		if offset != nil {
			less = page.Ints(offset.term)
		}
		if f.work -= 5000; keys == nil || less == nil {
			return nil
		}
		for i := range r.on(f.pages, p).all {
			if known, found := table[keys[i]]; found && known != page.values[i]-less[i] || keys[i] < 0 || keys[i] >= longestTable {
				return nil
			}
			table[keys[i]] = page.values[i] - less[i]
		}
	}
	return table
}

// table writes each key's value in the shortest way. The key is a remainder unless the modulus is 1.
func (f *fit) table(key *formula.Term, modulus int64, table map[int64]int64) *formula.Term {
	keys := slices.Sorted(maps.Keys(table))
	if len(keys) == 0 {
		return nil
	} else if f.Sort == formula.Int {
		values := make([]int64, max(keys[len(keys)-1]+1, modulus))
		for k, v := range table {
			values[k] = v
		}
		return formula.Lookup(values).Of(key)
	}
	var sides [2][]int64
	for _, k := range keys {
		sides[table[k]] = append(sides[table[k]], k)
	}
	yes, no := formula.In(key, sides[1]), formula.Not(formula.In(key, sides[0]))
	if no.Cost < yes.Cost {
		return no
	}
	return yes
}
