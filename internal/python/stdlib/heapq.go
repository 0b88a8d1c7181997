package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

func heapOf(v value) []value {
	if v.Kind() != eval.KindList {
		panic(eval.Raise(eval.TypeError, "a heap must be a list, not %s", v.TypeName()))
	}
	return v.Items()
}

func rise(t *thread, heap []value, top, at int) {
	for parent := (at - 1) / 2; at > top && t.Less(heap[at], heap[parent]); at, parent = parent, (parent-1)/2 {
		heap[at], heap[parent] = heap[parent], heap[at]
	}
}

// sink goes all the way down and rises again, which leaves equal items where CPython does.
func sink(t *thread, heap []value, top int) {
	at := top
	for child := 2*at + 1; child < len(heap); at, child = child, 2*child+1 {
		if child+1 < len(heap) && !t.Less(heap[child], heap[child+1]) {
			child++
		}
		heap[at], heap[child] = heap[child], heap[at]
	}
	rise(t, heap, top, at)
}

func replaceLeast(t *thread, heap []value, item value) (least value) {
	if len(heap) == 0 {
		panic(eval.Raise(eval.IndexError, "index out of range"))
	}
	least, heap[0] = heap[0], item
	sink(t, heap, 0)
	return least
}

func firstSorted(name string, reverse bool) *eval.Builtin {
	return define(name, "n, iterable, key=", func(t *thread, a []value) value {
		if !a[0].IsInteger() {
			panic(eval.Refuse("%s cannot take a %s as its count in rules", name, a[0].TypeName()).Fixf("give an int"))
		}
		if eval.Sign(a[0]) <= 0 {
			t.Iter(a[1]) // which raises if it cannot be iterated
			return eval.List()
		}
		items := t.Collect(a[1])
		t.Sort(items, a[2], reverse)
		return t.GetSlice(eval.List(items...), eval.None, a[0], eval.None)
	})
}

var nlargest = firstSorted("nlargest", true)

var mergeType = eval.IteratorType("merge", "*iterables, key=, reverse=", func(t *thread, a []value) eval.Next {
	nexts, key, before := t.Iters(a[0].Items()), a[1], eval.Lt
	if a[2].Truth() {
		before = eval.Gt
	}
	heads := make([]value, len(nexts))
	return func() (item value, more bool) {
		best := -1
		for i := range nexts {
			if heads[i].IsAbsent() {
				item, more = nexts[i]()
				if !more {
					continue
				}
				heads[i] = item
			}
			if best < 0 || t.Compare(before, keyed(t, key, heads[i]), keyed(t, key, heads[best])) {
				best = i
			}
		}
		if best >= 0 {
			item, heads[best] = heads[best], value{}
		}
		return item, best >= 0
	}
})

var heapq = &eval.Library{Name: "heapq", Complete: true, Types: []*eval.Type{mergeType}, Functions: []*eval.Builtin{
	firstSorted("nsmallest", false), nlargest,
	define("heappush", "heap, item, /", func(t *thread, a []value) value {
		heap := t.Append(heapOf(a[0]), a[1])
		a[0].SetItems(heap)
		rise(t, heap, 0, len(heap)-1)
		return eval.None
	}),
	define("heappop", "heap, /", func(t *thread, a []value) value {
		heap := heapOf(a[0])
		last := len(heap) - 1
		if last < 0 {
			return replaceLeast(t, heap, eval.None)
		}
		a[0].SetItems(heap[:last])
		if last == 0 {
			return heap[0]
		}
		return replaceLeast(t, heap[:last], heap[last])
	}),
	define("heapreplace", "heap, item, /", func(t *thread, a []value) value { return replaceLeast(t, heapOf(a[0]), a[1]) }),
	define("heappushpop", "heap, item, /", func(t *thread, a []value) value {
		if heap := heapOf(a[0]); len(heap) > 0 && t.Less(heap[0], a[1]) {
			return replaceLeast(t, heap, a[1])
		}
		return a[1]
	}),
	define("heapify", "heap, /", func(t *thread, a []value) value {
		heap := heapOf(a[0])
		for top := len(heap)/2 - 1; top >= 0; top-- {
			t.Work(1)
			sink(t, heap, top)
		}
		return eval.None
	}),
}}
