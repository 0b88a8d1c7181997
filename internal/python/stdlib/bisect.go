package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// insertionPoint takes the arguments a, x, lo, hi and key, with x already keyed.
func insertionPoint(t *thread, a []value, x value, right bool) value {
	low, high := natural(a[2].Or(eval.Int(0)), "lo"), 0
	if a[3].Given() {
		high = eval.ToInt(a[3])
	} else {
		high = t.Len(a[0])
	}
	for low < high {
		middle := low + (high-low)/2
		if item := keyed(t, a[4], t.GetItem(a[0], integer(middle))); right && !t.Less(x, item) || !right && t.Less(item, x) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return integer(low)
}

var bisect = &eval.Library{Name: "bisect", Functions: func() (rows []*eval.Builtin) {
	const signature = "a, x, lo=, hi=, *, key="
	for suffix, right := range map[string]bool{"_left": false, "_right": true, "": true} {
		rows = append(rows,
			define("bisect"+suffix, signature, func(t *thread, a []value) value { return insertionPoint(t, a, a[1], right) }),
			define("insort"+suffix, signature, func(t *thread, a []value) value {
				return t.Call(t.GetAttr(a[0], "insert"), insertionPoint(t, a, keyed(t, a[4], a[1]), right), a[1])
			}))
	}
	return rows
}()}
