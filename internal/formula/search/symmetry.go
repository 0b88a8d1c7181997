package search

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// If the order of a list does not matter, most features are beside the point, and most rows say the same as others.

// findOrderless reports, for each variable, whether the rows show that the order of its items does not matter.
func (p *Problem) findOrderless(rows []Row) []bool {
	const fewestReordered = 24
	orderless := make([]bool, len(p.Variables))
	for v, variable := range p.Variables {
		if sort := variable.Leaf.Sort(); sort != formula.List && sort != formula.Text {
			continue
		}
		only := make([]bool, len(p.Variables))
		only[v] = true
		reordered, agree := mergeRows(rows, func(row Row) uint64 { return hashOfRow(row, only) })
		orderless[v] = agree && reordered >= fewestReordered
	}
	return orderless
}

// isIdle reports whether the rows show that a variable does not matter.
func (p *Problem) isIdle(v int) bool {
	rows := p.allRows()
	withoutIt := func(row Row) uint64 {
		return hashOfRow(Row{Cells: slices.Delete(slices.Clone(row.Cells), v, v+1)}, nil)
	}
	merged, agree := mergeRows(rows, withoutIt)
	return agree && merged > len(rows)/4
}

// mergeRows counts the rows whose key an earlier row has, and reports whether rows with one key have one value.
func mergeRows(rows []Row, keyOf func(Row) uint64) (merged int, agree bool) {
	values := map[uint64]int64{}
	for _, row := range rows {
		key := keyOf(row)
		value, seen := values[key]
		if seen && value != row.Value {
			return merged, false
		}
		if seen {
			merged++
		}
		values[key] = row.Value
	}
	return merged, true
}

// mix adds a number to a hash.
func mix(hash uint64, n int64) uint64 {
	hash = (hash + uint64(n) + 1) * hashWeights[0]
	return hash ^ hash>>29
}

// hashOfRow hashes a row's cells. It takes no notice of the order of some of them. orderless may be nil.
func hashOfRow(row Row, orderless []bool) (hash uint64) {
	for v, items := range row.Cells {
		if orderless != nil && orderless[v] {
			items = slices.Sorted(slices.Values(items))
		}
		hash = mix(hashOfItems(hash, items), int64(len(items)))
	}
	return hash
}

func hashOfItems(hash uint64, items []int64) uint64 {
	for _, n := range items {
		hash = mix(hash, n)
	}
	return hash
}

// distinctRows keeps one of the rows that differ only in an order that does not matter.
func (p *Problem) distinctRows(rows []Row) (distinct []Row) {
	seen := map[uint64]bool{}
	for _, row := range rows {
		if key := hashOfRow(row, p.orderless); !seen[key] {
			seen[key] = true
			distinct = append(distinct, row)
		}
	}
	return distinct
}

// withoutOrdered drops the features that depend on an order that does not matter. It tries them on some rows of a
// sample, as they are and shuffled.
func (p *Problem) withoutOrdered(features []*formula.Term, sample []Row) []*formula.Term {
	const triedRows = 32
	if !slices.Contains(p.orderless, true) {
		return features
	}
	random := rand.New(rand.NewPCG(10, 11))
	var rows []Row
	for i := range triedRows {
		row := sample[len(sample)-1-i*len(sample)/triedRows]
		shuffled := Row{Cells: slices.Clone(row.Cells)}
		for v, items := range row.Cells {
			if p.orderless[v] {
				items = slices.Clone(items)
				random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
				shuffled.Cells[v] = items
			}
		}
		rows = append(rows, row, shuffled)
	}
	frame := p.frame(rows)
	return slices.DeleteFunc(slices.Clone(features), func(t *formula.Term) bool {
		values := frame.Ints(t)
		for i := 0; i < len(values); i += 2 {
			if values[i] != values[i+1] {
				return true
			}
		}
		return values == nil
	})
}
