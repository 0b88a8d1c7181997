package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// containerFunctions gives the rows of the table builtins for dicts, deques, heaps and copies.
func containerFunctions() map[string]builtin {
	return map[string]builtin{
		"dict":          takes1("source=, /", (*scope).newDict),
		"dict.fromkeys": takes2("keys, value=, /", (*scope).dictFromKeys),

		"bisect.insort":       takes2("a, x", insorting(afterEquals)),
		"bisect.insort_left":  takes2("a, x", insorting(beforeEquals)),
		"bisect.insort_right": takes2("a, x", insorting(afterEquals)),

		"collections.Counter":     takes1("source=, /", (*scope).newCounter),
		"collections.defaultdict": takes2("factory=, source=, /", (*scope).newDefaultDict),
		"collections.deque":       takes2("iterable=, maxlen=", (*scope).newDeque),

		"copy.copy":     takes1("x", (*scope).shallowCopy),
		"copy.deepcopy": takes1("x", (*scope).deepCopy),

		"heapq.heapify":     takes1("heap, /", (*scope).heapify),
		"heapq.heappop":     takes1("heap, /", (*scope).heapPop),
		"heapq.heappush":    takes2("heap, item, /", (*scope).heapPush),
		"heapq.heappushpop": takes2("heap, item, /", (*scope).heapPushPop),
		"heapq.heapreplace": takes2("heap, item, /", (*scope).heapReplace),
		"heapq.nlargest":    takes3("n, iterable, key=", firstSorted(true)),
		"heapq.nsmallest":   takes3("n, iterable, key=", firstSorted(false)),
	}
}

// containerMethods gives the rows of the table methods for dicts and deques. A Counter has those of a dict too.
func containerMethods() map[string]builtin {
	return map[string]builtin{
		"container.__getitem__": takes2("self, key, /", (*scope).getItem),
		"container.__len__":     takes1("self, /", (*scope).length),

		"Counter.elements":    takes1("self, /", (*scope).counterElements),
		"Counter.most_common": takes2("self, /, n=", (*scope).mostCommon),
		"Counter.subtract":    takes2("self, source=, /", tallying(eval.Sub)),
		"Counter.total":       takes1("self, /", (*scope).counterTotal),
		"Counter.update":      takes2("self, source=, /", tallying(eval.Add)),

		"deque.append":     takes2("self, item, /", (*scope).listAppend),
		"deque.appendleft": takes2("self, item, /", (*scope).dequeAppendLeft),
		"deque.clear":      takes1("self, /", (*scope).clearAll),
		"deque.copy":       takes1("self, /", (*scope).dequeCopy),
		"deque.count":      takes2("self, item, /", (*scope).countOf),
		"deque.extend":     takes2("self, items, /", (*scope).listExtend),
		"deque.extendleft": takes2("self, items, /", (*scope).dequeExtendLeft),
		"deque.index":      takes2("self, item, /", (*scope).indexOf),
		"deque.insert":     takes3("self, index, item, /", (*scope).listInsert),
		"deque.pop":        takes1("self, /", (*scope).dequePop),
		"deque.popleft":    takes1("self, /", (*scope).dequePopLeft),
		"deque.remove":     takes2("self, item, /", (*scope).listRemove),
		"deque.reverse":    takes1("self, /", (*scope).dequeReverse),
		"deque.rotate":     takes2("self, n=, /", (*scope).dequeRotate),

		"dict.clear":      takes1("self, /", (*scope).dictClear),
		"dict.copy":       takes1("self, /", (*scope).dictCopy),
		"dict.get":        takes3("self, key, default=, /", (*scope).dictGet),
		"dict.items":      takes1("self, /", viewing(itemsView)),
		"dict.keys":       takes1("self, /", viewing(keysView)),
		"dict.pop":        takes3("self, key, default=, /", (*scope).dictPop),
		"dict.popitem":    takes1("self, /", (*scope).dictPopItem),
		"dict.setdefault": takes3("self, key, default=, /", (*scope).dictSetDefault),
		"dict.update":     takes2("self, source=, /", (*scope).dictUpdate),
		"dict.values":     takes1("self, /", viewing(valuesView)),
	}
}
