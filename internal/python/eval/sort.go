package eval

import (
	"cmp"
	"slices"
)

type keyed struct{ key, item Value }

// shortSort is the length below which CPython sorts by insertion alone.
const shortSort = 64

// Sort sorts in place and keeps the order of equals. key may be absent or None.
func (t *Thread) Sort(items []Value, key Value, reverse bool) {
	if !key.Given() && len(items) < 1<<16 && !slices.ContainsFunc(items, func(v Value) bool { return !v.IsInt() }) {
		t.Work(len(items))
		slices.SortFunc(items, func(a, b Value) int { return cmp.Compare(a.n, b.n) })
		if reverse {
			slices.Reverse(items)
		}
		return
	}
	t.Reserve(len(items), 2*valueBytes)
	rows := make([]keyed, len(items))
	for i, item := range items {
		rows[i] = (keyed{item, item})
		if key.Given() {
			rows[i].key = t.Call(key, item)
		}
	}
	if reverse { // before and after, which keeps the order of equals
		slices.Reverse(rows)
	}
	if len(rows) < shortSort {
		t.insertionSort(rows)
	} else {
		// A stable sort asks only whether one item is less than another, as Python's does.
		slices.SortStableFunc(rows, func(a, b keyed) int {
			t.Work(1)
			return -int(Bool(t.Less(a.key, b.key)).Int())
		})
	}
	if reverse {
		slices.Reverse(rows)
	}
	for i, row := range rows {
		items[i] = row.item
	}
}

// insertionSort makes the comparisons that CPython makes for a short list. That gives its order too for keys
// that are only partly ordered, as sets are.
func (t *Thread) insertionSort(rows []keyed) {
	if len(rows) < 2 {
		return
	}
	t.Work(len(rows))
	sorted, falling := 2, t.Less(rows[1].key, rows[0].key)
	for sorted < len(rows) && t.Less(rows[sorted].key, rows[sorted-1].key) == falling {
		sorted++
	}
	if falling {
		slices.Reverse(rows[:sorted])
	}
	for ; sorted < len(rows); sorted++ {
		row, low, high := rows[sorted], 0, sorted
		for low < high {
			if middle := (low + high) / 2; t.Less(row.key, rows[middle].key) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(rows[low+1:], rows[low:sorted])
		rows[low] = row
	}
}
