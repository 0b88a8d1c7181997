package search

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// A table gives the value by a key, as in (0, 1, 0, 2)[n % 4] or n % 7 in (0, 2). The key is the remainder of a short
// term, or the term itself if that is always small.

const (
	longestTable = 24
	noModulus    = 1 // in the place of a modulus: the key is the term itself
)

// findTable finds the cheapest table that gives a region's values, or gives nil. If offset is not nil, it finds
// that term plus a table.
func (f *fit) findTable(r *region, bound int, offset *entry) (best *formula.Term) {
	const (
		keysAtLevel0   = 40
		leastTableCost = 3
	)
	values := f.sample().values
	if offset != nil {
		values = make([]int64, pageRows)
		formula.Subtract.Apply(values, f.sample().values, offset.sampleValues())
		bound -= offset.term.Cost + formula.Add.Cost
	}
	for _, e := range firstOf(f.enumerator.entries, keysAtLevel0<<f.level) {
		// A shifted key would only give the same table in another order.
		if e.term.Cost+leastTableCost >= bound || e.isShifted() {
			continue
		}
		modulus, found := f.leastDecidingModulus(e.sampleValues(), values, r.sample)
		if !found {
			continue
		}
		key := e.term
		if modulus != noModulus {
			key = formula.Remainder.By(key, modulus)
		}
		t := f.writeTable(key, modulus, f.valuesByKey(r, key, offset))
		if t != nil && t.Cost < bound {
			best, bound = t, t.Cost
		}
	}
	if best != nil && offset != nil {
		return formula.Add.Of(offset.term, best)
	}
	return best
}

// leastDecidingModulus finds the least modulus by which some keys decide the values of some rows.
func (f *fit) leastDecidingModulus(keys, values []int64, rows rowSet) (modulus int64, found bool) {
	for modulus := int64(noModulus); modulus <= longestTable; modulus++ {
		f.work -= workPerModulus
		if decides(keys, modulus, values, rows) {
			return modulus, true
		}
	}
	return 0, false
}

// decides reports whether rows whose keys have the same remainder have the same value.
func decides(keys []int64, modulus int64, values []int64, rows rowSet) bool {
	var table [longestTable]int64
	var filled uint32 // has a bit for each place of table
	for row := range rows.all {
		key := keys[row]
		if modulus > noModulus {
			key = residue(key, modulus)
		}
		if key < 0 || key >= longestTable {
			return false
		}
		isFilled := filled>>key&1 != 0
		if isFilled && table[key] != values[row] {
			return false
		}
		table[key] = values[row]
		filled |= 1 << key
	}
	return true
}

// residue is Python's n % modulus, which is never negative.
func residue(n, modulus int64) int64 { return (n%modulus + modulus) % modulus }

// valuesByKey gives each key's value, less the offset if that is not nil, from a region's rows on all pages. It gives
// nil if some key has two values, or does not fit in a table.
func (f *fit) valuesByKey(r *region, key *formula.Term, offset *entry) map[int64]int64 {
	table := map[int64]int64{}
	for p, page := range f.pages {
		keys := page.Ints(key)
		offsets := make([]int64, pageRows)
		if offset != nil {
			offsets = page.Ints(offset.term)
		}
		f.work -= workPerTablePage
		if keys == nil || offsets == nil {
			return nil
		}
		for row := range r.onPage(f.pages, p).all {
			if keys[row] < 0 || keys[row] >= longestTable {
				return nil
			}
			value := page.values[row] - offsets[row]
			if known, found := table[keys[row]]; found && known != value {
				return nil
			}
			table[keys[row]] = value
		}
	}
	return table
}

// writeTable makes the cheapest term that gives each key's value. It gives nil for an empty table.
func (p *Problem) writeTable(key *formula.Term, modulus int64, table map[int64]int64) *formula.Term {
	if len(table) == 0 {
		return nil
	}
	keys := slices.Sorted(maps.Keys(table))
	if p.Sort == formula.Int {
		values := make([]int64, max(slices.Max(keys)+1, modulus))
		for k, value := range table {
			values[k] = value
		}
		return formula.Lookup(values).Of(key)
	}

	var trueKeys, falseKeys []int64
	for _, k := range keys {
		if table[k] != 0 {
			trueKeys = append(trueKeys, k)
		} else {
			falseKeys = append(falseKeys, k)
		}
	}
	in := formula.In(key, trueKeys)
	notIn := formula.Not(formula.In(key, falseKeys))
	if notIn.Cost < in.Cost {
		return notIn
	}
	return in
}
