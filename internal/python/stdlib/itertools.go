package stdlib

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Each iterator here is a function that reads its arguments and gives an eval.Next, whose variables are the
// iterator's state. Package eval does not call a Next again once it has ended.
var itertools = &eval.Library{
	Name:      "itertools",
	Complete:  true,
	Functions: []*eval.Builtin{define("tee", "iterable, n=, /", tee)},
	Types: []*eval.Type{
		chainType,
		eval.IteratorType("product", "*iterables, repeat=", product),
		eval.IteratorType("combinations", "iterable, r", combinations),
		eval.IteratorType("combinations_with_replacement", "iterable, r", combinationsWithReplacement),
		eval.IteratorType("permutations", "iterable, r=", permutations),
		eval.IteratorType("accumulate", "iterable, func=, *, initial=", accumulate),
		eval.IteratorType("islice", "iterable, start, stop=, step=, /", islice),
		eval.IteratorType("groupby", "iterable, key=", groupby),
		eval.IteratorType("zip_longest", "*iterables, fillvalue=", zipLongest),
		eval.IteratorType("filterfalse", "test, iterable, /", filterFalse),
		withoutRepr(eval.IteratorType("count", "start=, step=", count)),
		withoutRepr(eval.IteratorType("repeat", "object, times=", repeat)),
		eval.IteratorType("cycle", "iterable, /", cycle),
		eval.IteratorType("pairwise", "iterable, /", pairwise),
		eval.IteratorType("compress", "data, selectors", compress),
		eval.IteratorType("takewhile", "test, iterable, /", takeWhile),
		eval.IteratorType("dropwhile", "test, iterable, /", dropWhile),
		eval.IteratorType("starmap", "function, iterable, /", starMap),
	},
}

// withoutRepr marks an iterator that shows its state in CPython.
func withoutRepr(typ *eval.Type) *eval.Type {
	typ.Repr = refuseRepr
	return typ
}

// ended is what an eval.Next gives when there are no more items. It is also the Next of an empty iterator.
func ended() (value, bool) { return value{}, false }

var chainType = eval.IteratorType("chain", "*iterables", chain)

func init() {
	chainType.Statics = []*eval.Builtin{define("from_iterable", "iterables, /", chainFromIterable)}
}

func chain(t *thread, args []value) eval.Next { return flatten(t, args[0]) }

func chainFromIterable(t *thread, args []value) value {
	return t.NewIterator(chainType, flatten(t, args[0]))
}

// flatten gives the items of each of the iterables in turn.
func flatten(t *thread, iterables value) eval.Next {
	nextIterable := t.Iter(iterables)
	nextItem := eval.Next(ended)
	return func() (value, bool) {
		for {
			if item, more := nextItem(); more {
				return item, true
			}
			iterable, more := nextIterable()
			if !more {
				return ended()
			}
			nextItem = t.Iter(iterable)
		}
	}
}

func accumulate(t *thread, args []value) eval.Next {
	next := t.Iter(args[0])
	function, initial := args[1], args[2]
	var total value // absent until the first has been given
	return func() (value, bool) {
		if total.IsAbsent() && initial.Given() {
			total = initial
			return total, true
		}
		item, more := next()
		switch {
		case !more:
			return ended()
		case total.IsAbsent():
			total = item
		case function.Given():
			total = t.Call(function, total, item)
		default:
			total = t.Binary(eval.Add, total, item)
		}
		return total, true
	}
}

func islice(t *thread, args []value) eval.Next {
	start, stop, step := isliceRange(args[1], args[2], args[3])
	next := t.Iter(args[0])
	stop = max(stop, start) // the items before the start are taken even if none follows
	wanted := start         // the index of the next item to give
	taken := 0
	return func() (value, bool) {
		for taken < stop {
			item, more := next()
			taken++
			if taken > wanted || !more {
				wanted += min(step, stop-wanted) // never past stop, so that it cannot overflow
				return item, more
			}
		}
		return ended()
	}
}

