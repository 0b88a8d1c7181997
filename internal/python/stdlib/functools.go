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
}

type partial struct {
	function value
	args     []value
	keywords value // a dict, or absent
}

// ordered is an item with the comparison that cmp_to_key was given.
type ordered struct{ compare, item value }

var (
	cacheClass   = &eval.Class[cache]{Type: eval.Type{Name: "_lru_cache_wrapper"}}
	partialClass = &eval.Class[partial]{Type: eval.Type{Name: "partial"}}
	orderedClass = &eval.Class[ordered]{Type: eval.Type{Name: "KeyWrapper", Unhashable: true}}
	keywordMark  = identity.Value()
)

func callCached(t *thread, self value, args []value, names []string) value {
	c, key := cacheClass.Of(self), value{}
	if len(args) == 1 && names == nil && (args[0].IsInt() || args[0].Kind() == eval.KindStr) {
		key = args[0]
	} else {
		items := slices.Clone(args)
		for _, name := range names {
			items = append(items, keywordMark, eval.Str(name))
		}
		key = eval.Tuple(items...)
	}
	result, found := c.results.Get(t, key)
	if found {
		if c.hits++; c.most < 0 {
			return result
		}
		c.results.Delete(t, key)
	} else {
		c.misses++
		result = t.CallNamed(c.function, args, names)
	}
	if c.results.Set(t, key, result); c.most >= 0 && c.results.Len() > c.most {
		c.results.Pop(false)
	}
	return result
}

func lruCache(_ *thread, a []value) value {
	most := a[0].Or(eval.Int(128))
	if eval.Callable(most) {
		return cacheClass.Make(cache{function: most, most: 128})
	}
	bound := -1
	if !most.IsNone() {
		bound = max(eval.ToInt(most), 0)
	}
	return define("lru_cache", "function, /", func(_ *thread, a []value) value { return cacheClass.Make(cache{function: a[0], most: bound}) }).Value()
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
		}
		return value{}
	}
	cacheClass.Methods = []*eval.Builtin{
		define("cache_clear", "", func(_ *thread, a []value) value {
			c := cacheClass.Of(a[0])
			*c = cache{function: c.function, most: c.most}
			return eval.None
		}),
		define("cache_info", "", func(t *thread, a []value) value {
			c, most := cacheClass.Of(a[0]), eval.None
			if c.most >= 0 {
				most = integer(c.most)
			}
			info := namedTuple(t, []value{eval.Str("CacheInfo"), eval.Str("hits misses maxsize currsize"), {}})
			return t.Call(info, integer(c.hits), integer(c.misses), most, integer(c.results.Len()))
		}),
	}
	partialClass.Call = callPartial
	partialClass.New = define("partial", "function, /, *args, **keywords", func(_ *thread, a []value) value {
		return partialClass.Make(partial{a[0], a[1].Items(), a[2]})
	})
	orderedClass.Compare = func(t *thread, op eval.Op, self, other value) (bool, bool) {
		a, b := orderedClass.Of(self), orderedClass.Of(other)
		return b != nil && t.Compare(op, t.Call(a.compare, a.item, b.item), eval.Int(0)), b != nil
	}
}

var functools = &eval.Library{
	Name:  "functools",
	Types: []*eval.Type{&partialClass.Type},
	Functions: []*eval.Builtin{
		define("lru_cache", "maxsize=, typed=", lruCache),
		define("cache", "function, /", func(_ *thread, a []value) value { return cacheClass.Make(cache{function: a[0], most: -1}) }),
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
			compare := a[0]
			return define("key", "obj", func(_ *thread, a []value) value { return orderedClass.Make(ordered{compare, a[0]}) }).Value()
		}),
		define("wraps", "wrapped", func(_ *thread, a []value) value {
			wrapped := a[0]
			return define("wraps", "wrapper, /", func(t *thread, a []value) value {
				t.SetAttr(a[0], "__wrapped__", wrapped)
				t.SetAttr(a[0], "__name__", t.GetAttr(wrapped, "__name__"))
				return a[0]
			}).Value()
		}),
	},
}
