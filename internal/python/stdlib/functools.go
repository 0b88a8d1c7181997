package stdlib

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

type cache struct {
	function     value
	results      eval.Dict
	most         int // below 0, there is no bound
	hits, misses int
	typed        bool // 1 and 1.0 are different arguments
}

type partial struct {
	function value
	args     []value
	keywords value // a dict, or absent
}

// ordered is an item with the comparison that cmp_to_key was given. The key itself has no item.
type ordered struct{ compare, item value }

var (
	cacheClass   = &eval.Class[cache]{Type: eval.Type{Name: "_lru_cache_wrapper"}}
	partialClass = &eval.Class[partial]{Type: eval.Type{Name: "partial"}}
	orderedClass = &eval.Class[ordered]{Type: eval.Type{Name: "KeyWrapper", Unhashable: true}}
	keywordMark  = identity.Value()
)

func callCached(t *thread, self value, args []value, names []string) value {
	c, key := cacheClass.Of(self), value{}
	if c.most == 0 {
		c.misses++
		return t.CallNamed(c.function, args, names)
	}
	if len(args) == 1 && names == nil && (args[0].IsInt() || args[0].Kind() == eval.KindStr) {
		key = args[0]
	} else {
		items := slices.Clone(args)
		for _, name := range names {
			items = append(items, keywordMark, eval.Str(name))
		}
		if c.typed {
			for _, arg := range args {
				items = append(items, arg.Type().Value())
			}
		}
		key = eval.Tuple(items...)
	}
	result, found := c.results.Get(t, key)
	if found {
		c.hits++
		if c.most < 0 {
			return result
		}
		c.results.Delete(t, key)
	} else {
		c.misses++
		result = t.CallNamed(c.function, args, names)
	}
	c.results.Set(t, key, result)
	if c.most >= 0 && c.results.Len() > c.most {
		c.results.Pop(false)
	}
	return result
}

func lruCache(_ *thread, a []value) value {
	const defaultSize = 128
	most, typed := a[0].Or(eval.Int(defaultSize)), a[1].Truth()
	if eval.Callable(most) {
		return newCache(most, defaultSize, typed)
	}
	bound := -1
	if !most.IsNone() {
		bound = max(eval.ToInt(most), 0)
	}
	return define("lru_cache", "function, /", func(_ *thread, a []value) value {
		return newCache(a[0], bound, typed)
	}).Value()
}

func newCache(function value, most int, typed bool) value {
	return cacheClass.Make(cache{function: callable(function), most: most, typed: typed})
}

func callable(v value) value {
	if !eval.Callable(v) {
		panic(eval.Raise(eval.TypeError, "the first argument must be callable"))
	}
	return v
}

// wrap gives a wrapper the name, the docstring and the attributes of the function that it wraps.
func wrap(t *thread, wrapper, wrapped value) {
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
	if partialClass.Of(function) == nil {
		t.SetAttr(wrapper, "__name__", t.GetAttr(function, "__name__"))
	}
	t.SetAttr(wrapper, "__wrapped__", wrapped)
}

func callPartial(t *thread, self value, args []value, names []string) value {
	p, count := partialClass.Of(self), len(args)-len(names)
	all, allNames := slices.Concat(p.args, args), slices.Clone(names)
	if !p.keywords.IsAbsent() {
		for name, v := range p.keywords.Dict().All() {
			if !slices.Contains(names, name.Str()) {
				at := len(allNames) - len(names)
				all, allNames = slices.Insert(all, len(p.args)+count+at, v), slices.Insert(allNames, at, name.Str())
			}
		}
	}
	return t.CallNamed(p.function, all, allNames)
}

func init() {
	cacheClass.Call = callCached
	cacheClass.Attr = func(t *thread, self value, name string) value {
		switch function := cacheClass.Of(self).function; name {
		case "__wrapped__":
			return function
		case "__name__", "__doc__":
			return t.GetAttr(function, name)
		default:
			if function.Kind() != eval.KindFunction {
				break
			}
			names, values := function.Function().Attributes()
			if i := slices.Index(names, name); i >= 0 {
				return values[i]
			}
		}
		return value{}
	}
	cacheClass.Methods = []*eval.Builtin{
		define("cache_clear", "", func(_ *thread, a []value) value {
			c := cacheClass.Of(a[0])
			*c = cache{function: c.function, most: c.most, typed: c.typed}
			return eval.None
		}),
		define("cache_info", "", func(t *thread, a []value) value {
			c, most := cacheClass.Of(a[0]), eval.None
			if c.most >= 0 {
				most = integer(c.most)
			}
			info := newNamedTuple(t, "CacheInfo", []string{"hits", "misses", "maxsize", "currsize"}, nil).Value()
			return t.Call(info, integer(c.hits), integer(c.misses), most, integer(c.results.Len()))
		}),
	}
	partialClass.Call = callPartial
	partialClass.New = define("partial", "function, /, *args, **keywords", func(_ *thread, a []value) value {
		return partialClass.Make(partial{callable(a[0]), a[1].Items(), a[2]})
	})
	partialClass.Repr = refuseRepr
	partialClass.Copy = func(t *thread, self value, item func(value) value) value {
		p := partialClass.Of(self)
		return partialClass.Make(partial{item(p.function), item(eval.Tuple(p.args...)).Items(), item(p.keywords)})
	}
	orderedClass.Call = func(_ *thread, self value, args []value, names []string) value {
		if len(args) != 1 || len(names) == 1 && names[0] != "obj" {
			panic(eval.Raise(eval.TypeError, "a key takes one argument, obj"))
		}
		return orderedClass.Make(ordered{orderedClass.Of(self).compare, args[0]})
	}
	orderedClass.Compare = func(t *thread, op eval.Op, self, other value) (bool, bool) {
		a, b := orderedClass.Of(self), orderedClass.Of(other)
		if b == nil {
			panic(eval.Raise(eval.TypeError, "other argument must be K instance"))
		}
		if a.item.IsAbsent() || b.item.IsAbsent() {
			panic(eval.Raise(eval.AttributeError, "a key has no item until it is called"))
		}
		return t.Compare(op, t.Call(a.compare, a.item, b.item), eval.Int(0)), true
	}
}

var functools = &eval.Library{
	Name:  "functools",
	Types: []*eval.Type{&partialClass.Type},
	Functions: []*eval.Builtin{
		define("lru_cache", "maxsize=, typed=", lruCache),
		define("cache", "function, /", func(_ *thread, a []value) value { return newCache(a[0], -1, false) }),
		define("reduce", "function, iterable, initial=, /", func(t *thread, a []value) value {
			total := a[2]
			t.Each(a[1], func(item value) bool {
				if !total.IsAbsent() {
					item = t.Call(a[0], total, item)
				}
				total = item
				return true
			})
			if total.IsAbsent() {
				panic(eval.Raise(eval.TypeError, "reduce() of empty iterable with no initial value").Fixf("give one, as in reduce(xor, heaps, 0)"))
			}
			return total
		}),
		define("cmp_to_key", "mycmp", func(_ *thread, a []value) value {
			return orderedClass.Make(ordered{compare: a[0]})
		}),
		define("wraps", "wrapped", func(_ *thread, a []value) value {
			wrapped := a[0]
			return define("wraps", "wrapper, /", func(t *thread, a []value) value {
				wrap(t, a[0], wrapped)
				return a[0]
			}).Value()
		}),
	},
}
