package eval

import (
	"cmp"
	"slices"
)

// keyed is an item with the key that it is sorted by.
type keyed struct{ key, item Value }

// shortSort is the length below which CPython sorts by insertion alone.
const shortSort = 64

// longIntSort is the length from which even ints are sorted in the general way, which can be interrupted.
const longIntSort = 1 << 16

// Sort sorts in place and keeps the order of equals. key may be absent or None.
func (t *Thread) Sort(items []Value, key Value, reverse bool) {
	if !key.Given() && len(items) < longIntSort && allInts(items) {
		t.Work(len(items))
		sortInts(items)
		if reverse {
			slices.Reverse(items)
		}
		return
	}
	t.Reserve(len(items), 2*valueBytes)
	var room [shortSort / 4]keyed // so that a short list needs no allocation
	rows := slices.Grow(room[:0], len(items))[:len(items)]
	for i, item := range items {
		rows[i] = keyed{key: item, item: item}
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
		t.stableSort(rows)
	}
	if reverse {
		slices.Reverse(rows)
	}
	for i, row := range rows {
		items[i] = row.item
	}
}

// sortInts sorts small ints. They all have one pointer, so only their numbers need move.
func sortInts(items []Value) {
	if len(items) >= shortSort {
		slices.SortFunc(items, func(a, b Value) int { return cmp.Compare(a.n, b.n) })
		return
	}
	for sorted := 1; sorted < len(items); sorted++ {
		number := items[sorted].n
		at := sorted
		for ; at > 0 && items[at-1].n > number; at-- {
			items[at].n = items[at-1].n
		}
		items[at].n = number
	}
}

func allInts(items []Value) bool {
	return !slices.ContainsFunc(items, func(v Value) bool { return !v.IsInt() })
}

func (t *Thread) stableSort(rows []keyed) {
	// Go's stable sort, like Python's, asks only whether one item is less than another. So 0 will do for greater.
	slices.SortStableFunc(rows, func(a, b keyed) int {
		t.Work(1)
		if t.Less(a.key, b.key) {
			return -1
		}
		return 0
	})
}

// insertionSort makes the comparisons that CPython makes for a short list. That gives its order too for keys
// that are only partly ordered, as sets are.
func (t *Thread) insertionSort(rows []keyed) {
	if len(rows) < 2 {
		return
	}
	t.Work(len(rows))
	// First take the run at the front that never falls, or that always does.
	falling := t.Less(rows[1].key, rows[0].key)
	sorted := 2
	for sorted < len(rows) && t.Less(rows[sorted].key, rows[sorted-1].key) == falling {
		sorted++
	}
	if falling {
		slices.Reverse(rows[:sorted])
	}
	// Then find the place of each other row by bisection, after its equals.
	for ; sorted < len(rows); sorted++ {
		row := rows[sorted]
		low, high := 0, sorted
		for low < high {
			middle := (low + high) / 2
			if t.Less(row.key, rows[middle].key) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(rows[low+1:], rows[low:sorted])
		rows[low] = row
	}
}
