package study

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// This file turns Python values into the cells that formulas read.

// columnSummary is what all the values of one name have in common.
type columnSummary struct {
	sort     formula.Sort // of the first that is not an empty list
	readable bool         // a formula can read each as that sort
	varies   bool
	natural  bool   // no number in them is negative
	alphabet []rune // their letters, in order, if they are strings or rows of strings
}

func summarizeColumn(rows [][]eval.Value, column int) columnSummary {
	telling := slices.IndexFunc(rows, func(row []eval.Value) bool { return !isEmptyList(row[column]) })
	_, sort, _ := cellOf(rows[max(telling, 0)][column])
	summary := columnSummary{sort: sort, readable: true, natural: true}
	first, _ := cellAs(rows[0][column], sort)
	letters := map[rune]bool{}
	for _, row := range rows {
		items, ok := cellAs(row[column], sort)
		summary.readable = summary.readable && ok
		summary.varies = summary.varies || !slices.Equal(items, first)
		if ok && sort == formula.TextTable {
			items = items[1:] // without its width
		}
		for _, n := range items {
			summary.natural = summary.natural && n >= 0
			if sort == formula.Text || sort == formula.TextTable {
				letters[rune(n)] = true
			}
		}
	}
	summary.alphabet = slices.Sorted(maps.Keys(letters))
	return summary
}

func isEmptyList(v eval.Value) bool { return isSequence(v) && len(v.Items()) == 0 }

// cellAs is cellOf for a value that must have some sort. An empty list is also a Table without rows.
func cellAs(v eval.Value, sort formula.Sort) (items []int64, ok bool) {
	if isEmptyList(v) && (sort == formula.Table || sort == formula.TextTable) {
		return []int64{0}, true
	}
	items, own, ok := cellOf(v)
	return items, ok && own == sort
}

// largestItem bounds the items of a list more tightly than an int, to leave room for their sum.
const largestItem = formula.Largest >> 12

// cellOf gives a value as a formula reads it: an int, the items of a list, the code points of a string, or rows of
// those that have one length. It reports false for any other value, and for numbers that are too large.
func cellOf(v eval.Value) (items []int64, sort formula.Sort, ok bool) {
	switch v.Kind() {
	case eval.KindInt, eval.KindBool:
		n := eval.ToInteger(v).Int()
		return []int64{n}, formula.Int, -formula.Largest < n && n < formula.Largest
	case eval.KindStr:
		for _, letter := range v.Str() {
			items = append(items, int64(letter))
		}
		return items, formula.Text, true
	case eval.KindTuple, eval.KindList:
		if !isEmptyList(v) && !v.Items()[0].IsNumber() {
			return tableOf(v.Items())
		}
		for _, item := range v.Items() {
			n, sort, ok := cellOf(item)
			if !ok || sort != formula.Int || n[0] < -largestItem || n[0] > largestItem {
				return nil, formula.List, false
			}
			items = append(items, n[0])
		}
		return items, formula.List, true
	}
	return nil, formula.Int, false
}

// tableOf gives the width of some rows, and then their items.
func tableOf(rows []eval.Value) (table []int64, sort formula.Sort, ok bool) {
	sort, rowSort := formula.Table, formula.List
	if rows[0].Kind() == eval.KindStr {
		sort, rowSort = formula.TextTable, formula.Text
	}
	for _, row := range rows {
		items, ok := cellAs(row, rowSort)
		if table == nil {
			table = []int64{int64(len(items))}
		}
		if !ok || len(items) == 0 || int64(len(items)) != table[0] {
			return nil, sort, false
		}
		table = append(table, items...)
	}
	return table, sort, true
}
