package stdlib

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

func ended() (value, bool) { return value{}, false }

func chain(t *thread, iterables eval.Next) eval.Next {
	current := eval.Next(ended)
	return func() (value, bool) {
		for {
			if item, more := current(); more {
				return item, true
			}
			iterable, more := iterables()
			if !more {
				return ended()
			}
			current = t.Iter(iterable)
		}
	}
}

// arrangements gives a tuple for each state of some indices, which step advances.
func arrangements(t *thread, some bool, indices []int, item func(place, index int) value, step func() bool) eval.Next {
	started := false
	return func() (value, bool) {
		if !some || started && !step() {
			return ended()
		}
		started = true
		t.Work(len(indices) >> 2)
		items := make([]value, len(indices))
		for place, index := range indices {
			items[place] = item(place, index)
		}
		return eval.Tuple(items...), true
	}
}

func counting(t *thread, count, by int) []int {
	t.Reserve(count, 24)
	indices := make([]int, count)
	for i := range indices {
		indices[i] = i * by
	}
	return indices
}

func product(t *thread, a []value) eval.Next {
	var pools [][]value
	some, repeat := true, natural(a[1].Or(eval.Int(1)), "repeat")
	for _, iterable := range a[0].Items() {
		pool := t.Collect(iterable)
		pools, some = append(pools, pool), some && (len(pool) > 0 || repeat == 0)
	}
	t.Reserve(repeat, 24*len(pools))
	indices := counting(t, repeat*len(pools), 0)
	return arrangements(t, some, indices, func(place, index int) value { return pools[place%len(pools)][index] }, func() bool {
		for place := len(indices) - 1; place >= 0; place-- {
			indices[place]++
			if indices[place] < len(pools[place%len(pools)]) {
				return true
			}
			indices[place] = 0
		}
		return false
	})
}

// combinations takes indices that rise by at least gap.
func combinations(gap int) func(*thread, []value) eval.Next {
	return func(t *thread, a []value) eval.Next {
		eval.ToInt(a[1]) // a fault here comes before one in the iterable
		pool, size := t.Collect(a[0]), natural(a[1], "r")
		if size > 0 && (size-1)*gap >= len(pool) {
			return ended
		}
		indices := counting(t, size, gap)
		return arrangements(t, true, indices, func(_, index int) value { return pool[index] }, func() bool {
			for place := size - 1; place >= 0; place-- {
				if indices[place]+1+(size-1-place)*gap < len(pool) {
					for indices[place]++; place+1 < size; place++ {
						indices[place+1] = indices[place] + gap
					}
					return true
				}
			}
			return false
		})
	}
}

func permutations(t *thread, a []value) eval.Next {
	pool := t.Collect(a[0])
	size, indices := len(pool), counting(t, len(pool), 1)
	if a[1].Given() {
		size = natural(a[1], "r")
	}
	return arrangements(t, size <= len(pool), indices[:min(size, len(pool))], func(_, index int) value { return pool[index] }, func() bool {
		// With the unused tail falling, the next permutation of all differs within the head.
		slices.Reverse(indices[size:])
		pivot := len(indices) - 2
		for pivot >= 0 && indices[pivot] > indices[pivot+1] {
			pivot--
		}
		if pivot < 0 {
			return false
		}
		tail := indices[pivot+1:]
		slices.Reverse(tail)
		larger, _ := slices.BinarySearch(tail, indices[pivot])
		indices[pivot], tail[larger] = tail[larger], indices[pivot]
		return true
	})
}

func accumulate(t *thread, a []value) eval.Next {
	next, fn, total, initial := t.Iter(a[0]), a[1], value{}, a[2]
	return func() (value, bool) {
		if total.IsAbsent() && initial.Given() {
			total = initial
			return total, true
		}
		switch item, more := next(); {
		case !more:
			return ended()
		case total.IsAbsent():
			total = item
		case fn.Given():
			total = t.Call(fn, total, item)
		default:
			total = t.Binary(eval.Add, total, item)
		}
		return total, true
	}
}

