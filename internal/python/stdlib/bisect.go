package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// insertionPoint takes the arguments a, x, lo, hi and key, with x already keyed.
func insertionPoint(t *thread, a []value, x value, right bool) value {
	const toEnd = -1
	high := toEnd
	if a[3].Given() {
		high = eval.ToInt(a[3])
	}
	low := natural(a[2].Or(eval.Int(0)), "lo")
	if high == toEnd {
		high = t.Len(a[0])
	}
	if a[0].Kind() == eval.KindDict {
		panic(eval.Refuse("bisect cannot search a dict in rules").Fixf("search a sorted list"))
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

func bisecting(name string, right bool) *eval.Builtin {
	return define(name, bisectSignature, func(t *thread, a []value) value { return insertionPoint(t, a, a[1], right) })
}

func inserting(name string, right bool) *eval.Builtin {
	return define(name, bisectSignature, func(t *thread, a []value) value {
		at := insertionPoint(t, a, keyed(t, a[4], a[1]), right)
		return t.Call(t.GetAttr(a[0], "insert"), at, a[1])
	})
}

const bisectSignature = "a, x, lo=, hi=, *, key="

var bisectRight, insortRight = bisecting("bisect_right", true), inserting("insort_right", true)

var bisect = &eval.Library{
	Name:     "bisect",
	Complete: true,
	Functions: []*eval.Builtin{
		bisecting("bisect_left", false), bisectRight, inserting("insort_left", false), insortRight,
	},
	Values: map[string]value{"bisect": bisectRight.Value(), "insort": insortRight.Value()},
}
