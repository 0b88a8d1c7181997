package stdlib

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// cache is a function that remembers its results, as lru_cache and cache make it.
type cache struct {
	function     value
	maxSize      int       // the most results that are kept, or unbounded
	typed        bool      // 1 and 1.0 are different arguments
	results      eval.Dict // if there is a bound, the least recently used comes first
	hits, misses int
}

const (
	unbounded        = -1
	defaultCacheSize = 128
)

var cacheClass = &eval.Class[cache]{Type: eval.Type{Name: "_lru_cache_wrapper", Binds: true}}

func init() {
	cacheClass.Call = cacheCall
	cacheClass.Attr = cacheAttr
	cacheClass.Methods = []*eval.Builtin{
		define("cache_clear", "", cacheClear),
		define("cache_info", "", cacheInfo),
	}
}

func newCache(function value, maxSize int, typed bool) value {
	mustBeCallable(function)
	return cacheClass.Make(cache{function: function, maxSize: maxSize, typed: typed})
}

func unboundedCache(_ *thread, args []value) value { return newCache(args[0], unbounded, false) }

// lruCache gives a decorator for @lru_cache(maxsize). A bare @lru_cache passes the function in place of the size.
func lruCache(_ *thread, args []value) value {
	sizeOrFunction := args[0].Or(eval.Int(defaultCacheSize))
	typed := args[1].Truth()
	if eval.Callable(sizeOrFunction) {
		return newCache(sizeOrFunction, defaultCacheSize, typed)
	}
	maxSize := unbounded
	if !sizeOrFunction.IsNone() {
		maxSize = max(eval.ToInt(sizeOrFunction), 0)
	}
	decorator := define("lru_cache", "function, /", func(_ *thread, args []value) value {
		return newCache(args[0], maxSize, typed)
	})
	return decorator.Value()
}

func cacheCall(t *thread, self value, args []value, names []string) value {
	c := cacheClass.Of(self)
	if c.maxSize == 0 { // nothing is kept, so the arguments need not be hashable
		c.misses++
		return t.CallNamed(c.function, args, names)
	}
	var key value
	if len(args) == 1 && names == nil && (args[0].IsInt() || args[0].Kind() == eval.KindStr) {
		key = args[0] // as in CPython, a lone int or string is its own key
	} else {
		key = c.tupleKey(t, args, names)
	}
	result, found := c.results.Get(t, key)
	if found {
		c.hits++
		if c.maxSize == unbounded {
			return result
		}
		c.results.Delete(t, key) // it goes in again below, as the most recently used
	} else {
		c.misses++
		result = t.CallNamed(c.function, args, names)
	}
	c.results.Set(t, key, result)
	if c.maxSize != unbounded && c.results.Len() > c.maxSize {
		const last = false
		c.results.Pop(last)
	}
	return result
}

// keywordMark stands before the name of a keyword in a key, so that f(x=1) differs from f(1, "x").
var keywordMark = identity.Value()

// tupleKey gives the arguments, then the names of the keywords among them and then, if typed, their types.
func (c *cache) tupleKey(t *thread, args []value, names []string) value {
	items := t.NewItems(len(args))
	copy(items, args)
	for _, name := range names {
		items = append(items, keywordMark, eval.Str(name))
	}
	if c.typed {
		for _, arg := range args {
			items = append(items, arg.Type().Value())
		}
	}
	return eval.Tuple(items...)
}

// cacheAttr shows the name, the docstring and the attributes of the function as the cache's own.
func cacheAttr(t *thread, self value, name string) value {
	function := cacheClass.Of(self).function
	switch name {
	case "__wrapped__":
		return function
	case "__name__", "__doc__":
		return t.GetAttr(function, name)
	}
	if function.Kind() != eval.KindFunction {
		return value{}
	}
	names, values := function.Function().Attributes()
	if i := slices.Index(names, name); i >= 0 {
		return values[i]
	}
	return value{}
}

func cacheClear(_ *thread, args []value) value {
	c := cacheClass.Of(args[0])
	*c = cache{function: c.function, maxSize: c.maxSize, typed: c.typed}
	return eval.None
}

func cacheInfo(t *thread, args []value) value {
	c := cacheClass.Of(args[0])
	maxSize := eval.None
	if c.maxSize != unbounded {
		maxSize = integer(c.maxSize)
	}
	infoType := newNamedTuple(t, "CacheInfo", []string{"hits", "misses", "maxsize", "currsize"}, nil)
	return t.Call(infoType.Value(), integer(c.hits), integer(c.misses), maxSize, integer(c.results.Len()))
}

// CacheEntry is a call that a cache remembers.
type CacheEntry struct {
	Args     []eval.Value // the last len(Keywords) are keyword arguments
	Keywords []string
	Result   eval.Value
}

// CacheEntries lists what a cache holds.
func CacheEntries(self eval.Value) (entries []CacheEntry) {
	c := cacheClass.Of(self)
	for key, result := range c.results.All() {
		args, keywords := c.callOf(key)
		entries = append(entries, CacheEntry{Args: args, Keywords: keywords, Result: result})
	}
	return entries
}

// callOf reads a key back. It undoes tupleKey.
func (c *cache) callOf(key value) (args []value, keywords []string) {
	if key.Kind() != eval.KindTuple {
		return []value{key}, nil
	}
	items := key.Items()
	for i, item := range items {
		if item == keywordMark {
			keywords = append(keywords, items[i+1].Str())
		}
	}
	count := len(items) - 2*len(keywords)
	if c.typed {
		count /= 2
	}
	return items[:count], keywords
}