func islice(t *thread, a []value) eval.Next {
	bound := func(v value, fallback int) int {
		if !v.Given() {
			return fallback
		}
		if !v.IsInteger() || v.Kind() == eval.KindBig || v.Int() < 0 {
			panic(eval.Raise(eval.ValueError, "an index of islice must be None or an int from 0 to sys.maxsize"))
		}
		return eval.ToInt(v)
	}
	wanted, stop, step, at := bound(a[1], 0), bound(a[2], math.MaxInt), bound(a[3], 1), 0
	if a[2].IsAbsent() {
		wanted, stop = 0, bound(a[1], math.MaxInt)
	} else if step == 0 {
		panic(eval.Raise(eval.ValueError, "the step of islice must be positive"))
	}
	next := t.Iter(a[0])
	stop = max(stop, wanted) // the items before the start are taken even if none follows
	return func() (value, bool) {
		for at < stop {
			item, more := next()
			at++
			if at > wanted || !more {
				wanted += min(step, stop-wanted)
				return item, more
			}
		}
		return ended()
	}
}

var grouper = eval.IteratorType("_grouper", "", nil)

func groupby(t *thread, a []value) eval.Next {
	next, key, group := t.Iter(a[0]), a[1], 0
	var item, itemKey, groupKey value // item is absent once it has been handed out
	fill := func() (more bool) {
		more = !item.IsAbsent()
		if !more {
			var fresh value
			fresh, more = next()
			if more {
				item, itemKey = fresh, keyed(t, key, fresh)
			}
		}
		return more
	}
	return func() (value, bool) {
		for group++; fill(); item = (value{}) {
			if groupKey.IsAbsent() || !t.Equal(groupKey, itemKey) {
				groupKey = itemKey
				mine := group
				return eval.Tuple(groupKey, t.NewIterator(grouper, func() (member value, more bool) {
					more = mine == group && fill() && t.Equal(groupKey, itemKey)
					if more {
						member, item = item, value{}
					}
					return member, more
				})), true
			}
		}
		return ended()
	}
}

func zipLongest(t *thread, a []value) eval.Next {
	nexts, fill := t.Iters(a[0].Items()), a[1].Or(eval.None)
	return func() (value, bool) {
		items, some := make([]value, len(nexts)), false
		for i, next := range nexts {
			item, more := next()
			items[i], some = item, some || more
			if !more {
				items[i] = fill
			}
		}
		return eval.Tuple(items...), some
	}
}

// recording gives each of its readers all the items of one iteration.
type recording struct {
	next eval.Next
	seen []value
}

// reader is a place in a recording.
type reader struct {
	*recording
	at int
}

func (r *reader) advance(t *thread) (value, bool) {
	if r.at == len(r.seen) {
		item, more := r.next()
		if !more {
			return ended()
		}
		r.seen = t.Append(r.seen, item)
	}
	r.at++
	return r.seen[r.at-1], true
}

func cycle(t *thread, a []value) eval.Next {
	r := &reader{recording: &recording{next: t.Iter(a[0])}}
	return func() (value, bool) {
		if item, more := r.advance(t); more {
			return item, true
		}
		r.at = 0
		return r.advance(t)
	}
}

func chainType() *eval.Type {
	typ := eval.IteratorType("chain", "*iterables", func(t *thread, a []value) eval.Next { return chain(t, t.Iter(a[0])) })
	typ.Statics = []*eval.Builtin{define("from_iterable", "iterables, /", func(t *thread, a []value) value { return t.NewIterator(typ, chain(t, t.Iter(a[0]))) })}
	return typ
}

var teeType = eval.IteratorType("_tee", "", nil)

func newTee(t *thread, r reader) value {
	next := func() (value, bool) { return r.advance(t) }
	return t.NewCopyableIterator(teeType, next, func() value { return newTee(t, r) })
}

// teeOf gives an iterable as a tee, which it may be already.
func teeOf(t *thread, iterable value) value {
	if iterable.Type() == teeType {
		return iterable
	}
	return newTee(t, reader{recording: &recording{next: t.Iter(iterable)}})
}

func tee(t *thread, a []value) value {
	count := natural(a[1].Or(eval.Int(2)), "n")
	if count == 0 {
		return eval.Tuple()
	}
	copies := []value{teeOf(t, a[0])}
	for len(copies) < count {
		copies = t.Append(copies, shallowCopy(t, copies[0]))
	}
	return eval.Tuple(copies...)
}