// isliceRange reads the arguments after the iterable. As with range, one alone is the stop.
func isliceRange(first, second, third value) (start, stop, step int) {
	if second.IsAbsent() {
		return 0, isliceIndex(first, math.MaxInt), 1
	}
	start = isliceIndex(first, 0)
	stop = isliceIndex(second, math.MaxInt)
	step = isliceIndex(third, 1)
	if step == 0 {
		panic(eval.Raise(eval.ValueError, "the step of islice must be positive"))
	}
	return start, stop, step
}

func isliceIndex(v value, fallback int) int {
	if !v.Given() {
		return fallback
	}
	if !v.IsInteger() || v.Kind() == eval.KindBig || v.Int() < 0 {
		panic(eval.Raise(eval.ValueError, "an index of islice must be None or an int from 0 to sys.maxsize"))
	}
	return eval.ToInt(v)
}

func zipLongest(t *thread, args []value) eval.Next {
	sources := t.Iters(args[0].Items())
	fill := args[1].Or(eval.None)
	return func() (value, bool) {
		items := make([]value, len(sources))
		anyMore := false
		for i, next := range sources {
			item, more := next()
			if !more {
				item = fill
			}
			items[i] = item
			anyMore = anyMore || more
		}
		return eval.Tuple(items...), anyMore
	}
}

func filterFalse(t *thread, args []value) eval.Next {
	test, iterable := args[0], args[1]
	return t.Filter(test, iterable, false)
}

func count(t *thread, args []value) eval.Next {
	current := args[0].Or(eval.Int(0))
	step := args[1].Or(eval.Int(1))
	if !current.IsNumber() || !step.IsNumber() {
		panic(eval.Raise(eval.TypeError, "a number is required"))
	}
	if current.IsInteger() && step.IsInteger() && t.Equal(step, eval.Int(1)) {
		current = eval.ToInteger(current) // in CPython count(True) starts at 1, but count(True, 2) at True
	}
	return func() (value, bool) {
		item := current
		current = t.Binary(eval.Add, current, step)
		return item, true
	}
}

func repeat(_ *thread, args []value) eval.Next {
	item := args[0]
	remaining := eval.ToInt(args[1].Or(integer(math.MaxInt)))
	return func() (value, bool) {
		if remaining <= 0 {
			return ended()
		}
		remaining--
		return item, true
	}
}

func pairwise(t *thread, args []value) eval.Next {
	next := t.Iter(args[0])
	var previous value // the second of the last pair
	return func() (value, bool) {
		first := previous
		if first.IsAbsent() {
			item, more := next()
			if !more {
				return ended()
			}
			first = item
		}
		second, more := next()
		previous = second
		return eval.Tuple(first, second), more
	}
}

func compress(t *thread, args []value) eval.Next {
	nextItem := t.Iter(args[0])
	nextSelector := t.Iter(args[1])
	return func() (value, bool) {
		for {
			item, more := nextItem()
			if !more {
				return ended()
			}
			selector, more := nextSelector()
			if !more {
				return ended()
			}
			if selector.Truth() {
				return item, true
			}
		}
	}
}

func takeWhile(t *thread, args []value) eval.Next {
	test := args[0]
	next := t.Iter(args[1])
	return func() (value, bool) {
		item, more := next()
		return item, more && t.Call(test, item).Truth()
	}
}

func dropWhile(t *thread, args []value) eval.Next {
	test := args[0]
	next := t.Iter(args[1])
	dropping := true
	return func() (value, bool) {
		item, more := next()
		for more && dropping && t.Call(test, item).Truth() {
			item, more = next()
		}
		dropping = false
		return item, more
	}
}

func starMap(t *thread, args []value) eval.Next {
	function := args[0]
	next := t.Iter(args[1])
	return func() (value, bool) {
		arguments, more := next()
		if !more {
			return ended()
		}
		return t.Call(function, t.Collect(arguments)...), true
	}
}
