package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

var functools = &eval.Library{
	Name:  "functools",
	Types: []*eval.Type{&partialClass.Type, eval.CachedPropertyType},
	Functions: []*eval.Builtin{
		define("lru_cache", "maxsize=, typed=", lruCache),
		define("cache", "function, /", unboundedCache),
		define("reduce", "function, iterable, initial=, /", reduce),
		define("cmp_to_key", "mycmp", cmpToKey),
		define("wraps", "wrapped", wraps),
		define("update_wrapper", "wrapper, wrapped", func(t *thread, args []value) value {
			updateWrapper(t, args[0], args[1])
			return args[0]
		}),
		define("total_ordering", "cls", eval.TotalOrdering),
	},
	Sources: []*eval.Source{{Names: "singledispatch", Text: dispatchText}},
}

func mustBeCallable(v value) {
	if !eval.Callable(v) {
		panic(eval.Raise(eval.TypeError, "the first argument must be callable"))
	}
}

func reduce(t *thread, args []value) value {
	function, iterable := args[0], args[1]
	total := args[2] // absent until the first item, if there is no initial value
	t.Each(iterable, func(item value) bool {
		if total.IsAbsent() {
			total = item
		} else {
			total = t.Call(function, total, item)
		}
		return true
	})
	if total.IsAbsent() {
		panic(eval.Raise(eval.TypeError, "reduce() of empty iterable with no initial value").
			Fixf("give one, as in reduce(xor, heaps, 0)"))
	}
	return total
}

// wraps gives a decorator that makes a wrapper look like the function that it wraps.
func wraps(_ *thread, args []value) value {
	wrapped := args[0]
	decorator := define("wraps", "wrapper, /", func(t *thread, args []value) value {
		wrapper := args[0]
		updateWrapper(t, wrapper, wrapped)
		return wrapper
	})
	return decorator.Value()
}

// updateWrapper gives a wrapper the name, the docstring and the attributes of the function that it wraps.
func updateWrapper(t *thread, wrapper, wrapped value) {
	function := wrapped
	for cacheClass.Of(function) != nil {
		function = cacheClass.Of(function).function
	}
	if function.Kind() == eval.KindFunction {
		t.SetAttr(wrapper, "__doc__", t.GetAttr(function, "__doc__"))
		names, values := function.Function().Attributes()
		for i, name := range names {
			t.SetAttr(wrapper, name, values[i])
		}
	}
	if partialClass.Of(function) == nil { // a partial has no name
		t.SetAttr(wrapper, "__name__", t.GetAttr(function, "__name__"))
	}
	t.SetAttr(wrapper, "__wrapped__", wrapped)
}

// keyWrapper is both what cmp_to_key gives, which has no item, and what a call
// of that gives: an item that is ordered by the comparison.
type keyWrapper struct {
	compare value // gives a negative number, zero or a positive number for two items
	item    value
}

var keyWrapperClass = &eval.Class[keyWrapper]{Type: eval.Type{Name: "KeyWrapper", Unhashable: true}}

func init() {
	keyWrapperClass.Call = keyWrapperCall
	keyWrapperClass.Compare = keyWrapperCompare
}

func cmpToKey(_ *thread, args []value) value {
	return keyWrapperClass.Make(keyWrapper{compare: args[0]})
}

func keyWrapperCall(_ *thread, self value, args []value, names []string) value {
	wrongName := len(names) == 1 && names[0] != "obj"
	if len(args) != 1 || wrongName {
		panic(eval.Raise(eval.TypeError, "a key takes one argument, obj"))
	}
	return keyWrapperClass.Make(keyWrapper{compare: keyWrapperClass.Of(self).compare, item: args[0]})
}

func keyWrapperCompare(t *thread, op eval.Op, self, other value) (result, ok bool) {
	a, b := keyWrapperClass.Of(self), keyWrapperClass.Of(other)
	if b == nil {
		panic(eval.Raise(eval.TypeError, "other argument must be K instance"))
	}
	if a.item.IsAbsent() || b.item.IsAbsent() {
		panic(eval.Raise(eval.AttributeError, "a key has no item until it is called"))
	}
	order := t.Call(a.compare, a.item, b.item)
	return t.Compare(op, order, eval.Int(0)), true
}