func init() {
	teeType.New = define("_tee", "iterable, /", func(t *thread, a []value) value {
		return shallowCopy(t, teeOf(t, a[0]))
	})
}

// withoutRepr marks an iterator that shows its state in CPython.
func withoutRepr(typ *eval.Type) *eval.Type {
	typ.Repr = refuseRepr
	return typ
}

func count(t *thread, a []value) eval.Next {
	next, step := a[0].Or(eval.Int(0)), a[1].Or(eval.Int(1))
	if !next.IsNumber() || !step.IsNumber() {
		panic(eval.Raise(eval.TypeError, "a number is required"))
	}
	if next.IsInteger() && step.IsInteger() && t.Equal(step, eval.Int(1)) {
		next = eval.ToInteger(next)
	}
	return func() (item value, more bool) {
		item, next = next, t.Binary(eval.Add, next, step)
		return item, true
	}
}

func repeat(_ *thread, a []value) eval.Next {
	item, left := a[0], eval.ToInt(a[1].Or(integer(math.MaxInt)))
	return func() (value, bool) {
		left = max(left, 0) - 1
		return item, left >= 0
	}
}

var itertools = &eval.Library{
	Name:      "itertools",
	Complete:  true,
	Functions: []*eval.Builtin{define("tee", "iterable, n=, /", tee)},
	Types: []*eval.Type{
		chainType(),
		eval.IteratorType("product", "*iterables, repeat=", product),
		eval.IteratorType("combinations", "iterable, r", combinations(1)),
		eval.IteratorType("combinations_with_replacement", "iterable, r", combinations(0)),
		eval.IteratorType("permutations", "iterable, r=", permutations),
		eval.IteratorType("accumulate", "iterable, func=, *, initial=", accumulate),
		eval.IteratorType("islice", "iterable, start, stop=, step=, /", islice),
		eval.IteratorType("groupby", "iterable, key=", groupby),
		eval.IteratorType("zip_longest", "*iterables, fillvalue=", zipLongest),
		eval.IteratorType("filterfalse", "test, iterable, /", func(t *thread, a []value) eval.Next { return t.Filter(a[0], a[1], false) }),
		withoutRepr(eval.IteratorType("count", "start=, step=", count)),
		withoutRepr(eval.IteratorType("repeat", "object, times=", repeat)),
		eval.IteratorType("cycle", "iterable, /", cycle),
		eval.IteratorType("pairwise", "iterable, /", func(t *thread, a []value) eval.Next {
			next, last := t.Iter(a[0]), value{}
			return func() (value, bool) {
				first, more := last, true
				if first.IsAbsent() {
					first, more = next()
				}
				if more {
					last, more = next()
				}
				return eval.Tuple(first, last), more
			}
		}),
		eval.IteratorType("compress", "data, selectors", func(t *thread, a []value) eval.Next {
			data, selectors := t.Iter(a[0]), t.Iter(a[1])
			return func() (value, bool) {
				for item, more := data(); more; item, more = data() {
					if selector, more := selectors(); !more || selector.Truth() {
						return item, more
					}
				}
				return ended()
			}
		}),
		eval.IteratorType("takewhile", "test, iterable, /", func(t *thread, a []value) eval.Next {
			test, next := a[0], t.Iter(a[1])
			return func() (value, bool) {
				item, more := next()
				return item, more && t.Call(test, item).Truth()
			}
		}),
		eval.IteratorType("dropwhile", "test, iterable, /", func(t *thread, a []value) eval.Next {
			test, next, dropping := a[0], t.Iter(a[1]), true
			return func() (value, bool) {
				item, more := next()
				for more && dropping && t.Call(test, item).Truth() {
					item, more = next()
				}
				dropping = false
				return item, more
			}
		}),
		eval.IteratorType("starmap", "function, iterable, /", func(t *thread, a []value) eval.Next {
			fn, next := a[0], t.Iter(a[1])
			return func() (value, bool) {
				if args, more := next(); more {
					return t.Call(fn, t.Collect(args)...), true
				}
				return ended()
			}
		}),
	},
}
