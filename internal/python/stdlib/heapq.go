package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

var heapq = &eval.Library{
	Name:     "heapq",
	Complete: true,
	Types:    []*eval.Type{eval.IteratorType("merge", "*iterables, key=, reverse=", merge)},
	Functions: []*eval.Builtin{
		nsmallest,
		nlargest,
		define("heappush", "heap, item, /", heappush),
		define("heappop", "heap, /", heappop),
		define("heapreplace", "heap, item, /", heapreplace),
		define("heappushpop", "heap, item, /", heappushpop),
		define("heapify", "heap, /", heapify),
	},
}

// heapOf gives the items of a list that is used as a heap. The children of
// index i are at 2i+1 and 2i+2, and neither is less than their parent.
func heapOf(list value) []value {
	if list.Kind() != eval.KindList {
		panic(eval.Raise(eval.TypeError, "a heap must be a list, not %s", list.TypeName()))
	}
	return list.Items()
}

func heappush(t *thread, args []value) value {
	list, item := args[0], args[1]
	heap := t.Append(heapOf(list), item)
	list.SetItems(heap)
	siftUp(t, heap, len(heap)-1, 0)
	return eval.None
}

func heappop(t *thread, args []value) value {
	list := args[0]
	heap := heapOf(list)
	if len(heap) == 0 {
		panic(emptyHeapError())
	}
	last := heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	list.SetItems(heap)
	if len(heap) == 0 {
		return last
	}
	return replaceLeast(t, heap, last)
}

func heapreplace(t *thread, args []value) value {
	heap, item := heapOf(args[0]), args[1]
	if len(heap) == 0 {
		panic(emptyHeapError())
	}
	return replaceLeast(t, heap, item)
}

func heappushpop(t *thread, args []value) value {
	heap, item := heapOf(args[0]), args[1]
	if len(heap) > 0 && t.Less(heap[0], item) {
		return replaceLeast(t, heap, item)
	}
	return item
}

func heapify(t *thread, args []value) value {
	heap := heapOf(args[0])
	lastParent := len(heap)/2 - 1
	for top := lastParent; top >= 0; top-- {
		t.Work(1)
		siftDown(t, heap, top)
	}
	return eval.None
}

func emptyHeapError() *eval.Exception { return eval.Raise(eval.IndexError, "index out of range") }

// replaceLeast takes the least item out of a heap that is not empty, and puts another in.
func replaceLeast(t *thread, heap []value, item value) value {
	least := heap[0]
	heap[0] = item
	siftDown(t, heap, 0)
	return least
}

// siftUp moves the item at an index up while it is less than its parent, but no higher than top.
func siftUp(t *thread, heap []value, at, top int) {
	for at > top {
		parent := (at - 1) / 2
		if !t.Less(heap[at], heap[parent]) {
			return
		}
		heap[at], heap[parent] = heap[parent], heap[at]
		at = parent
	}
}

// siftDown moves the item at top to its place below. It takes it all the way
// down and then up again, which leaves equal items where CPython does.
func siftDown(t *thread, heap []value, top int) {
	at := top
	for child := 2*at + 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && !t.Less(heap[child], heap[child+1]) {
			child++
		}
		heap[at], heap[child] = heap[child], heap[at]
		at = child
	}
	siftUp(t, heap, at, top)
}

var (
	nsmallest = firstSortedFunction("nsmallest", false)
	nlargest  = firstSortedFunction("nlargest", true)
)

// firstSortedFunction makes a function that gives sorted(iterable, key=key, reverse=reverse)[:n].
func firstSortedFunction(name string, reverse bool) *eval.Builtin {
	return define(name, "n, iterable, key=", func(t *thread, args []value) value {
		n := args[0]
		iterable, key := args[1], args[2]
		if !n.IsInteger() {
			panic(eval.Refuse("%s cannot take a %s as its count in rules", name, n.TypeName()).Fixf("give an int"))
		}
		if eval.Sign(n) <= 0 {
			t.Iter(iterable) // which raises if it cannot be iterated
			return eval.List()
		}
		items := t.Collect(iterable)
		t.Sort(items, key, reverse)
		return t.GetSlice(eval.List(items...), eval.None, n, eval.None)
	})
}

// merge gives the items of sorted iterables in order. Of equal items, that of the earliest iterable comes first.
func merge(t *thread, args []value) eval.Next {
	sources := t.Iters(args[0].Items())
	key := args[1]
	before := eval.Lt
	if reverse := args[2]; reverse.Truth() {
		before = eval.Gt
	}
	heads := make([]value, len(sources)) // the item that each source has ready, or absent
	return func() (value, bool) {
		const none = -1
		best := none
		for i, next := range sources {
			if heads[i].IsAbsent() {
				item, more := next()
				if !more {
					continue
				}
				heads[i] = item
			}
			if best == none || t.Compare(before, applyKey(t, key, heads[i]), applyKey(t, key, heads[best])) {
				best = i
			}
		}
		if best == none {
			return ended()
		}
		item := heads[best]
		heads[best] = value{}
		return item, true
	}
}
