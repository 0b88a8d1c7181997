package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

var bisect = &eval.Library{
	Name:     "bisect",
	Complete: true,
	Functions: []*eval.Builtin{
		bisectFunction("bisect_left", left),
		bisectRight,
		insortFunction("insort_left", left),
		insortRight,
	},
	Values: map[string]value{"bisect": bisectRight.Value(), "insort": insortRight.Value()},
}

// These two have a second name each.
var (
	bisectRight = bisectFunction("bisect_right", right)
	insortRight = insortFunction("insort_right", right)
)

const bisectSignature = "a, x, lo=, hi=, *, key="

// bisectFunction makes a function that finds where x would go. Its x is a key already.
func bisectFunction(name string, ofEquals side) *eval.Builtin {
	return define(name, bisectSignature, func(t *thread, args []value) value {
		return insertionPoint(t, args, args[1], ofEquals)
	})
}

// insortFunction makes a function that inserts x. Its x is an item, to which the key function applies.
func insortFunction(name string, ofEquals side) *eval.Builtin {
	return define(name, bisectSignature, func(t *thread, args []value) value {
		sequence, item := args[0], args[1]
		key := args[4]
		at := insertionPoint(t, args, applyKey(t, key, item), ofEquals)
		return t.Call(t.GetAttr(sequence, "insert"), at, item)
	})
}

// insertionPoint finds the index at which an item with the sought key belongs, on the given side of its equals.
// The args are those of bisectSignature.
func insertionPoint(t *thread, args []value, sought value, ofEquals side) value {
	sequence, key := args[0], args[4]
	low, high := searchBounds(t, sequence, args[2], args[3])
	if sequence.Kind() == eval.KindDict {
		panic(eval.Refuse("bisect cannot search a dict in rules").Fixf("search a sorted list"))
	}
	for low < high {
		middle := low + (high-low)/2
		found := applyKey(t, key, t.GetItem(sequence, integer(middle)))
		var goesAfter bool
		if ofEquals == right {
			goesAfter = !t.Less(sought, found)
		} else {
			goesAfter = t.Less(found, sought)
		}
		if goesAfter {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return integer(low)
}

// searchBounds reads the arguments lo and hi.
func searchBounds(t *thread, sequence, lo, hi value) (low, high int) {
	const toEnd = -1 // CPython takes hi=-1 as it does None
	high = toEnd
	if hi.Given() {
		high = eval.ToInt(hi)
	}
	low = natural(lo.Or(eval.Int(0)), "lo")
	if high == toEnd {
		high = t.Len(sequence)
	}
	return low, high
}
